"""The routes for logging in and registering commands."""

from scripts.loopback import payloads, validation
from scripts.loopback.buckets import REGISTER_COMMANDS
from scripts.loopback.errors import Error, ErrorResponse
from scripts.loopback.payloads import BOT_ID, Json
from scripts.loopback.requests import BotRequest, Routes

_MOST_COMMANDS = 100


def _registered(command: Json) -> Json:
    validation.check_command(command)
    return {"description": ""} | command | {"id": payloads.new_id(), "application_id": BOT_ID}


def _register_all(request: BotRequest) -> list[Json]:
    if len(request.body) > _MOST_COMMANDS:
        raise ErrorResponse(Error.INVALID_FORM, f"commands: must be {_MOST_COMMANDS} or fewer")
    request.state.commands = {command["name"]: _registered(command) for command in request.body}
    return list(request.state.commands.values())


def _register_in_guild(request: BotRequest) -> Json:
    command = _registered(request.body)
    request.state.guild(request.id("guild")).commands[command["id"]] = command
    return command


def _remove_from_guild(request: BotRequest) -> None:
    if request.state.guild(request.id("guild")).commands.pop(request.id("command"), None) is None:
        raise ErrorResponse(Error.UNKNOWN_COMMAND)


ROUTES: Routes = {
    "GET /users/@me": lambda _: payloads.user(BOT_ID),
    "GET /oauth2/applications/@me": lambda _: payloads.application(),
    "GET /applications/{application}/commands": lambda request: list(request.state.commands.values()),
    REGISTER_COMMANDS: _register_all,
    "POST /applications/{application}/guilds/{guild}/commands": _register_in_guild,
    "DELETE /applications/{application}/guilds/{guild}/commands/{command}": _remove_from_guild,
}
