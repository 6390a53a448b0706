"""Runs use cases, each in a thread: read the game, compute, and commit if the game has not moved."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Concatenate, Generic, ParamSpec, TypeVar

from bot.clock import Clock
from bot.games.access import Caller, Request
from bot.games.campaign import Campaign
from bot.games.running.allowances import CommandQueues, SendingAllowance
from bot.games.running.finding import NoGame, find_game, get_game
from bot.games.running.game_locks import GameLocks, run_until_unmoved
from bot.games.running.stale_taps import run_as_shown
from bot.games.shared import audit
from bot.games.storage.positions import Position, Positions
from bot.messages import Message
from bot.render.parts import drawn
from bot.shards import Shards
from bot.store.database import Database
from bot.store.tables import Game
from bot.store.transactions import Transaction
from bot.work.threads import in_thread
from bot.work.workers import Workers

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Done(Generic[T]):
    """What a use case returned, with what the reply needs to know of its game."""

    value: T
    game_id: int
    needs_building: bool
    turn: int | None = None
    """The turn that the game was left in, which any controls in the reply are for."""


class Games:
    """Runs use cases on the games in one database."""

    def __init__(
        self,
        database: Database,
        workers: Workers,
        clock: Clock,
        shards: Shards,
        after_commit: Callable[[Campaign], None],
    ) -> None:
        self.database = database
        self.workers = workers
        self.turn_workers = workers.with_own_queue()
        self.clock = clock
        self.shards = shards
        self.after_commit = after_commit
        self._positions = Positions()
        self._sending_allowance = SendingAllowance()
        self._command_queues = CommandQueues()
        self._suggestion_queues = CommandQueues()
        self._game_locks = GameLocks()

    async def run(self, caller: Caller, request: Request[T]) -> Done[T]:
        """Run a use case for whoever asked for it."""
        async with self._command_queues.turn_of(caller, moderating=request.is_for_moderators):
            return await self._run(caller, request)

    def fair_share(self, caller: Caller) -> AbstractAsyncContextManager[None]:
        """Wait behind the caller's and the moderators' other commands. For work that does not go through `run`."""
        return self._command_queues.turn_of(caller, moderating=True)

    async def glance(self, caller: Caller, request: Request[T]) -> Done[T]:
        """Run a quick query that Discord will not wait for, such as autocomplete. It queues behind no command."""
        async with self._suggestion_queues.turn_of(caller):
            return await self._run(caller, request)

    async def read(
        self, game_id: int, work: Callable[Concatenate[Campaign, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Look at a game, for work that no user asked for."""

        def opened(session: Transaction) -> T:
            return work(self.open(session, get_game(session, game_id)), *args, **kwargs)

        async with self.database.in_background():
            return await self.database.read(opened)

    async def change(
        self, game_id: int, work: Callable[Concatenate[Campaign, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Change a game, for work that no user asked for."""
        return await self.change_lazily(game_id, lambda campaign: work(self._parsed(campaign), *args, **kwargs))

    async def change_lazily(self, game_id: int, work: Callable[[Campaign], T]) -> T:
        """Change a game, and parse its state only if the work asks for it.

        That must come before any write, and raises whatever the rules do if the state is not valid.
        """

        def opened(session: Transaction) -> tuple[Campaign, T]:
            campaign = self._open_unread(session, get_game(session, game_id))
            return campaign, work(campaign)

        async with self.database.in_background():
            _, value = await self.commit(opened)
        return value

    async def commit(self, work: Callable[[Transaction], tuple[Campaign, T]]) -> tuple[Campaign, T]:
        """Run work that opens or makes a game, and start whatever follows from its commit."""
        campaign, value = await in_thread(self._change, work)
        if campaign.session.is_locked or campaign.follow_up.places_to_deliver or campaign.follow_up.was_built:
            self.after_commit(campaign)
        return campaign, value

    def open(self, session: Transaction, game: Game) -> Campaign:
        """Open a game inside that transaction, which will commit only if no other has changed the game first."""
        return self._parsed(self._open_unread(session, game))

    def add(self, session: Transaction, game: Game, position: Position) -> Campaign:
        """Add a new game inside that transaction."""
        game.id = self.database.new_id(session, Game)
        session.add(game)
        return Campaign(session, self.database, self.workers, game, lambda: position, self.clock())

    def _open_unread(self, session: Transaction, game: Game) -> Campaign:
        session.check_unmoved = partial(self._game_locks.check_unmoved, game.id, game.changes)
        read_position = partial(self._positions.current_lazily, session, game)
        return Campaign(session, self.database, self.workers, game, read_position, self.clock())

    def _parsed(self, campaign: Campaign) -> Campaign:
        """Parse the game's state now, since later its transaction may hold the write lock, or be over."""
        campaign.position = self._positions.current(campaign.session, campaign.game)
        return campaign

    async def _run(self, caller: Caller, request: Request[T]) -> Done[T]:
        work = partial(self._serve, caller, request)
        campaign, value = await (self.commit(work) if request.writes else self.database.read(work))
        if isinstance(value, Message) and value.picture:
            picture = await in_thread(self.workers.run, drawn, value.picture)
            value = replace(value, picture=None, files=[*value.files, picture])
        return Done(value, campaign.game.id, campaign.follow_up.build_before_reply, campaign.position.turn_number)

    def _serve(self, caller: Caller, request: Request[T], session: Transaction) -> tuple[Campaign, T]:
        game, member = find_game(session, caller)
        campaign = self.open(session, game)
        value = run_as_shown(request, campaign, caller, member)
        if request.writes and request.is_for_moderators and not campaign.follow_up.is_audited:
            audit.record_reply(campaign, caller, value)
        if campaign.follow_up.message_sizes:
            # Only an attempt that will commit is charged.
            session.lock()
            self._sending_allowance.charge(caller.person.id, campaign.follow_up.message_sizes, campaign.now)
        return campaign, value

    def _change(self, work: Callable[[Transaction], tuple[Campaign, T]]) -> tuple[Campaign, T]:
        campaign, value = run_until_unmoved(self.database, work)
        if campaign.has_read_position:
            self._positions.keep(campaign.game, campaign.position)
        return campaign, value


def chore(
    work: Callable[Concatenate[Campaign, P], None],
) -> Callable[Concatenate[Games, int, P], Awaitable[None]]:
    """Declare a change that the bot makes by itself, given a game's id.

    If the game has been deleted there is nothing to do.
    """

    async def run(games: Games, game_id: int, /, *args: P.args, **kwargs: P.kwargs) -> None:
        with suppress(NoGame):
            await games.change(game_id, work, *args, **kwargs)

    return run
