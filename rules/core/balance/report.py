"""Adds up many computer games."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from rules.core.balance.games import GameSummary
from rules.core.contract.ruleset import AnyRuleSet
from rules.core.model import Frozen

SPAN = 10
"""Waste is judged over every run of this many turns, so that a good opening cannot hide a dead late game."""
STOPPED = "stopped before any ending"


class SeatRecord(Frozen):
    """How one seat did over all the games."""

    seat: int
    name: str
    """Empty if the seed decides it."""
    wins: float
    mean_place: float


class Waste(Frozen):
    """The share of income that was lost or hoarded over a run of turns."""

    first_turn: int
    last_turn: int
    share: float


class BalanceReport(Frozen):
    """The figures of many games. Every share is a fraction of 1."""

    games: int
    mean_turns: float
    seats: list[SeatRecord]
    waste: Waste
    worst_waste: Waste
    turns_with_conflict: float
    games_with_conflict: float
    turns_with_public_news: float
    endings: dict[str, int]
    orders: dict[str, int]
    failed: dict[str, int]
    orders_failing: float
    mechanical_kinds_given: float
    never_given: list[str]
    """Of the mechanical kinds."""


def balance_report(rules: AnyRuleSet, games: Sequence[GameSummary]) -> BalanceReport:
    turns = sum(game.turns for game in games)
    longest = max(game.turns for game in games)
    orders = sum((game.orders for game in games), Counter[str]())
    failed = sum((game.failed for game in games), Counter[str]())
    mechanical = [kind.kind for kind in rules.own_orders(games[0].state.house) if rules.balance.is_mechanical(kind)]
    never_given = [kind for kind in mechanical if not orders[kind]]
    spans = [_waste(games, first, min(first + SPAN - 1, longest)) for first in range(1, max(longest - SPAN, 0) + 2)]
    return BalanceReport(
        games=len(games),
        mean_turns=turns / len(games),
        seats=[_seat_record(games, index) for index in range(len(games[0].seats))],
        waste=_waste(games, 1, longest),
        worst_waste=max(spans, key=lambda waste: waste.share),
        turns_with_conflict=_share(sum(game.conflict_turns for game in games), turns),
        games_with_conflict=_share(sum(game.conflict_turns > 0 for game in games), len(games)),
        turns_with_public_news=_share(sum(game.public_turns for game in games), turns),
        endings=dict(Counter(game.ending or STOPPED for game in games).most_common()),
        orders=dict(orders.most_common()),
        failed=dict(failed.most_common()),
        orders_failing=_share(failed.total(), orders.total()),
        mechanical_kinds_given=_share(len(mechanical) - len(never_given), len(mechanical)),
        never_given=never_given,
    )


def _seat_record(games: Sequence[GameSummary], index: int) -> SeatRecord:
    names = {game.state.name_of(game.seats[index]) for game in games}
    return SeatRecord(
        seat=index + 1,
        name=names.pop() if len(names) == 1 else "",
        wins=sum(game.share_of_win(game.seats[index]) for game in games),
        mean_place=sum(game.places[game.seats[index]] for game in games) / len(games),
    )


def _waste(games: Sequence[GameSummary], first_turn: int, last_turn: int) -> Waste:
    """What was lost in those turns or added to a hoard. One seat's spending does not make up for another's hoarding."""
    income = Decimal(0)
    wasted = Decimal(0)
    for game in games:
        for accounts in game.accounts.values():
            span = accounts[first_turn - 1 : last_turn]
            income += sum(turn.income for turn in span)
            wasted += sum(turn.lost for turn in span) + max(sum(turn.hoarded for turn in span), 0)
    return Waste(first_turn=first_turn, last_turn=last_turn, share=_share(wasted, income))


def _share(part: Decimal | int, whole: Decimal | int) -> float:
    return float(part / whole) if whole else 0
