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
from rules.nova_terra.geography import Geography
from rules.nova_terra.house import DOLLARS, NovaHouse
from rules.nova_terra.state import NovaTurn, World
from rules.nova_terra.view import NovaDraft

SECTION = "Covert operations"


class MissionOutcome(Enum):
    UNSEEN = "worked, unseen"
    NOTICED = "worked, but left traces"
    FAILED = "failed"
    MISLED = "failed, and its sponsor was told that it worked"
    EXPOSED = "failed, and was exposed"

    @property
    def worked(self) -> bool:
        return self in (MissionOutcome.UNSEEN, MissionOutcome.NOTICED)


def _require_allowance(draft: NovaDraft, kind: type[Order], plural: str) -> None:
    house = draft.view.house
    most = house.missions_at_war if draft.view.at_war else house.missions_in_peace
    times = "at war" if draft.view.at_war else "in peace"
    if len(draft.earlier(kind)) >= most:
        raise Refused(f"You can run only {most} {plural} a turn {times}.")


class Mission(Order):
    """A covert order against another nation, which is paid for and then rolled."""

    route = Route.COVERT

    def target(self, world: World) -> FactionId:
        raise NotImplementedError

    def title(self, world: World) -> str:
        """The mission's name in a report, such as `sabotage in Highwater`."""
        raise NotImplementedError

    def priced(self, draft: NovaDraft, meaning: str) -> Quote:
        """The mission's quote. Refuses one too many for the turn."""
        _require_allowance(draft, Mission, "missions")
        return Quote(meaning, {DOLLARS: draft.view.house.mission_price})


class CityMission(Mission):
    city: ForeignCity

    def target(self, world: World) -> FactionId:
        if (holder := Geography.of(world).holder(self.city)) is None:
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


def _outcome_bands(house: NovaHouse) -> list[Band]:
    return [
        Band(MissionOutcome.UNSEEN.value, house.mission_unseen),
        Band(MissionOutcome.NOTICED.value, house.mission_noticed),
        Band(MissionOutcome.FAILED.value, house.mission_fails),
        Band(MissionOutcome.MISLED.value, house.mission_misleads),
        Band(MissionOutcome.EXPOSED.value),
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
            if not isinstance(given.order, kind):
                continue
            outcome = self._attempt(given)
            if outcome not in (MissionOutcome.FAILED, MissionOutcome.EXPOSED):
                succeed(self, Given(given.faction, given.order, given.quote), outcome.worked)

    def _attempt(self, given: Given[Mission]) -> MissionOutcome:
        turn = self.turn
        world = turn.state
        house = world.house
        sponsor = given.faction
        target = given.order.target(world)
        title = given.order.title(world)
        watched = (target, sponsor) in self._uncovered
        label = f"{given.order.kind}/{sponsor}/{given.fingerprint}"
        watch = {"the target's watch": house.watch_penalty if watched else 0}
        roll = turn.dice.roll(label, 100).judged("The mission", _outcome_bands(house), watch)
        outcome = MissionOutcome(roll.band.outcome)
        name = world.name_of(sponsor)
        result = "worked" if outcome.worked else "failed"
        turn.tell(MODERATORS, "mission", SECTION, f"{name}'s {title} {outcome.value}.", rolls=[roll])
        if outcome in (MissionOutcome.FAILED, MissionOutcome.EXPOSED):
            turn.tell(only(sponsor), "mission-failed", SECTION, f"Your {title} failed.", secret_roll=True)
        revealed = watched and turn.dice.roll(f"watch/{label}", 100).total <= house.watch_reveals
        if revealed or outcome is MissionOutcome.EXPOSED:
            if watched:
                self._uncovered[target, sponsor] = True
            text = f"You uncovered {name}'s {title}, which {result}."
            weight = Weight.MAJOR if outcome.worked else Weight.NOTABLE
            turn.tell(only(target), "mission-exposed", SECTION, text, weight=weight)
        elif outcome is MissionOutcome.NOTICED:
            text = f"You found signs of foreign {title}, but not who was behind it."
            turn.tell(only(target), "mission-noticed", SECTION, text, weight=Weight.NOTABLE)
        return outcome

    def report_watches(self) -> None:
        for (watcher, watched), uncovered in self._uncovered.items():
            if not uncovered:
                text = f"Your watch on {self.turn.state.name_of(watched)} turned up nothing."
                self.turn.tell(only(watcher), "watch", SECTION, text)
