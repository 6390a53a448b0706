"""Has the builder do again what the rows say is done, when the server shows otherwise."""

from collections.abc import Collection

from bot.games.campaign import Campaign
from bot.games.running.service import chore
from bot.games.shared.layout import OUTDATED, reshape_in_background
from bot.store.tables import Grant, Phase


@chore
def give_back_role(campaign: Campaign, key: str, user_id: int) -> None:
    """Have a role given again to a user who has lost it."""
    if grant := campaign.session.get(Grant, (campaign.game.id, key, user_id)):
        campaign.session.delete(grant)
    reshape_in_background(campaign)


@chore
def redo_permissions(campaign: Campaign, keys: Collection[str]) -> None:
    """Have the permissions of those channels set again."""
    # An ended game may be half deleted.
    if campaign.game.phase is not Phase.ENDED:
        for key, place in campaign.rows.places().items():
            if key in keys and place.shape:
                place.shape += OUTDATED
        reshape_in_background(campaign)
