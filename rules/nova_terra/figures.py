"""The figures that are charted."""

from decimal import Decimal

from rules.core.contract.ruleset import Figures
from rules.nova_terra.house import DOLLARS
from rules.nova_terra.mechanics.ending import standings
from rules.nova_terra.state import World
from rules.nova_terra.view import NovaView

__all__ = ["figures", "nations_table", "standings"]


def figures(view: NovaView) -> Figures:
    powers = {view.others[key]: entry for key, entry in view.foreign.items() if not entry.npc}
    entries = {view.name: view.nation.entry, **powers}
    scores = {"Score": {name: entry.score for name, entry in entries.items()}} if view.house.final_year else {}
    return {
        "Economy": {view.name: view.economy, **{name: entry.economy for name, entry in powers.items()}},
        "Tonnage afloat": {
            name: Decimal(sum(design.normal_t for design in entry.afloat(view.house)))
            for name, entry in entries.items()
        },
        "Treasury": {view.name: view.nation.balance(DOLLARS)},
        "Culture": {str(stat): value for stat, value in view.nation.culture.items()},
        **scores,
    }


def nations_table(world: World) -> Figures:
    """The gazette's table of nations. It comes from the encyclopedia, which is all that they know of one another."""
    entries = {world.name_of(faction): world.factions[faction].entry for faction in world.seats}
    scores = {"Score": {name: entry.score for name, entry in entries.items()}} if world.house.final_year else {}
    return {
        **scores,
        "Economy": {name: entry.economy for name, entry in entries.items()},
        "Tonnage": {
            name: sum(design.normal_t for design in entry.afloat(world.house)) for name, entry in entries.items()
        },
    }
