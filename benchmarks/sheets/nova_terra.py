"""Nova Terra's dearest order sheet: marines, new ships and their designs, each order building on those before it."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import count as numbers
from itertools import islice

from rules.core.balance.simulation import started
from rules.core.orders import Order
from rules.nova_terra import RULES
from rules.nova_terra.house import DOLLARS
from rules.nova_terra.mechanics.designing import FileDesign
from rules.nova_terra.mechanics.marines import Disband, Raise
from rules.nova_terra.mechanics.readiness import Activate, Mobilize
from rules.nova_terra.mechanics.shipbuilding import LayDown
from rules.nova_terra.mechanics.voyages import Sail
from rules.nova_terra.navy import UnitGroup
from rules.nova_terra.terms import Company
from rules.nova_terra.view import NovaDraft

_STATE = started(RULES, 6, 1)
_STATE.factions["aurelia"].funds[DOLLARS.id] = Decimal(10_000)
_WARSHIPS = (UnitGroup.WARSHIPS.value,)


def _orders() -> Iterator[Order]:
    yield Sail(ships=_WARSHIPS, place="lantern-bay")
    for number in numbers():
        yield Raise(companies=((1, Company.LI),))
        yield LayDown(design="cutter")
        yield Mobilize(units=_WARSHIPS)
        yield Raise(companies=((1, Company.LI),), name=f"Levy {number}")
        yield FileDesign(name="Lancer", base="sloop", figures=f"speed {20 + number % 4} knots")
        yield Disband(force=f"levy-{number}")
        yield LayDown(design="sloop")
        yield Activate(units=_WARSHIPS)
        if number >= 50:
            yield Disband(force="52nd-marines")


def worst(count: int) -> NovaDraft:
    return RULES.draft(RULES.view(_STATE, "aurelia"), islice(_orders(), count))
