"""Deals, puppets and blocs ordered at random, among nations that come and go."""

from collections import Counter
from random import Random

import pytest

from rules.core.contract.nation_changes import Merger, Split
from rules.core.dice import Secrets
from rules.core.history.resolve import Inputs
from rules.homebrew import RULES
from tests.rules.homebrew.bargaining import change
from tests.rules.homebrew.harness import disguise
from tests.rules.subjects import Chaos, Subject
from tests.rules.test_any_orders import any_drafts, look_at_everything, resolve_both_ways

RULES_OF_TRADE = """
stats.iron = { start = 10, decimals = 0, transferable = true }
stats.tech = { rungs = ["Stone", "Bronze", "Steel"], teachable = true }
treaties.puppet = { senior = true, most = 2 }
blocs.league = { members = "founders", motions.aid = { target = true, add = { gold = -1, target.gold = 1 } } }
"""


def _timed(slot, draft, random):
    """A lot with a random term and delay, since the menus offer only what is given at once."""
    choices = slot.choices(draft) if slot.noun.startswith("thing to g") else None
    if not choices or random.random() < 0.4:
        return None
    [lot] = random.choice(list(choices))
    return (lot.model_copy(update={"times": random.choice((1, 2, 3, None)), "wait": random.randrange(3)}),)


CHAOS = Chaos(own_value=_timed, favoured=("accept", "accept", "bloc-vote"))


@pytest.mark.parametrize("seed", [0, 1])
def test_nothing_is_made_or_lost_and_the_limits_hold(game, seed):
    table = game(RULES_OF_TRADE)
    random = Random(seed)
    happened = Counter()
    table["avon"].ladders["tech"] = "Steel"
    subject = Subject("bargains", RULES, disguise, chaos=CHAOS)
    for turn in range(10):
        if turn == 3:
            change(table, Split(parent="avon", name="Dale"))
        if turn == 7:
            change(table, Merger(absorbed="brill", heir="dale"))
        drafts = any_drafts(subject, table.state, random)
        look_at_everything(RULES, drafts["avon"])
        inputs = Inputs({faction: draft.orders for faction, draft in drafts.items()})
        outcome = resolve_both_ways(RULES, table.state, inputs, Secrets.from_seed(f"{seed}/{turn}"))
        world = outcome.state
        table.state = world
        happened.update(event.kind for event in outcome.record.events)
        nations = [world.factions[faction] for faction in world.active]
        assert sum(nation.funds["gold"] for nation in nations) == 60
        assert sum(nation.numbers["iron"] for nation in nations) == 30
        assert min(nation.numbers["iron"] for nation in nations) >= 0
        puppets = [(senior, junior) for _, senior, junior, _ in world.all_treaties()]
        assert {senior for senior, _ in puppets}.isdisjoint(junior for _, junior in puppets)
    assert happened.keys() >= {"deal-signed", "deal-kept", "bloc-founded", "motion-carried"}
