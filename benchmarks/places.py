"""A game of Realms on ten times the places."""

from collections.abc import AsyncIterator, Iterator
from functools import partial
from pathlib import Path
from random import Random

from benchmarks.measuring import Result, cpu_ms
from rules.core.balance.simulation import computer_inputs, simulate
from rules.core.dice import Dice, Secrets
from rules.core.history.changes import SetUp
from rules.core.history.resolve import Inputs, resolve
from rules.homebrew import REALMS
from rules.homebrew.atlases.continent import continent
from rules.homebrew.state.world import World

_FACTIONS = 20
_PLACES = 300
_TURNS = 3
_REPEATS = 3


async def places(_: Path) -> AsyncIterator[Result]:
    large_ms = small_ms = 0.0
    for large, small in zip(_states(10 * _PLACES), _states(_PLACES), strict=True):
        timings = [(cpu_ms(partial(_turn, large)), cpu_ms(partial(_turn, small))) for _ in range(_REPEATS)]
        best_large, best_small = map(min, zip(*timings, strict=True))
        large_ms += best_large
        small_ms += best_small
    work = f"Realms: a turn on {10 * _PLACES:,} places, beside {_PLACES}"
    yield Result.ratio(work, large_ms / _TURNS, small_ms / _TURNS, unit="ms", most=12)


def _states(size: int) -> Iterator[World]:
    """The first turns of a game in which each place is its nearest capital's and has a unit, and all are at war."""
    dice = Dice(Secrets.from_seed("places"))
    text = REALMS.starter.read_text(encoding="utf-8")
    world = SetUp(scenario=text, seats=_FACTIONS, atlas=continent(size, Random(0))).apply(REALMS, None, dice).state
    board = world.board()
    distances = {faction: board.distances(faction) for faction in world.seats}
    for place in board.geography.land:
        owner = min((distance[place], faction) for faction, distance in distances.items())[1]
        board.give(place, owner)
        board.add_troops(place, owner, {"infantry": 1})
    world.treaties["war"] = {one: {other: None for other in world.seats if other > one} for one in world.seats}
    return (played.before for played in simulate(REALMS, resolve(REALMS, world, Inputs(), dice).state, _TURNS, 0))


def _turn(state: World) -> None:
    """The computer's orders for everyone, the turn, and each faction's status page and description of its map."""
    inputs, secrets = computer_inputs(REALMS, state, 0)
    after = resolve(REALMS, state, inputs, Dice(secrets)).state
    for view in (REALMS.view(after, faction) for faction in after.seats):
        REALMS.pages(view)["nation"](REALMS.draft(view))
        REALMS.paintings(view)["home"](view)
