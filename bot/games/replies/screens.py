"""Replies that lead somewhere. `cogs/screens.py` keeps their buttons and menus in memory for a while."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import ceil

from bot.games.access import Caller, Request
from bot.messages import Message, Style
from bot.render.parts import control_label, cut_to, distinct_buttons

OPTIONS_A_MENU = 25
_ROWS = 5
_BUTTONS_A_ROW = 5
_LONGEST_OPTION = 100
_LONGEST_MENU_TITLE = 150


@dataclass(frozen=True, slots=True)
class Prompt:
    """A box to type in."""

    title: str
    label: str
    then: Callable[[str], Request[Message]]
    long: bool = False
    filled: str = ""


@dataclass(frozen=True, slots=True)
class Answer:
    """Runs the work that asked a question again, as this caller. With none, it cancels."""

    caller: Caller | None


@dataclass(frozen=True, slots=True)
class Tap:
    """A button or a menu's option, and what it leads to. Whoever taps is checked afresh, as for a command."""

    label: str
    then: Request[Message] | Prompt | Answer
    hint: str = ""
    style: Style = "secondary"


@dataclass(frozen=True, slots=True)
class Menu:
    title: str
    taps: Sequence[Tap]


@dataclass(frozen=True, slots=True)
class Screen(Message):
    """A message with menus and buttons. Discord allows five rows: one for each menu, and one for every five buttons."""

    menus: Sequence[Menu] = ()
    taps: Sequence[Tap] = ()
    stays: bool = False
    """What a tap leads to comes below this screen, and not in its place."""
    asks: Caller | None = None
    """It is a question, which only this person can answer, once."""

    def fitted(self) -> "Screen":
        """A copy with controls that Discord accepts. Menus give way to buttons, which hold the way back."""
        buttons = distinct_buttons(self.buttons)[: _ROWS * _BUTTONS_A_ROW]
        taps = [replace(tap, label=control_label(tap.label)) for tap in self.taps]
        taps = taps[: _ROWS * _BUTTONS_A_ROW - len(buttons)]
        menus = [
            Menu(cut_to(menu.title, _LONGEST_MENU_TITLE), list(map(_option, menu.taps[start : start + OPTIONS_A_MENU])))
            for menu in self.menus
            for start in range(0, len(menu.taps), OPTIONS_A_MENU)
        ]
        free_rows = _ROWS - ceil((len(buttons) + len(taps)) / _BUTTONS_A_ROW)
        return replace(self, buttons=buttons, taps=taps, menus=menus[:free_rows])


def _option(tap: Tap) -> Tap:
    hint = cut_to(tap.hint.replace("`", ""), _LONGEST_OPTION)
    return replace(tap, label=control_label(tap.label, _LONGEST_OPTION), hint=hint)


@dataclass(frozen=True, slots=True)
class AfterAttending(Message):
    """The reply to a command that closed a turn, if what came of that cannot be told within a few seconds."""

    outcome: Request[Message] = field(kw_only=True)
