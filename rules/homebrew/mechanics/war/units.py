"""Raising units, and paying for their keep."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import ClassVar

from rules.core.errors import Refused
from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.money import Currency, show_purse
from rules.core.orders import Order
from rules.core.turns.events import Weight, only
from rules.core.wording.prose import count, listed
from rules.homebrew.engine.effects import StatChange
from rules.homebrew.engine.scope import Scope
from rules.homebrew.engine.turn import map_in
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.units import Unit
from rules.homebrew.house.vocabulary import PLACE, SIDE
from rules.homebrew.mechanics.purchases.mechanic import bulk, declare_purchase, terms_of
from rules.homebrew.mechanics.purchases.orders import BuyOutright
from rules.homebrew.mechanics.war.tactics import MilitarySituation
from rules.homebrew.plan import preview_scope
from rules.homebrew.state.board import Board
from rules.homebrew.state.provinces import Troops, still_under_way
from rules.homebrew.state.world import HomebrewTurn, World
from rules.homebrew.toolkit.computer_player import ComputerPlayer, SpendingOption, keenness_in
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.toolkit.mechanic import Loss, Mechanic
from rules.homebrew.toolkit.place_blanks import own_places
from rules.homebrew.toolkit.rule_checker import RuleChecker
from rules.homebrew.toolkit.topic_writer import TopicText, TopicWriter
from rules.homebrew.view import HomebrewDraft

SECTION = "End of the turn"
UPKEEP = "Upkeep"


class Raise(BuyOutright):
    """An order that raises units.

    A ship's `place` in formulas is the port that builds it, even where the order names the sea.
    """

    rule: ClassVar[Unit]

    def sites(self, scope: Scope) -> Iterable[PlaceId]:
        board = scope.own.map
        geography = board.geography
        if self.named_place in geography.seas:
            if not self.rule.sea:
                raise Refused(f"{board.name(self.named_place)} is a sea. {self.rule.plural_name} are raised on land.")
            ports = [
                port
                for port in geography.land_beside(self.named_place)
                if board.places[port].owner == scope.own.faction
            ]
            if not ports:
                raise Refused(f"You have no coast on {board.name(self.named_place)}.")
            return ports
        if not self.rule.sea:
            return super().sites(scope)
        sites = list(filter(geography.seas_beside, super().sites(scope)))
        if not sites:
            raise Refused(f"{board.name(self.named_place)} has no coast." if self.named_place else "You have no coast.")
        return sites

    def deliveries(self, scope: Scope) -> list[StatChange]:
        geography = scope.own.map.geography
        berth = geography.berth(self.named_place or scope.place, at_sea=self.rule.sea)
        assert berth is not None
        return [StatChange(scope.own.faction, self.key, Fraction(1), place=berth), *super().deliveries(scope)]


def order_kinds(book: RuleBook) -> Iterator[type[Raise]]:
    for key, rule in book.units.items():
        text = f"Raise {rule.plural_name.lower()}. Unless you name a place, your capital is tried first."
        yield declare_purchase(book, Raise, key, rule, kind=f"raise-{key}", usual_verb="raise", usual_help=text)


@dataclass
class UnitUpkeep:
    """What a faction pays for its units, and those that it cannot pay for."""

    cost: dict[Currency, Decimal] = field(default_factory=dict)
    unpaid: Troops = field(default_factory=dict)


def upkeep_of(scope: Scope) -> UnitUpkeep:
    """What a faction can pay for its units. The kinds that the rule book lists first are paid first."""
    upkeep_due = UnitUpkeep()
    nation = scope.own.nation
    for kind, held in scope.own.map.all_troops(scope.own.faction).items():
        upkeep = scope.book.units[kind].upkeep.items()
        rates = {scope.book.currency(key): rate for key, formula in upkeep if (rate := scope.number(formula)) > 0}
        means = {money: Fraction(nation.balance(money) - upkeep_due.cost.get(money, 0)) for money in rates}
        paid = max(min([held, *(means[money] // rate for money, rate in rates.items())]), 0)
        for money, rate in rates.items():
            upkeep_due.cost[money] = upkeep_due.cost.get(money, Decimal(0)) + scope.book.stats[money.id].rounded(
                rate * paid
            )
        if paid < held:
            upkeep_due.unpaid[kind] = held - paid
    upkeep_due.cost = {money: amount for money, amount in upkeep_due.cost.items() if amount}
    return upkeep_due


def pay_upkeep(turn: HomebrewTurn) -> None:
    board = map_in(turn)
    for faction in turn.factions:
        upkeep_due = upkeep_of(TurnScope.of(turn, faction, UPKEEP, "upkeep"))
        for currency, amount in upkeep_due.cost.items():
            turn.pay(faction, currency, amount, UPKEEP)
        if upkeep_due.cost:
            text = f"You paid {show_purse(upkeep_due.cost)} to keep your units."
            turn.tell(only(faction), "upkeep", SECTION, text)
        if upkeep_due.unpaid:
            places = _dismiss(board, faction, upkeep_due.unpaid)
            text = f"Unpaid, {board.say(upkeep_due.unpaid)} deserted in {listed(map(board.name, places), most=5)}."
            turn.tell(only(faction), "deserted", SECTION, text, weight=Weight.NOTABLE)


def trim_journeys(turn: HomebrewTurn) -> None:
    """Take the units that are gone out of the marches under way."""
    turn.state.journeys = still_under_way(turn.state.journeys, turn.state.places)


def _dismiss(board: Board, faction: FactionId, unpaid: Troops) -> list[PlaceId]:
    """Remove unpaid units, from the largest forces first. Returns where they were."""
    places = []
    for kind, left in unpaid.items():
        held = {place: board.troops(place, faction).get(kind, 0) for place in board.garrisons(faction)}
        for place in sorted(held, key=lambda one: held[one], reverse=True):
            if gone := min(left, held[place]):
                board.remove_troops(place, faction, {kind: gone})
                places.append(place)
                left -= gone
    return list(dict.fromkeys(places))


def foresee_upkeep(draft: HomebrewDraft, forecast: Forecast) -> None:
    try:
        upkeep_due = upkeep_of(forecast.scope())
    except FormulaError:
        return
    forecast.upkeep = upkeep_due.cost
    forecast.disbanded = forecast.position.map.say(upkeep_due.unpaid)
    for currency, amount in upkeep_due.cost.items():
        forecast.position.nation.funds[currency.id] -= amount
    if upkeep_due.cost:
        forecast.lines.append((UPKEEP, show_purse({currency: -amount for currency, amount in upkeep_due.cost.items()})))


def _check_rules(checker: RuleChecker) -> None:
    for key, unit in checker.book.units.items():
        where = f"units.{key}"
        about = checker.subjects(where, place=True)
        if checker.book.map is None:
            continue
        checker.orderable(where, unit, about)
        checker.effects(where, unit, about)
        checker.price(f"{where}.upkeep", unit.upkeep)
        checker.formula(f"{where}.speed", unit.speed, for_players=True)
        checker.not_negative(f"{where}.speed", unit.speed)
        checker.not_negative(f"{where}.strength", unit.strength)
        checker.formula(f"{where}.strength", unit.strength, [PLACE, SIDE])
        if key in checker.book.purchases:
            checker.problems.append(f"{where}: a purchase has the same key; rename one of them")


def _topics(writer: TopicWriter) -> Iterator[TopicText]:
    for kind in writer.kinds_of(Raise):
        unit = kind.rule
        load = count(unit.carries, "unit")
        lines = [
            f"Its strength is {writer.formula(unit.strength)}, and its speed is {writer.formula(unit.speed)}.",
            "It stays at sea, and is launched off one of your coasts." if unit.sea else "",
            f"Each ferries {load} a turn across the sea that it lies in." if unit.carries else "",
            "It cannot move in the turn in which it is raised." if unit.waits else "",
            f"Its upkeep is {writer.price(unit.upkeep)} a turn. Unpaid, it deserts." if unit.upkeep else "",
        ]
        yield writer.topic(kind, *lines, *terms_of(writer, unit))


def _carry_over(old: World, new: World) -> Iterator[Loss]:
    """Drop the units that the new rules lack. The map's own carry-over has copied them all."""
    if (board := old.board()) is None:
        return
    kept = {
        key for key, unit in new.house.units.items() if key in old.house.units and old.house.units[key].sea == unit.sea
    }
    for place, province in new.places.items():
        units = {one: {kind: n for kind, n in troops.items() if kind in kept} for one, troops in province.units.items()}
        new.places[place] = province.model_copy(update={"units": {one: left for one, left in units.items() if left}})
    new.journeys = [journey for journey in old.journeys if kept.issuperset(journey.units)]
    for faction, nation in old.factions.items():
        if lost := {kind: held for kind, held in board.all_troops(faction).items() if kind not in kept}:
            yield "Units are lost", f"{nation.name} ({board.say(lost)})"


def _spending_options(computer: ComputerPlayer) -> Iterator[SpendingOption]:
    if kinds := computer.kinds_of(Raise):
        situation = MilitarySituation(computer.draft)
        for kind in kinds:
            if site := _site(computer, kind, situation):
                keenness = partial(_keenness, computer, kind, site, situation)
                yield SpendingOption(keenness, partial(_orders, computer, kind, site), must_be_solvent=True)


def _site(computer: ComputerPlayer, kind: type[Raise], situation: MilitarySituation) -> PlaceId:
    """The place to raise a unit in: the nearest to where it is needed."""
    scope = preview_scope(computer.draft)
    if kind.rule.sea:
        sites = situation.useful_seas()
    else:
        sites = sorted(own_places(computer.draft), key=situation.distance_to_front)
    for site in sites:
        with suppress(Refused, FormulaError):
            kind.model_validate({"place": site}).locate(scope)
            return site
    return ""


def _keenness(computer: ComputerPlayer, kind: type[Raise], site: PlaceId, situation: MilitarySituation) -> float:
    scope = preview_scope(computer.draft).at(site)
    return keenness_in(scope, kind.rule) * situation.need(scope.own.map, at_sea=kind.rule.sea)


def _orders(computer: ComputerPlayer, kind: type[Raise], site: PlaceId) -> Iterator[Order]:
    if not kind.rule.sea and (several := bulk(computer.draft, kind, site)) > 1:
        yield kind.model_validate({"place": site, "quantity": several})
    yield kind.model_validate({"place": site})


MECHANIC = Mechanic(
    order_kinds=order_kinds,
    check_rules=_check_rules,
    topics=_topics,
    carry_over=_carry_over,
    spending_options=_spending_options,
)
