"""The catalogue as a mechanic: its order kinds, checks and topics."""

from collections.abc import Iterator
from typing import Annotated

from rules.core.maps.atlas import PlaceId
from rules.core.orders import Order
from rules.core.wording.prose import count
from rules.core.wording.words import stems
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.catalogue import Catalogue
from rules.homebrew.house.stats import StatType, Visible
from rules.homebrew.house.vocabulary import ITEM
from rules.homebrew.mechanics.catalogue import computer, succession
from rules.homebrew.mechanics.catalogue.browsing import inventory_page
from rules.homebrew.mechanics.catalogue.designs import SubmitDesign
from rules.homebrew.mechanics.catalogue.licences import License, Licensing, Revoke
from rules.homebrew.mechanics.catalogue.trading import BuyFromCatalogue, CancelBuilding, CatalogueOrder, Sell
from rules.homebrew.toolkit.blanks import money_words
from rules.homebrew.toolkit.mechanic import Mechanic, Pages
from rules.homebrew.toolkit.place_blanks import PlaceName, own_places
from rules.homebrew.toolkit.rule_checker import RuleChecker
from rules.homebrew.toolkit.rule_orders import declare
from rules.homebrew.toolkit.topic_writer import TopicText, TopicWriter
from rules.homebrew.view import HomebrewView

_BUYING_WORDS = "x more new another extra additional add get cost costing unit units"


def order_kinds(book: RuleBook) -> Iterator[type[Order]]:
    if book.catalogue is None:
        return
    name = next((row.name for row in book.catalogue.rows.values() if not row.who), "Steelworks")
    yield _declare(book, BuyFromCatalogue, f"buy 2 {name}", " ".join((_BUYING_WORDS, *money_words(book))))
    yield _declare(book, Sell, f"sell 2 {name}", "x back off")
    yield _declare(book, CancelBuilding, f"cancel building {name}", "x")
    if book.catalogue.designs != "0":
        yield SubmitDesign
    yield from (License, Revoke)


def _declare(book: RuleBook, base: type[CatalogueOrder], example: str, extra_words: str) -> type[CatalogueOrder]:
    """Declare one of the catalogue's order kinds. On a map, it has a blank for a place."""
    site: dict[str, object] = {}
    if book.map:
        site = {"__annotations__": {"place": Annotated[PlaceId, PlaceName("place", own_places)]}, "place": ""}
        site["form"] = base.form.replace("{item}", "{item} [in {place}]")
    return declare(base, base.help(), example=example, extra_words=extra_words, **site)


def _check_rules(checker: RuleChecker) -> None:
    book = checker.book
    catalogue = checker.book.catalogue
    if catalogue is None:
        return
    stat = book.stats[catalogue.stat]
    if stat.type is not StatType.LIST or stat.items or stat.visible is Visible.MODERATOR:
        checker.problems.append(
            f"catalogue.stat: `{catalogue.stat}` should be a list that players can see, with no `items` of its own"
        )
    for setting in ("resale", "price_factor", "requires", "computer"):
        checker.formula(f"catalogue.{setting}", getattr(catalogue, setting), [ITEM], for_players=True)
        checker.not_negative(f"catalogue.{setting}", getattr(catalogue, setting))
    if catalogue.resale.replace(".", "", 1).isdecimal() and float(catalogue.resale) > 1:
        checker.problems.append(
            f'catalogue.resale: that is {catalogue.resale} times the price; for a share, write "{catalogue.resale}%"'
        )
    checker.formula("catalogue.designs", catalogue.designs, for_players=True)
    checker.price("catalogue.design_price", catalogue.design_price)
    checker.problems += _faults_of_rows(book, catalogue)


def _faults_of_rows(book: RuleBook, catalogue: Catalogue) -> Iterator[str]:
    users = {name: row.name for row in catalogue.rows.values() for name in (*row.price, *row.upkeep, *row.yields)}
    for name, user in users.items():
        if not book.can_count_in(name):
            yield f"catalogue: {user} counts in `{name}`, which is no money, number or list's item that players can see"
    bought = {stems(rule.name): rule.name for rule in (*book.purchases.values(), *book.units.values())}
    for row in catalogue.rows.values():
        if rule := bought.get(stems(row.name)):
            yield f"catalogue: orders cannot tell the row {row.name} from the rules' own {rule}; rename one of them"


def _topics(writer: TopicWriter) -> Iterator[TopicText]:
    if (catalogue := writer.book.catalogue) is None:
        return
    condition = ""
    if catalogue.requires:
        condition = catalogue.needs.rstrip(".") or writer.formula(catalogue.requires)
    has_factor = catalogue.price_factor != "1"
    lines = [
        f"It has {count(len(catalogue.rows), 'row')}. `/catalogue` shows them, and `/status page:inventory` yours.",
        f"Every price is multiplied by {writer.formula(catalogue.price_factor)}." if has_factor else "",
        f"Every row needs {condition}." if condition else "",
        "You pay when you order. Upkeep is taken as each turn ends, even into debt, and yields are given then.",
        "A thing whose upkeep is in supplies that you lack yields nothing in that turn.",
        "What stands in a place changes hands with it." if writer.book.map else "",
        f"Selling a thing, or giving up building it, returns {writer.formula(catalogue.resale)} of today's price.",
        "What you bought for less than that share sells for no more than you paid." if has_factor else "",
    ]
    yield "Catalogue", [*lines, *map(writer.usage, writer.kinds_of(CatalogueOrder))]
    if writer.kinds_of(SubmitDesign):
        lines = [
            SubmitDesign.help(),
            f"You may submit {writer.formula(catalogue.designs)} a turn.",
            f"One that is approved costs {writer.price(catalogue.design_price)}." if catalogue.design_price else "",
        ]
        yield "Designs", [*lines, writer.usage(SubmitDesign), *map(writer.usage, writer.kinds_of(Licensing))]


def _pages(view: HomebrewView) -> Pages:
    return {"inventory": inventory_page} if view.house.catalogue else {}


MECHANIC = Mechanic(
    order_kinds=order_kinds,
    check_rules=_check_rules,
    topics=_topics,
    pages=_pages,
    carry_over=succession.carry_over,
    on_split=succession.on_split,
    on_merger=succession.on_merger,
    on_retirement=succession.on_retirement,
    play_first=computer.stay_out_of_debt,
    spending_options=computer.spending_options,
)
