"""A rule file's dearest order sheet."""

from functools import cache

from rules.core.balance.simulation import started
from rules.core.contract.scenario import MOST_SEATS
from rules.core.orders import Filed
from rules.homebrew import RULES
from rules.homebrew.view import HomebrewDraft, HomebrewView

_CHAIN = 18
_LINKS = "\n".join(f'stats.link{place}.formula = "link{place - 1}{" + 1 - 1" * 49}"' for place in range(1, _CHAIN + 1))
_RULE_FILE = f"""
version = 1
ruleset = "homebrew"
title = "Chained formulas"
stats.gold = {{ type = "money", start = 1000000 }}
stats.farms.start = 0
stats.link0.start = 1
{_LINKS}
purchases.farm = {{ price = "link{_CHAIN} + farms / 100", per_turn = 1000, add = {{ farms = 1 }} }}
"""


@cache
def _rich_view() -> HomebrewView:
    world = started(RULES, MOST_SEATS, 1, RULES.read_scenario(_RULE_FILE))
    return RULES.view(world, world.seats[0])


def worst(count: int) -> HomebrewDraft:
    """Price purchases that each raise the next one's price, which also rests on a chain of the longest formulas."""
    view = _rich_view()
    return RULES.draft(view, RULES.load_orders(view.house, [Filed(kind="buy-farm", fields={})] * count))
