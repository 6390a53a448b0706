"""The cap on unspent money, and the refunds and payments between factions that would otherwise slip past it."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction

from rules.core.model import FactionId
from rules.core.money import Currency, Purse
from rules.core.turns.events import only
from rules.core.turns.turn import once_a_turn
from rules.homebrew.engine.scope import Scope
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.state.world import HomebrewTurn
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.view import HomebrewDraft

UNBANKED = "Unspent, and over what can be banked"
SECTION = "End of the turn"

Totals = defaultdict[FactionId, Decimal]


def _totals() -> Totals:
    return defaultdict(Decimal)


@dataclass
class _Flows:
    """One currency's refunds and payments in one turn."""

    refunded: Totals = field(default_factory=_totals)
    sent: Totals = field(default_factory=_totals)
    received: Totals = field(default_factory=_totals)
    payments: list[tuple[FactionId, FactionId, Decimal]] = field(default_factory=list)


@once_a_turn
def _flows(turn: HomebrewTurn) -> defaultdict[Currency, _Flows]:
    return defaultdict(_Flows)


def _flows_of(turn: HomebrewTurn, currency: Currency) -> _Flows:
    return _flows(turn)[currency]


def refund(turn: HomebrewTurn, faction: FactionId, price: Purse, reason: str) -> None:
    """Give a price back. It counts as unspent."""
    for currency, amount in price.items():
        turn.earn(faction, currency, amount, reason)
        _flows_of(turn, currency).refunded[faction] += amount


def note_payment(turn: HomebrewTurn, payer: FactionId, payee: FactionId, currency: Currency, amount: Decimal) -> None:
    """Record that money has gone from one faction to another by their own choice."""
    flows = _flows_of(turn, currency)
    flows.sent[payer] += amount
    flows.received[payee] += amount
    flows.payments.append((payer, payee, amount))


def over_the_bank(scope: Scope, currency: Currency, unspent: Decimal) -> Decimal:
    """How much of what is unspent cannot be carried over."""
    stat = scope.book.stats[currency.id]
    if stat.bank is None or unspent <= 0:
        return Decimal(0)
    return max(unspent - stat.rounded(max(scope.number(stat.bank, Fraction(unspent)), Fraction(0))), Decimal(0))


def bank(turn: HomebrewTurn) -> None:
    """Take what is over each cap. What a faction gained in the turn could not have been spent in it, so it is kept."""
    for key, currency in turn.state.house.currencies.items():
        if turn.state.house.stats[key].bank is None:
            continue
        gains = _other_gains(turn, currency)
        gifts = dict(_gifts(turn, currency))
        for faction in turn.factions:
            nation = turn.state.factions[faction]
            scope = TurnScope.of(turn, faction, "Banking", f"bank-{key}")
            unspent = nation.balance(currency) - gains[faction] - gifts[faction]
            if lost := over_the_bank(scope, currency, unspent):
                turn.pay(faction, currency, lost, UNBANKED)
                text = f"You lost {currency.show(lost)} that you neither spent nor could bank."
                turn.tell(only(faction), "unbanked", SECTION, text)
            nation.gifts.pop(key, None)
            if gifts[faction]:
                nation.gifts[key] = gifts[faction]


def _other_gains(turn: HomebrewTurn, currency: Currency) -> Totals:
    """What each faction has gained in this turn, apart from refunds and others' payments."""
    flows = _flows_of(turn, currency)
    gains = _totals()
    for line in turn.ledger:
        if line.currency == currency and line.amount > 0:
            gains[line.faction] += line.amount
    for faction in gains:
        gains[faction] -= flows.refunded[faction] + flows.received[faction]
    return gains


def _gifts(turn: HomebrewTurn, currency: Currency) -> Iterator[tuple[FactionId, Decimal]]:
    """What each faction was paid beyond what it paid others, so that a swap saves nothing.

    Last turn's gift is not kept again by being passed on, or two friends could hand a growing hoard to and fro.
    """
    flows = _flows_of(turn, currency)
    new_money = _totals()
    passed_on = {payer: _gift_passed_on(turn, currency, payer) for payer in list(flows.sent)}
    for payer, payee, amount in flows.payments:
        old_money = min(amount, passed_on[payer])
        passed_on[payer] -= old_money
        new_money[payee] += amount - old_money
    for faction in turn.factions:
        yield faction, max(new_money[faction] - flows.sent[faction], Decimal(0))


def _gift_passed_on(turn: HomebrewTurn, currency: Currency, payer: FactionId) -> Decimal:
    """How much of last turn's gift a faction has paid to others. Its own money goes first."""
    nation = turn.state.factions[payer]
    if not (gift := nation.gifts.get(currency.id)):
        return Decimal(0)
    moved = sum(line.amount for line in turn.ledger if (line.faction, line.currency) == (payer, currency))
    own_money = max(nation.balance(currency) - moved - gift, Decimal(0))
    return min(max(_flows_of(turn, currency).sent[payer] - own_money, Decimal(0)), gift)


def foresee(draft: HomebrewDraft, forecast: Forecast) -> None:
    for currency, unspent in draft.left.items():
        with suppress(FormulaError):
            if lost := over_the_bank(forecast.scope(), currency, unspent):
                forecast.unbanked[currency] = lost
                forecast.position.nation.funds[currency.id] -= lost
