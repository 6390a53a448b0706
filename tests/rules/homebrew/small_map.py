"""A small map to test on.

    Isle ~ Sound ~~~~~~~~ Deep
             ~              ~
           Avonby - Ford - Moor - Brillby
             |       |
           Weald -  Glen - Crayby

Avon holds Avonby and Weald, Brill holds Brillby and Moor, and Cray holds Crayby.
"""

from functools import cache

from rules.core.history.changes import SetUp
from rules.core.history.resolve import Inputs, copy_of, resolve
from rules.core.maps.atlas import Atlas
from rules.homebrew import RULES
from tests.rules.homebrew.table import EXAMPLES, rule_file
from tests.rules.table import LoadedDice, Table

NAMES = ["Avonby", "Ford", "Moor", "Brillby", "Weald", "Glen", "Crayby", "Sound", "Isle", "Deep"]
IDS = {name: str(number) for number, name in enumerate(NAMES, 1)}
BORDERS = "Avonby-Ford Ford-Moor Moor-Brillby Avonby-Weald Ford-Glen Weald-Glen Glen-Crayby"
COASTS = "Isle-Sound Sound-Avonby Sound-Deep Deep-Moor"
OWNERS = {"Avonby": "Avon", "Weald": "Avon", "Brillby": "Brill", "Moor": "Brill", "Crayby": "Cray"}

UNITS = """
units.army = { price = 3 }
units.horse = { price = 5, speed = 2, strength = 2 }
units.fleet = { price = 4, sea = true, carries = 2, waits = true }
"""
DIPLOMACY = """
treaties.war.relation = "war"
treaties.peace.relation = "peace"
treaties.alliance.relation = "passage"
"""


def small_atlas(without=(), **changes):
    """`Ford={"owner": "Cray"}` changes that place's row."""
    pairs = [pair.split("-") for pair in f"{BORDERS} {COASTS}".split() if set(without).isdisjoint(pair.split("-"))]
    places = {
        IDS[name]: {
            "name": name,
            "point": (10 * int(IDS[name]), 10),
            "sea": name in ("Sound", "Deep"),
            "terrain": "hills" if name == "Moor" else "",
            "borders": [IDS[other] for pair in pairs if name in pair for other in pair if other != name],
            "owner": OWNERS.get(name),
            "columns": {"capital": "yes"} if name.endswith("by") else {},
        }
        | changes.get(name, {})
        for name in NAMES
        if name not in without
    }
    return Atlas.model_validate({"picture": "small", "size": (120, 20), "places": places})


def _started(text, atlas):
    state = SetUp(scenario=text, seats=3, atlas=atlas).apply(RULES, None, LoadedDice()).state
    return resolve(RULES, state, Inputs(), LoadedDice()).state


@cache
def _started_on_the_small_map(text):
    return _started(text, small_atlas())


class MapTable(Table):
    def __init__(self, rules="", atlas=None, settings="", example=None):
        """`rules` are lines of a rule file, and `settings` go into its [map]. Or it plays an `example` file."""
        text = rule_file(f"{rules}\n[map]\n{settings}")
        if example:
            [path] = (path for path in EXAMPLES if path.stem == example)
            text = 'factions = ["Avon", "Brill", "Cray"]\n' + path.read_text(encoding="utf-8")
        super().__init__(RULES, _started(text, atlas) if atlas else copy_of(_started_on_the_small_map(text)))

    def station(self, faction, place, **troops):
        self.state.board().add_troops(IDS[place], faction, troops)
        return self

    def at(self, place):
        return self.state.places[IDS[place]]

    def owner(self, place):
        return self.at(place).owner

    def armies(self, faction):
        """How many it has in each place."""
        board = self.state.board()
        held = {board.name(place): board.troops(place, faction).get("army") for place in board.garrisons(faction)}
        return {name: amount for name, amount in held.items() if amount}

    def bind(self, treaty, first, second):
        self.state.treaties.setdefault(treaty, {}).setdefault(first, {})[second] = None
        return self
