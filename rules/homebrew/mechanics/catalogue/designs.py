"""Rows that players design and the moderator approves."""

import re
from collections.abc import Iterator
from itertools import count as count_up
from typing import Annotated, Any

from pydantic import ValidationError

from rules.core.errors import Refused
from rules.core.model import explain
from rules.core.money import show_purse
from rules.core.orders.slots import NewName, Text
from rules.core.turns.events import Weight, everyone, only
from rules.core.turns.rulings import Ruling
from rules.core.turns.turn import Given
from rules.core.wording.prose import count, listed
from rules.core.wording.words import stems
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.engine.scope import Scope
from rules.homebrew.engine.turn import position_in
from rules.homebrew.engine.wording import sentences
from rules.homebrew.formulas.syntax import key_of
from rules.homebrew.house.sections.catalogue import CatalogueRow, ColumnType, is_secret, number_in
from rules.homebrew.mechanics.catalogue.blanks import RowName, for_sale
from rules.homebrew.mechanics.catalogue.goods import goods_of, say_goods
from rules.homebrew.mechanics.catalogue.prices import settings_of
from rules.homebrew.mechanics.catalogue.spreadsheet.cells import CellReader
from rules.homebrew.mechanics.catalogue.spreadsheet.headings import AMOUNTS, setting_called
from rules.homebrew.mechanics.catalogue.wording import terms_of
from rules.homebrew.plan import Plan, PlannedQuote
from rules.homebrew.state.things import MOST_DESIGNS, Design
from rules.homebrew.state.world import HomebrewTurn
from rules.homebrew.toolkit.rule_orders import PlannedOrder
from rules.homebrew.view import HomebrewDraft

SECTION = "Designs"
_PIECES = re.compile(r"((?:[;\n]|[,.](?=\s|$))\s*)")
_SETTINGS = ("price", "upkeep", "yield", "turns", "needs", "most", "per_turn", "place", "lasts", "wear")
_LONGEST_HEADING = 4
"""In words."""


class SubmitDesign(PlannedOrder):
    """Put a design to the moderator, with its figures. Approved, it joins the catalogue for you alone to buy."""

    kind = "catalogue-design"
    form = "design {name} [from {base}]: {figures}"
    verbs = ("patent", "invent")
    extra_words = "based on new"
    example = 'design "Mark Two": price 15, turns 2. A sturdier model.'

    name: Annotated[str, NewName("name")]
    base: Annotated[str, RowName("thing to start from", for_sale, takes_any=True)] = ""
    figures: Annotated[str, Text("figures")]

    @classmethod
    def repeatable(cls) -> bool:
        return False

    def row(self, position: FactionPosition) -> CatalogueRow:
        _require_new(position, self.name)
        if not self.base:
            row = _with_figures(position, {"name": self.name}, self.figures)
            if "price" not in row.model_fields_set:
                raise Refused("A design needs a price, as in `price 15`, or a row to start `from`.")
            return row
        base = position.rows[self.base].model_dump(exclude={"help", "who"})
        columns = {key: cell for key, cell in base["columns"].items() if not is_secret(key)}
        return _with_figures(position, {**base, "name": self.name, "columns": columns}, self.figures)

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        settings = settings_of(scope)
        earlier = draft.earlier(SubmitDesign)
        most = draft.projected(Plan).limit(settings.designs)
        if len(earlier) >= most:
            allowed = count(most, "design") if most else "no designs"
            raise Refused(f"You may submit {allowed} this turn.")
        if any(key_of(other.name) == key_of(self.name) for other in earlier):
            raise Refused(f"You have already submitted {self.name}.")
        price = {currency: amount for currency, amount in scope.price(settings.design_price).items() if amount}
        meaning = f"Put {self.name} to the moderator: {summary_of(scope.own, self.row(scope.own))}."
        return PlannedQuote(meaning, price, "You pay only if it is approved." if price else "")


def summary_of(position: FactionPosition, row: CatalogueRow) -> str:
    """A row's price and terms in one line."""
    terms = [("Price", say_goods(position.book, goods_of(position, row.price)) or "free"), *terms_of(position, row)]
    return "; ".join(f"{label} {text}" for label, text in terms)


def _require_new(position: FactionPosition, name: str) -> None:
    book = position.book
    if len(position.designs) >= MOST_DESIGNS:
        raise Refused(f"The game already has {MOST_DESIGNS} designs, which is the most.")
    others = [rule.name for rule in book.orderables.values()] + [stat.name for stat in book.stats.values()]
    # A thing that a moderator made up has no row, and a design must not give it a price to be sold at.
    lists = (other.nation.lists for other in (position, *position.nations.values()))
    assert book.catalogue is not None
    others += {thing for one in lists for thing in one.get(book.catalogue.stat, ())}
    if position.rows.called(name) or stems(name) in map(stems, others):
        raise Refused(f"There is already something called {name}. Choose another name.")


def _with_figures(position: FactionPosition, row: dict[str, Any], text: str) -> CatalogueRow:
    """The row with the figures of a text such as `price 15, attack 11. A longer gun.` The rest describes it."""
    book = position.book
    reader = CellReader(position.book, position.rows.called)
    assert book.catalogue is not None
    row = {**row, "columns": dict(row.get("columns", {}))}
    prose = []
    for field, value, words in _pieces(position, text):
        if field in _SETTINGS:
            row[field] = reader.setting(field, value)
        elif field:
            column = field.removeprefix("columns.")
            cell = reader.own_cell(value)
            row["columns"][column] = cell
            if book.catalogue.column_types[column] is ColumnType.NUMBER and number_in(cell) is None:
                raise Refused(f"{book.catalogue.heading(column)} is a number, and “{value}” is none.")
        else:
            prose.append(words)
    if described := "".join(prose).strip(" ,;\n"):
        row["help"] = described
    try:
        return CatalogueRow.model_validate(row)
    except ValidationError as error:
        raise Refused(f"That design has a problem. {explain(error)}") from None


def _pieces(position: FactionPosition, text: str) -> list[tuple[str, str, str]]:
    """For each part of the text: the setting or column that it gives, if any, its value, and its own words."""
    parts = _PIECES.split(text)
    found = list[tuple[str, str, str]]()
    for piece, ending in zip(parts[::2], [*parts[1::2], ""], strict=True):
        field, value = next(_readings(position, piece), ("", ""))
        last_field, _, last_words = found[-1] if found else ("", "", "")
        if not field and last_field in AMOUNTS and last_words.endswith(", ") and piece[:1].isdigit():
            # The rest of `price 10 gold, 2 iron`.
            field, earlier, _ = found.pop()
            value = f"{earlier}, {piece}"
        found.append((field, value, piece + ending))
    return found


def _readings(position: FactionPosition, piece: str) -> Iterator[tuple[str, str]]:
    """Each setting or column that a piece could give, and its value: `attack 11`, `attack: 11` or `11 attack`.

    A heading of text needs the colon, or it could start a sentence.
    """
    catalogue = position.book.catalogue
    words = re.sub("[:=]", " ", piece, count=1).strip(" -*•").split()
    assert catalogue is not None
    columns = {stems(catalogue.heading(key)): key for key in catalogue.column_types}
    for cut in range(min(len(words) - 1, _LONGEST_HEADING), 0, -1):
        for heading, value in ((words[:cut], words[cut:]), (words[-cut:], words[:-cut])):
            column = columns.get(stems(" ".join(heading)))
            setting = setting_called(" ".join(heading))
            is_first = heading == words[:cut]
            is_marked = is_first and (setting == "needs" or bool(re.search("[:=]", piece)) or len(value) == 1)
            is_figure = bool(re.match(r"[-+$€£]?\d", value[0])) and (is_first or len(value) == 1)
            if (column or setting in _SETTINGS) and (is_marked or is_figure):
                yield f"columns.{column}" if column else setting, " ".join(value)


def judge_designs(turn: HomebrewTurn) -> None:
    turn.carry_out(SubmitDesign, _judge)


def _judge(turn: HomebrewTurn, given: Given[SubmitDesign]) -> None:
    order = given.order
    position = position_in(turn, given.faction)
    row = order.row(position)
    key = f"design/{given.faction}/{given.fingerprint}"
    turn.require(given.faction, given.quote.cost)
    base = position.rows[order.base] if order.base else None
    ruling = Ruling(
        key=key,
        question=f"Do you approve {position.nation.name}'s design, {row.name}?",
        audience=only(given.faction),
        options={"yes": "Approve", "change": "Approve with other figures", "no": "Refuse, at no cost"},
        default="no",
        context=sentences(summary_of(position, row), f"{base.name} has {summary_of(position, base)}" if base else ""),
        quote=order.figures,
        about=f"On your design, {row.name}:",
    )
    answer = turn.ask(ruling)
    approved = _as_the_moderator_has_it(turn, position, row, key) if answer == "change" else row
    if answer == "no" or approved is None:
        raise Refused("The moderator did not approve it.")
    turn.charge(given, f"{SECTION}: {row.name}")
    turn.state.designs[row.key] = Design(row=approved, owner=given.faction)
    paid = f"You paid {show_purse(given.quote.cost)}" if given.quote.cost else ""
    text = sentences(f"{row.name} is approved: {summary_of(position, approved)}", paid)
    turn.tell(only(given.faction), "design-approved", SECTION, text, weight=Weight.NOTABLE)
    turn.tell(everyone(given.faction), "design", SECTION, f"{position.nation.name} has designed {row.name}.")


def _as_the_moderator_has_it(
    turn: HomebrewTurn, position: FactionPosition, row: CatalogueRow, key: str
) -> CatalogueRow | None:
    """Ask the moderator for a design's figures.

    Figures that cannot be read are asked for again. With none, the design is refused.
    """
    context = f"As submitted: {summary_of(position, row)}."
    for attempt in count_up(1):
        ruling = Ruling(
            key=f"{key}/figures-{attempt}",
            question=f"Which of {row.name}'s figures change? Write them as in `price 20, turns 3`.",
            audience=only(position.faction),
            default="",
            context=f"{context} With no answer, the design is refused.",
        )
        if not (answer := turn.ask(ruling)):
            break
        try:
            strays = [words.strip(" ,;.") for field, _, words in _pieces(position, answer) if words and not field]
            if strays:
                raise Refused(f"I found no figure in {listed(f'“{words}”' for words in strays)}.")
            return _with_figures(position, row.model_dump(), answer)
        except Refused as refusal:
            context = f"Your last answer could not be used. {refusal}"
    return None
