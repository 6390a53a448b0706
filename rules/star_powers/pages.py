"""What `/status` shows, page by page."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from rules.core.model import FactionId
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, listed, number, sentence, signed
from rules.star_powers import accounts
from rules.star_powers.forecast import running_costs, surplus
from rules.star_powers.house import tp
from rules.star_powers.mechanics.attacks import standing_attacks
from rules.star_powers.mechanics.census import race_for_points, race_for_technology
from rules.star_powers.mechanics.routes import stops_in_words
from rules.star_powers.plan import Plan
from rules.star_powers.state import Ship, Unit, World, WorldId
from rules.star_powers.terms import Mood, Tech, UnitKind
from rules.star_powers.view import StarDraft, StarView
from rules.star_powers.wording import age, amounts_in_words, describe, in_fleet_order, noun, ship_name

_UNCHARTED_LISTED = 8
_CHARTED_LISTED = 40


def pages(view: StarView) -> dict[str, Callable[[StarDraft], Page]]:
    own = {"power": power_page, "worlds": worlds_page, "fleet": fleet_page, "stars": stars_page}
    charted = {view.place(key): partial(world_page, key) for key in sorted(view.power.sightings)}
    return {**own, "technology": technology_page, "diplomacy": diplomacy_page, **charted}


def _page(view: StarView, title: str, lead: str, *sections: Section) -> Page:
    return Page(title, lead, sections, view.power.colour.rgb)


def power_page(draft: StarDraft) -> Page:
    view = draft.view
    power = view.power
    house = view.house
    band, _ = accounts.band_of(power.reputation, house)
    home = f"homeworld {view.place(power.homeworld)}" if power.homeworld else "no homeworld"
    units = Counter(unit.kind for unit in power.units())
    empty = sum(not sighting.people for sighting in power.sightings.values())
    standing = [
        Line(f"{number(power.vp)} of {number(house.winning_vp)}", "Victory points"),
        Line(f"{power.reputation} ({band})" if power.seat else band, "Reputation"),
        Line(f"{number(view.population)} on {count(len(view.worlds), 'world')}; {home}", "People"),
        Line(amounts_in_words(units) or "none", "Forces"),
        Line(f"{power.tech_total} of the {house.winning_tech} levels that end the game", "Technology"),
        Line(f"{len(power.sightings)} of {len(view.stars)} stars, {empty} of them empty", "Charted"),
    ]
    return _page(
        view,
        view.name,
        f"Turn {view.turn} of at most {house.last_turn}. Your treasury holds {tp(power.treasury)}.",
        Section("", standing),
        Section("The race", list(_race_lines(view))),
        Section("Each turn", list(_budget_lines(draft))),
        Section("Standing attacks", standing_attacks(view)),
    )


def _race_lines(view: StarView) -> Iterator[str]:
    if census := view.census:
        yield f"{race_for_points(census)} The leading score moved by {signed(census.leading_gain)} last turn."
        yield race_for_technology(census, view.house.winning_tech)


def _budget_lines(draft: StarDraft) -> Iterator[Line]:
    view = draft.view
    house = view.house
    works = draft.projected(Plan).payments.works
    made = accounts.total_output(view.worlds.values(), view.power.tech, house)
    content = accounts.works_for(Mood.CONTENT, view.population, house)
    happy = accounts.works_for(Mood.VERY_HAPPY, view.population, house)
    yield Line(f"{tp(made)}, of which {tp(surplus(draft))} goes to the treasury", "Production")
    yield Line(
        f"{tp(works)}, so your people are {accounts.mood_of(works, view.population, house)}",
        "Public works",
        f"Content needs {content}, very happy {happy}.",
    )
    yield from (Line(tp(cost), label) for label, cost in running_costs(view).items() if cost)
    yield Line(_research_plan(draft), "Research")
    if projects := accounts.terraforming_cost(view.worlds.values(), house):
        yield Line(f"{tp(projects)}, if it is there after production", "Terraforming")


def _research_plan(draft: StarDraft) -> str:
    if (tech := draft.projected(Plan).payments.research) is None:
        return "none ordered"
    level = draft.view.power.level(tech) + 1
    house = draft.view.house
    price = accounts.research_price(level, house)
    return f"{tech.label} {level} for {tp(price)}, once you hold {tp(price * house.research_reserve)}"


def worlds_page(draft: StarDraft) -> Page:
    view = draft.view
    ruled = sorted(view.worlds, key=lambda key: -view.worlds[key].population)
    abroad = [Line(number(people), view.place(key)) for key, people in view.civilians.items() if key not in view.worlds]
    return _page(
        view,
        f"{view.name}'s worlds",
        "" if ruled else "You hold no world.",
        Section("", [_world_line(view, key, view.worlds[key]) for key in ruled]),
        Section("Your people on other worlds", abroad),
    )


def _world_line(view: StarView, key: WorldId, world: World) -> Line:
    house = view.house
    notes = []
    foreign = {one: people for one, people in sorted(world.people.items()) if one != view.faction}
    if foreign:
        notes.append(
            listed(f"{number(people)} are {view.names.get(one, 'strangers')}" for one, people in foreign.items())
        )
    if world.occupied:
        notes.append("held by force")
    if build := world.build:
        notes.append(
            f"building {count(build.quantity, noun(build.kind))} ({build.work}/{house.units[build.kind].price})"
        )
    if world.luxuries:
        notes.append(f"{amounts_in_words({UnitKind.LUXURY: world.luxuries})} in store")
    if world.terraformed_turns is not None:
        notes.append(f"terraforming ({world.terraformed_turns}/{house.terraforming_turns})")
    if world.poisoned_turns:
        notes.append(f"poisoned for {count(world.poisoned_turns, 'turn')}")
    if world.post:
        notes.append(f"a trading post of {view.names.get(world.post.owner, 'strangers')}")
    people = f"{number(world.population)} of {number(house.worlds[world.kind].most_people)} people"
    return Line(
        f"{world.kind}, {people}, makes {tp(accounts.output(world, view.power.tech, house))}",
        f"{view.place(key)} (homeworld)" if key == view.power.homeworld else view.place(key),
        sentence("; ".join(notes)) if notes else "",
    )


def fleet_page(draft: StarDraft) -> Page:
    view = draft.view
    power = view.power
    house = view.house
    fast = accounts.speed(UnitKind.SCOUT, power.tech, house)
    slow = accounts.speed(UnitKind.TRANSPORT, power.tech, house)
    hold = house.hold_per_level * power.level(Tech.INTERPLANETARY)
    return _page(
        view,
        f"{view.name}'s forces",
        f"Scouts cover {fast} a turn and other ships {slow}. A transport holds {hold}.",
        Section("Ships", [_ship_line(view, key, power.ships[key]) for key in in_fleet_order(power.ships)]),
        Section(
            "On the ground", [Line(_troops(view, one), view.place(key)) for key, one in sorted(power.troops.items())]
        ),
    )


def _ship_line(view: StarView, key: str, ship: Ship) -> Line:
    where = view.place(ship.at)
    parts = [f"due at {where} in turn {ship.voyage.arrives}" if ship.voyage else f"at {where}"]
    if ship.kind is UnitKind.WARSHIP:
        parts.append(ship.grade(view.house, view.turn))
    if ship.damage:
        parts.append(f"damage {ship.damage}/{view.house.units[ship.kind].hits}")
    if ship.cargo:
        cargo = amounts_in_words(ship.cargo)
        parts.append(f"with {cargo} to unload" if ship.unloading else f"with {cargo}")
    return Line(", ".join(parts), ship_name(key), f"Run: {stops_in_words(ship.route, view)}." if ship.route else "")


def _troops(view: StarView, units: Sequence[Unit]) -> str:
    groups = Counter(
        f"{unit.grade(view.house, view.turn)} army" if unit.kind is UnitKind.ARMY else noun(unit.kind) for unit in units
    )
    damaged = sum(unit.damage > 0 for unit in units)
    troops = listed(count(amount, name) for name, amount in sorted(groups.items()))
    return f"{troops} ({damaged} damaged)" if damaged else troops


def stars_page(draft: StarDraft) -> Page:
    view = draft.view
    sightings = view.power.sightings
    origin = view.capital or next(iter(view.nearest_stars))
    foreign = [key for key in view.nearest_stars if key not in view.worlds]
    charted = [key for key in foreign if key in sightings]
    uncharted = [key for key in foreign if key not in sightings]

    def label(key: WorldId) -> str:
        return f"{view.place(key)} ({view.distance(origin, key):.1f})"

    lines: list[Line | str] = [_sighting_line(view, key, label(key)) for key in charted[:_CHARTED_LISTED]]
    if farther := charted[_CHARTED_LISTED:]:
        lines.append(f"And {len(farther)} farther out. `/status` takes any charted world's name.")
    return _page(
        view,
        "The stars",
        f"You have charted {len(sightings)} of {len(view.stars)}. Distances are from {view.place(origin)}.",
        Section(
            "Nearest uncharted", [sentence(listed(map(label, uncharted), most=_UNCHARTED_LISTED))] if uncharted else []
        ),
        Section("Charted", lines),
    )


def _sighting_line(view: StarView, key: WorldId, label: str = "") -> Line:
    sighting = view.power.sightings[key]
    when = age(sighting, view.turn)
    return Line(sentence(describe(sighting, view.faction, view.names)), label, "" if when == "now" else f"Seen {when}.")


def world_page(key: WorldId, draft: StarDraft) -> Page:
    view = draft.view
    power = view.power
    lines = [_sighting_line(view, key)]
    if key in view.worlds:
        lines.append(_world_line(view, key, view.worlds[key]))
    forces: list[Line] = [_ship_line(view, name, ship) for name, ship in sorted(power.ships.items()) if ship.at == key]
    if key in power.troops:
        forces.append(Line(_troops(view, power.troops[key]), "On the ground"))
    near = sorted(view.stars, key=lambda other: view.distance(key, other))[1 : _UNCHARTED_LISTED + 1]
    neighbours = listed(f"{view.place(other)} ({view.distance(key, other):.1f})" for other in near)
    return _page(
        view, view.place(key), "", Section("", lines), Section("Your forces", forces), Section("Nearest", [neighbours])
    )


def technology_page(draft: StarDraft) -> Page:
    view = draft.view
    house = view.house
    lines = []
    for tech in Tech:
        level = view.power.level(tech)
        price = (
            f"next {tp(accounts.research_price(level + 1, house))}" if level < house.highest_level else "the highest"
        )
        lines.append(Line(f"level {level}, {price}", tech.label, _USES[tech]))
    return _page(view, "Technology", f"Research: {_research_plan(draft)}.", Section("", lines))


_USES = {
    Tech.INTERPLANETARY: "Bigger holds.",
    Tech.INTERSTELLAR: "Faster ships.",
    Tech.WEAPONS: "Your warships hit more often.",
    Tech.SHIELDS: "Your ships are hit less often.",
    Tech.GROUND: "Your armies hit more, and are hit less.",
    Tech.INDUSTRY: "More production.",
    Tech.MEDICINE: "Faster growth.",
    Tech.TERRAFORMING: "Opens terraforming projects.",
    Tech.XENO: "Faster assimilation, and insight into aliens.",
}


def diplomacy_page(draft: StarDraft) -> Page:
    view = draft.view
    holdings = defaultdict(list)
    for key, sighting in sorted(view.power.sightings.items()):
        holdings[sighting.ruler].append(view.place(key))
    lines = [
        Line(
            _relation(view, other),
            name,
            f"Last seen holding {listed(holdings[other], most=5)}." if holdings[other] else "",
        )
        for other, name in view.others.items()
    ]
    lead = "" if lines else "You have met nobody yet. Powers meet when both have something at the same world."
    return _page(view, f"{view.name}'s contacts", lead, Section("", lines))


def _relation(view: StarView, other: FactionId) -> str:
    known = view.known[other]
    contact = view.power.contacts[other]
    if known.autonomous:
        parts = ["autonomous"]
    elif known.villain:
        parts = ["a villainous rival"]
    else:
        parts = ["a rival"]
    if contact.allied_since is not None:
        parts.append(f"allied since turn {contact.allied_since}")
    elif contact.estranged_until >= view.turn:
        parts.append(f"no new alliance before turn {contact.estranged_until + 1}")
    elif view.courted_by(other):
        parts.append("sought an alliance last turn")
    if known.posture:
        parts.append(f"posture: {known.posture}")
    return ", ".join(parts)
