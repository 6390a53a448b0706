"""Stored states, read back. The most recent stay parsed, with their views, since every command needs one."""

import logging
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NoReturn
from weakref import WeakValueDictionary

from cachetools import LRUCache
from sqlalchemy import bindparam
from sqlmodel import select

from bot.games.storage.outlines import Outline, read_outline
from bot.games.storage.stored import read_state, require_revision, require_version, stored_rules
from bot.games.storage.stored_form import Unreadable
from bot.store.database import unpack
from bot.store.tables import Game, Snapshot
from bot.store.transactions import Transaction
from rules.core.contract.ruleset import AnyRuleSet, AnyState
from rules.core.model import FactionId
from rules.core.orders import Draft, Filed, Order
from rules.core.state import View

_log = logging.getLogger(__name__)
_KEPT = 32
# These run for every turn, and building a statement costs more than running it.
_SAVED_UNDER = select(Snapshot.revision, Snapshot.version).where(Snapshot.id == bindparam("snapshot"))
_STATE = select(Snapshot.revision, Snapshot.version, Snapshot.state).where(Snapshot.id == bindparam("snapshot"))


@dataclass(frozen=True, slots=True)
class PricedOrders:
    """A faction's orders and the proposals put to it, with the draft that they came to."""

    orders: Sequence[Filed]
    offers: Sequence[tuple[FactionId, Filed]]
    draft: Draft[Any]
    """Commands share it, so each works on a copy."""


class Position:
    """A state with its rules. It is shared between commands, so nothing may change the state."""

    readable = True

    def __init__(self, rules: AnyRuleSet, state: AnyState | bytes) -> None:
        """A state that is given as today's JSON is parsed when it is first needed."""
        self._rules = rules
        self._state = None if isinstance(state, bytes) else state
        self._state_json = state if isinstance(state, bytes) else None
        self._outline: Outline | None = None
        self._views: dict[FactionId, View[Any]] = {}
        self.priced_orders: dict[FactionId, PricedOrders] = {}
        """Each faction's order sheet as it was last priced."""

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle it, for a worker process and back, as its rule set's id and its state's JSON."""
        return _position_from, (self.rules.id, self.state_json)

    @property
    def state_json(self) -> bytes:
        """The state as today's version stores it."""
        if self._state_json is None:
            self._state_json = self.state.model_dump_json().encode()
        return self._state_json

    @property
    def rules(self) -> AnyRuleSet:
        return self._rules

    @property
    def state(self) -> AnyState:
        return self._parse() if self._state is None else self._state

    def parse(self) -> None:
        """Parse the state now, unless that has been done. If it is not valid, this may raise anything."""
        if self._state is None:
            self._parse()

    def _parse(self) -> AnyState:
        state: AnyState = self.rules.state_type.model_validate_json(self.state_json)
        # Another thread may have finished first, and made views of its state.
        if self._state is None:
            self._state = state
        return self._state

    @property
    def outline(self) -> Outline:
        """The turn and the factions' names and seats. Those are all that the bot needs to have a turn resolved."""
        if self._state is not None:
            return self._state
        if self._outline is None:
            self._outline = read_outline(self.rules.state_type, self.state_json)
        return self._outline or self.state

    @property
    def turn_number(self) -> int | None:
        """The turn in hand, or None if the game cannot be read."""
        return self.outline.turn if self.readable else None

    def view(self, faction: FactionId) -> View[Any]:
        if faction not in self._views:
            # Two threads may get here, and a priced order sheet is kept only with the one view that all share.
            self._views.setdefault(faction, self.rules.view(self.state, faction))
        return self._views[faction]

    def load_orders(self, filed: Mapping[FactionId, Sequence[Filed]]) -> dict[FactionId, list[Order]]:
        """Each faction's stored orders, as the rules read them."""
        rules = self.rules
        house = self.state.house
        return {faction: rules.load_orders(house, orders) for faction, orders in filed.items()}

    @property
    def rules_sharing_views(self) -> AnyRuleSet:
        """The rules, using the views that are kept here. Otherwise a turn would make each one several times."""

        def view(state: AnyState, faction: FactionId) -> View[Any]:
            return self.view(faction) if state is self.state else self.rules.view(state, faction)

        return replace(self.rules, view=view)


class UnreadablePosition(Position):
    """A game that cannot be read. It refuses whatever needs its rules or state, which an export does not."""

    readable = False

    def __init__(self, why: str) -> None:
        self.refusal = f"{why} The game is kept, and a moderator can still use `/game export` and `/game delete`."

    @property
    def rules(self) -> NoReturn:
        raise Unreadable(self.refusal)

    @property
    def state(self) -> NoReturn:
        raise Unreadable(self.refusal)

    def parse(self) -> None:
        """There is no state to parse."""

    @property
    def outline(self) -> NoReturn:
        raise Unreadable(self.refusal)

    def view(self, faction: FactionId) -> NoReturn:
        raise Unreadable(self.refusal)


def _position_from(rules_id: str, text: bytes) -> Position:
    position = Position(stored_rules(rules_id), text)
    position.parse()
    return position


def position_at(rules: AnyRuleSet, snapshot: Snapshot) -> Position:
    """Read the state that a snapshot holds."""
    return Position(rules, read_state(rules, snapshot.version, unpack(snapshot.state)))


def require_installed_rules(session: Transaction, game: Game) -> None:
    """Refuse a game whose rules are missing or too old for it. Its state is not parsed."""
    rules = stored_rules(game.rules_id)
    [(revision, version)] = session.stored(_SAVED_UNDER, snapshot=game.snapshot_id)
    require_revision(rules, revision)
    require_version(rules, version)


class Positions:
    """A cache of the games' present states."""

    def __init__(self) -> None:
        self._recent: LRUCache[int, Position] = LRUCache(_KEPT)
        """Holds on to one state for each of the latest games."""
        # An id alone could be reused after a restore; with the digest it cannot mislead.
        self._still_held: WeakValueDictionary[tuple[int, str], Position] = WeakValueDictionary()
        """All that anything still refers to. In a rush, a turn's state is crowded out while a worker has it."""
        self._guard = threading.Lock()

    def current(self, session: Transaction, game: Game) -> Position:
        """The game's present position, with its state parsed."""
        position = self.current_lazily(session, game)
        try:
            position.parse()
        except Exception:
            position = _damaged(game)
            self.keep(game, position)
        return position

    def current_lazily(self, session: Transaction, game: Game) -> Position:
        """The game's present position, whose state may be yet to be parsed."""
        with self._guard:
            position = self._still_held.get((game.snapshot_id, game.digest))
        if position is None:
            [(revision, version, blob)] = session.stored(_STATE, snapshot=game.snapshot_id)
            position = _read_position(game, revision, version, blob)
        self.keep(game, position)
        return position

    def keep(self, game: Game, position: Position) -> None:
        with self._guard:
            self._recent[game.id] = position
            self._still_held[game.snapshot_id, game.digest] = position


def _read_position(game: Game, revision: int, version: int, blob: bytes) -> Position:
    try:
        rules = stored_rules(game.rules_id)
        require_revision(rules, revision)
        text = unpack(blob)
        if version == rules.stored_version:
            return Position(rules, text)
        return Position(rules, read_state(rules, version, text))
    except Unreadable as refusal:
        return UnreadablePosition(str(refusal))
    except Exception:
        return _damaged(game)


def _damaged(game: Game) -> Position:
    """Log the error in hand. It may be of any kind, since it comes from a rule set's validators or upgrade steps."""
    _log.exception("The state of game %s cannot be read.", game.id)
    return UnreadablePosition(f"The installed rules cannot read {game.name}. The host's log has the details.")
