"""The atlas of a long game on a large map, beside what one Discord attachment may hold."""

from collections.abc import AsyncIterator
from pathlib import Path
from random import Random
from time import process_time

from benchmarks.measuring import Result
from benchmarks.sample_maps import GridMap, saved
from bot import limits
from bot.atlas.document import write_atlas
from bot.atlas.model import MODERATORS_COPY, PUBLIC, AtlasSource, Edition, Moment
from bot.maps.jobs import take_in
from bot.maps.uploads import MapUpload
from bot.messages import File
from bot.render.reports import Results
from rules.core.balance.simulation import simulate
from rules.core.dice import Dice, Secrets
from rules.core.history.changes import SetUp
from rules.core.history.resolve import Inputs, resolve
from rules.core.maps.atlas import Atlas
from rules.homebrew import REALMS
from rules.homebrew.atlases.continent import continent

_FACTIONS = 20
_PLACES = 500
_TURNS = 50
_GRID = GridMap(columns=27, rows=22, side=140)
"""500 squares of land, in a ring of sea."""


async def atlases(_: Path) -> AsyncIterator[Result]:
    upload = take_in(MapUpload(File("map.png", saved(_GRID.draw(line=3))), None, None), None, None)
    assert upload.picture is not None
    maps = {"generated": (continent(_PLACES, Random(0)), {}), "uploaded": (upload.atlas, upload.picture.files)}
    for kind, (atlas, files) in maps.items():
        moments = _played_on(atlas)
        editions = {"public": PUBLIC, "faction's": Edition(moments[-1].state.seats[0]), "moderator's": MODERATORS_COPY}
        for name, edition in editions.items():
            began = process_time()
            size = len(write_atlas(AtlasSource("Benchmark", REALMS, "", moments, files, {}), edition))
            work = f"The {name} atlas: {len(moments)} turns, {len(atlas.places)} {kind} places, {_FACTIONS} nations"
            measured = f"{size / 2**20:.2f} MB in {process_time() - began:.1f} s"
            yield Result(work, measured, f"at most {limits.UPLOAD_BYTES // 2**20} MB", size <= limits.UPLOAD_BYTES)


def _played_on(atlas: Atlas) -> list[Moment]:
    """The turns of a game that the computer plays on that map, with no last turn."""
    dice = Dice(Secrets.from_seed("atlas"))
    rule_file = REALMS.starter.read_text(encoding="utf-8")
    endless = rule_file.partition("[ending]")[0]
    world = SetUp(scenario=endless, seats=_FACTIONS, atlas=atlas).apply(REALMS, None, dice).state
    outcomes = (played.outcome for played in simulate(REALMS, resolve(REALMS, world, Inputs(), dice).state, _TURNS, 0))
    return [Moment(one.state, Results(REALMS, one.state, one.record)) for one in outcomes]
