"""What one faction may know: its own stats, but for the moderator's, and the public stats of the others."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from rules.core.model import FactionId
from rules.core.money import Purse
from rules.core.orders import Draft
from rules.core.state import View
from rules.homebrew.engine.position import FactionPosition, FactionPositions, position_of
from rules.homebrew.engine.scope import Scope
from rules.homebrew.formulas.functions import FormulaError, Value
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.stats import Visible
from rules.homebrew.state.blocs import Bloc, Motion
from rules.homebrew.state.board import Board
from rules.homebrew.state.deals import Deal
from rules.homebrew.state.membership import blocs_of
from rules.homebrew.state.milestones import is_spent, key_of_step
from rules.homebrew.state.nation import Nation
from rules.homebrew.state.pending import PendingEffect
from rules.homebrew.state.provinces import Journey
from rules.homebrew.state.world import World


@dataclass(frozen=True)
class HomebrewView(View[RuleBook]):
    """What one faction may know as a turn opens."""

    own: FactionPosition
    foreign: Mapping[FactionId, FactionPosition]
    taken: Mapping[str, frozenset[str]]
    """The places that anyone holds, in each list that can be claimed into."""
    board: Board | None
    journeys: tuple[Journey, ...]
    pending: tuple[PendingEffect, ...]
    spent: frozenset[str]
    """The keys of the steps that happen only once, and can no longer happen to it."""
    deals: tuple[Deal, ...]
    """Its own."""
    blocs: dict[str, Bloc]
    motions: tuple[Motion, ...]
    """Those that it can vote on."""


HomebrewDraft = Draft[HomebrewView]


class Knowledge:
    """What one reader may know of the world. The public is the reader with no id."""

    def __init__(self, world: World, reader: FactionId = "") -> None:
        self._world = world
        self._truth = world.board()
        self.board = self._truth.as_known_to(reader) if self._truth else None
        self._nations = FactionPositions(lambda: world.active, self.public)

    def public(self, faction: FactionId) -> FactionPosition:
        return self.position(faction, Visible.PUBLIC)

    def position(self, faction: FactionId, clearance: Visible) -> FactionPosition:
        """A faction's position as it sees it itself, or as the public does."""
        world = self._world
        book = world.house
        whole = position_of(world, faction, self._truth)
        nation = Nation(name=whole.nation.name, joined=whole.nation.joined)
        truth = Scope(whole)
        nation.active = whole.nation.active
        given: dict[str, Value] = {}
        for key, stat in book.stats.items():
            if not stat.visible.seen_at(clearance):
                continue
            if stat.formula is None:
                nation.stats_like(stat)[key] = whole.nation.holding(key, stat)
            elif not book.vocabulary.can_work_out(stat.formula, clearance):
                with suppress(FormulaError):
                    given[key] = truth.look_up(key)
        is_own = clearance is Visible.PRIVATE
        if is_own:
            nation.paid = whole.nation.paid
            nation.bought = whole.nation.bought
            nation.projects = whole.nation.projects
            nation.building = whole.nation.building
            nation.sites = whole.nation.sites
            nation.ages = whole.nation.ages
            nation.discounts = whole.nation.discounts
        ties = tuple(tie for tie in whole.ties if is_own or not book.treaties[tie.treaty].secret)
        return replace(whole, nation=nation, ties=ties, given=given, board=self.board, nations=self._nations)


def view_of(world: World, faction: FactionId) -> HomebrewView:
    active = {key: nation for key, nation in world.factions.items() if nation.active}
    others = {key: nation.name for key, nation in active.items() if key != faction}
    knowledge = Knowledge(world, faction)
    blocs = blocs_of(world)
    return HomebrewView(
        faction=faction,
        name=world.name_of(faction),
        turn=world.turn,
        house=world.house,
        others=others,
        own=knowledge.position(faction, Visible.PRIVATE),
        foreign=FactionPositions(lambda: others, knowledge.public),
        taken={
            claim.stat: frozenset().union(*(nation.lists[claim.stat] for nation in active.values()))
            for claim in world.house.claims.values()
            if claim.stat
        },
        board=knowledge.board,
        journeys=tuple(journey for journey in world.journeys if journey.faction == faction),
        pending=tuple(one.without_secrets() for one in world.live_pending() if one.is_known_to(faction)),
        spent=frozenset(
            key_of_step(step) for step in world.house.steps if not step.secret and is_spent(world, step, faction)
        ),
        deals=tuple(deal for deal in world.deals if faction in deal.sides and deal.other_than(faction) in others),
        blocs=blocs,
        motions=tuple(one for one in world.motions if one.bloc in blocs and faction in blocs[one.bloc].members),
    )


def budget(view: HomebrewView) -> Purse:
    """What a faction can spend. Income arrives as a turn ends, so that is only what it has in hand."""
    return {currency: view.own.nation.balance(currency) for currency in view.house.currencies.values()}
