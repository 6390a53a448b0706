"""New Edo's dearest order sheet."""

from functools import cache
from itertools import islice

from rules.core.balance.simulation import started
from rules.core.contract.scenario import MOST_SEATS
from rules.core.orders import Order
from rules.new_edo import RULES
from rules.new_edo.mechanics.deployment import Load
from rules.new_edo.mechanics.stances import TakeStance
from rules.new_edo.mechanics.trade import Give
from rules.new_edo.terms import Attitude, Good, UnitKind
from rules.new_edo.view import EdoDraft, EdoView

_CARRIERS = 20


@cache
def _rich_view() -> EdoView:
    """A colony with carriers enough for hundreds of gifts, on the largest continent."""
    world = started(RULES, MOST_SEATS, 1)
    colony = world.factions[world.seats[0]]
    colony.colonists += _CARRIERS
    colony.funds["minerals"] += 1000
    for _ in range(_CARRIERS):
        colony.add_unit(UnitKind.BULK_CARRIER, colony.base, world.turn)
    return RULES.view(world, world.seats[0])


def worst(count: int) -> EdoDraft:
    """Price the kinds that have no limit in turn: two change the planned colony, and the third looks at it again."""
    view = _rich_view()
    zones = (zone for region in view.continent.ring for zone in view.continent.zones(region))
    orders: list[Order] = []
    for zone in islice(zones, count // 3 + 1):
        orders.append(TakeStance(attitude=Attitude.EVICT, zone=zone))
        orders.append(Load(units=("security-team-1",), carrier="bulk-carrier-1"))
        orders.append(Give(gives=((1, Good.MINERALS),), to=min(view.others)))
    return RULES.draft(view, orders[:count])
