"""What an atlas holds of a map and of an update."""

from dataclasses import replace

import pytest

from bot.atlas.maps import MapWriter
from bot.atlas.model import PUBLIC
from bot.atlas.nations import NationIndex
from bot.atlas.shelf import AtlasShelf
from bot.render.updates import Passage, PassageKind
from rules.core.history.resolve import Outcome
from rules.core.maps.paintings import PlaceLook
from rules.core.turns.events import everyone
from rules.homebrew import REALMS
from tests.atlas.making import atlas_of, contents_of
from tests.atlas.visiting import grid_game


def test_a_place_keeps_its_landmarks():
    picture, start = grid_game()
    painting = REALMS.whole_map(start.state, with_secrets=False)
    shelf = AtlasShelf()
    marked = replace(painting, looks={next(iter(painting.atlas.places)): PlaceLook(landmarks=("New Ur",))})
    written = MapWriter(shelf, NationIndex(), picture.files).painting("World", marked, {})
    assert shelf.values[written["looks"][0]] == {"landmarks": ["New Ur"]}


@pytest.mark.parametrize(
    ("block", "shown"),
    [("||The *king* lives.||", "The <em>king</em> lives."), ("-# Small.", "Small."), ("a \\|\\| b", "a || b")],
)
def test_an_update_shows_none_of_the_signs_that_only_discord_reads(block, shown):
    picture, start = grid_game()
    record = start.record.model_copy(update={"events": [Passage(everyone(), PassageKind.TEXT, block).event]})
    [frame] = contents_of(atlas_of(REALMS, [Outcome(start.state, record)], PUBLIC, files=picture.files))["frames"]
    assert [passage["html"] for passage in frame["news"]["update"]] == [f"<p>{shown}</p>\n"]
