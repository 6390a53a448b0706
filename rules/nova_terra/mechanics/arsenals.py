"""What each Arsenal makes."""

from enum import StrEnum
from typing import Annotated

from rules.core.errors import Refused
from rules.core.orders import Order, Quote
from rules.core.orders.filtered_name import FilteredName
from rules.core.orders.slots import Counted, Name, Several
from rules.core.turns.events import everyone
from rules.core.turns.turn import Given
from rules.core.wording.prose import count, listed
from rules.nova_terra.blanks import any_place
from rules.nova_terra.guidelines import calibre
from rules.nova_terra.mechanics.cities import BuildIndustry
from rules.nova_terra.state import City, CityId, NovaTurn
from rules.nova_terra.terms import Industry
from rules.nova_terra.view import NovaDraft


class ArsenalWeapon(StrEnum):
    GUNS = "guns"
    TORPEDOES = "torpedoes"


def arsenals(draft: NovaDraft) -> dict[CityId, str]:
    """The names of the cities that have an Arsenal, or have been ordered one."""
    opened = {order.city for order in draft.earlier(BuildIndustry) if order.industry is Industry.ARSENAL}
    cities = draft.view.nation.cities.items()
    return {key: city.name for key, city in cities if city.industry is Industry.ARSENAL or key in opened}


_WEAPON = Name(
    "weapon",
    lambda _: {weapon: f"mm {weapon}" for weapon in ArsenalWeapon},
    {ArsenalWeapon.GUNS: ("guns",), ArsenalWeapon.TORPEDOES: ("torpedoes", "mm torpedo", "torpedo")},
)


class Tool(Order):
    """Say which two calibres an Arsenal makes. Filling an empty line is instant; replacing one idles it for a year."""

    kind = "tool"
    form = "tool {arsenal} for {weapons}"
    verbs = ("retool", "produce", "manufacture")
    extra_words = "arsenal"
    example = "tool Lantern Bay for 203 mm guns, 533 mm torpedoes"
    one_per = ("arsenal",)

    arsenal: Annotated[CityId, FilteredName("arsenal", arsenals, also_reads=any_place)]
    weapons: Annotated[tuple[tuple[int, ArsenalWeapon], ...], Several("list of calibres", Counted("calibre", _WEAPON))]

    def lines(self, city: City, most: int) -> list[str]:
        """The calibres that the Arsenal makes afterwards. Its old ones stay, as far as there is room."""
        named = list(dict.fromkeys(calibre(mm, weapon) for mm, weapon in self.weapons))
        if len(named) > most:
            raise Refused(f"An Arsenal makes {count(most, 'calibre')}.")
        return list(dict.fromkeys([*named, *city.calibres]))[:most]

    def check(self, draft: NovaDraft) -> Quote:
        house = draft.view.house
        city = draft.view.nation.cities[self.arsenal]
        for mm, weapon in self.weapons:
            if weapon is ArsenalWeapon.GUNS:
                least, most = house.free_gun_mm, house.largest_gun_mm
            else:
                least, most = 1, house.largest_torpedo_mm
            if not least < mm <= most:
                raise Refused(f"An Arsenal is for {weapon} of over {least} mm and at most {most} mm.")
        lines = self.lines(city, house.arsenal_calibres)
        if set(lines) == set(city.calibres):
            raise Refused(f"{city.name} already makes {listed(lines)}.")
        dropped = [line for line in city.calibres if line not in lines]
        idle = f"Giving up {listed(dropped)} idles it for {count(house.retooling_turns, 'turn')}."
        return Quote(f"{city.name}'s Arsenal makes {listed(lines)}.", warning=idle if dropped else "")


def calibres_on_hand(draft: NovaDraft) -> set[str]:
    """What arsenals can supply this turn, counting the lines that are being filled."""
    view = draft.view
    found = set(view.calibres)
    for order in draft.earlier(Tool):
        city = view.nation.cities[order.arsenal]
        lines = order.lines(city, view.house.arsenal_calibres)
        if (
            set(city.calibres) <= set(lines)
            and city.idle_until <= view.turn
            and city.output >= view.house.industry_output
        ):
            found.update(lines)
    return found


def tool_arsenals(turn: NovaTurn) -> None:
    turn.carry_out(Tool, _tool)


def _tool(turn: NovaTurn, given: Given[Tool]) -> None:
    nation = turn.state.factions[given.faction]
    house = turn.state.house
    city = nation.cities[given.order.arsenal]
    lines = given.order.lines(city, house.arsenal_calibres)
    if not set(city.calibres) <= set(lines):
        city.idle_until = turn.number + house.retooling_turns
    city.calibres = lines
    since = f", from turn {city.idle_until}" if city.idle_until > turn.number else ""
    news = f"{turn.who(given.faction).whose} Arsenal in {city.name} makes {listed(lines)}{since}."
    turn.tell(everyone(given.faction), "arsenal", "Cities", news)
