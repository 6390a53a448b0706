"""How rows are put into words."""

from collections.abc import Iterator

from rules.core.wording.prose import count, listed, number, percent
from rules.core.wording.words import slug
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.house.sections.catalogue import NOBODY, CatalogueRow, is_secret
from rules.homebrew.mechanics.catalogue.goods import goods_of, say_goods


def counted(name: str, amount: int) -> str:
    """So many of a thing, with a times sign, which needs no plural and keeps a name's own number apart."""
    return name if amount == 1 else f"{number(amount)} × {name}"


def who_may(position: FactionPosition, row: CatalogueRow) -> str:
    """Who may buy a row, to finish “it is …”. Empty if anyone may."""

    def name_of(faction: str) -> str:
        known = position.nations.get(faction) or position.nations.get(slug(faction))
        return known.nation.name if known else faction

    if row.who == (NOBODY,):
        return "not for sale"
    if design := position.designs.get(row.key):
        owner = f"{name_of(design.owner)}'s" if design.owner in position.nations else "a vanished nation's"
        return f"{owner} design, which others need a licence to buy"
    return f"only for {listed(map(name_of, row.who), most=6)}" if row.who else ""


def terms_of(position: FactionPosition, row: CatalogueRow) -> Iterator[tuple[str, str]]:
    """Each of a row's settings but its price, with a label, and then the columns that players may read."""
    book = position.book
    assert book.catalogue is not None
    terms = {
        "Upkeep": say_goods(book, goods_of(position, row.upkeep)),
        "Yield": say_goods(book, goods_of(position, row.yields)),
        "Built in": count(row.turns, "turn") if row.turns else "",
        "Needs": row.needs,
        "Limit": "" if row.most is None else number(row.most),
        "Limit a turn": "" if row.per_turn is None else number(row.per_turn),
        "Stands": "in one of your places" if row.place and book.map else "",
        "Lasts": count(row.lasts, "turn") if row.lasts else "",
        "Wear": f"{percent(row.wear)} a turn" if row.wear else "",
    }
    yield from ((label, text) for label, text in terms.items() if text)
    yield from ((book.catalogue.heading(key), cell) for key, cell in row.columns.items() if not is_secret(key))
