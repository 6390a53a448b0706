"""The contract between a game and the bot: one record of data and functions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from importlib.resources.abc import Traversable
from random import Random
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from rules.core.contract.assemblies import Assembly
from rules.core.contract.catalogue_rules import CatalogueRules
from rules.core.contract.map_rules import MapRules
from rules.core.contract.measures import BalanceMeasures
from rules.core.contract.moderating import Column, OwnRules
from rules.core.contract.nations import NationRules
from rules.core.contract.scenario import PROOFREAD, Scenario, read_toml
from rules.core.contract.topics import Topic
from rules.core.contract.upgrades import Upgrade, order_steps, renamings, state_steps, upgraded_order
from rules.core.dice import Dice
from rules.core.errors import Refused
from rules.core.maps.paintings import Painting
from rules.core.maps.pictures import Map
from rules.core.model import FactionId, explain
from rules.core.money import Currency, Purse
from rules.core.orders import Draft, Filed, Offer, Order
from rules.core.orders.responses import Accept, Decline
from rules.core.orders.unreadable import UnreadableOrder
from rules.core.state import State, View
from rules.core.turns.free_orders import FreeOrder, SecretOrder
from rules.core.turns.turn import Turn
from rules.core.wording.pages import Page

S = TypeVar("S", bound=State[Any, Any])
V = TypeVar("V", bound=View[Any])

Figures = Mapping[str, Mapping[str, Decimal | int]]
"""Today's value of each line of each chart: `{"Economy": {"Aurelia": 4000}}`."""


@dataclass(frozen=True, slots=True)
class Standing:
    """A faction's place in the ranking."""

    faction: FactionId
    score: str
    """In words, such as `economy $5,400`."""
    place: int


@dataclass(frozen=True, slots=True)
class Voice:
    """Whom a faction may speak to, outside its orders."""

    in_public: bool
    in_private: frozenset[FactionId]


@dataclass(frozen=True, slots=True)
class Documents:
    """A kind of text that players bring from elsewhere, such as a ship designer's report."""

    inspect: Callable[[str], Mapping[str, object] | None]
    """What `turnkeeper check` prints, or None if the text is no such document."""
    to_order: Callable[[str, Draft[Any]], Order]
    """The order that pasting or uploading it gives."""


@dataclass(frozen=True, slots=True)
class LateJoining(Generic[S]):
    """How a newcomer takes over a faction that is not a seat, in a game that allows it."""

    candidates: Callable[[S], Sequence[FactionId]]
    """The best choice first."""
    take_over: Callable[[Turn[S], FactionId], None]
    """Runs between turns, and makes the faction a seat. It may already be one that only the computer has played."""


@dataclass(frozen=True, kw_only=True, eq=False)
class RuleSet(Generic[S, V]):
    """One game: its types, its order kinds, the steps of its turn, and the functions that show it.

    The bot knows a game only through this. `S` is the game's `State`, and `V` its `View`.
    """

    id: str
    """What scenario files and stored games call it, so it never changes."""
    title: str
    summary: str
    credit: str
    """Who made the game."""

    state_type: type[S]
    state_version: int = 1
    """The version of the stored state before any of `upgrades`."""
    upgrades: Sequence[Upgrade] = ()
    """Each change to what the game stores, oldest first. A released step is never edited, moved or taken out."""
    revision: int = 1
    """Goes up in each release in which the same state, orders and dice can come to another result."""
    scenario_type: type[Scenario]
    starter: Traversable
    """The scenario file that a game gets unless its moderator brings one."""
    set_up: Callable[[Any, int, Dice], S]
    """The state before the start, from a scenario and a number of seats."""

    own_orders: Callable[[Any], Sequence[type[Order]]]
    """Given the house rules. Free orders and answers to proposals are added to these."""
    opening_steps: Sequence[Callable[[Turn[S]], None]] = ()
    """Run once, when the game starts, on the orders that are given before it."""
    steps: Sequence[Callable[[Turn[S]], None]]
    """A turn, in order."""
    closing_words: Sequence[Callable[[Turn[S]], None]] = ()
    """Steps that only tell of the state that the next turn opens with. They come after the moderators' effects."""

    view: Callable[[S, FactionId], V]
    """What one faction may know of a state. All that a player is shown is made from it."""
    budget: Callable[[V], Purse]
    """What the faction can spend on this turn's orders. The first currency is the game's money."""
    scores: Sequence[Currency] = ()
    """Balances that are kept in the ledger and never spent, such as victory points."""
    pages: Callable[[V], Mapping[str, Callable[[Draft[V]], Page]]]
    """What `/status` can show, by name. The first is the default; `diplomacy` is `/diplomacy status`."""
    warnings: Callable[[Draft[V]], Sequence[str]] = lambda _: ()
    """What will go wrong if the orders stay as they are."""
    maps: Callable[[V], Mapping[str, Callable[[V], Map]]] = lambda _: {}
    """What `/map` can draw, by name. The first comes with the turn's report."""
    figures: Callable[[V], Figures]
    """What `/chart` can draw for the faction."""
    public_figures: Callable[[S], Figures] = lambda _: {}
    """Charted with each turn's announcement."""
    nations_table: Callable[[S], Figures] | None = None
    """The gazette's table of nations, ranked by its first figure. By default it is `public_figures`."""
    world_map: Callable[[S, bool], Map | Painting | None] = lambda state, with_secrets: None
    """The whole world as the public sees it or, given True, as moderators do. `map_rules` has its own."""
    colours: Callable[[S], Mapping[FactionId, str]] = lambda _: {}
    """The `#rrggbb` that the maps give each faction, so that its line in a chart has it too."""
    standings: Callable[[S], Sequence[Standing]]
    """The factions, best first. `ranked` makes them from scores."""
    calendar: Callable[[Any, int], str]
    """A turn's date in the game's world, given the house rules; empty if it has none."""
    topics: Callable[[Any], Sequence[Topic]]
    """The rule book as `/rules` shows it, given the house rules."""

    propose: Callable[[Draft[V], Random], None] = lambda draft, random: None
    """The computer's proposals. They are made as the turn opens, so that people have time to answer."""
    play: Callable[[Draft[V], Random], None]
    """The computer's answers to `draft.offers`, and the rest of its orders."""
    balance: BalanceMeasures = field(default_factory=BalanceMeasures)
    """What `turnkeeper simulate --seeds` counts."""

    schedule: str = "daily 21:00 UTC"
    """The deadlines that a new game starts with."""
    settings: Mapping[str, int] = field(default_factory=dict)
    """Those of `/game settings` that this game starts with, where they differ from the bot's defaults."""
    roles: tuple[str, ...] = ()
    """A team's roles. If there are any, only the holder of the first readies the team, which locks its orders."""
    hides_factions: bool = False
    """Factions know of one another only through `View.others`, and nothing public names any."""
    voice: Callable[[V], Voice] = lambda view: Voice(True, frozenset(view.others))
    assemblies: Callable[[S], Sequence[Assembly]] = lambda _: ()
    """Groups of factions, each of which gets a channel."""
    late_joining: LateJoining[S] | None = None
    documents: Documents | None = None
    columns: Callable[[S], Sequence[Column]] | None = None
    """The stat sheet, where the one that is derived from the state would read badly."""
    own_rules: OwnRules[S] | None = None
    catalogue: CatalogueRules[S, V] | None = None
    map_rules: MapRules[S, V] | None = None
    nations: NationRules[S] | None = None
    """Without it, a moderator can only rename and retire factions."""
    paintings: Callable[[V], Mapping[str, Callable[[V], Painting]]] = lambda _: {}
    """Like `maps`, for a game that is played on an atlas."""
    proofread: Callable[[Any, Any], None] = lambda house, earlier: None
    """Raises `ValueError` for faults in new house rules that the `earlier` ones, if there are any, did not have.

    Stored house rules are never proofread, so a later release may be stricter.
    """
    faults: Callable[[S], Iterable[str]] = lambda state: ()
    """What is wrong with a state that its types cannot tell, such as an id that names nothing. No edit may add one."""

    @property
    def stored_version(self) -> int:
        """The version of the states that it stores."""
        return self.state_version + len(state_steps(self.upgrades))

    def whole_map(self, state: S, *, with_secrets: bool) -> Map | Painting | None:
        """The map of the whole world. None if there is no map, or the public may see none."""
        if self.map_rules:
            return self.map_rules.overview(state, with_secrets)
        return self.world_map(state, with_secrets)

    def order_kinds(self, house: Any) -> tuple[type[Order], ...]:
        """The game's own order kinds under these house rules, and those that every game has."""
        return (*self.own_orders(house), Accept, Decline, FreeOrder, SecretOrder)

    def read_scenario(self, text: str | None = None) -> Scenario:
        """Read a scenario file, or without one the starter."""
        data = read_toml(self.starter.read_text(encoding="utf-8") if text is None else text)
        for step in renamings(self.upgrades):
            if step.keys[0] == "house":
                step.apply(data)
        try:
            return self.scenario_type.model_validate(data, context={PROOFREAD: lambda new: self.proofread(new, None)})
        except ValidationError as error:
            raise Refused(f"The scenario has a problem. {explain(error)}") from None

    def require_sound(self, first: S) -> None:
        """Refuse a scenario whose first state has one of the game's `faults`."""
        if fault := min(self.faults(first), default=""):
            raise Refused(f"The scenario has a problem: {fault}.")

    def require_catalogue(self) -> CatalogueRules[S, V]:
        if self.catalogue is None:
            raise Refused(f"{self.title} has no catalogue. Freeform, Realms and a rule file of your own can have one.")
        return self.catalogue

    def filed(self, order: Order) -> Filed:
        """An order in the form in which it is stored."""
        return Filed.of(order, len(order_steps(self.upgrades)))

    def load_orders(self, house: Any, filed: Iterable[Filed]) -> list[Order]:
        """Stored orders, brought up to date. One that cannot be read becomes an `UnreadableOrder`."""
        kinds = {kind.kind: kind for kind in self.order_kinds(house)}
        return [self._load_order(kinds, one) for one in filed]

    def _load_order(self, kinds: Mapping[str, type[Order]], filed: Filed) -> Order:
        try:
            kind, fields = upgraded_order(filed, self.upgrades)
            return Order.read_from(kinds[kind].model_validate(fields), filed)
        except (LookupError, ValueError, TypeError, AttributeError, ArithmeticError, Refused):
            return UnreadableOrder.standing_for(filed)

    def can_load(self, house: Any, filed: Filed) -> bool:
        """Whether a stored order can still be read.

        New house rules may have done away with an order's kind, or given it other blanks.
        """
        return not isinstance(self.load_orders(house, [filed])[0], UnreadableOrder)

    def draft(self, view: V, orders: Iterable[Order] = (), offers: Sequence[Offer] = ()) -> Draft[V]:
        """A faction's draft, with those orders checked and priced on it."""
        return Draft(view, self.budget(view), offers, orders)


AnyRuleSet = RuleSet[Any, Any]
AnyState = State[Any, Any]


def ranked(scores: Mapping[FactionId, Any], describe: Callable[[FactionId], str]) -> list[Standing]:
    """The standings for those scores, highest first. Equal scores share a place."""
    standings = []
    for faction in sorted(sorted(scores), key=lambda key: scores[key], reverse=True):
        higher = [score for score in scores.values() if scores[faction] < score]
        standings.append(Standing(faction, describe(faction), place=len(higher) + 1))
    return standings
