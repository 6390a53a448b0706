"""The yearly change in city output: rolled as one year closes, allotted as the next opens."""

import math
from decimal import Decimal

from rules.core.arithmetic import rounded
from rules.core.errors import Refused
from rules.core.orders import Order, Quote
from rules.core.turns.events import Weight, everyone, only
from rules.core.wording.prose import percent, signed
from rules.nova_terra.blanks import Dollars, OwnCity
from rules.nova_terra.house import NovaHouse, dollars, share
from rules.nova_terra.state import CityId, Nation, NovaTurn, YearSummary
from rules.nova_terra.view import NovaDraft, NovaView


def require_economic_turn(view: NovaView) -> None:
    if not view.house.opens_year(view.turn):
        raise Refused(f"That can be ordered only as a year opens, next in turn {view.house.next_new_year(view.turn)}.")


class Allot(Order):
    """As a year opens, give one city part of last year's growth, or of its decline. The rest is spread evenly."""

    kind = "allot"
    form = "allot {amount} to {city}"
    verbs = ("allocate", "assign", "grow")
    extra_words = "growth output"
    example = "allot $40 to Highwater"
    one_per = ("city",)

    amount: Dollars
    city: OwnCity

    def check(self, draft: NovaDraft) -> Quote:
        require_economic_turn(draft.view)
        nation = draft.view.nation
        city = nation.cities[self.city]
        change = "growth" if nation.growth_due >= 0 else "decline"
        left = abs(nation.growth_due) - sum(order.amount for order in draft.earlier(Allot))
        if self.amount > left:
            raise Refused(f"You have {dollars(left)} of {change} left to allot.")
        if nation.growth_due < 0 and self.amount > city.output:
            raise Refused(f"{city.name} has only {dollars(city.output)} of output to lose.")
        return Quote(f"{city.name} takes {dollars(self.amount)} of the year's {change}.")


def yearly_tax(tax: Decimal, house: NovaHouse) -> int:
    return math.ceil(tax * house.turns_per_year)


def growth_rate(trend: int, tax: Decimal, house: NovaHouse) -> Decimal:
    relief = house.neutral_yearly_tax - yearly_tax(tax, house)
    return max(trend + house.growth_per_tax_point * relief, -house.worst_decline)


def roll_growth(turn: NovaTurn) -> None:
    house = turn.state.house
    if not house.closes_year(turn.number):
        return
    roll = turn.dice.roll("global trend", house.trend_die, public=True)
    roll = roll.judged("The trend", modifiers={"every year": -house.trend_offset})
    trend = int(roll.score)
    news = f"Year {house.year_of(turn.number)} closes with a world economic trend of {signed(trend)}%."
    turn.tell(everyone(), "trend", "Economy", news, weight=Weight.NOTABLE, rolls=[roll])
    for faction in turn.factions:
        nation = turn.state.factions[faction]
        rate = growth_rate(trend, nation.tax, house) if nation.seat else Decimal(trend)
        nation.growth_due = rounded(share(rate, nation.output), 2)
        nation.trade_base = nation.opening_output
        nation.last_year = YearSummary(tax=yearly_tax(nation.tax, house), growth=rate)
        if nation.seat:
            turn.tell(only(faction), "growth", "Economy", _growth_news(nation.growth_due, rate), weight=Weight.NOTABLE)


def _growth_news(due: Decimal, rate: Decimal) -> str:
    if not due:
        return "Your cities neither grew nor shrank this year."
    return (
        f"Your cities {'grow' if due > 0 else 'shrink'} by {percent(abs(rate))}, or {dollars(abs(due))}. "
        "Place it with `allot` next turn, or it is spread over them all."
    )


def allot_growth(turn: NovaTurn) -> None:
    if not turn.state.house.opens_year(turn.number):
        return
    allotted: dict[str, dict[CityId, Decimal]] = {}
    for given in turn.orders(Allot):
        allotted.setdefault(given.faction, {})[given.order.city] = given.order.amount
        nation = turn.state.factions[given.faction]
        city = nation.cities[given.order.city]
        change = "grew" if nation.growth_due >= 0 else "shrank"
        text = f"{city.name} {change} by the {dollars(given.order.amount)} that you allotted to it."
        turn.tell(only(given.faction), "allotted", "Economy", text)
    for faction in turn.factions:
        nation = turn.state.factions[faction]
        _grow(nation, allotted.get(faction, {}))
        nation.opening_output = nation.output


def _grow(nation: Nation, allotted: dict[CityId, Decimal]) -> None:
    """Share the growth or decline that is due among the cities: first as allotted, and the rest by output."""
    left = nation.growth_due
    nation.growth_due = Decimal(0)
    direction = 1 if left > 0 else -1
    for key, amount in allotted.items():
        nation.cities[key].output += direction * amount
        left -= direction * amount
    # Each city takes its share of what is still left, so the cents add up exactly.
    unvisited = nation.output
    for _, city in sorted(nation.cities.items()):
        part = max(rounded(left * city.output / unvisited, 2), -city.output) if unvisited else Decimal(0)
        unvisited -= city.output
        left -= part
        city.output += part
