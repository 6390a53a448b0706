"""The figures that are charted."""

from rules.core.contract.ruleset import Figures
from rules.star_powers.view import StarView


def figures(view: StarView) -> Figures:
    return {
        "Victory points": {view.name: view.power.vp},
        "Treasury": {view.name: view.power.treasury},
        "Population": {view.name: view.population},
        "Reputation": {view.name: view.power.reputation},
        "Technology": {view.name: view.power.tech_total},
    }
