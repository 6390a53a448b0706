"""The figures that are charted, and the ranking."""

from rules.core.contract.ruleset import Figures, Standing, ranked
from rules.core.wording.prose import count
from rules.shiva import accounts
from rules.shiva.accounts import total
from rules.shiva.house import ep
from rules.shiva.mechanics.ending import scores
from rules.shiva.state import World
from rules.shiva.view import ShivaView


def figures(view: ShivaView) -> Figures:
    """The nation's key figures beside those that the others publish."""
    nation = view.nation
    own = {
        "Economy": total(nation.income),
        "Population": nation.population,
        "Culture": total(accounts.culture(nation, view.house)),
        "Confidence": total(accounts.confidence(nation)),
        "Divisions": nation.divisions,
        "Squadrons": nation.squadrons,
    }
    if view.house.ranked_by_renown:
        own["Renown"] = nation.renown
    charts = {}
    for chart, value in own.items():
        foreign = {view.others[key]: getattr(published, chart.lower()) for key, published in view.foreign.items()}
        charts[chart] = {view.name: value} | foreign
    return charts | {"World economy": {"The world": view.world_economy}}


def public_figures(world: World) -> Figures:
    """The figure that ranks the nations."""
    measure = "Renown" if world.house.ranked_by_renown else "Economy"
    return {measure: {world.name_of(faction): score for faction, (score, _) in scores(world).items()}}


def nations_table(world: World) -> Figures:
    """The gazette's table: the figure that ranks the nations, then their published stats."""
    stats_by_nation = {world.name_of(faction): world.entries[faction] for faction in scores(world)}
    return {
        **public_figures(world),
        **{
            chart: {name: getattr(published, chart.lower()) for name, published in stats_by_nation.items()}
            for chart in ("Economy", "Population", "Culture", "Confidence", "Divisions", "Squadrons")
        },
    }


def standings(world: World) -> list[Standing]:
    def describe(faction: str) -> str:
        published = world.entries[faction]
        held = len(world.factions[faction].colonies)
        state = f"an Economy of {ep(published.economy)}, Population {published.population} and {count(held, 'colony')}"
        return f"Renown {world.factions[faction].renown}, with {state}" if world.house.ranked_by_renown else state

    return ranked(scores(world), describe)
