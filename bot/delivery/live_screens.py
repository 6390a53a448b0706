"""The screens that can still be tapped. Their controls' ids name them, so one that is gone can be answered too."""

import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

import discord
from cachetools import TTLCache

from bot.clock import Clock
from bot.delivery.wire import posted_button
from bot.games.access import Caller
from bot.games.replies.screens import Screen, Tap
from bot.games.running.service import Done
from bot.messages import Action, Message, Press

Work = Callable[[Caller], Awaitable[Done[Message]]]

_SECONDS_ALIVE = 3600
_MOST_KEPT = 10_000


@dataclass
class LiveScreen:
    """A screen that has been sent, and what has been tapped on it."""

    screen: Screen
    game_id: int
    turn: int | None
    work: Work
    """What led to it, which is run again when a question is answered."""
    token: str = field(default_factory=lambda: secrets.token_hex(6))
    used: set[int] = field(default_factory=set)
    """The taps that are spent, or still being answered."""
    closed: bool = False

    @property
    def taps(self) -> list[Tap]:
        """Its buttons, then its menus' options. A control's id ends in its index in this list."""
        return [*self.screen.taps, *(tap for menu in self.screen.menus for tap in menu.taps)]

    def subject(self, index: int) -> str:
        return f"{self.token}/{index}"

    def view(self) -> discord.ui.View:
        view = discord.ui.View(timeout=None)
        index = len(self.screen.taps)
        for menu in self.screen.menus:
            # No two options anywhere share a value, or a client would show one as already chosen.
            options = [
                discord.SelectOption(label=tap.label, value=self.subject(at), description=tap.hint or None)
                for at, tap in enumerate(menu.taps, index)
            ]
            view.add_item(discord.ui.Select(custom_id=self._id(index), placeholder=menu.title, options=options))
            index += len(options)
        for at, tap in enumerate(self.screen.taps):
            button: discord.ui.Button[Any] = discord.ui.Button(
                custom_id=self._id(at), label=tap.label, style=discord.ButtonStyle[tap.style], disabled=at in self.used
            )
            view.add_item(button)
        for posted in self.screen.buttons:
            view.add_item(posted_button(posted))
        # A finished view is only sent. `cogs/screens.py` answers its controls by their ids.
        view.stop()
        return view

    def _id(self, index: int) -> str:
        return Press(Action.SCREEN, self.game_id, self.subject(index), self.turn).custom_id


class LiveScreens:
    """The screens that this process has sent in the last hour."""

    def __init__(self, clock: Clock) -> None:
        self._screens = TTLCache[str, LiveScreen, float](_MOST_KEPT, _SECONDS_ALIVE, lambda: clock().timestamp())

    def open(self, screen: Screen, game_id: int, turn: int | None, work: Work) -> LiveScreen:
        live = LiveScreen(screen.fitted(), game_id, turn, work)
        self._screens[live.token] = live
        return live

    def find(self, subject: str) -> tuple[LiveScreen, int] | None:
        """The screen that a control is on, and its index there. None if the screen is gone."""
        token, _, index = subject.partition("/")
        live = self._screens.get(token)
        return None if live is None else (live, int(index))
