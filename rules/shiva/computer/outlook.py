"""How the computer sizes up its position."""

from collections.abc import Iterator
from random import Random

from rules.core.model import FactionId
from rules.core.orders import Order
from rules.shiva.accounts import total
from rules.shiva.house import EP
from rules.shiva.mechanics.leaders import Appoint
from rules.shiva.names import LEADER_NAMES
from rules.shiva.state import CityOrLand
from rules.shiva.terms import Office, Region
from rules.shiva.view import ShivaDraft, ShivaView

WELL_OFF = 15
"""The EP that must be left before it buys what is not pressing."""


def ep_left(draft: ShivaDraft) -> int:
    """The EP that the orders so far leave to spend."""
    return max(int(draft.left[EP]), 0)


def has_time(view: ShivaView, turns: int) -> bool:
    """Whether the game goes on for that many turns after this one."""
    return view.house.lasts_until(view.turn + turns)


def lead_of(view: ShivaView, rival: FactionId) -> float:
    """How far a rival is ahead in the ranking, as a share of the nation's own score. Negative if it is behind."""
    published = view.foreign[rival]
    nation = view.nation
    if view.house.ranked_by_renown:
        return (published.renown - nation.renown) / max(nation.renown, 1)
    return (published.economy - total(nation.income)) / max(total(nation.income), 1)


def open_lands(view: ShivaView) -> list[CityOrLand]:
    """The lands that its colonists could sail to and that have room for them."""
    lands = (land for land in view.lands.values() if land.region in view.coasts and land.region is not Region.EUR)
    return [land for land in lands if land.owner in (None, view.faction) and not land.colony]


def appointment(view: ShivaView, office: Office, random: Random) -> Iterator[Order]:
    """An order to fill the office, if it is empty."""
    if office not in view.nation.leaders:
        yield Appoint(office=office, name=random.choice(LEADER_NAMES), story="risen from the ranks")
