"""A request from the bot, as a route sees it."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from aiohttp import BodyPartReader, web

from scripts.loopback import validation
from scripts.loopback.payloads import Json
from scripts.loopback.state import DiscordState


@dataclass(frozen=True, slots=True)
class BotRequest:
    state: DiscordState
    path: Mapping[str, str]
    query: Mapping[str, str]
    body: Any
    files: list[tuple[str, bytes]]

    @classmethod
    async def read(cls, state: DiscordState, request: web.Request) -> "BotRequest":
        files = []
        if request.content_type.startswith("multipart"):
            reader = await request.multipart()
            parts = [
                (one.filename or "", bytes(await one.read())) async for one in reader if isinstance(one, BodyPartReader)
            ]
            body = json.loads(parts[0][1])
            files = parts[1:]
        else:
            body = await request.json() if request.can_read_body else {}
        return cls(state, request.match_info, request.query, body, files)

    def id(self, name: str) -> int:
        return int(self.path[name])

    def write(self, message: Json, sent: Json) -> Json:
        """Put what the bot sent into a message, unless Discord would refuse the result."""
        changes: Json = {key: sent[key] or [] for key in ("embeds", "components") if key in sent}
        if "content" in sent:
            changes["content"] = sent["content"] or ""
        if "attachments" in sent or self.files:
            listed = {int(one["id"]): one for one in sent.get("attachments", [])}
            added = [
                self.state.attach(name, data) | {"description": listed.get(number, {}).get("description")}
                for number, (name, data) in enumerate(self.files)
            ]
            changes["attachments"] = [one for one in message["attachments"] if one["id"] in listed] + added
        validation.check_message(message | changes)
        message.update(changes)
        return message


Routes = Mapping[str, Callable[[BotRequest], object]]
"""By method and path. Each returns its answer as JSON, or None for an empty one."""
