"""What one team may know, and what it has to spend."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.core.contract.ruleset import Voice
from rules.core.model import FactionId
from rules.core.money import Purse
from rules.core.orders import Draft
from rules.core.state import View
from rules.new_edo.accounts import Harvested, provisions
from rules.new_edo.geography import Continent, ZoneId
from rules.new_edo.goods import CURRENCIES
from rules.new_edo.house import EdoHouse
from rules.new_edo.state import Censure, Colony, Prisoner, World
from rules.new_edo.supply import allot
from rules.new_edo.terms import RADIOS, Building, Good


@dataclass(frozen=True)
class EdoView(View[EdoHouse]):
    colony: Colony
    continent: Continent
    harvested: Harvested
    """Only for the zones that its own structures and links reach."""
    prices: Mapping[FactionId, int]
    prisoners: Sequence[Prisoner]
    """Those that it holds, and its own."""
    censures: Mapping[FactionId, Censure] = field(default_factory=dict)

    def where(self, zone: ZoneId) -> str:
        return self.continent.label(zone, self.colony.home)


EdoDraft = Draft[EdoView]


def view_of(world: World, faction: FactionId) -> EdoView:
    colony = world.factions[faction]
    still_open = {key: one for key, one in world.factions.items() if one.active}
    reach = {zone for one in colony.structures.values() for zone in (one.zone, one.to) if zone}
    return EdoView(
        faction=faction,
        name=colony.name,
        turn=world.turn,
        house=world.house,
        others={key: one.name for key, one in still_open.items() if key != faction},
        colony=colony,
        continent=world.continent,
        harvested={zone: world.harvested[zone] for zone in reach if zone in world.harvested},
        prices={key: one.share_price for key, one in still_open.items()},
        prisoners=[one for one in world.prisoners if faction in (one.owner, one.captor)],
        censures={key: one.censure for key, one in still_open.items() if one.censure},
    )


def budget(view: EdoView) -> Purse:
    """What a colony has to spend. Minerals come first, because a free order is paid for in the first currency."""
    stock = provisions(view.colony, view, view.harvested).stock
    return {CURRENCIES[good]: stock[good] for good in sorted(stock, key=lambda good: good is not Good.MINERALS)}


def voice(view: EdoView) -> Voice:
    """Whom a colony's working radios let it speak to."""
    supply = allot(view.colony, view.house)
    return Voice(supply.count(*RADIOS) > 0, frozenset(view.others if supply.count(Building.COMMCEN) else ()))
