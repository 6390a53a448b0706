"""Sends a whole post to a game, as the bot would, and tells what came of it."""

from functools import cache

from rules.core.balance.simulation import started
from rules.core.errors import Refused
from rules.core.orders.forms import write_order
from rules.core.reading.post import read_post
from rules.registry import RULE_SETS
from tests.rules.homebrew.table import example_game
from tests.rules.table import Table


@cache
def starter_table(game):
    return Table(RULE_SETS[game], started(RULE_SETS[game], 6, 1)) if game in RULE_SETS else example_game(game)


class Post:
    """A post by the first seat of a starter game, or of an example rule file, in turn 1."""

    def __init__(self, game, text):
        table = starter_table(game)
        self.draft = table.draft(table.state.seats[0])
        kinds = table.rules.order_kinds(table.state.house)
        pages = table.rules.pages(self.draft.view).values()
        self.pieces = read_post(text, kinds, lambda: self.draft, self._book, pages)

    def _book(self, order, standing):
        place = self.draft.replaced_by(order)
        if place is None:
            self.draft.add(order)
            return
        orders = self.draft.orders
        orders[place] = order
        revised = self.draft.with_orders(orders)
        if revised.entries[place].quote is None:
            raise Refused(revised.entries[place].problem)
        self.draft = revised

    @property
    def booked(self):
        return [write_order(order, self.draft) for order in self.draft.orders]
