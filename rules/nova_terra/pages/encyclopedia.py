"""Another nation's public entry."""

from collections import defaultdict

from rules.core.model import FactionId
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import listed
from rules.nova_terra.design.typed import write_figures
from rules.nova_terra.house import NovaHouse, dollars
from rules.nova_terra.pages.statecraft import city_line, people_lines
from rules.nova_terra.state import EncyclopediaEntry
from rules.nova_terra.view import NovaDraft


def encyclopedia(other: FactionId, draft: NovaDraft) -> Page:
    view = draft.view
    entry = view.foreign[other]
    house = view.house
    if entry.patron:
        rank = f"{view.name_of(entry.patron)}'s puppet"
    elif entry.npc:
        rank = "A minor nation"
    else:
        rank = "A power"
    cities = [city_line(city, entry.harbours.get(key, ""), house) for key, city in entry.cities.items()]
    outposts = [Line(harbour, view.sites[key].name) for key, harbour in entry.harbours.items() if key in view.sites]
    held = [Line(f"taken from {view.name_of(city.owner or '')}", city.name) for city in entry.held.values()]
    return Page(
        view.others[other],
        f"{rank}, with an economy of {dollars(entry.economy)} at its last Economic Report.",
        [
            Section("People", people_lines(entry.culture, entry.motto)),
            Section("Cities", [*cities, *outposts]),
            Section("Occupied cities", held),
            Section("Fleet", _class_lines(entry, house)),
            Section("Technology", [listed(entry.technology)] if entry.technology else []),
            Section("Relations", [Line(how, view.name_of(key)) for key, how in entry.treaties.items()]),
        ],
    )


def _class_lines(entry: EncyclopediaEntry, house: NovaHouse) -> list[Line]:
    """A line for each class of ship.

    A class's figures are public once a ship of it is afloat, and until then only its outline.
    """
    classes = defaultdict(list)
    for ship in entry.ships.values():
        if ship.finished:
            classes[ship.design].append(ship.name)
        else:
            stage = "fitting out" if ship.launched else "on the slip"
            classes[ship.design].append(f"{ship.name} ({stage})")
    lines = []
    for key, names in classes.items():
        if design := entry.designs.get(key):
            lines.append(Line(", ".join(names), design.name, write_figures(design)))
        elif key in entry.outlines:
            name, _, outline = entry.outlines[key].partition(": ")
            lines.append(Line(", ".join(names), name, outline))
        elif key in house.stock_designs:
            lines.append(Line(", ".join(names), house.stock_designs[key].name))
    return lines
