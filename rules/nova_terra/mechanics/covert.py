"""What every covert mission shares: its limit, its odds, and what the target and its watchers learn."""

from collections.abc import Callable
from enum import Enum
from typing import TypeVar

from rules.core.dice.checks import Band
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote, Route
from rules.core.turns.events import MODERATORS, Weight, only
from rules.core.turns.turn import Given
from rules.nova_terra.blanks import ForeignCity, OtherNation
from rules.nova_terra.geography import Atlas
from rules.nova_terra.house import DOLLARS, NovaHouse
from rules.nova_terra.state import NovaTurn, World
from rules.nova_terra.view import NovaDraft

SECTION = "Covert operations"


class Fate(Enum):
    UNSEEN = "worked, unseen"
    NOTICED = "worked, but left traces"
    FAILED = "failed"
    MISLED = "failed, and its sponsor was told that it worked"
    EXPOSED = "failed, and was exposed"

    @property
    def worked(self) -> bool:
        return self in (Fate.UNSEEN, Fate.NOTICED)


def _require_allowance(draft: NovaDraft, kind: type[Order], plural: str) -> None:
    house = draft.view.house
    most, times = (house.missions_at_war, "at war") if draft.view.at_war else (house.missions_in_peace, "in peace")
    if len(draft.earlier(kind)) >= most:
        raise Refused(f"You can run only {most} {plural} a turn {times}.")


class Mission(Order):
    route = Route.COVERT

    def target(self, world: World) -> FactionId:
        raise NotImplementedError

    def title(self, world: World) -> str:
        """Such as `sabotage in Highwater`."""
        raise NotImplementedError

    def priced(self, draft: NovaDraft, meaning: str) -> Quote:
        _require_allowance(draft, Mission, "missions")
        return Quote(meaning, {DOLLARS: draft.view.house.mission_price})


class CityMission(Mission):
    city: ForeignCity

    def target(self, world: World) -> FactionId:
        if (holder := Atlas.of(world).holder(self.city)) is None:
            raise Refused("That city is no more.")
        return holder


class Watch(Order):
    """Counter-espionage against one nation: its missions against you this turn are harder, and may be uncovered."""

    kind = "watch"
    form = "watch {nation}"
    verbs = ("counter espionage", "counterespionage", "counterintelligence")
    extra_words = "against"
    example = "watch Corvane"
    route = Route.COVERT
    one_per = ("nation",)

    nation: OtherNation

    def check(self, draft: NovaDraft) -> Quote:
        _require_allowance(draft, Watch, "watches")
        meaning = f"Watch for {draft.view.others[self.nation]}'s agents this turn."
        return Quote(meaning, {DOLLARS: draft.view.house.watch_price})


def _fates(house: NovaHouse) -> list[Band]:
    return [
        Band(Fate.UNSEEN.value, house.mission_unseen),
        Band(Fate.NOTICED.value, house.mission_noticed),
        Band(Fate.FAILED.value, house.mission_fails),
        Band(Fate.MISLED.value, house.mission_misleads),
        Band(Fate.EXPOSED.value),
    ]


M = TypeVar("M", bound=Mission)


class Operations:
    """One turn's covert work. Everything is paid for before anything is rolled, so no spy comes too early to see it."""

    def __init__(self, turn: NovaTurn) -> None:
        self.turn = turn
        self.missions: list[Given[Mission]] = []
        self._uncovered: dict[tuple[FactionId, FactionId], bool] = {}
        """By watcher and watched."""
        turn.carry_out(Watch, self._post_watch)
        turn.carry_out(Mission, self._fund)

    def _post_watch(self, turn: NovaTurn, given: Given[Watch]) -> None:
        turn.charge(given, f"{SECTION}: watching {turn.state.name_of(given.order.nation)}")
        self._uncovered[given.faction, given.order.nation] = False

    def _fund(self, turn: NovaTurn, given: Given[Mission]) -> None:
        given.order.target(turn.state)
        turn.charge(given, f"{SECTION}: {given.order.title(turn.state)}")
        self.missions.append(given)

    def run(self, kind: type[M], succeed: Callable[["Operations", Given[M], bool], None]) -> None:
        """Roll each mission of a kind. `succeed` reports a success, and is told whether it is a real one."""
        for given in self.missions:
            if isinstance(given.order, kind) and (fate := self._attempt(given)) not in (Fate.FAILED, Fate.EXPOSED):
                succeed(self, Given(given.faction, given.order, given.quote), fate.worked)

    def _attempt(self, given: Given[Mission]) -> Fate:
        turn = self.turn
        world = self.turn.state
        house = self.turn.state.house
        sponsor = given.faction
        target = given.order.target(world)
        title = given.order.title(world)
        watched = (target, sponsor) in self._uncovered
        label = f"{given.order.kind}/{sponsor}/{given.fingerprint}"
        watch = {"the target's watch": house.watch_penalty if watched else 0}
        roll = turn.dice.roll(label, 100).judged("The mission", _fates(house), watch)
        fate = Fate(roll.band.outcome)
        name = world.name_of(sponsor)
        result = "worked" if fate.worked else "failed"
        turn.tell(MODERATORS, "mission", SECTION, f"{name}'s {title} {fate.value}.", rolls=[roll])
        if fate in (Fate.FAILED, Fate.EXPOSED):
            turn.tell(only(sponsor), "mission-failed", SECTION, f"Your {title} failed.", secret_roll=True)
        revealed = watched and turn.dice.roll(f"watch/{label}", 100).total <= house.watch_reveals
        if revealed or fate is Fate.EXPOSED:
            if watched:
                self._uncovered[target, sponsor] = True
            text = f"You uncovered {name}'s {title}, which {result}."
            weight = Weight.MAJOR if fate.worked else Weight.NOTABLE
            turn.tell(only(target), "mission-exposed", SECTION, text, weight=weight)
        elif fate is Fate.NOTICED:
            text = f"You found signs of foreign {title}, but not who was behind it."
            turn.tell(only(target), "mission-noticed", SECTION, text, weight=Weight.NOTABLE)
        return fate

    def report_watches(self) -> None:
        for (watcher, watched), uncovered in self._uncovered.items():
            if not uncovered:
                text = f"Your watch on {self.turn.state.name_of(watched)} turned up nothing."
                self.turn.tell(only(watcher), "watch", SECTION, text)
