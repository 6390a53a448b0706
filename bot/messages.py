"""What the bot says, before it is cut to Discord's sizes. Buttons are declared here and handled in `cogs/`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Literal, Self

from bot.maps.model import MapToPaint
from bot.render.pictures import Chart
from rules.core.maps.pictures import Map
from rules.core.wording.pages import Page

_PREFIX = "tk"

Style = Literal["primary", "secondary", "success", "danger"]
Picture = Map | MapToPaint | Chart


class Action(StrEnum):
    """What a button, menu or form does. The values are stored in posted buttons, so they never change."""

    ACCEPT_OFFER = "accept"
    DECLINE_OFFER = "decline"
    REPLY_TICKET = "reply"
    CLAIM_TICKET = "claim"
    CLOSE_TICKET = "close"
    NEXT_RULING = "judge"
    ANSWER_RULING = "rule"
    WRITE_RULING = "write"
    ACCEPT_RULINGS = "defaults"
    PREVIEW_TURN = "preview"
    PUBLISH_TURN = "publish"
    WITHDRAW_NOTICE = "unsay"
    WRITE_UPDATE = "update"
    WITHDRAW_UPDATE = "unwrite"
    CHECK_DICE = "dice"
    READ_GAZETTE = "gazette"
    READ_REPORT = "report"
    READ_CHRONICLE = "chronicle"
    RETURN_TO_SEAT = "return"
    ADD_ORDER = "order"
    SHOW_ORDERS = "orders"
    SHOW_STATUS = "status"
    SHOW_MAP = "map"
    WRITE_TICKET = "pm"
    READY = "ready"
    NOT_READY = "unready"
    PASTE_ORDERS = "paste"
    SCREEN = "screen"
    """A control of a `Screen`, which only the process that sent it knows."""
    TAKE_ADVICE = "advice"
    JOIN_GAME = "join"
    LEAVE_CONFERENCE = "leave"
    COUNTER_OFFER = "counter"
    PUT_DEAL = "deal"
    VOTE = "vote"
    VOTE_AT_DESK = "vote-for"
    ACCEPT_AT_DESK = "accept-for"
    DECLINE_AT_DESK = "decline-for"
    COUNTER_AT_DESK = "counter-for"
    APPLY = "apply"
    APPROVE_APPLICATION = "approve"
    CHANGE_APPLICATION = "approve-as"
    DECLINE_APPLICATION = "turn-down"
    READ_REASON = "why"
    SET_QUESTIONS = "questions"


@dataclass(frozen=True, slots=True)
class Press:
    """What a button, menu or form asks for. It lives in the control's id, and grants nothing."""

    action: Action
    game_id: int
    subject: str = ""
    turn: int | None = None
    """The turn that it was shown for, which is added as it goes out. The first release's buttons have none."""

    @property
    def custom_id(self) -> str:
        shown_for = self.game_id if self.turn is None else f"{self.game_id}@{self.turn}"
        return f"{_PREFIX}:{self.action}:{shown_for}:{self.subject}"

    @classmethod
    def parse(cls, custom_id: str) -> "Press | None":
        try:
            prefix, action, shown_for, subject = custom_id.split(":", 3)
            game_id, _, turn = shown_for.partition("@")
            press = cls(Action(action), int(game_id), subject, int(turn) if turn else None)
        except ValueError:
            return None
        return press if prefix == _PREFIX else None


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    press: Press
    style: Style = "secondary"

    def for_turn(self, turn: int | None) -> "Button":
        press = self.press
        return Button(self.label, Press(press.action, press.game_id, press.subject, turn), self.style)


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes
    alt_text: str = ""
    """Only a picture that the bot drew or an update holds has one, and is shown inside its message."""


@dataclass(frozen=True, slots=True)
class Message:
    """A page for one channel or one reply, with all that goes with it."""

    page: Page
    buttons: Sequence[Button] = ()
    files: Sequence[File] = ()
    picture: Picture | None = None
    ping: Sequence[int] = ()
    """The only users that it notifies."""
    author: int | None = None
    """The user whose own words it carries. Erasing their data drops it, if it is still waiting."""
    card: str = ""
    """A key by which `bot.games.shared.cards` can later change it."""
    links: Sequence[str] = ()
    """In a reply: places of the game to point to, which may not exist until the use case has committed."""
    explains_embeds: bool = False
    """It may be the first that someone sees, so a line outside its embed says why it could look empty."""
    preceded_by: Sequence["Message"] = ()
    """Messages that go just before it. Their pictures are drawn already."""

    def for_turn(self, turn: int | None) -> Self:
        """The message, with buttons that know which turn they were shown for."""
        return replace(self, buttons=[button.for_turn(turn) for button in self.buttons])


def say(text: str) -> Message:
    return Message(Page("", text))


def join_button(game_id: int) -> Button:
    """The Join button of an invitation, which may be read where nobody can type a command."""
    return Button("Join", Press(Action.JOIN_GAME, game_id), "success")
