"""Tax, the uprisings that it risks, and the surplus that a government may claw back."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from rules.core.arithmetic import rounded
from rules.core.dice.checks import at_most
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.orders.levels import Level
from rules.core.turns.events import Weight, everyone, only
from rules.core.wording.prose import percent
from rules.nova_terra.accounts import economy
from rules.nova_terra.house import DOLLARS, NovaHouse, dollars, share
from rules.nova_terra.mechanics.culture import culture_roll
from rules.nova_terra.state import NovaTurn
from rules.nova_terra.terms import Matter, Stat
from rules.nova_terra.view import NovaDraft

SURPLUS_TAKEN = "Surplus taken by the government"

_RATE = Level("rate", "{}%", ("percent", "per cent", "pct"), now=lambda draft: draft.view.nation.tax)


class Tax(Order):
    """Set the share of your economy that is taxed each turn. It stands until changed; mid-year it can only rise."""

    kind = "tax"
    form = "tax {rate}"
    verbs = ("taxation",)
    extra_words = "rate per each"
    example = "tax 2%"
    one_per = ()

    rate: Annotated[Decimal, _RATE, Field(ge=0, decimal_places=4)]

    def check(self, draft: NovaDraft) -> Quote:
        view = draft.view
        house = view.house
        if self.rate > house.highest_tax:
            raise Refused(f"Tax can be at most {percent(house.highest_tax)} a turn.")
        if self.rate < view.nation.tax and not house.opens_year(view.turn):
            raise Refused(
                f"Tax is {percent(view.nation.tax)} and can be cut only as a year opens, "
                f"next in turn {house.next_new_year(view.turn)}."
            )
        risk = uprising_chance(self.rate, house, at_war=view.at_war)
        forgone = share(view.nation.tax - self.rate, view.economy)
        warning = f"That risks an uprising: {percent(risk)} each turn." if risk else ""
        if forgone > 0 and (short := forgone - draft.left[DOLLARS]) > 0:
            warning = f"That leaves you {dollars(short)} short of this turn's upkeep and orders. {warning}".strip()
        meaning = f"Tax {percent(self.rate)} a turn, which raises {dollars(share(self.rate, view.economy))}."
        # A cut buys nothing, so it is allowed however little is left.
        return Quote(meaning, {DOLLARS: forgone}, warning, on_credit=True, forgone=True)


def uprising_chance(rate: Decimal, house: NovaHouse, *, at_war: bool) -> Decimal:
    chance = min(max(rate - house.safe_tax, Decimal(0)) * house.uprising_per_point, house.uprising_cap)
    return share(house.uprising_at_war, chance) if at_war else chance


def collect_tax(turn: NovaTurn) -> None:
    for given in turn.orders(Tax):
        turn.state.factions[given.faction].tax = given.order.rate
    for faction in turn.factions:
        if turn.state.factions[faction].seat:
            _levy(turn, faction)


def _levy(turn: NovaTurn, faction: FactionId) -> None:
    world = turn.state
    nation = world.factions[faction]
    tax = share(nation.tax, economy(world, faction))
    risk = uprising_chance(nation.tax, world.house, at_war=world.at_war(faction)) if nation.cities else 0
    temper = at_most(int(risk), "uprising", "calm")
    rolls = [turn.dice.roll(f"uprising/{faction}", 100).judged("The taxpayers", temper)] if risk else []
    if not any(roll.passed for roll in rolls):
        turn.earn(faction, DOLLARS, tax, f"Tax at {percent(nation.tax)}")
        calm = " The people grumbled, but paid." if risk else ""
        turn.tell(
            only(faction), "tax", "Economy", f"Tax at {percent(nation.tax)} raised {dollars(tax)}.{calm}", rolls=rolls
        )
        return
    city = nation.cities[turn.dice.pick(f"uprising city/{faction}", sorted(nation.cities))]
    damage = rounded(share(world.house.uprising_damage, city.output), 2)
    city.output -= damage
    news = f"{city.name} rose against {turn.who(faction).whose} tax collectors."
    turn.tell(everyone(faction), "uprising", "Economy", news, weight=Weight.MAJOR)
    cost = f"The uprising cost you {dollars(tax)} of tax and {dollars(damage)} of output."
    turn.tell(only(faction), "uprising-cost", "Economy", cost, weight=Weight.NOTABLE, rolls=rolls)


def claim_surpluses(turn: NovaTurn) -> None:
    """As a year closes, take each treasury that is over the limit, unless a Determination roll keeps it."""
    world = turn.state
    if not world.house.closes_year(turn.number):
        return
    for faction in turn.factions:
        nation = world.factions[faction]
        surplus = nation.balance(DOLLARS)
        limit = share(world.house.safe_surplus, economy(world, faction))
        if not nation.seat or surplus <= limit:
            continue
        roll = culture_roll(turn, faction, Matter.SURPLUS, Stat.DETERMINATION)
        if not roll.passed:
            turn.pay(faction, DOLLARS, surplus, SURPLUS_TAKEN)
        fate = "You kept" if roll.passed else "The government took"
        turn.tell(
            only(faction),
            "surplus-kept" if roll.passed else "surplus-lost",
            "Economy",
            f"{fate} your surplus of {dollars(surplus)}, which was over the safe {dollars(limit)}.",
            weight=Weight.ROUTINE if roll.passed else Weight.NOTABLE,
            rolls=[roll],
        )
