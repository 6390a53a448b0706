import pytest
from pydantic import ValidationError

from rules.core.dice import Dice, Secrets
from rules.core.errors import Refused
from rules.core.history.changes import CHANGE, SetUp
from rules.core.maps.atlas import Atlas
from rules.shiva import RULES as SHIVA


def atlas(**second):
    places = {
        "1": {"name": "Avon", "point": (1, 1), "borders": ["2"], "owner": "Spain"},
        "2": {"name": "Brill", "point": (5, 1), "borders": ["1"], "owner": "Spain"} | second,
    }
    return Atlas.model_validate({"size": (8, 4), "places": places})


@pytest.mark.parametrize(
    ("second", "cause"),
    [({"name": "AVON"}, "name of its own"), ({"borders": []}, "does not border"), ({"borders": ["1", "9"]}, "9")],
)
def test_an_atlas_is_a_graph_of_distinct_places(second, cause):
    with pytest.raises(ValidationError, match=cause):
        atlas(**second)


def test_a_set_up_keeps_its_atlas_and_a_game_with_its_own_map_refuses_one():
    change = SetUp(scenario=SHIVA.starter.read_text(encoding="utf-8"), seats=2, atlas=atlas())
    assert CHANGE.validate_json(CHANGE.dump_json(change)).atlas.owners == ["Spain"]
    with pytest.raises(Refused, match="map of its own"):
        change.apply(SHIVA, None, Dice(Secrets.from_seed("map")))
