"""Public works: the standing order that keeps citizens content."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.core.orders import Quote
from rules.core.orders.levels import Level
from rules.core.turns.events import Weight
from rules.core.turns.turn import Given
from rules.star_powers.accounts import TurnPayments, mood_of, share_of, works_for
from rules.star_powers.blanks import MONEY
from rules.star_powers.house import TREASURY, StarHouse, tp
from rules.star_powers.plan import PaymentOrder
from rules.star_powers.round import Round
from rules.star_powers.terms import Mood
from rules.star_powers.view import StarDraft, StarView

_SPENDING = Level(MONEY.noun, MONEY.pattern, MONEY.units, now=lambda draft: draft.view.power.public_works)


class PublicWorks(PaymentOrder):
    """Set what you spend on your citizens every turn. Too little and worlds may revolt; more earns victory points."""

    kind = "works"
    form = "public works {amount}"
    verbs = ("works",)
    extra_words = "spend spending fund each every per budget invest put"
    example = "public works 20"
    one_per = ()

    amount: Annotated[int, _SPENDING, Field(ge=0)]

    def allowed(self, view: StarView) -> int:
        return self.within_limit(view.power.public_works, view.power.treasury, view.house)

    def within_limit(self, standing: int, treasury: int, house: StarHouse) -> int:
        """The amount, cut to the limit on a new order. An unchanged order stands whatever the treasury holds."""
        if self.amount == standing:
            return self.amount
        return min(self.amount, share_of(treasury, house.works_limit))

    def changed(self, payments: TurnPayments, view: StarView) -> TurnPayments:
        return replace(payments, works=self.allowed(view))

    def check(self, draft: StarDraft) -> Quote:
        view = draft.view
        spent = self.allowed(view)
        mood = mood_of(spent, view.population, view.house)
        meaning = f"Spend {tp(spent)} a turn on public works. Your people will be {mood}."
        return self.quote(draft, meaning, _cut_to(spent, view.house) if spent < self.amount else "")


def _cut_to(spent: int, house: StarHouse) -> str:
    return f"A new order may be at most {house.works_limit}% of your treasury, so it is cut to {tp(spent)}."


def pay_public_works(round_: Round) -> None:
    round_.carry_out(PublicWorks, _change)
    for faction, power in round_.each_power():
        round_.turn.pay(faction, TREASURY, power.public_works, "Public works")
        if round_.mood(faction) is Mood.UNHAPPY:
            needed = works_for(Mood.CONTENT, round_.opening[faction].population, round_.house)
            news = (
                f"Your people are unhappy: public works got {tp(power.public_works)}, and they expected {tp(needed)}."
            )
            round_.tell(faction, "unhappy", "Worlds", news, Weight.NOTABLE)


def _change(round_: Round, given: Given[PublicWorks]) -> None:
    power = round_.powers[given.faction]
    # The limit goes by the treasury before any gift came or went.
    treasury = round_.opening[given.faction].treasury
    power.public_works = given.order.within_limit(power.public_works, treasury, round_.house)
    news = f"Public works are now {tp(power.public_works)} a turn."
    if power.public_works < given.order.amount:
        news += f" {_cut_to(power.public_works, round_.house)}"
    round_.tell(given.faction, "works", "Worlds", news)
