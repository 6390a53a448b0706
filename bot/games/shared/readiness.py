"""Which factions are ready, and closing the turn early once they all are."""

from bot.games.campaign import Campaign
from bot.games.settings import settings_of
from bot.games.shared.turns import advance
from bot.schedule.turn_life import TurnLife
from bot.store.tables import Phase
from rules.core.model import FactionId


def ready_factions(campaign: Campaign) -> set[FactionId]:
    return {faction for faction, sheet in campaign.rows.order_sheets().items() if sheet.ready}


def everyone_is_ready(campaign: Campaign) -> bool:
    """Whether the seats that have players are all ready, there being at least one."""
    teams = campaign.seating.teams()
    return bool(teams) and teams.keys() <= ready_factions(campaign)


def lock_if_all_ready(campaign: Campaign) -> bool:
    """Close the open turn early if the game allows that and nobody is awaited. Returns whether it did."""
    game = campaign.game
    if game.phase is not Phase.OPEN or not settings_of(game).early or not everyone_is_ready(campaign):
        return False
    return advance(campaign, TurnLife.all_ready).phase is Phase.LOCKED
