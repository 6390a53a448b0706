"""SpringSharp reports as the bot meets them: pasted, uploaded, or given to `turnkeeper check`."""

import re
from decimal import Decimal

from rules.core.contract.ruleset import Documents
from rules.core.errors import Refused
from rules.core.orders.slots import LONGEST_NAME
from rules.core.state import SETUP_TURN
from rules.core.wording.names import unused_name
from rules.core.wording.words import slug
from rules.nova_terra import guidelines
from rules.nova_terra.design.figures import Sketch
from rules.nova_terra.design.springsharp import read_report
from rules.nova_terra.design.typed import LABELS, write_figures
from rules.nova_terra.house import NovaHouse
from rules.nova_terra.mechanics.designing import FileDesign, FileStartingDesign, designs_of, report_sketch
from rules.nova_terra.plan import Plan
from rules.nova_terra.view import NovaDraft

_DEFAULT_HOUSE = NovaHouse()


def inspect(text: str) -> dict[str, object] | None:
    """What the report says, then the verdict on it by the default house rules."""
    if (report := read_report(text)) is None:
        return None
    house = _DEFAULT_HOUSE
    sketch = report_sketch(report, house)
    kind = guidelines.type_of(sketch, house)
    normal_t = sketch.normal_t
    missing = guidelines.missing_figures(sketch)
    found = {
        "name": report.sketch.name or None,
        "springsharp": report.version,
        **{field: getattr(report.sketch, field) for field in LABELS if field not in ("boats_t", "radars")},
        "main_gun_mm": next(iter(sketch.guns_mm or ()), None),
        **report.other_figures,
        "technology": sketch.technology or (),
        "truncated": sketch.composite_strength is None,
        "missing": missing,
        "type": kind,
        "price": guidelines.price_of(kind, normal_t, house) if kind and normal_t else None,
        "build_turns": house.turns_in(guidelines.build_months(kind, normal_t, house)) if normal_t else None,
        "breaches": guidelines.breaches(sketch, house, (), house.engine_year),
        "flaws": guidelines.flaws(sketch, house),
    }
    return {key: _plain(value) for key, value in found.items()}


def _plain(value: object) -> object:
    """The value in the types that JSON has."""
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    if isinstance(value, Decimal):
        return int(value) if value.as_tuple().exponent == 0 else float(value)
    return str(value) if isinstance(value, str) else value


def to_order(text: str, draft: NovaDraft) -> FileDesign:
    """The order that files a pasted report, or adds the rest of one to the latest unfinished design."""
    report = read_report(text)
    assert report is not None
    sketch = report_sketch(report, draft.view.house)
    if report.followed_by_another:
        raise Refused("That holds more than one SpringSharp report. Send them one at a time.")
    kind = FileStartingDesign if draft.view.turn == SETUP_TURN else FileDesign
    if report.has_start:
        return kind(name=_name_for(sketch, draft), figures=write_figures(sketch))
    unfinished = list(draft.projected(Plan).nation.sketches.values())
    if not unfinished:
        raise Refused("That is the end of a SpringSharp report. Send its beginning first.")
    return kind(name=unfinished[-1].name, figures=write_figures(_continuing(unfinished[-1], sketch)))


def _name_for(sketch: Sketch, draft: NovaDraft) -> str:
    """A design's name: the report's own, made fit to type, and numbered if ships were built to one of that name."""
    nation = draft.projected(Plan).nation
    name = re.sub(r"[^\w '’.&-]+|_", "-", sketch.name)[: LONGEST_NAME - 6].strip(" '’.&-")
    used = nation.designs_in_use()
    if slug(name):
        used.update(draft.view.house.stock_designs)
    else:
        used.update(designs_of(nation, draft.view.house))
        name = "Unnamed"
    return unused_name(name, lambda key: key in used, "{} Mk {}")


def _continuing(start: Sketch, rest: Sketch) -> Sketch:
    """The second piece of a report, with the first piece's weapons added to its own."""
    changes: dict[str, object] = {
        field: tuple(dict.fromkeys((*(getattr(start, field) or ()), *getattr(rest, field))))
        for field in ("guns_mm", "torpedoes_mm", "technology")
        if getattr(rest, field)
    }
    for field in ("barbettes", "ordnance_t"):
        if getattr(rest, field):
            changes[field] = (getattr(start, field) or 0) + getattr(rest, field)
    if (
        start.armament_t is not None
        and start.armour_t is None
        and rest.armour_t is None
        and rest.machinery_t is not None
    ):
        changes["armour_t"] = 0
    return rest.model_copy(update=changes)


SPRINGSHARP = Documents(inspect, to_order)
