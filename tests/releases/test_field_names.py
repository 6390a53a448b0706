"""A plug-in's order may have a field with a name that `Order` has taken since the plug-in was written."""

import pytest
from pydantic import ValidationError

from rules.core.api import Draft, Order, Projection
from rules.core.balance.simulation import started
from rules.core.orders.order import NAMES_TAKEN_LATER
from rules.core.reading.clause import read_order
from rules.registry import RULE_SETS
from tests.releases.frozen import PLUG_IN

pytestmark = pytest.mark.filterwarnings("ignore:Field name .* shadows an attribute")

FIRST_RELEASES_NAMES = {
    *("verbs", "extra_words", "route", "one_per", "before_start", "takes_any_plan"),
    *("help", "repeatable", "check", "replaces", "model_config"),
}


def test_every_name_that_order_has_gained_is_listed():
    assert {name for name in vars(Order) if not name.startswith("_")} - FIRST_RELEASES_NAMES == NAMES_TAKEN_LATER


@pytest.mark.parametrize("listed", ["Cheer", "Roar"], ids=["its own field", "an inherited field"])
@pytest.mark.parametrize("field", sorted(NAMES_TAKEN_LATER))
def test_a_field_of_such_a_name_is_like_any_other(release, field, listed):
    kinds = f"""
from typing import Annotated
from rules.core.slots import Name

class Cheer(Order):
    "Cheer a team on."
    kind = "cheer"
    form = "cheer {{{field}}}"
    example = "cheer Team 2"
    one_per = ()

    {field}: Annotated[str, Name("team", lambda draft: draft.view.others)]

    def check(self, draft):
        return Quote("A cheer.")

class Roar(Cheer):
    "Cheer a team on."

def set_up("""
    release({"def set_up(": kinds, "[Pull]": f"[Pull, {listed}]"})
    rules = RULE_SETS[PLUG_IN]
    state = started(rules, 3, 1)
    draft = Draft(rules.view(state, "team-1"), {})
    second, third = (read_order(f"cheer Team {n}", rules.order_kinds(state.house), draft) for n in (2, 3))

    assert (getattr(second, field), getattr(third, field)) == ("team-2", "team-3")
    with pytest.raises(ValidationError, match=field):
        type(second)()
    assert rules.load_orders(state.house, [rules.filed(second)]) == [second]
    assert third.replaces(second)
    assert draft.try_add(second)
    assert draft.projected(Projection).view is draft.view
