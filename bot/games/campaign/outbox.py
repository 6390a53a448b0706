"""Queueing a game's messages. `bot.delivery.outbox` sends them."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.games import places
from bot.games.campaign.follow_up import FollowUp
from bot.games.campaign.seating import Seating
from bot.games.storage.positions import Position
from bot.games.storage.stored_messages import write_message
from bot.messages import Message
from bot.render.parts import MessagePart, to_parts
from bot.store.tables import Outgoing
from bot.store.transactions import Transaction
from rules.core.model import FactionId
from rules.core.wording.pages import Line, Section


@dataclass(frozen=True, slots=True)
class GameOutbox:
    """What is posted here is sent if, and only if, the transaction commits."""

    session: Transaction
    game_id: int
    position: Position
    seating: Seating
    follow_up: FollowUp

    def post(self, place: str, message: Message) -> None:
        """Queue a message for the channel with that key."""
        self.post_parts(place, to_parts(message))

    def post_to(self, faction: FactionId, message: Message) -> None:
        """Queue a message for a faction: in its channel, or at the desk if the moderators run it."""
        place = self.seating.mailbox(faction)
        if place == places.DESK:
            address = Line(note=f"For {self.position.state.name_of(faction)}, which the moderators run.")
            sections = [*message.page.sections, Section("", [address])]
            message = replace(message, page=replace(message.page, sections=sections))
        self.post(place, message)

    def post_parts(self, place: str, parts: Iterable[MessagePart]) -> None:
        """Queue a message that has been cut to Discord's sizes already."""
        self.post_packed(place, [packed(part, self.position.turn_number) for part in parts])

    def post_packed(self, place: str, parts: Iterable[bytes]) -> None:
        """Queue parts that have been `packed` already, as a worker does with a turn's results."""
        self.follow_up.places_to_deliver.add(place)
        for part in parts:
            marker = f"ref {secrets.token_hex(4)}"
            self.session.add(Outgoing(game_id=self.game_id, place=place, marker=marker, part=part))
            self.follow_up.message_sizes.append(len(part))


def packed(part: MessagePart, turn: int | None) -> bytes:
    """A part as the outbox stores it, with buttons that know which turn they were shown for."""
    return write_message(part.model_copy(update={"buttons": [button.for_turn(turn) for button in part.buttons]}))
