"""The orders that units take: move, hold and disband. `marching.py` carries them out."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from rules.core.errors import Refused
from rules.core.maps.atlas import PlaceId
from rules.core.orders import Order, Quote
from rules.core.orders.forms import NO_VERB
from rules.core.orders.slots import Name, Several, Text
from rules.core.wording.prose import listed
from rules.core.wording.words import stems
from rules.homebrew.engine.routes import Route
from rules.homebrew.engine.scope import Scope
from rules.homebrew.engine.wording import sentences
from rules.homebrew.house.book import RuleBook
from rules.homebrew.mechanics.war.blanks import EVERY_KIND, Waypoints, is_more_of_the_way, some_units
from rules.homebrew.plan import Plan, PlannedQuote
from rules.homebrew.state.board import Board
from rules.homebrew.state.provinces import Troops
from rules.homebrew.toolkit.place_blanks import PlaceName, garrisons, known_places, named
from rules.homebrew.toolkit.rule_orders import PlannedOrder, declare
from rules.homebrew.unit_planner import Detachment, UnitPlanner
from rules.homebrew.view import HomebrewDraft

SomeTroops = tuple[tuple[int, str], ...]
_MOVING = "march sail send advance go ferry retreat withdraw reinforce ship transport deploy redeploy station garrison"
_TAKING = "attack invade take occupy capture seize conquer assault storm besiege"
_CLAIMING = "annex claim expand"
"""They move units only where there are no claims."""


def destinations(draft: HomebrewDraft) -> dict[PlaceId, str]:
    """The places to offer for a move, nearest to the faction's units first."""
    board = draft.projected(Plan).position.map
    planner = draft.projected(Plan).unit_planner
    garrisoned = [place for place in board.garrisons(draft.view.faction) if planner.free(board, place)]
    if not garrisoned:
        return {}
    near = board.geography.distances(garrisoned, within=2)
    in_order = sorted(near, key=lambda place: near[place] != 1)
    return named(board, in_order) | known_places(draft)


def _wanted(units: SomeTroops, board: Board, place: PlaceId) -> Troops:
    """The units that an order names, by kind. `Everything` is every kind that can stand in the place."""
    wanted = {kind: amount for amount, kind in units}
    if len(wanted) < len(units) or (EVERY_KIND in wanted and len(wanted) > 1):
        raise Refused("Name each kind of unit once.")
    if EVERY_KIND in wanted:
        at_sea = place in board.geography.seas
        return {kind: wanted[EVERY_KIND] for kind, unit in board.book.units.items() if unit.sea == at_sea}
    return wanted


@dataclass(frozen=True, slots=True, kw_only=True)
class UnitQuote(PlannedQuote):
    """A quote with the units that the order takes."""

    detachments: tuple[Detachment, ...]


class FightingOrder(PlannedOrder):
    """An order that may lead to a battle. A `stance` is declared for each rule book that has any."""

    text: Annotated[str, Text("plan")] = ""

    @property
    def named_stance(self) -> str:
        return getattr(self, "stance", "")

    def remarks(self) -> list[str]:
        stance = f"Stance: {self.named_stance}" if self.named_stance else ""
        return [stance, "The moderator reads your plan if it comes to a battle" if self.text else ""]


class Move(FightingOrder):
    """Send units to a place, by the best way. Leave out `from` for the nearest, or the units for all that are there."""

    kind = "move"

    units: SomeTroops = ()
    origin: Annotated[PlaceId, PlaceName("place to start from", garrisons, never_after="to", is_origin=True)] = ""
    destination: Annotated[PlaceId, PlaceName("destination", destinations, never_after="from")]
    via: Annotated[tuple[PlaceId, ...], Waypoints("place on the way", PlaceName("place", known_places))] = ()

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        board = scope.own.map
        planner = draft.projected(Plan).unit_planner
        wanted = _wanted(self.units, board, self.destination)
        self._require_possible(board, planner, wanted)
        wanted = planner.with_halves_counted(board, wanted, self.origin, self.destination)
        detachments = planner.detach(scope, wanted, self.origin, self._stops(board))
        self._require_crossings(board, detachments)
        planner.require_room(board, detachments)
        lines = [_describe(board, detachment) for detachment in detachments]
        if planner.relations.must_halt_in(board.places[self.destination]):
            lines.append(_foreseen_attack(board, planner, self.destination))
        broken = {march.destination: None for one in detachments for march in planner.marches_broken_by(board, one)}
        warning = f"That takes units off the march to {listed(map(board.name, broken))}." if broken else ""
        return UnitQuote(sentences(*lines, *self.remarks()), warning=warning, detachments=tuple(detachments))

    def add_to(self, plan: Plan, quote: Quote) -> None:
        super().add_to(plan, quote)
        plan.unit_planner.assign(detachments_of(quote))

    def _stops(self, board: Board) -> list[PlaceId]:
        """The places to go to in turn, without the seas that a land force is ferried over and never stands in."""
        stops = [*self.via, self.destination]
        seas = board.geography.seas
        if len(set(stops)) < len(stops):
            raise Refused("Name each place on the way once.")
        return [place for place in stops if (place in seas) == (self.destination in seas)]

    def _require_crossings(self, board: Board, detachments: list[Detachment]) -> None:
        crossed = {sea for one in detachments for leg in one.route.legs for sea in leg.ferried_over}
        if missed := [place for place in self.via if place not in (*self._stops(board), *crossed)]:
            if self.destination in board.geography.seas:
                raise Refused(f"Ships stay at sea, and {board.name(missed[0])} is land.")
            raise Refused(f"Their best way is not by ferry over {board.name(missed[0])}. Name a coast to go by.")

    def _require_possible(self, board: Board, planner: UnitPlanner, wanted: Troops) -> None:
        name = board.name(self.destination)
        province = board.places[self.destination]
        at_sea = self.destination in board.geography.seas
        if is_more_of_the_way(self.text, board):
            raise Refused("Write a march through several places as `from A to C via B`.")
        if self.origin == self.destination:
            raise Refused(f"They are already in {name}.")
        afloat = [board.book.units[kind].sea for kind in wanted]
        if self.origin:
            afloat.append(self.origin in board.geography.seas)
        if any(one != at_sea for one in afloat):
            if at_sea:
                raise Refused(f"{name} is a sea, and only ships lie in one. To ferry others, name the far coast.")
            raise Refused(f"Ships stay at sea, and {name} is land.")
        if province.owner and not planner.relations.may_enter(province):
            raise Refused(
                f"{name} belongs to {board.names[province.owner]}. Declare war first, or get a right of passage."
            )


def _foreseen_attack(board: Board, planner: UnitPlanner, place: PlaceId) -> str:
    units = board.places[place].units
    enemies = planner.relations.enemies_in(board.places[place])
    forces = listed(f"{board.names[enemy]} has {board.say(units[enemy])}" for enemy in enemies)
    return f"This is an attack. {forces or 'No enemy has units'} there now"


def _describe(board: Board, detachment: Detachment) -> str:
    route = detachment.route
    *stops, end = (place for leg in route.legs for place in (*leg.ferried_over, leg.to))
    text = f"Move {board.say(detachment.troops)} from {board.name(route.origin)} to {board.name(end)}"
    if stops:
        text += f", by way of {listed(map(board.name, stops), most=4)}"
    if detachment.turns > 1:
        text += f". It takes {detachment.turns} turns, and they go on unless you give them other orders"
    return text


class Hold(FightingOrder):
    """Say how a place is to be defended this turn. It also stops any long march that has got that far."""

    kind = "hold"
    verbs = ("defend", "guard")
    one_per = ("place",)

    place: Annotated[PlaceId, PlaceName("place", known_places, takes_bare_numbers=True)]

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        board = scope.own.map
        is_empty = not board.troops(self.place, draft.view.faction)
        warning = f"You have no units in {board.name(self.place)} yet." if is_empty else ""
        return PlannedQuote(sentences(f"Hold {board.name(self.place)}", *self.remarks()), warning=warning)


class Disband(PlannedOrder):
    """Send units home for good, before any battle and before their upkeep is due."""

    kind = "disband"
    form = "disband {units} in {place}"
    verbs = ("dismiss", "scuttle")

    units: SomeTroops
    place: Annotated[PlaceId, PlaceName("place", garrisons)]

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        board = scope.own.map
        planner = draft.projected(Plan).unit_planner
        wanted = planner.with_halves_counted(board, _wanted(self.units, board, self.place), self.place)
        troops = planner.require_chosen(board, self.place, wanted)
        meaning = f"Disband {board.say(troops)} in {board.name(self.place)}."
        return UnitQuote(meaning, detachments=(Detachment(troops, Route(self.place, ()), 0),))

    def add_to(self, plan: Plan, quote: Quote) -> None:
        super().add_to(plan, quote)
        plan.unit_planner.assign(detachments_of(quote))


def detachments_of(quote: Quote | None) -> tuple[Detachment, ...]:
    return quote.detachments if isinstance(quote, UnitQuote) else ()


def order_kinds(book: RuleBook) -> Iterator[type[Order]]:
    if not book.units:
        return
    units = {"units": Annotated[SomeTroops, Several("units", some_units(book))]}
    some = next(iter(book.units.values())).counted(2)
    stances = {one: one for one in book.battles.stances}
    stance = {"stance": Annotated[str, Name("stance", lambda _: stances)]} if stances else {}
    ending = " [{stance}] [: {text}]" if stances else " [: {text}]"
    defaults = dict.fromkeys(stance, "")
    yield declare(
        Move,
        Move.help(),
        __annotations__=units | stance,
        units=(),
        form="move [{units}] [from {origin}] to {destination} [via {via}]" + ending,
        verbs=(*_free_verbs(book), NO_VERB),
        extra_words="against stance using by way onward",
        example=f"move {some} from Oxmouth to Harrow",
        **defaults,
    )
    yield declare(
        Hold,
        Hold.help(),
        __annotations__=stance,
        form="hold {place}" + ending,
        extra_words="stance",
        example="hold Oxmouth: we dig in behind the river",
        **defaults,
    )
    yield declare(
        Disband, Disband.help(), __annotations__=units, extra_words="from", example=f"disband {some} in Oxmouth"
    )


def _free_verbs(book: RuleBook) -> list[str]:
    """The verbs for a move that the rule book has not given a meaning of its own."""
    taken = {stems(name) for rule in book.orderables.values() for name in (rule.name, *rule.aliases)}
    verbs = [*_MOVING.split(), *_TAKING.split()]
    if not book.claims:
        verbs += _CLAIMING.split()
    return [verb for verb in verbs if stems(verb) not in taken]
