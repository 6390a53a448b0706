"""Buying levels of technology."""

from dataclasses import replace

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Quote
from rules.core.orders.forms import NO_VERB
from rules.core.turns.events import Weight
from rules.star_powers.accounts import TurnPayments, research_price
from rules.star_powers.blanks import TechField
from rules.star_powers.house import TREASURY, tp
from rules.star_powers.plan import PaymentOrder, Plan
from rules.star_powers.round import Round
from rules.star_powers.state import Galaxy
from rules.star_powers.terms import Tech
from rules.star_powers.view import StarDraft, StarView


class _ResearchOrder(PaymentOrder):
    one_per = ()
    replacement_group = "research"


class Research(_ResearchOrder):
    """Buy a level of a technology on every turn that your treasury holds enough, until you order otherwise."""

    kind = "research"
    form = "research {tech}"
    verbs = ("study", "develop", "tech", NO_VERB)
    extra_words = "tech technology start next level continue switch change focus invest spend put"
    example = "research Medicine"

    tech: TechField

    def changed(self, payments: TurnPayments, view: StarView) -> TurnPayments:
        return replace(payments, research=self.tech)

    def check(self, draft: StarDraft) -> Quote:
        house = draft.view.house
        level = draft.view.power.level(self.tech) + 1
        if level > house.highest_level:
            raise Refused(f"You already have the highest level of {self.tech.label}.")
        price = research_price(level, house)
        needed = price * house.research_reserve
        meaning = f"Research {self.tech.label} {level} for {tp(price)}, then its later levels."
        payments = self.changed(draft.projected(Plan).payments, draft.view)
        if payments.research_cost(draft.view.power, house) < price:
            return self.quote(draft, meaning, f"It waits until your treasury holds {tp(needed)} after public works.")
        return self.quote(draft, meaning)


class StopResearch(_ResearchOrder):
    """Cancel your standing order for research, and keep the money."""

    kind = "stop-research"
    form = "stop research"
    verbs = ("cancel research", "stop researching", "no research", "halt research")
    extra_words = "all"
    example = "stop research"

    def changed(self, payments: TurnPayments, view: StarView) -> TurnPayments:
        return replace(payments, research=None)

    def check(self, draft: StarDraft) -> Quote:
        return self.quote(draft, "Research nothing until you order otherwise.")


def research_reserve(galaxy: Galaxy, faction: FactionId) -> int:
    """What a power's treasury must reach before its standing research goes ahead."""
    power = galaxy.factions[faction]
    house = galaxy.house
    return research_price(power.level(power.research) + 1, house) * house.research_reserve if power.research else 0


def conduct_research(round_: Round) -> None:
    for stop in round_.turn.orders(StopResearch):
        round_.powers[stop.faction].research = None
        round_.tell(stop.faction, "research-stopped", "Research", "Research has stopped.")
    ordered = {given.faction: given.order.tech for given in round_.turn.orders(Research)}
    for faction, power in round_.each_power():
        power.research = ordered.get(faction, power.research)
        if power.research and power.level(power.research) < round_.house.highest_level:
            _buy_level(round_, faction, power.research, newly_ordered=faction in ordered)
        if power.research and power.level(power.research) >= round_.house.highest_level:
            news = f"{power.research.label} can go no further. Choose another field with `research`."
            round_.tell(faction, "research-stopped", "Research", news)
            power.research = None


def _buy_level(round_: Round, faction: FactionId, tech: Tech, *, newly_ordered: bool) -> None:
    power = round_.powers[faction]
    level = power.level(tech) + 1
    price = research_price(level, round_.house)
    needed = price * round_.house.research_reserve
    if power.treasury >= needed:
        round_.turn.pay(faction, TREASURY, price, f"Research: {tech.label} {level}")
        power.tech[tech] = level
        round_.tell(faction, "research", "Research", f"Your scientists reached {tech.label} {level}.", Weight.NOTABLE)
    elif newly_ordered:
        news = f"{tech.label} {level} waits until your treasury holds {tp(needed)}."
        round_.tell(faction, "research-waits", "Research", news)
