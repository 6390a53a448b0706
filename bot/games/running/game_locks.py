"""Keeps two changes to one game from overwriting each other.

Nothing is locked until a use case writes. If another has changed the game by then, it is undone and run once more,
with the game to itself.
"""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import bindparam
from sqlalchemy.orm.exc import StaleDataError
from sqlmodel import col, update

from bot.store.database import Database
from bot.store.tables import Game
from bot.store.transactions import Moved, Transaction
from bot.work.threads import uninterrupted

T = TypeVar("T")

_COUNT_A_CHANGE = (
    update(Game)
    .where(col(Game.id) == bindparam("game"), col(Game.changes) == bindparam("as_read"))
    .values(changes=col(Game.changes) + 1)
)


class _Overtaken(Moved):
    """Another transaction has changed the game, or is having its second try at that."""

    def __init__(self, game_lock: "threading.RLock") -> None:
        self.game_lock = game_lock


class GameLocks:
    """A lock for each game that this process is changing."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, threading.RLock] = WeakValueDictionary()
        self._making_a_lock = threading.Lock()

    def check_unmoved(self, game_id: int, changes: int, session: Transaction) -> None:
        """Take the game for this transaction and count its change, or raise `Moved` if another got there first."""
        with self._making_a_lock:
            game_lock = self._locks.setdefault(game_id, threading.RLock())
        if not game_lock.acquire(blocking=False):
            raise _Overtaken(game_lock)
        session.held.callback(game_lock.release)
        if not session.connection().execute(_COUNT_A_CHANGE, {"game": game_id, "as_read": changes}).rowcount:
            raise _Overtaken(game_lock)


def run_until_unmoved(database: Database, work: Callable[[Transaction], T]) -> T:
    """Run work in a transaction and commit it, starting again whenever what it read has moved."""
    with ExitStack() as held:
        while True:
            try:
                return database.transact(work)
            except _Overtaken as overtaken:
                # With this held, only another process can overtake it again.
                held.close()
                with uninterrupted():
                    held.enter_context(overtaken.game_lock)
            except (Moved, StaleDataError):
                continue
