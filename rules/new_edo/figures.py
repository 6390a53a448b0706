"""The figures that are charted."""

from rules.core.contract.ruleset import Figures
from rules.new_edo.mechanics.population import population
from rules.new_edo.state import World
from rules.new_edo.terms import RAW_GOODS
from rules.new_edo.view import EdoView


def figures(view: EdoView) -> Figures:
    colony = view.colony
    names = view.names
    return {
        "Share price": {names[key]: price for key, price in view.prices.items()},
        "Stock": {str(good): colony.stock(good) for good in RAW_GOODS},
        "Exports": {view.name: colony.last_turn.exported},
        "Population": {view.name: population(colony, view.house)},
    }


def public_figures(world: World) -> Figures:
    return {"Share price": {colony.name: colony.share_price for colony in world.factions.values() if colony.active}}
