"""What a computer player buys from the catalogue, and sells."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import islice
from math import ceil

from rules.core.errors import Refused
from rules.core.orders import Order
from rules.homebrew.engine.item_facts import in_money
from rules.homebrew.engine.scope import Scope
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.catalogue import CatalogueRow, number_in
from rules.homebrew.mechanics.catalogue.blanks import can_afford
from rules.homebrew.mechanics.catalogue.goods import Good
from rules.homebrew.mechanics.catalogue.prices import consider, price_today, resale_share, settings_of
from rules.homebrew.mechanics.catalogue.trading import BuyFromCatalogue, Sell, require_available
from rules.homebrew.plan import Plan, preview_scope
from rules.homebrew.state.stock import held_by_key
from rules.homebrew.toolkit.blanks import MOST_AT_ONCE
from rules.homebrew.toolkit.computer_player import ComputerPlayer, SpendingOption

_ROWS_DRAWN = 400
_ROWS_LOOKED_AT = 60
_OPTIONS_OF_A_SORT = 2
_LONGEST_WAIT = 15
"""Turns, for a thing to pay for itself."""
_MOST_SALES = 3


def _net(book: RuleBook, row: CatalogueRow) -> Decimal:
    """What one brings in each turn, in the game's money."""
    return in_money(book, row.yields) - in_money(book, row.upkeep)


def _payback(book: RuleBook, row: CatalogueRow) -> Decimal | None:
    """In how many turns it pays for itself, if that is soon."""
    price = in_money(book, row.price)
    net = _net(book, row) - price * row.wear / 100
    if net <= 0 or (row.lasts and net * row.lasts <= price):
        return None
    turns = row.turns + price / net
    return turns if turns <= _LONGEST_WAIT else None


def _figures_for_the_price(book: RuleBook, row: CatalogueRow) -> Decimal:
    assert book.catalogue is not None
    figures = (number_in(cell) for key, cell in row.columns.items() if key in book.catalogue.column_types)
    return sum(filter(None, figures), Decimal(0)) / (in_money(book, row.price) or 1)


def worth_of(scope: Scope, key: str, *, giving: bool) -> Fraction | None:
    """What one of a row is worth to the computer.

    In a deal it asks today's price for a thing, and pays what selling it would bring. None if money is not all.
    """
    book = scope.book
    row = consider(scope, key)
    price = price_today(scope, row)
    if not book.currencies or list(price) != [Good(book.currency().id)]:
        return None if giving else Fraction(0)
    if giving:
        return sum(price.values(), Fraction(0))
    return Fraction(in_money(book, row.price)) * resale_share(scope, row)


def spending_options(computer: ComputerPlayer) -> Iterator[SpendingOption]:
    """The best investments, the best figures for the price, and a few others, which may be what better rows need."""
    book = computer.draft.view.house
    if book.catalogue is None:
        return
    keenness = _wanted_rows(computer)
    rows = [computer.draft.view.own.rows[key] for key in keenness]
    paybacks = {row.key: turns for row in rows if (turns := _payback(book, row)) is not None}
    others = [row for row in rows if row.key not in paybacks]
    by_figures = sorted(others, key=lambda row: -_figures_for_the_price(book, row))
    sorts = (
        (1.0, sorted(paybacks, key=lambda one: paybacks[one])),
        (0.4, [row.key for row in by_figures]),
        (0.2, [row.key for row in others]),
    )
    for weight, keys in sorts:
        for key in keys[:_OPTIONS_OF_A_SORT]:
            orders = partial(_purchases, computer, key)
            yield SpendingOption(weight * keenness[key], orders, repeatable=False, must_be_solvent=True)


def _wanted_rows(computer: ComputerPlayer) -> dict[str, float]:
    """How keen the computer is on each row that it can buy with no ruling, among some drawn by lot."""
    draft = computer.draft
    scope = preview_scope(computer.draft)
    own = scope.own
    capital = next(own.board.capital_first(own.faction), "") if own.board else ""
    keys = list(own.rows)
    drawn = computer.random.sample(keys, min(len(keys), _ROWS_DRAWN))
    wanted = {}
    for key in islice((key for key in drawn if can_afford(draft, key)), _ROWS_LOOKED_AT):
        row = consider(scope.at(capital), key)
        if row.place and own.board and not capital:
            continue
        with suppress(Refused, FormulaError):
            needs_a_ruling = bool(require_available(scope, row))
            if not needs_a_ruling and (keenness := scope.number(settings_of(scope).computer)) > 0:
                wanted[key] = float(keenness)
    return wanted


def _spare_income(computer: ComputerPlayer) -> Decimal:
    """What a turn brings in the game's money, once all that is being built has to be kept too."""
    draft = computer.draft
    book = computer.draft.view.house
    forecast = computer.forecast(draft)
    money = book.currency()
    own = draft.projected(Plan).position
    income = forecast.position.nation.balance(money) + forecast.unbanked.get(money, 0) - draft.left[money]
    to_come = (_net(book, own.rows[batch.item]) * batch.count for batch in own.nation.building)
    return income + sum((net for net in to_come if net < 0), Decimal(0))


def _purchases(computer: ComputerPlayer, key: str) -> Iterator[Order]:
    """Orders for as many as a third of its means will buy, or else for one."""
    draft = computer.draft
    book = computer.draft.view.house
    row = draft.view.own.rows[key]
    [kind] = computer.kinds_of(BuyFromCatalogue)
    price = in_money(book, row.price)
    drain = -_net(book, row)
    most = min(max(int(draft.left[book.currency()] / 3 / price), 1), MOST_AT_ONCE) if price else 1
    if drain > 0:
        most = min(most, int(_spare_income(computer) / 2 / drain))
    fields: dict[str, object] = {"item": key}
    board = draft.projected(Plan).position.board
    if row.place and board and (places := board.owned(draft.view.faction)):
        fields["place"] = computer.random.choice(places)
    if most > 1:
        yield kind.model_validate({**fields, "quantity": min(most, row.per_turn or most)})
    if most > 0:
        yield kind.model_validate(fields)


def stay_out_of_debt(computer: ComputerPlayer) -> None:
    """Sell what costs most to keep, if the turn would end in debt."""
    draft = computer.draft
    book = computer.draft.view.house
    if book.catalogue is None or not book.currencies:
        return
    rows = draft.view.own.rows
    held = held_by_key(book, draft.view.own.nation)
    drains = {key: -_net(book, rows[key]) for key in held if key in rows and _net(book, rows[key]) < 0}
    for key in sorted(drains, key=lambda one: -drains[one] * held[one])[:_MOST_SALES]:
        if (debt := -computer.forecast(draft).position.nation.balance(book.currency())) <= 0:
            return
        saving = Fraction(max(-_spare_income(computer), drains[key]))
        enough = ceil(min(saving, Fraction(debt)) / Fraction(drains[key]))
        [kind] = computer.kinds_of(Sell)
        draft.try_add(kind.model_validate({"item": key, "quantity": min(enough, held[key], MOST_AT_ONCE)}))
