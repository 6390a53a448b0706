"""What a faction's things do as a turn ends: upkeep, yield, wear, and the delivery of what is finished."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from math import ceil

from rules.core.model import FactionId
from rules.core.money import Purse, show_purse
from rules.core.turns.events import Weight, only
from rules.core.wording.prose import listed
from rules.homebrew.engine.committing import commit
from rules.homebrew.engine.effects import describe, try_out
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.engine.turn import map_in, position_in
from rules.homebrew.engine.wording import sentences
from rules.homebrew.formulas.functions import round_half_up
from rules.homebrew.formulas.syntax import key_of
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.catalogue import CatalogueRow
from rules.homebrew.mechanics.catalogue.goods import (
    Good,
    Goods,
    gains_of,
    goods_of,
    in_whole_units,
    losses_of,
    say_goods,
    supply_of,
    within_largest,
)
from rules.homebrew.mechanics.catalogue.trading import deliver, tidy_up
from rules.homebrew.mechanics.catalogue.wording import counted
from rules.homebrew.state.stock import add_things, held_by_key
from rules.homebrew.state.things import Batch
from rules.homebrew.state.world import HomebrewTurn
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.view import HomebrewDraft

SECTION = "End of the turn"
UPKEEP = "Upkeep"
YIELD = "Yield"
_WEAR_DIE = 10_000
_MOST_NAMED = 12


@dataclass(frozen=True)
class RunningCosts:
    """What all of a faction's things cost and yield in one turn."""

    upkeep: Purse
    supplies: Goods
    """The part of the upkeep that is not money."""
    yields: Goods
    idle: Counter[str]
    """By name: those that yield nothing, for want of their supplies."""

    def spending(self, book: RuleBook) -> str:
        return listed(filter(None, (show_purse(self.upkeep), say_goods(book, self.supplies))))


def _owned_rows(position: FactionPosition) -> Iterator[tuple[CatalogueRow, int]]:
    rows = position.rows
    held = held_by_key(position.book, position.nation)
    return ((rows[key], held[key]) for key in sorted(held) if key in rows)


def running_costs_of(position: FactionPosition) -> RunningCosts:
    book = position.book
    idle = Counter[str]()
    money = defaultdict[Good, Fraction](Fraction)
    supplies = defaultdict[Good, Fraction](Fraction)
    yields = defaultdict[Good, Fraction](Fraction)
    for row, count in _owned_rows(position):
        upkeep = goods_of(position, row.upkeep)
        working = count
        for good in list(upkeep):
            if good.stat in book.currencies:
                money[good] += upkeep.pop(good) * count
            else:
                working = min(working, (supply_of(position, good) - supplies[good]) // upkeep[good])
        for good, amount in upkeep.items():
            supplies[good] += amount * working
        for good, amount in goods_of(position, row.yields, working).items():
            yields[good] += amount
        if working < count:
            idle[row.name] = count - working
    totals = {
        book.currency(good.stat): book.stats[good.stat].rounded(amount)
        for good, amount in within_largest(money).items()
    }
    purse = {currency: amount for currency, amount in totals.items() if amount}
    return RunningCosts(purse, in_whole_units(book, supplies, ceil), within_largest(yields), idle)


def say_things(things: Counter[str]) -> str:
    return listed((counted(name, amount) for name, amount in things.items()), most=_MOST_NAMED)


def _deliver(position: FactionPosition) -> str:
    """Hand over the batches that are due, and say what they are."""
    nation = position.nation
    named = Counter[str]()
    due = [batch for batch in nation.building if batch.due <= position.turn]
    nation.building = [batch for batch in nation.building if batch.due > position.turn]
    for batch in due:
        where = f" in {position.map.name(batch.place)}" if batch.place else ""
        named[position.rows[batch.item].name + where] += batch.count
        deliver(position, batch)
    return say_things(named)


def _start_making(position: FactionPosition, yields: Goods) -> Goods:
    """Add a yield of the catalogue's own things to the turn's deliveries. Returns the other yields."""
    assert position.book.catalogue is not None
    stat = position.book.catalogue.stat
    rows = position.rows
    others = {}
    for good, amount in yields.items():
        if good.stat != stat or key_of(good.item) not in rows or amount < 0:
            others[good] = amount
        elif made := int(round_half_up(amount)):
            position.nation.building.append(Batch(item=key_of(good.item), count=made, due=position.turn))
    return others


def _follow_changes(turn: HomebrewTurn, since: int) -> None:
    """Bring places and ages up to date with all that the turn has done so far, and tell of what went with the land."""
    lost = defaultdict[str, Counter[str]](Counter)
    gained = defaultdict[str, Counter[str]](Counter)
    for capture in turn.state.tidy_things(since):
        named = f"{capture.name} in {map_in(turn).name(capture.place)}"
        lost[capture.loser][named] += capture.count
        if capture.winner:
            gained[capture.winner][named] += capture.count
    for verb, by_faction in (("lost", lost), ("gained", gained)):
        for faction, things in by_faction.items():
            text = f"With the land, you {verb} {say_things(things)}."
            turn.tell(only(faction), f"things-{verb}", SECTION, text, weight=Weight.NOTABLE)


def follow_last_changes(turn: HomebrewTurn) -> None:
    """Bring places and ages up to date. What has been gained is new in the next turn."""
    _follow_changes(turn, turn.number + 1)


def run_things(turn: HomebrewTurn) -> None:
    """Take the upkeep of every faction's things, and give their yields."""
    _follow_changes(turn, turn.number)
    for faction in turn.factions:
        position = position_in(turn, faction)
        costs = running_costs_of(position)
        for currency, amount in costs.upkeep.items():
            turn.pay(faction, currency, amount, f"{UPKEEP}: catalogue")
        commit(turn, faction, losses_of(faction, costs.supplies), UPKEEP)
        yields = gains_of(faction, _start_making(position, costs.yields))
        spent = costs.spending(position.book)
        gained = describe(position.book, commit(turn, faction, yields, f"{YIELD}: catalogue"))
        tidy_up(position, turn.number + 1)
        text = sentences(f"{UPKEEP}: {spent}" if spent else "", f"{YIELD}: {gained}" if gained else "")
        if text:
            turn.tell(only(faction), "things-run", SECTION, text)
        if costs.idle:
            text = f"For want of supplies, {say_things(costs.idle)} stood idle."
            turn.tell(only(faction), "things-idle", SECTION, text, weight=Weight.NOTABLE)


def renew_things(turn: HomebrewTurn) -> None:
    """Wear things out and deliver what is finished, after the rule book's steps have counted what was of use."""
    follow_last_changes(turn)
    for faction in turn.factions:
        position = position_in(turn, faction)
        if worn := _wear_out(position, partial(_loses_one_more, turn, faction)):
            turn.tell(only(faction), "worn-out", SECTION, f"Worn out: {worn}.")
        tidy_up(position, turn.number + 1)
        if ready := _deliver(position):
            turn.tell(only(faction), "delivered", SECTION, f"Now ready: {ready}.", weight=Weight.NOTABLE)
        tidy_up(position, turn.number + 1)


def _loses_one_more(turn: HomebrewTurn, faction: FactionId, row: CatalogueRow, chance: Fraction) -> bool:
    return turn.dice.roll(f"wear/{faction}/{row.key}", _WEAR_DIE).total <= chance * _WEAR_DIE


def _wear_out(position: FactionPosition, loses_one_more: Callable[[CatalogueRow, Fraction], bool]) -> str:
    """Take away those that have had their last turn, and a share of the rest. Says what they were."""
    gone: Counter[str] = Counter()
    for row, count in _owned_rows(position):
        ages = position.nation.ages.get(row.key, ())
        expired = min(sum(one.count for one in ages if one.since + row.lasts <= position.turn + 1), count)
        worn, part = divmod((count - expired) * Fraction(row.wear) / 100, 1)
        if part and loses_one_more(row, part):
            worn += 1
        if expired + worn:
            gone[row.name] = expired + worn
            add_things(position.book, position.nation, row.name, -gone[row.name])
    return say_things(gone)


def foresee_running(draft: HomebrewDraft, forecast: Forecast) -> None:
    position = forecast.position
    costs = running_costs_of(position)
    for currency, amount in costs.upkeep.items():
        position.nation.funds[currency.id] -= amount
    try_out(forecast.scope(), losses_of(position.faction, costs.supplies))
    if spent := costs.spending(position.book):
        forecast.lines.append(("Upkeep of your things", spent))
    forecast.note(YIELD, list(gains_of(position.faction, _start_making(position, costs.yields))))
    if costs.idle:
        forecast.lines.append(("Idle, for want of supplies", say_things(costs.idle)))


def foresee_renewal(draft: HomebrewDraft, forecast: Forecast) -> None:
    if worn := _wear_out(forecast.position, lambda row, chance: False):
        forecast.lines.append(("Wearing out", worn))
    if ready := _deliver(forecast.position):
        forecast.lines.append(("Ready next turn", ready))
