"""What the computer builds at home."""

from collections.abc import Iterator
from random import Random

from rules.core.orders import Order
from rules.shiva.accounts import confidence, next_level, total
from rules.shiva.computer.outlook import WELL_OFF, ep_left, has_time
from rules.shiva.mechanics.centres import BuildReligiousCentre, BuildTradeCentre
from rules.shiva.mechanics.economic_centres import PlaceEconomicCentre
from rules.shiva.mechanics.explorers import SendExplorer
from rules.shiva.mechanics.projects import FundProject, projects_of
from rules.shiva.mechanics.renown import Patronise
from rules.shiva.mechanics.stats import Improve, SetControl, SetFreedom, SetReligion
from rules.shiva.terms import Stat
from rules.shiva.view import ShivaDraft, ShivaView

_SMALL_GIFT = 3


def loosen_control(draft: ShivaDraft, random: Random) -> Iterator[Order]:
    view = draft.view
    lowest = view.house.ladders[Stat.CONTROL].lowest or 0
    if view.nation.stats[Stat.CONTROL] > lowest:
        yield SetControl(level=lowest)


def improve_leadership(draft: ShivaDraft, random: Random) -> Iterator[Order]:
    yield Improve(stat=Stat.CIVIL)


def build_at_home(draft: ShivaDraft, random: Random) -> Iterator[Order]:
    """Buy centres, Economic Freedom and the civil stats, and put what is left into an instalment."""
    view = draft.view
    nation = view.nation
    house = view.house
    if nation.unplaced_centres:
        yield from (PlaceEconomicCentre(city=city) for city in nation.cities)
    if not has_time(view, 2):
        return
    # A native ruler may refuse, so those towns come last.
    for town in sorted(nation.towns, key=lambda key: view.place(key).owner != view.faction):
        if not draft.earlier(BuildTradeCentre) and ep_left(draft) >= house.centre_price:
            yield BuildTradeCentre(place=town, reason="its markets are outgrowing its walls")
    freedom = nation.stats[Stat.FREEDOM]
    steps_to_next_ep = house.freedom_divisor - (freedom - nation.stats[Stat.CONTROL]) % house.freedom_divisor
    if house.ladders[Stat.FREEDOM].holds(freedom + steps_to_next_ep):
        yield SetFreedom(level=freedom + 1)
    ladders = (Stat.EDUCATION, Stat.AGRICULTURE, Stat.INFRASTRUCTURE)
    yield from (Improve(stat=stat) for stat in ladders)
    for town in nation.towns:
        if not draft.earlier(BuildReligiousCentre) and ep_left(draft) >= house.centre_price:
            yield BuildReligiousCentre(place=town, reason="pilgrims crowd its streets")
    for stat in ladders:
        if 0 < ep_left(draft) < next_level(nation, house, stat).owed:
            yield Improve(stat=stat, ep=ep_left(draft))


def _seeks_higher_religion(view: ShivaView) -> bool:
    """Whether a step further up has more Culture, and no more fanaticism than its Confidence holds in check."""
    house = view.house
    step = view.nation.stats[Stat.RELIGION]
    bearable = total(confidence(view.nation)) * house.unrest_per_confidence
    return any(
        culture > house.religion_culture[step] and abs(fanaticism) * house.unrest_per_grievance <= bearable
        for culture, fanaticism in zip(house.religion_culture[step:], house.religion_fanaticism[step:], strict=True)
    )


def build_for_later(draft: ShivaDraft, random: Random) -> Iterator[Order]:
    """Buy what is slow to repay its price, unless the EP may be needed for a war."""
    view = draft.view
    nation = view.nation
    house = view.house
    if view.wars and ep_left(draft) < 2 * WELL_OFF:
        return
    if has_time(view, 4):
        if _seeks_higher_religion(view):
            yield SetReligion(level=nation.stats[Stat.RELIGION] + 1)
        yield from (SendExplorer(lands=(land,)) for land in nation.colonies if land not in nation.posts)
    if has_time(view, house.project_turns):
        yield from (FundProject(project=key) for key in projects_of(nation, house))


def patronise(draft: ShivaDraft, random: Random) -> Iterator[Order]:
    """Give spare EP to the arts.

    Keep the bank full against an attack, but in peace never miss the first steps of patronage, which are cheap.
    """
    spare = ep_left(draft)
    if spare > draft.view.house.bank_cap + _SMALL_GIFT or not has_time(draft.view, 1):
        yield Patronise()
    elif spare and not draft.view.wars:
        yield Patronise(ep=min(spare, _SMALL_GIFT))
