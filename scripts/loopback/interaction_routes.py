"""The routes by which the bot answers an interaction. They need no permission, and have no rate limit here."""

import json
from time import perf_counter

from discord import InteractionResponseType as Response
from discord import InteractionType

from scripts.loopback import payloads, validation
from scripts.loopback.errors import Error, ErrorResponse
from scripts.loopback.payloads import BOT_ID, EPHEMERAL, Json
from scripts.loopback.requests import BotRequest, Routes
from scripts.loopback.state import InteractionCall

_TOKEN_SECONDS = 15 * 60
_NEW_MESSAGE = {Response.channel_message.value, Response.deferred_channel_message.value}
_SAME_MESSAGE = {Response.message_update.value, Response.deferred_message_update.value}


def _acknowledge(request: BotRequest) -> Json:
    call = request.state.calls[request.path["token"]]
    kind = request.body["type"]
    sent = request.body.get("data") or {}
    seconds = perf_counter() - call.typed_at
    if call.seconds_to_acknowledge is not None:
        raise ErrorResponse(Error.ALREADY_ACKNOWLEDGED)
    if seconds > request.state.timing.seconds_to_acknowledge:
        raise ErrorResponse(Error.UNKNOWN_INTERACTION)
    if kind not in _responses_allowed(call.interaction):
        raise ErrorResponse(Error.INVALID_FORM, f"type: {kind} does not answer this interaction")
    if kind == Response.modal.value:
        validation.check_form(sent)
        call.form = sent
        _answered(call, sent)
    elif kind == Response.autocomplete_result.value:
        validation.check_choices(sent["choices"])
        call.choices = sent["choices"]
        _answered(call, sent)
    else:
        original = _blank(call, sent) if kind in _NEW_MESSAGE else call.interaction["message"]
        if kind in (Response.channel_message.value, Response.message_update.value):
            _show(request, call, original, sent)
        call.original = original
    call.seconds_to_acknowledge = seconds
    return _callback_result(call, kind)


def _responses_allowed(interaction: Json) -> set[int]:
    if interaction["type"] == InteractionType.autocomplete.value:
        return {Response.autocomplete_result.value}
    allowed = _NEW_MESSAGE | _SAME_MESSAGE if "message" in interaction else _NEW_MESSAGE
    return allowed if interaction["type"] == InteractionType.modal_submit.value else allowed | {Response.modal.value}


def _callback_result(call: InteractionCall, kind: int) -> Json:
    result: Json = {"interaction": {"id": call.interaction["id"], "type": call.interaction["type"]}}
    if call.original and kind != Response.deferred_message_update.value:
        result["interaction"] |= {
            "response_message_id": call.original["id"],
            "response_message_loading": kind == Response.deferred_channel_message.value,
            "response_message_ephemeral": bool(call.original["flags"] & EPHEMERAL),
        }
        if kind != Response.deferred_channel_message.value:
            result["resource"] = {"type": kind, "message": call.original}
    return result


def _acknowledged(request: BotRequest) -> InteractionCall:
    call = request.state.calls[request.path["token"]]
    if call.seconds_to_acknowledge is None or perf_counter() - call.typed_at > _TOKEN_SECONDS:
        raise ErrorResponse(Error.UNKNOWN_WEBHOOK)
    return call


def _follow_up(request: BotRequest) -> Json:
    call = _acknowledged(request)
    # The first takes the place of "thinking…", and is private or not as that was.
    thinking = call.original if call.original is not call.interaction.get("message") and not call.messages else None
    return _show(request, call, thinking or _blank(call, request.body), request.body)


def _message(request: BotRequest) -> Json:
    call = _acknowledged(request)
    wanted = request.path["message"]
    if wanted == "@original" and call.original:
        return call.original
    for message in call.messages:
        if str(message["id"]) == wanted:
            return message
    raise ErrorResponse(Error.UNKNOWN_MESSAGE)


def _edit(request: BotRequest) -> Json:
    return _show(request, _acknowledged(request), _message(request), request.body)


def _blank(call: InteractionCall, sent: Json) -> Json:
    message = payloads.message(call.interaction["channel"]["id"], payloads.user(BOT_ID))
    return message | {"flags": sent.get("flags", 0) & EPHEMERAL}


def _show(request: BotRequest, call: InteractionCall, message: Json, sent: Json) -> Json:
    channel_id = message["channel_id"]
    state = request.state
    if channel_id not in state.direct_channels:
        state.guild_of(channel_id)
    request.write(message, sent)
    if not message["flags"] & EPHEMERAL and message not in state.channels[channel_id]:
        state.channels[channel_id].append(message)
    # Taking the buttons off a question says nothing yet.
    if sent.get("content") or sent.get("embeds") or sent.get("components") or request.files:
        if message not in call.messages:
            call.messages.append(message)
        _answered(call, sent)
    return message


def _answered(call: InteractionCall, sent: Json) -> None:
    if not call.reply.done():
        call.seconds_to_reply = perf_counter() - call.typed_at
        call.reply.set_result(json.dumps(sent, ensure_ascii=False))


ROUTES: Routes = {
    "POST /interactions/{interaction}/{token}/callback": _acknowledge,
    "POST /webhooks/{application}/{token}": _follow_up,
    "GET /webhooks/{application}/{token}/messages/{message}": _message,
    "PATCH /webhooks/{application}/{token}/messages/{message}": _edit,
}
