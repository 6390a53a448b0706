"""`/catalogue`: browsing and searching what there is to buy. A tap leads on into the order form."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import ceil
from typing import TypeVar

from bot.games.access import Player, Request, query
from bot.games.playing import order_form
from bot.games.playing.order_sheet import OrderSheet
from bot.games.replies.screens import OPTIONS_A_MENU, Menu, Prompt, Screen, Tap
from bot.messages import Message
from rules.core.contract.catalogue_rules import Shelf, WayToOrder
from rules.core.errors import Refused
from rules.core.orders.forms import form_of
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count

T = TypeVar("T")

_ROWS_A_PAGE = 10


def _shelves(player: Player, search: str) -> Sequence[Shelf]:
    return player.campaign.rules.require_catalogue().shelves(player.view, search)


@query(Player)
def names(player: Player, typed: str) -> list[str]:
    """Suggest the rows that fit what was typed or, with nothing typed, the shelves."""
    shelves = _shelves(player, typed)
    rules = player.campaign.rules.require_catalogue()
    if len(shelves) != 1:
        return [shelf.title for shelf in shelves]
    return [rules.name_of(player.view, key) for key in shelves[0].keys[:OPTIONS_A_MENU]]


@query(Player)
def browse(player: Player, search: str = "", page: int = 0) -> Message:
    """Show what fits a search: one row, a page of rows, or the shelves to choose from."""
    shelves = _shelves(player, search)
    keys = [key for shelf in shelves for key in shelf.keys]
    if not keys:
        raise Refused("The catalogue is empty.")
    if search and len(keys) == 1:
        return _row(player, keys[0], browse())
    if len(shelves) == 1 or len(keys) <= _ROWS_A_PAGE:
        title = shelves[0].title if search else ""
        return _rows(player, Shelf(title, keys), page, partial(browse, search))
    shown, turning = _page_of(shelves, page, OPTIONS_A_MENU, partial(browse, search))
    lines = [Line(count(len(shelf.keys), "thing"), shelf.title) for shelf in shown]
    taps = [Tap(shelf.title, open_shelf(shelf.title), count(len(shelf.keys), "thing")) for shelf in shown]
    return Screen(
        Page("Catalogue", "", [Section("", lines)]), menus=[Menu("Choose a category", taps)], taps=[*turning, _search()]
    )


@query(Player)
def open_shelf(player: Player, title: str, page: int = 0) -> Message:
    shelf = next((one for one in _shelves(player, "") if one.title == title), None)
    if shelf is None:
        raise Refused("The catalogue has changed. `/catalogue` shows it as it is now.")
    return _rows(player, shelf, page, partial(open_shelf, title))


@query(Player)
def open_row(player: Player, key: str, back: Request[Message]) -> Message:
    return _row(player, key, back)


def _search() -> Tap:
    return Tap("Search", Prompt("Catalogue", "A name, or part of one", browse))


def _page_of(
    things: Sequence[T], page: int, size: int, turn_to: Callable[[int], Request[Message]]
) -> tuple[Sequence[T], list[Tap]]:
    """One page of those things, and the buttons that turn to the others."""
    pages = ceil(len(things) / size)
    page = min(page, pages - 1)
    taps = [Tap("Previous", turn_to(page - 1))] if page else []
    if page + 1 < pages:
        taps.append(Tap(f"Next ({page + 2} of {pages})", turn_to(page + 1)))
    return things[page * size : (page + 1) * size], taps


def _rows(player: Player, shelf: Shelf, page: int, turn_to: Callable[[int], Request[Message]]) -> Screen:
    draft = OrderSheet.of(player.campaign, player.faction).draft
    rules = player.campaign.rules.require_catalogue()
    keys, taps = _page_of(shelf.keys, page, _ROWS_A_PAGE, turn_to)
    listings = {key: rules.listing(draft, key) for key in keys}
    lines = [Line(one.summary, one.name, note=one.obstacle) for one in listings.values()]
    menu = Menu(
        "Choose one", [Tap(one.name, open_row(key, turn_to(page)), one.summary) for key, one in listings.items()]
    )
    taps.append(_search())
    if shelf.title:
        taps.append(Tap("Whole catalogue", browse()))
    title = f"Catalogue: {shelf.title}" if shelf.title else "Catalogue"
    return Screen(Page(title, order_form.money_left(draft), [Section("", lines)]), menus=[menu], taps=taps)


def _row(player: Player, key: str, back: Request[Message]) -> Screen:
    draft = OrderSheet.of(player.campaign, player.faction).draft
    listing = player.campaign.rules.require_catalogue().listing(draft, key)
    page = replace(
        listing.page, sections=[*listing.page.sections, Section("", [Line(note=order_form.money_left(draft))])]
    )
    return Screen(page, taps=[*(tap for way in listing.ways for tap in _taps_for(way)), Tap("Back", back)])


def _taps_for(way: WayToOrder) -> Iterator[Tap]:
    blank = next(blank for blank in form_of(way.kind).blanks if blank.name == way.count)
    yield Tap(f"{way.label} one", order_form.step(way.kind, way.values), style="primary")
    asking = Prompt(way.label, "How many", lambda typed: order_form.typed_value(way.kind, way.values, blank, typed))
    yield Tap(f"{way.label} several", asking)
