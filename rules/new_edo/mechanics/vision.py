"""A team's vision: what it promises its sponsor, and whether it delivers."""

from typing import Annotated

from rules.core.model import FactionId
from rules.core.orders import Order, Quote
from rules.core.orders.slots import Text
from rules.core.turns.events import Weight, only
from rules.core.wording.prose import count
from rules.core.wording.words import stems
from rules.new_edo.house import EdoHouse
from rules.new_edo.mechanics.construction import PREFABRICATED
from rules.new_edo.state import Colony, EdoTurn, colonies
from rules.new_edo.supply import allot
from rules.new_edo.terms import SYNONYMS, Building, JobItem
from rules.new_edo.view import EdoDraft
from rules.new_edo.wording import tally

SECTION = "Your sponsor"

_NAMES = {stems(name): kind for kind in PREFABRICATED for name in (kind, *SYNONYMS.get(kind, ()))}
_LONGEST_NAME = max(map(len, _NAMES))
_BASIC_KINDS: dict[JobItem, Building] = {
    Building.ADVANCED_MINE: Building.MINE,
    Building.DENSE_HABDOME: Building.HABDOME,
    Building.POWER_STATION: Building.POWER_PLANT,
    Building.COMMCEN: Building.COMMAND_CENTRE,
}


def kept_by(built: JobItem) -> set[JobItem]:
    """The promises that building it keeps: an advanced structure stands for its basic kind too."""
    return {built, _BASIC_KINDS.get(built, built)}


def structures_named(text: str) -> list[Building]:
    """The kinds of structure that a text names, in its order. The longest name at each place counts."""
    words = stems(text)
    named: list[Building] = []
    place = 0
    while place < len(words):
        phrases = (words[place : place + length] for length in range(_LONGEST_NAME, 0, -1))
        name = next((phrase for phrase in phrases if phrase in _NAMES), ())
        if name and _NAMES[name] not in named:
            named.append(_NAMES[name])
        place += max(len(name), 1)
    return [kind for kind in named if kind not in map(_BASIC_KINDS.get, named)]


def due_turn(filed: int, house: EdoHouse) -> int:
    """The last turn of a vision."""
    return min(filed + house.vision_turns - 1, house.last_turn)


class Vision(Order):
    """Tell your sponsor your plan, naming structures that you will build. It lifts your shares, if you deliver."""

    kind = "vision"
    form = "vision: {text}"
    verbs = ("mission statement", "business plan")
    example = (
        "vision: We will survey the zones around our base, open a mine within the year, "
        "and build a Landing Field to ship its ore."
    )
    one_per = ()

    text: Annotated[str, Text("plan")]

    def promises(self, house: EdoHouse) -> list[Building]:
        return structures_named(self.text)[: house.vision_promises]

    def shortcoming(self, colony: Colony, house: EdoHouse) -> str:
        """Why it is only a note to the sponsor, if it is."""
        if len(self.text) < house.vision_length:
            return f"To move your shares it needs at least {house.vision_length} characters; that is {len(self.text)}."
        if colony.promised:
            return f"It cannot move your shares while you still owe your sponsor {tally(colony.promised)}."
        if len(self.promises(house)) < house.vision_promises:
            kinds = count(house.vision_promises, "kind")
            return f"To move your shares it must name {kinds} of structure that you will build."
        return ""

    def check(self, draft: EdoDraft) -> Quote:
        view = draft.view
        house = view.house
        if shortcoming := self.shortcoming(view.colony, house):
            return Quote("A note to your sponsor.", warning=shortcoming)
        gain = f"Your share price gains {house.vision_points} a turn for {count(house.vision_turns, 'turn')}."
        if not (promises := self.promises(house)):
            return Quote(gain)
        return Quote(
            f"Promise {tally(promises)}, newly built and working by turn {due_turn(view.turn, house)}. {gain}",
            warning=f"A broken promise costs {count(house.broken_promise_points, 'share point')}.",
        )


def file_visions(turn: EdoTurn) -> None:
    """Take this turn's visions, and strike off the promises that have been kept."""
    house = turn.state.house
    for given in turn.orders(Vision):
        colony = turn.state.factions[given.faction]
        if not given.order.shortcoming(colony, house):
            colony.vision_turn = turn.number
            colony.promised = given.order.promises(house)
    for faction, colony in colonies(turn):
        if colony.promised:
            delivered = _delivered(colony, house)
            colony.promised = [kind for kind in colony.promised if kind not in delivered]
            if not colony.promised:
                turn.tell(only(faction), "vision-kept", SECTION, "You have built all that your vision promised.")


def _delivered(colony: Colony, house: EdoHouse) -> set[JobItem]:
    """The kinds that it has newly built since it filed its vision, and that can work."""
    working = allot(colony, house).working
    return {
        kind
        for key, one in colony.structures.items()
        if key in working and one.since >= (colony.vision_turn or 0) and not one.dismantled
        for kind in kept_by(one.kind)
    }


def judge_vision(turn: EdoTurn, faction: FactionId) -> dict[str, int]:
    """What its vision adds to this turn's share move. Promises that have fallen due are closed."""
    house = turn.state.house
    colony = turn.state.factions[faction]
    factors = {}
    if colony.vision_turn is not None and turn.number - colony.vision_turn < house.vision_turns:
        factors["vision"] = house.vision_points
    if colony.promised and turn.number >= due_turn(colony.vision_turn or 0, house):
        factors["broken promise"] = -house.broken_promise_points
        news = f"Your vision promised {tally(colony.promised)}, and your sponsor has seen no sign of it."
        turn.tell(only(faction), "vision-broken", SECTION, news, weight=Weight.NOTABLE)
        colony.promised = []
    return factors
