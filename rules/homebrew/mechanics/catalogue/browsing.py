"""What a player reads of the catalogue, and of what its faction owns."""

from collections.abc import Iterator
from contextlib import suppress

from rules.core.contract.catalogue_rules import Listing, Shelf, WayToOrder
from rules.core.errors import Refused
from rules.core.orders import Order
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import listed, number, sentence, shortened
from rules.core.wording.words import nearest, stems
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.engine.scope import Scope
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.house.sections.catalogue import NOBODY, CatalogueRow, spelling
from rules.homebrew.mechanics.catalogue.goods import goods_of, say_goods
from rules.homebrew.mechanics.catalogue.prices import consider, price_today, resale_today
from rules.homebrew.mechanics.catalogue.trading import (
    BuyFromCatalogue,
    CancelBuilding,
    CatalogueOrder,
    Sell,
    require_available,
)
from rules.homebrew.mechanics.catalogue.wording import counted, terms_of
from rules.homebrew.plan import preview_scope
from rules.homebrew.state.stock import being_built, held_by_key, things_of
from rules.homebrew.state.things import Batch
from rules.homebrew.view import HomebrewDraft, HomebrewView

_DESIGNS = "Designs"
_UNSORTED = "Other"


def shelves(view: HomebrewView, search: str) -> list[Shelf]:
    """The rows by category. With words to look for, the one shelf that fits them: by name, or else by description."""
    if view.house.catalogue is None:
        raise Refused("This game has no catalogue. A moderator can send one with `/mod catalogue`.")
    rows = view.own.rows
    held = held_by_key(view.house, view.own.nation)
    shown = {key: row for key, row in rows.items() if row.who != (NOBODY,) or held[key]}
    by_category: dict[str, list[str]] = {}
    for key, row in shown.items():
        by_category.setdefault(_DESIGNS if key in rows.designs else row.category or _UNSORTED, []).append(key)
    if not stems(search):
        return [Shelf(title, keys) for title, keys in by_category.items()]
    named = rows.called(search)
    if named and named.key in shown and search.strip() not in by_category:
        return [Shelf(named.name, [named.key])]
    wanted = [f" {word}" for word in stems(search)]
    found = [key for key in rows.matching(search) if key in shown]
    found += [key for title, keys in by_category.items() if _has(title, wanted) for key in keys]
    found = found or [key for key, row in shown.items() if _has(f"{row.name} {row.category} {row.help}", wanted)]
    if not found:
        guess = nearest(search, (row.name for row in shown.values()))
        hint = f" Did you mean {guess}?" if guess else ""
        raise Refused(f"Nothing in the catalogue fits “{shortened(search, 60)}”.{hint}")
    return [Shelf(f"“{shortened(search, 60)}”", list(dict.fromkeys(found)))]


def _has(text: str, starts: list[str]) -> bool:
    spelt = spelling(text)
    return all(start in spelt for start in starts)


def listing(draft: HomebrewDraft, key: str, kinds: tuple[type[Order], ...]) -> Listing:
    """A row as a faction sees it, with the orders that it could give for it."""
    scope = preview_scope(draft)
    own = scope.own
    if key not in own.rows:
        raise Refused("That is no longer in the catalogue.")
    row = consider(scope, key)
    held = held_by_key(own.book, own.nation)[key]
    price, obstacle = _price_and_obstacle(scope, row)
    terms = list(terms_of(own, row))
    lines: list[str | Line] = [Line(price, "Price"), *(Line(text, label) for label, text in terms)]
    if design := own.designs.get(key):
        lines.append(Line(listed(_names(draft.view, [design.owner])) or "A vanished nation", "Designer"))
    offered: dict[type[CatalogueOrder], str] = {} if obstacle else {BuyFromCatalogue: "Buy"}
    if held:
        lines.append(Line(number(held), "You have"))
        offered[Sell] = "Sell"
        with suppress(FormulaError):
            lines.append(Line(say_goods(own.book, resale_today(scope, row, 1)) or "nothing", "One sells for"))
    if building := being_built(own.nation, key):
        lines.append(Line(number(building), "Being built"))
        offered[CancelBuilding] = "Cancel building"
    ways = [
        WayToOrder(label, next(kind for kind in kinds if issubclass(kind, base)), {"item": key}, "quantity")
        for base, label in offered.items()
    ]
    page = Page(row.name, row.help, [Section("", [*lines, f"⚠️ {obstacle}" if obstacle else ""])])
    summary = shortened(" · ".join([price, *(f"{label} {text}" for label, text in terms if text != row.category)]), 160)
    return Listing(row.name, summary, obstacle, page, ways)


def _price_and_obstacle(scope: Scope, row: CatalogueRow) -> tuple[str, str]:
    own = scope.own
    price = goods_of(own, row.price)
    try:
        price = price_today(scope, row)
        require_available(scope, row, in_any_place=True)
    except (Refused, FormulaError) as error:
        obstacle = str(error) if isinstance(error, Refused) else sentence(f"a formula {error}")
    else:
        obstacle = ""
    return say_goods(own.book, price) or ("none" if row.who == (NOBODY,) else "free"), obstacle


def _names(view: HomebrewView, factions: list[str]) -> list[str]:
    return [view.name_of(one) for one in factions if one == view.faction or one in view.others]


def inventory_page(draft: HomebrewDraft) -> Page:
    view = draft.view
    own = draft.view.own
    by_category: dict[str, list[str | Line]] = {}
    for name, count in sorted(things_of(own.book, own.nation).items()):
        row = own.rows.named(name)
        by_category.setdefault(row.category or "Owned", []).append(Line(counted(name, count), note=_details(own, row)))
    building = [_batch_line(own, batch) for batch in sorted(own.nation.building, key=lambda batch: batch.due)]
    sections = [Section(title, lines) for title, lines in by_category.items()]
    sections += [Section("Being built", building), Section("Designs and licences", list(_design_lines(view)))]
    is_empty = not any(section.lines for section in sections)
    return Page("Inventory", "You own nothing yet. `/catalogue` shows what there is." if is_empty else "", sections)


def _batch_line(own: FactionPosition, batch: Batch) -> str:
    where = f" in {own.map.name(batch.place)}" if batch.place else ""
    return f"{counted(own.rows[batch.item].name, batch.count)}{where}, ready in turn {batch.due + 1}"


def _details(own: FactionPosition, row: CatalogueRow) -> str:
    sites = own.nation.sites.get(row.key, {})
    ages = own.nation.ages.get(row.key, [])
    places = listed((f"{number(count)} in {own.map.name(place)}" for place, count in sites.items()), most=8)
    ends = listed((f"{number(one.count)} until turn {one.since + row.lasts - 1}" for one in ages), most=4)
    return "; ".join(filter(None, (places, ends)))


def _design_lines(view: HomebrewView) -> Iterator[Line]:
    for design in view.own.designs.values():
        if design.owner == view.faction:
            licensees = listed(_names(view, list(design.licences)))
            yield Line(f"yours, licensed to {licensees}" if licensees else "yours", design.row.name)
        elif view.faction in design.licences:
            owner = listed(_names(view, [design.owner])) or "a vanished nation"
            yield Line(f"under licence from {owner}", design.row.name)
