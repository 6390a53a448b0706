"""The figures that are charted."""

from collections.abc import Iterator
from decimal import Decimal

from rules.core.contract.ruleset import Figures
from rules.core.model import FactionId
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.house.stats import StatType, Visible
from rules.homebrew.pages.stat_sheet import value_of
from rules.homebrew.state.world import World
from rules.homebrew.view import HomebrewView, Knowledge

MOST_PUBLIC_CHARTS = 1


def _charted(position: FactionPosition, clearance: Visible) -> Iterator[tuple[str, Decimal]]:
    for key, stat in position.book.stats.items():
        if stat.visible.seen_at(clearance):
            value = sum(position.nation.lists[key].values()) if stat.type is StatType.LIST else value_of(position, key)
            if not isinstance(value, str):
                yield stat.name, Decimal(value)


def figures(view: HomebrewView) -> Figures:
    """The faction's own figures, for `/chart`."""
    return {name: {view.name: value} for name, value in _charted(view.own, Visible.PRIVATE)}


def nations_table(world: World) -> Figures:
    """Each public figure in the rule book, for every faction."""
    charts: dict[str, dict[str, Decimal]] = {}
    knowledge = Knowledge(world)
    for faction in sorted(world.seats):
        for name, value in _charted(knowledge.public(faction), Visible.PUBLIC):
            charts.setdefault(name, {})[world.name_of(faction)] = value
    return charts


def public_figures(world: World) -> Figures:
    """The figures that are charted in each turn's news."""
    return dict(list(nations_table(world).items())[:MOST_PUBLIC_CHARTS])


def colours(world: World) -> dict[FactionId, str]:
    return {key: nation.colour for key, nation in world.factions.items() if nation.colour}
