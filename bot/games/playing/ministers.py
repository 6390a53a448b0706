"""A team's roles, and the orders that each of a rule file's ministers may give."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.games.access import Player, Proxy
from bot.games.campaign import Campaign
from bot.store.tables import Member
from rules.core.errors import Refused
from rules.core.orders import Draft, Order
from rules.core.orders.ministers import LEADER, is_within, powers_in_words


def _ministers(campaign: Campaign) -> Mapping[str, Sequence[str]]:
    nations = campaign.rules.nations
    return nations.ministers(campaign.state) if nations else {}


def team_roles(campaign: Campaign) -> tuple[str, ...]:
    """The roles in a team, the chief's first. Empty in a game that has none."""
    ministers = _ministers(campaign)
    return (LEADER, *ministers) if ministers else campaign.rules.roles


def _leader_over(player: Player) -> Member | None:
    """The leader whom a minister answers to. While a team has none, its ministers have no limits."""
    if isinstance(player, Proxy) or player.member.team_role not in _ministers(player.campaign):
        return None
    team = player.campaign.seating.teams().get(player.faction, [])
    return next((member for member in team if member.team_role == LEADER), None)


def require_power(player: Player, order: Order, draft: Draft[Any]) -> None:
    """Refuse a minister who may not give or take back that order."""
    if leader := _leader_over(player):
        role = player.member.team_role
        powers = _ministers(player.campaign)[role]
        if not is_within(powers, order, draft):
            raise Refused(f"As {role} you may order only {powers_in_words(powers)}. Ask {leader.name}, your {LEADER}.")


def require_own_post(player: Player, author_id: int) -> None:
    """Refuse a minister who would take back somebody else's post."""
    if author_id != player.member.user_id and (leader := _leader_over(player)):
        role = player.member.team_role
        raise Refused(f"As {role} you may take back only your own posts. Ask {leader.name}, your {LEADER}.")
