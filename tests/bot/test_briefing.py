"""The first orders that a newcomer is offered."""

import pytest

from bot.games.playing.briefing import first_orders
from bot.games.storage.positions import Position
from bot.messages import Action
from rules.core.balance.simulation import started
from rules.core.reading.clause import read_order
from rules.registry import RULE_SETS


@pytest.mark.parametrize("rules_id", ["nova-terra", "shiva", "new-edo", "star-powers", "realms"])
def test_advice_begins_with_something_to_spend_on_and_holds_no_long_policy(rules_id):
    rules = RULE_SETS[rules_id]
    position = Position(rules, started(rules, 3, 1))
    faction = position.state.seats[0]
    draft = rules.draft(position.view(faction))
    kinds = rules.order_kinds(position.state.house)
    _, buttons = first_orders(position, faction, game_id=1)
    labels = [button.label for button in buttons if button.press.action is Action.TAKE_ADVICE]
    quotes = [draft.quote(read_order(label, kinds, draft)) for label in labels]
    assert sum(quotes[0].cost.values()) > 0
    assert max(len(quote.meaning) for quote in quotes) <= 160
