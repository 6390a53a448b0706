"""A nation's stat sheet, laid out as players of forum nation games know it."""

from collections.abc import Iterator

from rules.core.instalments import Instalments
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, listed, signed
from rules.shiva import accounts
from rules.shiva.accounts import total
from rules.shiva.geography import maps_held
from rules.shiva.house import EP, ShivaHouse, ep
from rules.shiva.mechanics.contingency import in_words
from rules.shiva.mechanics.leaders import title
from rules.shiva.mechanics.projects import effect_of
from rules.shiva.mechanics.renown import next_wonder
from rules.shiva.state import Nation, PlaceId, Town
from rules.shiva.terms import Centre, Stat
from rules.shiva.view import ShivaDraft, ShivaView

_CIVIL_STATS = (
    Stat.CIVIL,
    Stat.EDUCATION,
    Stat.INFRASTRUCTURE,
    Stat.AGRICULTURE,
    Stat.RELIGION,
    Stat.FREEDOM,
    Stat.CONTROL,
)
_INITIALS = {Centre.TRADE: "TC", Centre.RELIGIOUS: "RC"}


def stat_sheet(draft: ShivaDraft) -> Page:
    view = draft.view
    nation = view.nation
    house = view.house
    motto = nation.motto if view.turn <= 1 else ""
    return Page(
        f"{view.name}, {house.date_of(view.turn)}",
        f"{motto} You have {ep(draft.left[EP])} left to spend this turn.".strip(),
        [
            Section("", list(_key_stats(view))),
            Section("Government", [_stat_line(nation, house, stat) for stat in _CIVIL_STATS]),
            Section("Forces", list(_forces(view))),
            Section("At home and abroad", list(_reach(view))),
            Section("Colonies (wealth/resources)", list(_colonies(view))),
            Section("Projects", list(_projects(nation, house))),
        ],
    )


def _key_stats(view: ShivaView) -> Iterator[Line]:
    nation = view.nation
    house = view.house
    terms = ", ".join(f"{name.lower()} {amount}" for name, amount in nation.income.items())
    growing = Instalments(nation.growth_points, house.growth_per_population * nation.population)
    yield Line(f"{nation.population} (growth {growing})", "Population")
    yield Line(f"{ep(total(nation.income))} ({terms})" if terms else "paid when the game starts", "Economy")
    banked = nation.treasury - total(nation.income)
    if banked > 0:
        yield Line(ep(banked), "Bank")
    yield Line(str(total(accounts.culture(nation, house))), "Culture")
    yield Line(str(total(accounts.confidence(nation))), "National Confidence")
    if house.ranked_by_renown:
        place = 1 + sum(published.renown > nation.renown for published in view.foreign.values())
        yield Line(f"{nation.renown} (place {place} of {len(view.foreign) + 1})", "Renown")
        due = next_wonder(house, view.turn)
        if nation.patronage and due:
            yield Line(f"{ep(nation.patronage)} toward the wonder of turn {due}", "Patronage")
    if house.last_turn:
        yield Line(str(house.last_turn), "Last turn")
    if nation.turns_of_unrest:
        yield Line(f"for {count(nation.turns_of_unrest, 'turn')}; no centre can be built", "Unrest")


def _stat_line(nation: Nation, house: ShivaHouse, stat: Stat) -> Line:
    ladder = house.ladders[stat]
    level = nation.stats[stat]
    account = accounts.next_level(nation, house, stat)
    priced_by_size = ladder.per != "level" and account.price and level < ladder.highest
    progress = f" ({account})" if account.paid or priced_by_size else ""
    faith = f", {nation.faith}" if stat is Stat.RELIGION else ""
    return Line(f"{ladder.show(level)}{progress}{faith}", stat)


def _forces(view: ShivaView) -> Iterator[str | Line]:
    nation = view.nation
    house = view.house
    away = [f"{troops.size} in {view.place(key).label}" for key, troops in nation.garrisons.items()]
    at_home = f"{nation.army.size} at home"
    where = f" ({listed([at_home, *away])})" if away else ""
    yield Line(f"{count(nation.divisions, 'division')}{where}", "Army")
    yield Line(count(nation.squadrons, "squadron"), "Navy")
    yield from (_stat_line(nation, house, stat) for stat in (Stat.ARMY, Stat.NAVY, Stat.MILITARY, Stat.MORALE))
    if bill := total(accounts.upkeep(nation, house)):
        yield Line(f"{ep(bill)} a turn", "Upkeep")
    yield from (Line(f"skill {one.skill}", title(office, one, house)) for office, one in nation.leaders.items())
    if nation.contingency:
        yield in_words(nation.contingency, house)
    if view.wars:
        yield Line(listed(map(view.name_of, view.wars)), "At war with")


def town_marks(nation: Nation, house: ShivaHouse, key: PlaceId, town: Town) -> list[str]:
    """What the stat sheet notes after a town's name, such as `capital`, `TC` or the payments toward a centre."""
    idle = town.faith != nation.faith or accounts.is_secular(nation, house)
    marks = []
    if key == nation.capital:
        marks.append("capital")
    if key in nation.economic_centres:
        marks.append("EC")
    if town.chartered and Centre.TRADE not in town.centres:
        marks.append("chartered")
    marks += ["idle RC" if idle and centre is Centre.RELIGIOUS else _INITIALS[centre] for centre in town.centres]
    marks += [f"{_INITIALS[centre]} {Instalments(paid, house.centre_price)}" for centre, paid in town.paid.items()]
    return marks


def _towns(view: ShivaView, towns: dict[PlaceId, Town]) -> str:
    marked = ((town.name, town_marks(view.nation, view.house, key, town)) for key, town in towns.items())
    return ", ".join(f"{name} ({', '.join(marks)})" if marks else name for name, marks in marked)


def _reach(view: ShivaView) -> Iterator[Line]:
    nation = view.nation
    held = (land for key, land in view.lands.items() if land.owner == view.faction and key not in nation.colonies)
    lines = {
        "Cities": _towns(view, nation.cities),
        "Home": nation.home,
        "Voyages": ", ".join(view.coasts[1:]),
        "Overland routes": ", ".join(region for region in nation.overland_routes if region in view.markets),
        "Maps not yet linked to home": ", ".join(region for region in maps_held(nation) if region not in view.markets),
        "Half charted": ", ".join(nation.half_charted),
        "Trading posts": _towns(view, nation.posts),
        "Conquests": ", ".join(land.name for land in held),
    }
    yield from (Line(text, label) for label, text in lines.items() if text)


def _colonies(view: ShivaView) -> Iterator[Line]:
    nation = view.nation
    for key, colony in nation.colonies.items():
        governor = ", under a governor" if colony.governed else ""
        yield Line(f"{colony}, {count(colony.colonists, 'group')} of colonists{governor}", view.place(key).label)
    if nation.colonies or nation.stats[Stat.COLONIAL]:
        yield _stat_line(nation, view.house, Stat.COLONIAL)


def _projects(nation: Nation, house: ShivaHouse) -> Iterator[Line]:
    for project in nation.projects.values():
        progress = "finished" if project.finished else Instalments(project.paid, project.price)
        yield Line(f"{effect_of(project, house)} ({progress})", project.name)
    legacy = listed(f"{signed(points)} {benefit}" for benefit, points in nation.bonuses.items() if points)
    if legacy:
        yield Line(legacy, "Legacy")
