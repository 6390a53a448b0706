"""The routes for a channel's messages. Nonces are ignored, so a message that is sent twice shows twice."""

from discord import Permissions

from scripts.loopback import payloads
from scripts.loopback.errors import Error, ErrorResponse
from scripts.loopback.payloads import BOT_ID, Json
from scripts.loopback.requests import BotRequest, Routes

_MOST_PINS = 250


def _messages(request: BotRequest, needed: Permissions | None = None) -> list[Json]:
    """The channel's messages, if the bot has those permissions there."""
    channel_id = request.id("channel")
    if channel_id not in request.state.direct_channels:
        request.state.guild_of(channel_id).require(needed or Permissions.none(), channel_id)
    return request.state.channels[channel_id]


def _message(request: BotRequest, needed: Permissions | None = None) -> Json:
    for message in reversed(_messages(request, needed)):
        if message["id"] == request.id("message"):
            return message
    raise ErrorResponse(Error.UNKNOWN_MESSAGE)


def _post(request: BotRequest) -> Json:
    needed = Permissions(
        send_messages=True,
        embed_links=bool(request.body.get("embeds")),
        attach_files=bool(request.files),
        read_message_history="message_reference" in request.body,
    )
    messages = _messages(request, needed)
    message = request.write(payloads.message(request.id("channel"), payloads.user(BOT_ID)), request.body)
    messages.append(message)
    request.state.on_accepted()
    return message


def _edit(request: BotRequest) -> Json:
    message = _message(request)
    if message["author"]["id"] != BOT_ID:
        raise ErrorResponse(Error.NOT_ITS_AUTHOR)
    return request.write(message, request.body)


def _delete(request: BotRequest) -> None:
    is_own = _message(request)["author"]["id"] == BOT_ID
    _messages(request, Permissions(manage_messages=not is_own)).remove(_message(request))


def _history(request: BotRequest) -> list[Json]:
    messages = _messages(request)
    channel_id = request.id("channel")
    if channel_id not in request.state.direct_channels:
        held = request.state.guild_of(channel_id).permissions(BOT_ID, channel_id)
        if not held.read_message_history:
            # Discord gives no error for this.
            return []
    before = int(request.query.get("before", 2**64))
    return [one for one in reversed(messages) if one["id"] < before][: int(request.query["limit"])]


def _pin(request: BotRequest) -> None:
    message = _message(request, Permissions(pin_messages=True))
    if sum(one["pinned"] for one in _messages(request)) >= _MOST_PINS:
        raise ErrorResponse(Error.TOO_MANY_PINS)
    message["pinned"] = True


def _open_direct_channel(request: BotRequest) -> Json:
    user_id = int(request.body["recipient_id"])
    request.state.direct_channels.add(user_id)
    return {"id": user_id, "type": payloads.DIRECT, "recipients": [payloads.user(user_id)]}


ROUTES: Routes = {
    "POST /users/@me/channels": _open_direct_channel,
    "GET /channels/{channel}/messages": _history,
    "POST /channels/{channel}/messages": _post,
    "GET /channels/{channel}/messages/{message}": lambda request: _message(
        request, Permissions(read_message_history=True)
    ),
    "PATCH /channels/{channel}/messages/{message}": _edit,
    "DELETE /channels/{channel}/messages/{message}": _delete,
    "PUT /channels/{channel}/messages/pins/{message}": _pin,
}
