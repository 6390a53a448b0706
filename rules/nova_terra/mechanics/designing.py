"""Filing a ship design, from typed figures or a SpringSharp report, and the quote that it gets."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.errors import Refused
from rules.core.orders import Order, Quote
from rules.core.orders.slots import Name, NewName, Text
from rules.core.state import SETUP_TURN
from rules.core.turns.events import only
from rules.core.turns.turn import Given
from rules.core.wording.prose import count, listed, number, percent, sentence, shortened
from rules.core.wording.words import slug
from rules.nova_terra import guidelines
from rules.nova_terra.battle.appraisal import battle_notes
from rules.nova_terra.design.figures import Design, DesignId, ShipType, Sketch, tons
from rules.nova_terra.design.springsharp import SpringSharpReport, read_report
from rules.nova_terra.design.typed import LABELS, read_figures
from rules.nova_terra.dockyard import able_yards
from rules.nova_terra.house import NovaHouse, dollars
from rules.nova_terra.mechanics.arsenals import calibres_on_hand
from rules.nova_terra.plan import Plan
from rules.nova_terra.state import Nation, NovaTurn
from rules.nova_terra.terms import Industry
from rules.nova_terra.view import NovaDraft


def designs_of(nation: Nation, house: NovaHouse) -> dict[DesignId, Design]:
    return {**nation.designs, **house.stock_designs}


def _design_names(draft: NovaDraft) -> dict[DesignId, str]:
    nation = draft.projected(Plan).nation
    return {key: one.name for key, one in (*nation.sketches.items(), *designs_of(nation, draft.view.house).items())}


DESIGN = Name("design", _design_names)


def finished_design(nation: Nation, key: DesignId, house: NovaHouse) -> Design:
    """The design with that id. Refuses one that still lacks figures."""
    if sketch := nation.sketches.get(key):
        raise Refused(f"{sketch.name} is not finished. {_ask_for_missing_figures(sketch)}")
    return designs_of(nation, house)[key]


class FileDesign(Order):
    """File a ship design and get a quote. Type its figures, or give a SpringSharp report to `/order upload`."""

    kind = "design"
    form = "design {name} [from {base}]: {figures}"
    example = "design Lancer from Sloop: speed 26 knots, guns 120 mm"

    name: Annotated[str, NewName("name")]
    base: Annotated[DesignId | None, DESIGN] = None
    figures: Annotated[str, Text("list of figures")]

    def sketch(self, nation: Nation, house: NovaHouse) -> Sketch:
        """The design as this order leaves it.

        Figures add to those on file under the name, unless a second displacement shows that this is a new ship.
        """
        report = read_report(self.figures)
        given = report_sketch(report, house) if report else read_figures(self.figures)
        known: dict[DesignId, Sketch] = {**designs_of(nation, house), **nation.sketches}
        start = known.get(self.base or slug(self.name), Sketch())
        if given.normal_t and start.normal_t and not self.base:
            start = Sketch()
        return start.amended(given).model_copy(update={"name": self.name})

    def check(self, draft: NovaDraft) -> Quote:
        nation = draft.projected(Plan).nation
        house = draft.view.house
        if " based on " in self.name:
            meant = f"design {self.name.replace(' based on ', ' from ')}: {self.figures}"
            raise Refused(f"Did you mean `{shortened(meant, 200)}`?", suggestion=meant)
        _require_free_name(nation, self.name, house)
        if slug(self.name) in draft.projected(Plan).designs_ordered:
            raise Refused(f"An earlier order builds to the {self.name} design. Cancel that first, or use another name.")
        sketch = self.sketch(nation, house)
        kind = guidelines.type_of(sketch, house)
        where = _where_it_can_be_built(draft, sketch.model_copy(update={"type": kind}))
        meaning = f"{self.name}: {_price_and_time(sketch, house)} {where}"
        if faults := breaches_for(nation, sketch, house):
            raise Refused(f"{meaning} But it is not allowed: {'; '.join(faults)}.")
        if house.ship_by_ship and (design := guidelines.finished(sketch, house)):
            meaning = " ".join([meaning.strip(), *battle_notes(design, house)])
        return Quote(meaning.strip(), warning=" ".join(_cautions(draft, sketch)))

    def add_to(self, plan: Plan, quote: Quote) -> None:
        house = plan.view.house
        _file(plan.nation, self.sketch(plan.nation, house), house)


class FileStartingDesign(FileDesign):
    """File a design for your starting fleet, as figures or a SpringSharp report."""

    kind = "starting-design"
    form = "starting design {name} [from {base}]: {figures}"
    example = "starting design Lancer from Sloop: speed 26 knots"
    before_start = True


def report_sketch(report: SpringSharpReport, house: NovaHouse) -> Sketch:
    """The figures of a report, with the type that its heading claims if they bear it out."""
    sketch = report.sketch
    role = f" {slug(report.role or report.sketch.name)} ".replace("-", " ")
    fast = sketch.speed_kn is None or sketch.speed_kn >= house.destroyer_knots
    light = (sketch.light_t or sketch.normal_t or 0) <= house.largest_destroyer_t
    kind = None
    if " submarine " in role and not any(word in role for word in ("anti", "chaser", "hunter", "tender", "depot")):
        kind = ShipType.SUBMARINE
    elif fast and light and (" destroyer " in role or (sketch.speed_kn and (sketch.composite_strength or 1) < 1)):
        kind = ShipType.DESTROYER
    changes: dict[str, object] = {"type": kind, "engine_year": sketch.engine_year or report.other_figures["laid_down"]}
    if sketch.armour_t is None and None not in (sketch.armament_t, sketch.machinery_t):
        # The table of weights has no line for armour that a ship lacks.
        changes["armour_t"] = 0
    return Sketch(**{**sketch.model_dump(), **changes})


def breaches_for(nation: Nation, sketch: Sketch, house: NovaHouse) -> list[str]:
    """Why this nation may not build a design, given its technology and Machinery Plants."""
    plants = nation.working(Industry.MACHINERY_PLANT, house)
    advanced = any(city.for_destroyers == (sketch.type is ShipType.DESTROYER) for city in plants)
    year = house.engine_year
    if advanced:
        year += house.machinery_plant_years
    return guidelines.breaches(sketch, house, nation.technology, year)


def _require_free_name(nation: Nation, name: str, house: NovaHouse) -> None:
    key = slug(name)
    if key in house.stock_designs:
        raise Refused(f"{name} is a stock design. Give yours another name.")
    if key in nation.designs_in_use():
        raise Refused(f"You have ships of the {name} design, so it cannot change. Give the new one another name.")
    if len({key, *nation.designs, *nation.sketches}) > house.most_designs:
        raise Refused(f"You can keep {house.most_designs} designs. Reuse the name of one that has no ships.")


def _price_and_time(sketch: Sketch, house: NovaHouse) -> str:
    if sketch.normal_t is None:
        return "its displacement is still to come."
    kind = guidelines.type_of(sketch, house)
    speed = f" and {number(sketch.speed_kn)} knots" if sketch.speed_kn is not None else ""
    time = count(house.turns_in(guidelines.build_months(kind, sketch.normal_t, house)), "turn")
    if kind:
        price = dollars(guidelines.price_of(kind, sketch.normal_t, house))
        return f"{kind.with_article} of {tons(sketch.normal_t)}{speed}, at {price} and {time}."
    armed = guidelines.price_of(ShipType.WARSHIP, sketch.normal_t, house)
    unarmed = guidelines.price_of(ShipType.AUXILIARY, sketch.normal_t, house)
    return (
        f"a ship of {tons(sketch.normal_t)}{speed}, at {time} and {dollars(armed)} as a warship "
        f"or {dollars(unarmed)} as an auxiliary."
    )


def _where_it_can_be_built(draft: NovaDraft, sketch: Sketch) -> str:
    if sketch.normal_t is None or draft.view.turn == SETUP_TURN:
        return ""
    yards = [draft.view.geography.name(place) for place in able_yards(draft.view.nation, sketch, draft.view.house)]
    return f"It can be built at {listed(yards, 'or')}." if yards else "None of your yards can build it."


def _ask_for_missing_figures(sketch: Sketch) -> str:
    missing = [LABELS[field].text for field in guidelines.missing_figures(sketch)]
    return (
        f"It still needs: {', '.join(missing)}. Paste the rest of the report, "
        f'or type them as `design "{sketch.name}": {missing[0]} <number>, …`.'
    )


def _cautions(draft: NovaDraft, sketch: Sketch) -> Iterator[str]:
    house = draft.view.house
    if guidelines.missing_figures(sketch):
        yield _ask_for_missing_figures(sketch)
    if flaws := guidelines.flaws(sketch, house):
        yield sentence(
            f"{listed(flaws)}: each risks damage, at {percent(house.incident_chance)} a turn while mobilized"
        )
    if lacking := sorted(guidelines.calibres_needed(sketch, house) - calibres_on_hand(draft)):
        yield f"To lay it down you need an Arsenal that makes {listed(lacking)}."


def _file(nation: Nation, sketch: Sketch, house: NovaHouse) -> None:
    key = slug(sketch.name)
    nation.designs.pop(key, None)
    nation.sketches.pop(key, None)
    if design := guidelines.finished(sketch, house):
        nation.designs[key] = design
    else:
        nation.sketches[key] = sketch


def file_designs(turn: NovaTurn) -> None:
    house = turn.state.house
    filed: dict[tuple[str, DesignId], Given[FileDesign]] = {}
    for given in turn.orders(FileDesign):
        nation = turn.state.factions[given.faction]
        _file(nation, given.order.sketch(nation, house), house)
        filed[given.faction, slug(given.order.name)] = given
    for (faction, key), given in filed.items():
        sketch = turn.state.factions[faction].sketches.get(key)
        text = f"Your design for the {given.order.name} is on file."
        if sketch:
            text += f" {_ask_for_missing_figures(sketch)}"
        turn.tell(only(faction), "designed", "Shipyards", text)
