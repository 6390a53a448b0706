"""The computer player. It sees only its view, and gives orders as a person would."""

from random import Random

from rules.star_powers.computer import building, diplomacy, economy, fleet, invasion, war
from rules.star_powers.computer.diplomacy import propose
from rules.star_powers.view import StarDraft

__all__ = ["play", "propose"]


def play(draft: StarDraft, random: Random) -> None:
    """Give a turn's orders, each part with what the earlier ones leave."""
    planned = invasion.plan_invasion(draft.view)
    fleet.explore(draft)
    mustering = 0
    if planned and planned.ready and not invasion.launch(draft, planned):
        mustering = planned.transports
    war.campaign(draft)
    fleet.employ_transports(draft, mustering)
    building.build(draft, planned)
    diplomacy.conduct(draft, random)
    economy.govern(draft)
