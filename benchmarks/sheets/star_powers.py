"""Star Powers' dearest order sheet."""

from functools import cache

from rules.core.balance.simulation import started
from rules.core.contract.scenario import MOST_SEATS
from rules.core.orders import Order
from rules.star_powers import RULES
from rules.star_powers.mechanics.cargo import Carry, Load, Unload
from rules.star_powers.mechanics.production import BuildUnits
from rules.star_powers.terms import Cargo, UnitKind
from rules.star_powers.view import StarDraft, StarView

_WORLDS = 250


@cache
def _imperial_view() -> StarView:
    """A power with hundreds of worlds, and a transport at each."""
    galaxy = started(RULES, MOST_SEATS, 1)
    seat = galaxy.seats[0]
    galaxy.factions[seat].ships = {}
    for key in [key for key, world in galaxy.worlds.items() if not world.people][:_WORLDS]:
        galaxy.worlds[key].ruler = seat
        galaxy.worlds[key].people = {seat: 20}
        galaxy.factions[seat].add_unit(UnitKind.TRANSPORT, key)
    return RULES.view(galaxy, seat)


def worst(count: int) -> StarDraft:
    """Price the kinds that depend on earlier orders in turn: for each ship, its hold, its move and its world's work."""
    view = _imperial_view()
    orders: list[Order] = []
    for key, ship in list(view.power.ships.items())[: count // 4 + 1]:
        orders.append(Load(amount=1, cargo=Cargo.CIVILIAN, ship=key))
        orders.append(Carry(amount=1, cargo=Cargo.CIVILIAN, world=view.capital or ship.at, ship=key))
        orders.append(Unload(ship=key))
        orders.append(BuildUnits(unit=UnitKind.ARMY, world=ship.at))
    return RULES.draft(view, orders[:count])
