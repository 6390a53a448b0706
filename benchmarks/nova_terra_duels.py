"""Duels between Nova Terra's designs at equal cost. Run this module for the table in docs/balance.md."""

from decimal import Decimal
from itertools import combinations

import typer

from rules.core.dice.stable_random import StableRandom
from rules.nova_terra.battle.engagement import Combatant, engage, sea_of
from rules.nova_terra.battle.profiles import profile_of
from rules.nova_terra.design.figures import Design, ShipType, Tech
from rules.nova_terra.guidelines import price_of
from rules.nova_terra.house import NovaHouse


def _squadron(design: Design, budget: Decimal, known: frozenset[Tech], house: NovaHouse) -> list[Combatant]:
    """As many ships as the budget buys. The change buys part of one more, as a damaged ship."""
    price = price_of(design.type, design.normal_t, house)
    profile = profile_of(design, house.battle, known)
    whole, change = divmod(budget, price)
    conditions = [100.0] * int(whole) + [float(100 * change / price)]
    worth = float(price) if profile.is_armed else 0
    return [Combatant("", "", design.name, profile, condition, 1, worth) for condition in conditions if condition >= 1]


def duel(
    one: Design, other: Design, house: NovaHouse, *, trials: int, budget: int = 35, known: frozenset[Tech] = frozenset()
) -> float:
    """The share of battles that `one` wins, in every state of sea. Only its nation has the technology `known`.

    A battle in which neither can harm the other counts as half.
    """
    random = StableRandom(0)
    wins = 0.0
    for trial in range(trials):
        own = _squadron(one, Decimal(budget), known, house)
        enemy = _squadron(other, Decimal(budget), frozenset(), house)
        side = trial % 2
        sides = (own, enemy) if side == 0 else (enemy, own)
        luck = random.randint(1, 6), random.randint(1, 6)
        action = engage(sides, luck, sea_of(trial // 2 % 6 + 1), house.battle, random)
        if not any(action.rounds[-1].losses):
            wins += 0.5
        elif action.winner == side:
            wins += 1
    return wins / trials


def duel_table(house: NovaHouse, *, trials: int) -> dict[str, dict[str, float]]:
    """Each stock warship's share of wins against each other one."""
    warships = [design for design in house.stock_designs.values() if design.type is not ShipType.AUXILIARY]
    table: dict[str, dict[str, float]] = {design.name: {} for design in warships}
    for one, other in combinations(warships, 2):
        table[one.name][other.name] = duel(one, other, house, trials=trials)
        table[other.name][one.name] = 1 - table[one.name][other.name]
    return table


if __name__ == "__main__":
    duels = duel_table(NovaHouse(), trials=48)
    typer.echo(f"| Wins, in percent, against | {' | '.join(duels)} |\n|{'---|' * (len(duels) + 1)}")
    for name, row in duels.items():
        cells = [f"{100 * row[rival]:.0f}" if rival in row else "" for rival in duels]
        typer.echo(f"| {name} | {' | '.join(cells)} |")
