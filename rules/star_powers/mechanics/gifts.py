"""Gifts of treasury and of technology."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote, Route
from rules.core.turns.events import Weight
from rules.core.turns.turn import Given
from rules.star_powers.accounts import TurnPayments, share_of
from rules.star_powers.blanks import MONEY, OtherPower, TechField
from rules.star_powers.house import TREASURY, tp
from rules.star_powers.mechanics.aliens import receive_tech_gift
from rules.star_powers.plan import PaymentOrder
from rules.star_powers.round import Round
from rules.star_powers.view import StarDraft, StarView


class GiveTreasury(PaymentOrder):
    """Give a power that you have met a small share of your treasury. One such gift a turn."""

    kind = "give"
    form = "give {amount} to {to}"
    verbs = ("transfer", "gift", "pay", "send")
    example = "give 50 TP to Orrim"
    route = Route.PROPOSE
    one_per = ()

    amount: Annotated[int, MONEY, Field(gt=0)]
    to: OtherPower

    def changed(self, payments: TurnPayments, view: StarView) -> TurnPayments:
        return replace(payments, gift=self.amount)

    def check(self, draft: StarDraft) -> Quote:
        view = draft.view
        most = share_of(view.power.treasury, view.house.gift_limit)
        if self.amount > most:
            raise Refused(f"You may give {view.house.gift_limit}% of your treasury, which is {tp(most)} this turn.")
        return self.quote(draft, f"Give {tp(self.amount)} to {view.others[self.to]}.")


class GiveTech(Order):
    """Teach a power one level of a technology in which you are ahead of it. It costs nothing. One such gift a turn."""

    kind = "teach"
    form = "teach {tech} to {to}"
    verbs = ("give", "gift", "share", "transfer")
    extra_words = "tech technology"
    example = "teach Industry to Orrim"
    route = Route.PROPOSE
    one_per = ()

    tech: TechField
    to: OtherPower

    def check(self, draft: StarDraft) -> Quote:
        view = draft.view
        level = view.power.level(self.tech)
        if not level:
            raise Refused(f"You have no {self.tech.label} to teach.")
        return Quote(f"{view.others[self.to]} gains a level of {self.tech.label} if it has less than your {level}.")


def make_gifts(round_: Round) -> None:
    round_.carry_out(GiveTreasury, _give_treasury)
    round_.carry_out(GiveTech, _give_tech)


def _earns_reputation(round_: Round, recipient: FactionId) -> bool:
    return not round_.opening[recipient].villain and round_.powers[recipient].homeworld is not None


def _give_treasury(round_: Round, given: Given[GiveTreasury]) -> None:
    giver = given.faction
    to = given.order.to
    amount = given.order.amount
    round_.turn.pay(giver, TREASURY, amount, f"Gift to {round_.name(to)}")
    round_.turn.earn(to, TREASURY, amount, f"Gift from {round_.name(giver)}")
    if _earns_reputation(round_, to):
        round_.add_reputation(giver, amount // round_.house.gift_per_reputation, f"Gift to {round_.name(to)}")
    round_.tell(giver, "gift", "Diplomacy", f"You gave {tp(amount)} to {round_.name(to)}.")
    round_.tell(to, "gift", "Diplomacy", f"{round_.name(giver)} gave you {tp(amount)}.", Weight.NOTABLE)


def _give_tech(round_: Round, given: Given[GiveTech]) -> None:
    giver = given.faction
    to = given.order.to
    tech = given.order.tech
    pupil = round_.powers[to]
    had = round_.opening[to].tech.get(tech, 0)
    ahead = round_.opening[giver].tech.get(tech, 0) > had
    receive_tech_gift(round_, to, giver, useful=ahead)
    if not ahead or pupil.level(tech) > had:
        round_.tell(giver, "tech-gift", "Diplomacy", f"{pupil.name} learnt nothing from your {tech.label}.")
        return
    pupil.tech[tech] = had + 1
    if _earns_reputation(round_, to):
        round_.add_reputation(giver, round_.house.tech_gift_reputation, f"Teaching {pupil.name}")
    round_.tell(giver, "tech-gift", "Diplomacy", f"You taught {pupil.name} a level of {tech.label}.")
    round_.tell(
        to, "tech-gift", "Diplomacy", f"{round_.name(giver)} taught you {tech.label} {had + 1}.", Weight.NOTABLE
    )
