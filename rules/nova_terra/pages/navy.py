"""The pages on a nation's fleet, yards and designs."""

from collections import defaultdict
from collections.abc import Iterator

from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, listed, number, sentence
from rules.nova_terra import guidelines
from rules.nova_terra.assets import Force, PlaceId, Ship, roster
from rules.nova_terra.battle.appraisal import battle_notes
from rules.nova_terra.design.figures import Design, tons
from rules.nova_terra.design.typed import LABELS
from rules.nova_terra.dockyard import capacity, last_turn_of, last_turns, payments, tons_used, yards_of
from rules.nova_terra.forces import (
    attack_of,
    defence_of,
    overdue_penalty,
    overhaul_due,
    port_capacity,
    ship_strength,
    tonnage_in_service,
    weight_of,
)
from rules.nova_terra.house import NovaHouse, dollars
from rules.nova_terra.mechanics.arsenals import calibres_on_hand
from rules.nova_terra.navy import Navy
from rules.nova_terra.plan import Plan
from rules.nova_terra.terms import Task
from rules.nova_terra.view import NovaDraft


def fleet_page(draft: NovaDraft) -> Page:
    navy = draft.projected(Plan).navy
    nation = navy.nation
    house = navy.house
    sections: dict[PlaceId, list[str | Line]] = defaultdict(list)
    classes: dict[tuple[PlaceId, str, str], list[Ship]] = defaultdict(list)
    for ship in sorted(nation.ships.values(), key=lambda ship: (-ship.cost, ship.name)):
        if not ship.unfinished:
            status = f"in the yard for {ship.job.task}" if ship.job else ship.readiness
            classes[ship.place, nation.design_of(ship, house).name, status].append(ship)
    for (place, design, status), ships in classes.items():
        sections[place].append(Line(", ".join(_ship_with_notes(ship, navy) for ship in ships), f"{design}, {status}"))
    for force in nation.forces.values():
        sections[force.place].append(_force_line(force, navy))
    strength = sum(ship_strength(nation, ship, house, navy.turn) for ship in nation.ships.values())
    return Page(
        f"{draft.view.name}'s fleet and marines",
        f"{tons(tonnage_in_service(nation, house))} is in service, and your ports support "
        f"{tons(port_capacity(nation, house))}. Its fighting strength is {number(strength, 1)}.",
        [Section(f"At {navy.geography.name(place)}", lines) for place, lines in sections.items()],
    )


def _ship_with_notes(ship: Ship, navy: Navy) -> str:
    notes = []
    if ship.condition < 100:
        notes.append(f"{ship.condition}%")
    due = overhaul_due(ship, navy.house)
    if penalty := overdue_penalty(ship, navy.house, navy.turn):
        notes.append(f"overhaul overdue, −{penalty}%")
    elif due < navy.turn + navy.house.turns_per_year and not ship.job:
        notes.append("overhaul due" if due <= navy.turn else f"overhaul due in turn {due}")
    return f"{ship.name} ({', '.join(notes)})" if notes else ship.name


def _force_line(force: Force, navy: Navy) -> Line:
    attack = attack_of(force, navy.house, navy.turn)
    defence = defence_of(force, navy.house)
    weight = tons(weight_of(force.companies, navy.house))
    note = f"Attack {number(attack, 1)}, defence {defence}, {weight}"
    if force.mechanised:
        note += ", mechanised"
    return Line(roster(force.companies), f"{force.name}, {force.readiness}", note)


def yards_page(draft: NovaDraft) -> Page:
    view = draft.view
    nation = view.nation
    sections = [
        Section(f"{view.geography.name(place)}: {harbour or 'building'}", list(_harbour_lines(draft, place)))
        for place, harbour in nation.harbours.items()
    ]
    stranded = [ship.name for ship in nation.ships.values() if ship.job and ship.place not in yards_of(nation)]
    rest = []
    if stranded:
        rest.append(f"{listed(stranded)} cannot be worked on: the yard is lost.")
    if nation.spare_parts:
        rest.append(f"You have {dollars(nation.spare_parts)} of spares: `use spares` or `sell spares`.")
    lead = "Completion turns count this turn's orders, and suppose that money does not run short."
    return Page(f"{view.name}'s harbours", lead if sections else "You have none.", [*sections, Section("", rest)])


def _harbour_lines(draft: NovaDraft, place: PlaceId) -> Iterator[str | Line]:
    view = draft.view
    harbour = view.nation.harbours[place]
    depth = f"{(view.nation.cities.get(place) or view.sites[place]).depth_m} m deep."
    if harbour.yard.size is None:
        yield depth
    else:
        queue = draft.projected(Plan).queue(place)
        room = capacity(queue.yard, view.house)
        jobs = queue.jobs
        used = sum(map(tons_used, jobs, payments(jobs, room)))
        yield f"{depth} The yard is using {tons(used)} of its {tons(room)} this turn."
        yield from queue_lines(draft, place)
    for name, facility in (("Port P", harbour.port), ("Yard S", harbour.yard)):
        if works := facility.expansion:
            paid = f"{dollars(works.paid)} of {dollars(works.price)} paid"
            yield Line(_when(last_turn_of(works, view.turn)), f"{name}{works.size}", paid)


def queue_lines(draft: NovaDraft, place: PlaceId) -> Iterator[Line]:
    """A line for each job at a yard, with the turn in which it will be done."""
    view = draft.view
    plan = draft.projected(Plan)
    queue = plan.queue(place)
    finishes = last_turns(queue.jobs, queue.yard, view.house, view.turn)
    for (ship, job), last in zip(queue.work, finishes, strict=True):
        what = plan.nation.design_of(ship, view.house).name if job.task is Task.CONSTRUCTION else job.task
        paid = f"{dollars(job.paid)} of {dollars(job.price)} paid" if job.price else ""
        if ship.launched and ship.unfinished:
            paid += ", launched"
        yield Line(f"{what}, {_when(last)}", ship.name, paid)


def _when(last_turn: int | None) -> str:
    return f"done at the end of turn {last_turn}" if last_turn else "at a standstill"


def designs_page(draft: NovaDraft) -> Page:
    view = draft.view
    nation = draft.projected(Plan).nation
    house = view.house
    made = calibres_on_hand(draft)
    unfinished = [
        Line(f"needs {listed(LABELS[field].text for field in guidelines.missing_figures(sketch))}", sketch.name)
        for sketch in nation.sketches.values()
    ]
    research = [
        Line(f"{count(turns, 'turn')} to go" if turns else "known", tech) for tech, turns in nation.research.items()
    ] + [
        Line(f"open to `research`, for {dollars(terms.price)} and {count(terms.turns, 'turn')}", tech)
        for tech, terms in view.unlocked.items()
        if tech not in nation.research
    ]
    return Page(
        "Ship designs",
        "Build one with `lay down <design>`. Add your own with `design`, or `/order upload` a SpringSharp report.",
        [
            Section("Yours", [_design_line(design, made, house) for design in nation.designs.values()]),
            Section("Unfinished", unfinished),
            Section("Stock", [_design_line(design, made, house) for design in house.stock_designs.values()]),
            Section("Arsenals", [sentence(f"you can draw on {listed(sorted(made))}")] if made else []),
            Section("Technology", research),
        ],
    )


def _design_line(design: Design, made: set[str], house: NovaHouse) -> Line:
    price = guidelines.price_of(design.type, design.normal_t, house)
    turns = house.turns_in(guidelines.build_months(design.type, design.normal_t, house))
    notes = [sentence(str(design))]
    if house.ship_by_ship:
        notes += battle_notes(design, house)
    if spare := guidelines.spare_t(design, house):
        notes.append(f"{tons(spare)} spare for troops.")
    if lacking := sorted(guidelines.calibres_needed(design, house) - made):
        notes.append(f"Needs an Arsenal for {listed(lacking)}.")
    if flaws := guidelines.flaws(design, house):
        notes.append(sentence(f"it has {listed(flaws)}"))
    return Line(f"{dollars(price)}, {count(turns, 'turn')}", design.name, " ".join(notes))
