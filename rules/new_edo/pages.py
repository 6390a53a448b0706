"""What `/status` shows, page by page."""

from collections.abc import Callable, Iterator, Sequence

from rules.core.state import SETUP_TURN
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, listed, number, sentence, signed
from rules.new_edo.accounts import biomass_left, food_bill
from rules.new_edo.assets import AssetId, Structure, Unit
from rules.new_edo.forces import police, reserves
from rules.new_edo.forecast import Forecast, forecast
from rules.new_edo.geography import ZoneId, map_of
from rules.new_edo.goods import CURRENCIES, show_goods
from rules.new_edo.mechanics.exports import kept
from rules.new_edo.mechanics.fieldwork import position_in_words, waiting_for
from rules.new_edo.mechanics.jobs import describe
from rules.new_edo.mechanics.population import morale, policed, population
from rules.new_edo.mechanics.recon import contents
from rules.new_edo.mechanics.stances import describe_stance
from rules.new_edo.mechanics.technology import advanced_kinds, obstacle
from rules.new_edo.mechanics.vision import due_turn
from rules.new_edo.plan import Plan
from rules.new_edo.state import Colony, Find, ground
from rules.new_edo.supply import Supply, allot, networks
from rules.new_edo.terms import ORES, Building, Good, Kind, UnitKind
from rules.new_edo.view import EdoDraft, EdoView, voice
from rules.new_edo.wording import tally


def pages(view: EdoView) -> dict[str, Callable[[EdoDraft], Page]]:
    return {
        "colony": colony_page,
        "structures": structures_page,
        "forces": forces_page,
        "land": land_page,
        "catalogue": catalogue_page,
        "diplomacy": diplomacy_page,
    }


def colony_page(draft: EdoDraft) -> Page:
    view = draft.view
    expected = forecast(draft)
    left = show_goods({good: int(draft.left.get(CURRENCIES[good], 0)) for good in Good})
    if view.turn == SETUP_TURN:
        offer = listed(view.house.extras_on_offer, "or")
        lead = f"{view.colony.sponsor} Before the start, choose {view.house.extras} `extras`: {offer}.".strip()
        if view.house.default_extras:
            lead += f" If you do not, you get {tally(view.house.default_extras)}."
    else:
        lead = f"After the harvest, food and your orders, you have {left} to spend."
    return Page(
        view.name,
        lead,
        [
            Section("This turn", list(_summary_lines(view, expected))),
            Section("Jobs", list(_job_lines(view, expected.colony))),
            Section(
                "Kits in store", [tally(kit.kind for kit in view.colony.kits.values())] if view.colony.kits else []
            ),
        ],
    )


def _summary_lines(view: EdoView, expected: Forecast) -> Iterator[Line]:
    house = view.house
    colony = expected.colony
    supply = expected.ahead.supply
    rank = 1 + sum(price > colony.share_price for price in view.prices.values())
    colonies = len({view.faction, *view.prices})
    yield Line(f"{number(colony.share_price)}, number {rank} of {colonies}", "Shares")
    yield Line(show_goods({good: colony.stock(good) for good in Good}), "In stock")
    yield Line(f"{show_goods(expected.ahead.gathered)}; eating {food_bill(colony, supply, house)}B", "Gathering")
    floor = show_goods(kept(colony, house))
    yield Line(
        f"{show_goods(expected.cargo)}, worth {number(expected.export_value)}",
        "Exporting",
        f"Unless you `export`, the shuttle takes all above {floor}.",
    )
    yield Line(f"{supply.power - supply.spare_power} used of {supply.power}", "Power")
    bonus = morale(colony, house, supply.working)
    spirits = f", morale {signed(bonus)}" if bonus else ""
    people = f"{count(colony.colonists, 'colonist')} ({supply.idle} idle), {count(supply.beds, 'bed')}{spirits}"
    yield Line(people, "People", "" if colony.recruiting else "You are not recruiting.")
    yield Line(
        f"enough for {policed(colony, house, supply.working)} people; you have {population(colony, house)}", "Police"
    )
    if advanced := advanced_kinds(colony, house, supply.working):
        yield Line(listed(sorted(advanced)), "Technology at work")
    if colony.promised:
        yield Line(f"{tally(colony.promised)} by turn {due_turn(colony.vision_turn or 0, house)}", "Promised")
    if colony.censure:
        yield Line(f"until turn {colony.censure.until}", "Under censure", "Anyone may strike you without blame.")
    if colony.priority:
        yield Line(", ".join(colony.priority), "Priority")


def _job_lines(view: EdoView, colony: Colony) -> Iterator[Line]:
    for key, job in colony.jobs.items():
        wait = waiting_for(job, colony, view)
        progress = f"{job.done % job.turns}/{count(job.turns, 'turn')}" if job.turns else "depth unknown"
        if wait:
            progress += f", waiting for {wait}"
        yield Line(f"{describe(job, colony, view)} ({progress})", key.replace("-", " ").capitalize())


def _structure_with_notes(view: EdoView, colony: Colony, supply: Supply, key: AssetId) -> str:
    one = colony.structures[key]
    find = colony.finds.get(one.site or "")
    notes = []
    if one.poses_as:
        notes.append(f"looks like {tally([one.poses_as])}")
    if one.to:
        notes.append(f"to {view.where(one.to)}")
    if one.side:
        notes.append(one.side)
    if find:
        notes.append(f"{find.left} {find.ore} left")
    if one.harvesting:
        notes.append(f"harvests {view.where(one.harvesting)}")
    if one.covered:
        notes.append("under cover")
    if one.damage:
        notes.append(count(one.hit_points(view.house), "hit point"))
    if key in supply.stopped:
        notes.append(supply.stopped[key])
    return _name_with_notes(one, notes)


def _name_with_notes(one: Structure | Unit, notes: Sequence[str]) -> str:
    return f"{one.name} ({', '.join(notes)})" if notes else one.name


def structures_page(draft: EdoDraft) -> Page:
    view = draft.view
    colony = draft.projected(Plan).colony
    supply = allot(colony, view.house)
    by_zone: dict[ZoneId, list[str]] = {colony.base: []}
    for key, one in colony.structures.items():
        by_zone.setdefault(one.zone, []).append(_structure_with_notes(view, colony, supply, key))
    lines = [Line(", ".join(names), view.where(zone)) for zone, names in by_zone.items() if names]
    kits = [Line(f"kit {position_in_words(kit, colony, view)}", kit.name) for kit in colony.kits.values()]
    return Page(f"{view.name}'s structures", sections=[Section("", lines), Section("Kits", kits)])


def forces_page(draft: EdoDraft) -> Page:
    view = draft.view
    colony = draft.projected(Plan).colony
    supply = allot(colony, view.house)
    on_duty = police(colony, view.house)
    on_call = reserves(colony, view.house, supply)
    by_zone: dict[ZoneId, list[str]] = {}
    for key, unit in colony.units.items():
        notes = []
        if unit.poses_as:
            notes.append(f"looks like {tally([unit.poses_as])}")
        if unit.aboard:
            notes.append(f"aboard {colony.units[unit.aboard].name}")
        if unit.route:
            notes.append(f"to survey {' '.join(map(view.where, unit.route))}")
        if key in on_duty:
            notes.append("police")
        if key in on_call:
            notes.append("reserve")
        if key in colony.this_turn.raiding:
            notes.append("raiding")
        if key in supply.stopped:
            notes.append(supply.stopped[key])
        by_zone.setdefault(unit.zone, []).append(_name_with_notes(unit, notes))
    for role, marker in colony.markers.items():
        by_zone.setdefault(marker.zone, []).append(f"the {role}")
    stances = {"Everywhere": colony.stance} | {view.where(zone): one for zone, one in colony.zone_stances.items()}
    names = view.names
    held = [
        f"{names[one.captor]} holds {names[one.owner]}'s {one.kind} until turn {one.until}."
        for one in view.prisoners
        if {one.owner, one.captor} <= names.keys()
    ]
    return Page(
        f"{view.name}'s forces",
        sections=[
            Section("", [Line(", ".join(units), view.where(zone)) for zone, units in by_zone.items()]),
            Section("Stances", [Line(describe_stance(one, view.house), scope) for scope, one in stances.items()]),
            Section("Prisoners", held),
        ],
    )


def _find_line(view: EdoView, find: Find, mine: str | None) -> Line:
    details: list[str] = [find.ore]
    if find.buried:
        details.append("deep")
    if find.left is not None:
        details.append(f"{find.left} left")
    if mine:
        details.append(f"under {mine}")
    return Line(", ".join(details), view.where(find.zone))


def land_page(draft: EdoDraft) -> Page:
    view = draft.view
    colony = view.colony
    mines = {one.site: one.name for one in colony.structures.values() if one.site}
    finds = [_find_line(view, find, mines.get(key)) for key, find in sorted(colony.finds.items())]
    crops = [
        Line(f"{left}B, at {ground(view, zone).harvest}B a turn", f"{view.where(zone)} {view.continent.terrain(zone)}")
        for zone in sorted(networks(colony, view.house).around(colony.base))
        if (left := biomass_left(view, view.harvested, zone))
    ]
    searched = {
        ore: [view.where(zone) for zone, ores in sorted(colony.ruled_out.items()) if ore in ores] for ore in ORES
    }
    return Page(
        f"{view.name}'s land",
        "" if finds else "You have found no ore yet. `survey` the zones next to your base.",
        [
            Section("Sites", finds),
            Section("Biomass within reach", crops),
            Section("No more to find", [Line(", ".join(zones), ore) for ore, zones in searched.items() if zones]),
        ],
    )


def catalogue_page(draft: EdoDraft) -> Page:
    house = draft.view.house
    colony = draft.view.colony

    def entries(kinds: list[Kind]) -> list[Line]:
        return [Line(str(house.recipe(kind)), kind) for kind in kinds if not obstacle(colony, kind, house)]

    units: list[Kind] = [kind for kind in UnitKind if house.units[kind].cost or house.units[kind].import_price]
    locked = [f"{kind} {price}" for kind, price in house.plans.items() if kind not in colony.plans]
    return Page(
        "What you can build",
        f"You have {count(colony.stock(Good.CREDITS), 'tech credit')}. Fighting figures are ground/air/defence/hits.",
        [
            Section("Structures", entries(list(Building))),
            Section("Units", entries(units)),
            Section("Plans that you own", [listed(colony.plans)] if colony.plans else []),
            Section("Plans to buy, in tech credits", [", ".join(locked)] if locked else []),
        ],
    )


def diplomacy_page(draft: EdoDraft) -> Page:
    view = draft.view
    colony = draft.projected(Plan).colony
    radio = voice(view)
    seen: dict[str, list[str]] = {}
    for zone, owners in sorted(colony.sightings.items()):
        for owner, one in owners.items():
            if contents(one):
                seen.setdefault(owner, []).append(f"{contents(one)} in {view.where(zone)} (turn {one.turn})")
    rivals = sorted(view.others, key=lambda key: (-view.prices[key], key))
    lines = [
        Line(
            ", ".join(_rival_notes(view, colony, key)),
            view.others[key],
            sentence(f"seen: {'; '.join(seen[key])}") if key in seen else "",
        )
        for key in rivals
    ]
    if not radio.in_public:
        lead = "Your radio is dead: you have no working Command Centre."
    elif radio.in_private:
        lead = "You can talk on the open net, and in private with `/diplomacy message`."
    else:
        lead = "You can talk on the open net. Private messages need an Advanced CommCen."
    return Page(f"{view.name}'s rivals", lead, [Section("", lines)])


def _rival_notes(view: EdoView, colony: Colony, rival: str) -> Iterator[str]:
    yield f"shares {number(view.prices[rival])}"
    yield _bearing(view, rival)
    if rival in colony.friends:
        yield "a friend"
    if rival in view.censures:
        yield f"under censure until turn {view.censures[rival].until}"


def _bearing(view: EdoView, rival: str) -> str:
    ring = view.continent.ring
    east = (ring.index(rival) - ring.index(map_of(view.colony.base))) % len(ring)
    return f"{count(min(east, len(ring) - east), 'map')} {'east' if east <= len(ring) / 2 else 'west'}"
