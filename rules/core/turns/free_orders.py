"""Free orders: prose for the moderator, with an optional cost. Every game has them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated, Any, ClassVar

from pydantic import Field

from rules.core.money import Purse, show_purse
from rules.core.orders import Draft, Order, Quote, Route
from rules.core.orders.slots import Match, Number, Text, Typed
from rules.core.turns.events import Weight, only
from rules.core.turns.rulings import Ruling
from rules.core.turns.turn import Given, Turn
from rules.core.wording.prose import shortened

_VERDICTS = {"done": "It is done", "fails": "It fails, and the money is spent", "void": "Nothing happens, at no cost"}


@dataclass(frozen=True, eq=False)
class _Money(Number):
    """An amount in whichever currency the game counts as money."""

    def _in_money(self, draft: Draft[Any]) -> Number:
        return Number(self.noun, next((currency.pattern for currency in draft.budget), "{}"))

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        return self._in_money(typed.draft).read(typed, at)

    def write(self, value: Decimal | int, draft: Draft[Any]) -> str:
        return self._in_money(draft).write(value, draft)


class FreeOrder(Order):
    """Anything that the rules do not cover, in your own words, for the moderator to judge. You may put money on it."""

    kind = "free"
    form = "free [{cost}]: {text}"
    verbs: ClassVar[tuple[str, ...]] = ("focus",)
    extra_words = "costing spending"
    example = "free: hold a festival for the harvest"

    cost: Annotated[Decimal, _Money("cost"), Field(ge=0)] = Decimal(0)
    text: Annotated[str, Text("plan")]

    def check(self, draft: Draft[Any]) -> Quote:
        return Quote("For the moderator to judge. It costs nothing if no ruling is made.", self.price(draft))

    def price(self, draft: Draft[Any]) -> Purse:
        money = next(iter(draft.budget), None)
        return {money: self.cost} if money and self.cost else {}


class SecretOrder(FreeOrder):
    """A covert operation in your own words, known only to you and the moderator, who judges it."""

    kind = "secret"
    form = "secret [{cost}]: {text}"
    verbs = ("covert", "secretly")
    example = "secret: bribe the harbour master"
    route = Route.COVERT

    def check(self, draft: Draft[Any]) -> Quote:
        return replace(super().check(draft), meaning="A secret operation, for the moderator to judge.")


def judge_free_orders(turn: Turn[Any]) -> None:
    """Ask the moderator about each free order, and charge for it. Every game lists this step where it spends."""
    turn.carry_out(FreeOrder, _judge)


def answer_implied_by_a_story(ruling: Ruling) -> str:
    """The answer that a story with none stands for: the default, or `done` for a free order."""
    return "done" if ruling.options == _VERDICTS else ruling.default


def _judge(turn: Turn[Any], given: Given[FreeOrder]) -> None:
    name = turn.state.factions[given.faction].name
    cost = given.quote.cost
    turn.require(given.faction, cost)
    key = f"free/{given.faction}/{given.fingerprint}"
    verdict = turn.ask(
        Ruling(
            key=key,
            question=f"What comes of {name}'s {given.order.kind} order?",
            audience=only(given.faction),
            options=_VERDICTS,
            default="void",
            context=f"{name} puts {show_purse(cost)} on it." if cost else "",
            quote=given.order.text,
            about=f"On “{shortened(given.order.text, 60)}”:",
        )
    )
    if verdict != "void":
        turn.charge(given, f"{given.order.kind.capitalize()} order")
    result = {"done": "was carried out", "fails": "failed", "void": "came to nothing and cost nothing"}[verdict]
    turn.tell(
        only(given.faction),
        "free-order",
        "Your own plans",
        f"Your {given.order.kind} order {result}.",
        weight=Weight.ROUTINE if verdict == "void" else Weight.NOTABLE,
        quote=shortened(given.order.text, 200),
        ruling=key,
    )
