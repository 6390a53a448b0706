"""One turn as Star Powers' steps see it: the galaxy, how it stood at the start, and what has happened since."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rules.core.arithmetic import divide_up
from rules.core.dice import Roll
from rules.core.model import FactionId
from rules.core.turns.events import Weight, only
from rules.core.turns.turn import Given, OrderT, Turn
from rules.star_powers.accounts import Levels, capital_of, mood_of
from rules.star_powers.charts import Charts
from rules.star_powers.house import REPUTATION, VP
from rules.star_powers.state import Galaxy, Power, ShipId, WorldId
from rules.star_powers.terms import Cargo, Mood


@dataclass(frozen=True, slots=True)
class PowerAtStart:
    """A power as the turn began, which is what most rules go by."""

    tech: Levels
    treasury: int
    reputation: int
    villain: bool
    populations: dict[WorldId, int]
    capital: WorldId | None
    sightings: Charts

    @classmethod
    def of(cls, power: Power, populations: dict[WorldId, int]) -> "PowerAtStart":
        return cls(
            tech=dict(power.tech),
            treasury=power.treasury,
            reputation=power.reputation,
            villain=power.villain,
            populations=populations,
            capital=capital_of(power, populations),
            sightings=Charts(dict(power.charts)),
        )

    @property
    def population(self) -> int:
        return sum(self.populations.values())


class Round:
    """The turn that is being resolved, with what its earlier steps leave for the later ones."""

    def __init__(self, turn: Turn[Galaxy]) -> None:
        self.turn = turn
        self.number = turn.number
        self.dice = turn.dice
        self.galaxy = turn.state
        self.house = turn.state.house
        self.powers = turn.state.factions
        self.worlds = turn.state.worlds
        self.opening = {
            faction: PowerAtStart.of(self.powers[faction], {key: world.population for key, world in realm.items()})
            for faction, realm in self.galaxy.realms().items()
        }
        self.met_at: dict[WorldId, list[FactionId]] = {}
        """Who was at each world once the ships had moved."""
        self.arrivals: defaultdict[FactionId, list[ShipId]] = defaultdict(list)
        self.landed: defaultdict[WorldId, dict[FactionId, dict[Cargo, int]]] = defaultdict(dict)
        self.evacuated: set[tuple[FactionId, WorldId]] = set()
        self.battlefields: set[WorldId] = set()
        self.captured: set[WorldId] = set()
        self.shooters: defaultdict[FactionId, set[FactionId]] = defaultdict(set)
        """For each power, those that opened fire on it. Return fire is not counted."""
        self.angered: set[FactionId] = set()
        """The aliens whose posture has already worsened this turn."""

    def each_power(self) -> Iterator[tuple[FactionId, Power]]:
        return ((faction, self.powers[faction]) for faction in self.turn.factions)

    def carry_out(self, kind: type[OrderT], handler: Callable[["Round", Given[OrderT]], None]) -> None:
        self.turn.carry_out(kind, lambda _, given: handler(self, given))

    def name(self, faction: FactionId) -> str:
        return self.powers[faction].name

    def place(self, world: WorldId) -> str:
        return self.galaxy.stars[world].name

    def mood(self, faction: FactionId) -> Mood:
        return mood_of(self.powers[faction].public_works, self.opening[faction].population, self.house)

    def tell(
        self,
        whom: FactionId | Sequence[FactionId],
        kind: str,
        section: str,
        text: str,
        weight: Weight = Weight.ROUTINE,
        *,
        rolls: Sequence[Roll] = (),
        quote: str = "",
    ) -> None:
        """Report something to one power or several. Autonomous powers read no reports."""
        addressed = [whom] if isinstance(whom, str) else whom
        readers = [one for one in addressed if self.powers[one].seat]
        if readers:
            self.turn.tell(only(*readers), kind, section, text, weight=weight, rolls=rolls, quote=quote)

    def add_vp(self, faction: FactionId, points: int, source: str) -> None:
        self.turn.earn(faction, VP, points, source)

    def add_reputation(self, faction: FactionId, points: int, source: str) -> None:
        """Change a seat's reputation. Autonomous powers have none."""
        if self.powers[faction].seat:
            self.turn.earn(faction, REPUTATION, points, source)

    def punish(self, faction: FactionId, points: int, deed: str) -> None:
        """Take victory points for a deed, and the reputation that goes with them."""
        self.add_vp(faction, -points, deed)
        self.add_reputation(faction, -divide_up(points, self.house.vp_per_reputation), deed)

    def remove_people(self, culprit: FactionId, key: WorldId, nationality: FactionId, most: int) -> int:
        """Take away or kill up to that many, and return how many. Taking a world's last people is penalised."""
        world = self.worlds[key]
        removed = min(most, world.people.get(nationality, 0))
        world.add_people(nationality, -removed)
        if removed and not world.people:
            self.punish(culprit, self.house.worlds[world.kind].colonising_vp, f"Emptying {self.place(key)}")
        return removed
