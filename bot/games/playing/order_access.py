"""Whether a player may change their faction's orders now."""

from bot.games.access import Player, Proxy
from bot.games.playing.ministers import team_roles
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.returning import welcome_back
from rules.core.errors import Refused


def editable_sheet(player: Player) -> OrderSheet:
    """The order sheet of a player who is about to change it, and so is back if they were away."""
    if isinstance(player, Proxy):
        player.campaign.require_running()
        return OrderSheet.of(player.campaign, player.faction)
    welcome_back(player.campaign, player.member)
    return open_sheet(player)


def open_sheet(player: Player) -> OrderSheet:
    """A player's order sheet. It refuses if they may give no orders now."""
    campaign = player.campaign
    campaign.require_open()
    if not campaign.state.factions[player.faction].active:
        raise Refused(f"{player.view.name} is out of the game, and can give no more orders.")
    sheet = OrderSheet.of(campaign, player.faction)
    if sheet.row.ready and (chief := chief_over(player)):
        raise Refused(f"{chief} has locked your team's orders, and can unlock them with `/ready`.")
    return sheet


def chief_over(player: Player) -> str | None:
    """The name of the teammate who alone may ready the team, if there is one."""
    roles = team_roles(player.campaign)
    team = player.campaign.seating.teams().get(player.faction, []) if roles else []
    chiefs = (one for one in team if one.team_role == roles[0] and one.user_id != player.member.user_id)
    return next((f"{chief.name} ({roles[0]})" for chief in chiefs), None)
