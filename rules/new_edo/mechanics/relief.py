"""What a sponsor sends to keep a stricken colony alive. It is free after an attack, and otherwise a bailout."""

from collections.abc import Iterator

from rules.core.model import FactionId
from rules.core.turns.events import Weight, only
from rules.core.wording.prose import count, listed
from rules.new_edo.assets import Placement
from rules.new_edo.goods import CURRENCIES, goods_in, show_good
from rules.new_edo.house import EdoHouse
from rules.new_edo.state import Colony, EdoTurn, colonies
from rules.new_edo.terms import RADIOS, Building, JobItem, Kind, UnitKind
from rules.new_edo.wording import tally

SECTION = "Your sponsor"

_ESSENTIALS: tuple[tuple[Kind, ...], ...] = (
    (Building.POWER_PLANT, Building.POWER_STATION),
    (Building.BIOMASS_PLANT,),
    RADIOS,
    (Building.SMC,),
    (UnitKind.BUILDER,),
)
"""A colony needs one of each. The first kind is what its sponsor sends."""


def _is_life_support(kind: Building, house: EdoHouse) -> bool:
    return kind is Building.LINK or house.structures[kind].beds > 0 or any(kind in kinds for kinds in _ESSENTIALS)


def _lacking(colony: Colony, house: EdoHouse) -> Iterator[Kind]:
    """The essentials of which it has none, not even as a kit."""
    structures = [one.kind for one in (*colony.structures.values(), *colony.kits.values())]
    owned: set[JobItem] = {*structures, *(unit.kind for unit in colony.units.values())}
    yield from (kinds[0] for kinds in _ESSENTIALS if owned.isdisjoint(kinds))
    if colony.domes_closed:
        if Building.RESIDENTIAL_ZONE not in owned:
            yield Building.RESIDENTIAL_ZONE
    elif sum(house.structures[kind].beds for kind in structures) < house.relief_crew:
        yield Building.HABDOME


def _recently_attacked(colony: Colony) -> bool:
    return colony.this_turn.attacked or colony.last_turn.attacked


def restore_life_support(turn: EdoTurn) -> None:
    """Replace the essentials that a colony has lost, and mend those that an attack has damaged."""
    house = turn.state.house
    if not house.relief_crew:
        return
    for faction, colony in colonies(turn):
        help_given = []
        damaged = [one for one in colony.structures.values() if one.damage and _is_life_support(one.kind, house)]
        if damaged and colony.this_turn.attacked:
            for one in damaged:
                one.damage = 0
            help_given.append(f"mended {listed(one.name for one in damaged)}")
        if lacking := list(_lacking(colony, house)):
            for kind in lacking:
                if isinstance(kind, UnitKind):
                    colony.add_unit(kind, colony.base, turn.number)
                else:
                    colony.add_structure(kind, Placement(zone=colony.base), turn.number)
            colony.this_turn.bailed_out = not _recently_attacked(colony)
            help_given.append(f"landed {tally(lacking)}")
        if help_given:
            turn.tell(
                only(faction), "relief", SECTION, f"Your sponsor has {listed(help_given)}.", weight=Weight.NOTABLE
            )


def send_supplies(turn: EdoTurn) -> None:
    """Top up the people, stock and garrison of a colony that was attacked or has all but died out."""
    house = turn.state.house
    if not house.relief_crew:
        return
    for faction, colony in colonies(turn):
        log = colony.this_turn
        if colony.colonists < house.relief_crew and not _recently_attacked(colony):
            log.bailed_out = True
        if not (log.bailed_out or _recently_attacked(colony)):
            continue
        if cargo := list(_top_up(turn, faction)):
            news = f"A relief shuttle brought {listed(cargo)}."
            turn.tell(only(faction), "relief", SECTION, news, weight=Weight.NOTABLE)
        if log.bailed_out:
            news = (
                f"Your sponsor had to bail you out. Next turn that costs {count(house.bailout_points, 'share point')}."
            )
            turn.tell(only(faction), "bailout", SECTION, news, weight=Weight.MAJOR)


def _top_up(turn: EdoTurn, faction: FactionId) -> Iterator[str]:
    """Deliver what the colony is short of, and name each thing."""
    house = turn.state.house
    colony = turn.state.factions[faction]
    if (recruits := house.relief_crew - colony.colonists) > 0:
        colony.colonists += recruits
        yield count(recruits, "colonist")
    for good, least in goods_in(house.relief_stock).items():
        if (short := least - colony.stock(good)) > 0:
            turn.earn(faction, CURRENCIES[good], short, "Relief")
            yield show_good(good, short)
    garrison = sum(house.units[unit.kind].military for unit in colony.units.values())
    # An attacker cannot arm itself by inviting a reprisal.
    if colony.this_turn.attacked and garrison < house.relief_garrison and not colony.censure:
        yield colony.units[colony.add_unit(UnitKind.INFANTRY, colony.base, turn.number)].name
