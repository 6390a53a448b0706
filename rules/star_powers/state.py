"""A game of Star Powers between two turns."""

from collections.abc import Iterator
from math import floor, hypot
from typing import Self

from pydantic import Field, PositiveInt, model_validator

from rules.core.model import Count, FactionId, Frozen, Model
from rules.core.state import Faction, State
from rules.star_powers.charts import Charts
from rules.star_powers.house import REPUTATION, TREASURY, VP, StarHouse
from rules.star_powers.terms import (
    AttackMethod,
    AttackTarget,
    Attitude,
    Cargo,
    Colour,
    Grade,
    Tech,
    UnitKind,
    WorldKind,
)

WorldId = str
ShipId = str


class Star(Frozen):
    """All that is public about a world."""

    name: str = Field(min_length=1, max_length=40)
    x: Count
    y: Count

    def distance(self, other: "Star") -> float:
        return hypot(self.x - other.x, self.y - other.y)


class Build(Model):
    """A world's build order: the units still to come, and the work done on the next."""

    kind: UnitKind
    quantity: PositiveInt
    work: Count = 0


class TradingPost(Model):
    owner: FactionId
    damage: Count = 0


class World(Model):
    """One planet: who lives on it, who holds it, and what it is doing."""

    kind: WorldKind
    ruler: FactionId | None = None
    people: dict[FactionId, PositiveInt] = Field(default_factory=dict)
    """Civilians, by nationality."""
    build: Build | None = None
    luxuries: Count = 0
    post: TradingPost | None = None
    terraformed_turns: Count | None = None
    """None unless a project is under way."""
    poisoned_turns: Count = 0
    booming: bool = False

    @property
    def population(self) -> int:
        return sum(self.people.values())

    @property
    def subjects(self) -> int:
        """The civilians who are not of the ruler's nationality."""
        return sum(people for nationality, people in self.people.items() if nationality != self.ruler)

    @property
    def occupied(self) -> bool:
        """Whether another nationality outnumbers the ruler's, so that it holds the world only by force."""
        return self.ruler is not None and self.people.get(self.ruler, 0) < max(self.people.values(), default=0)

    def add_people(self, nationality: FactionId, change: int) -> None:
        left = self.people.get(nationality, 0) + change
        if left > 0:
            self.people[nationality] = left
        else:
            self.people.pop(nationality, None)


class Unit(Model):
    """An army or a trade mission. `Ship` adds what a ship needs."""

    kind: UnitKind
    regular_from: Count = 0
    """The turn in which its training ends."""
    battles: Count = 0
    damage: Count = 0
    xeno_tech: Count = 0

    def grade(self, house: StarHouse, turn: int) -> Grade:
        earned = [grade for grade in Grade if self.battles >= house.grades[grade].battles]
        best = earned[-1] if earned else Grade.RECRUIT
        return Grade.REGULAR if best is Grade.RECRUIT and turn >= self.regular_from else best


class CargoLot(Frozen):
    """Cargo to move. Without a kind it is every kind, and without an amount as much as possible."""

    cargo: Cargo | None = None
    amount: PositiveInt | None = None


class Stop(Frozen):
    """One world on a scheduled run, with what is unloaded and loaded there."""

    world: WorldId
    unload: tuple[CargoLot, ...] = ()
    load: tuple[CargoLot, ...] = ()


class Voyage(Frozen):
    """A ship's trip that is under way, by the turns in which it began and will end."""

    origin: WorldId
    departed: int
    arrives: int


class Ship(Unit):
    at: WorldId
    """Where it is or, on a voyage, where it is bound."""
    voyage: Voyage | None = None
    route: list[Stop] = Field(default_factory=list)
    """A scheduled run, turned so that the next stop comes first."""
    unloading: list[CargoLot] = Field(default_factory=list)
    civilians: Count = 0
    troops: list[Unit] = Field(default_factory=list)
    luxuries: dict[WorldId, PositiveInt] = Field(default_factory=dict)
    """By the world that made them."""

    def is_at(self, world: WorldId) -> bool:
        return self.voyage is None and self.at == world

    @property
    def cargo(self) -> dict[Cargo, int]:
        held = {
            Cargo.CIVILIAN: self.civilians,
            Cargo.ARMY: sum(unit.kind is UnitKind.ARMY for unit in self.troops),
            Cargo.MISSION: sum(unit.kind is UnitKind.MISSION for unit in self.troops),
            Cargo.LUXURY: sum(self.luxuries.values()),
        }
        return {cargo: amount for cargo, amount in held.items() if amount}


class StandingAttack(Frozen):
    """A standing order to open fire on one enemy at one world."""

    world: WorldId
    method: AttackMethod
    enemy: FactionId
    target: AttackTarget


class Posture(Frozen):
    """How an alien power feels, and about whom."""

    attitude: Attitude
    toward: FactionId | None = None


class Contact(Model):
    """One side's record of a power that it has met."""

    met: int
    allied_since: int | None = None
    estranged_until: int = 0
    """The last turn in which a broken alliance cannot be renewed."""
    last_courted: int | None = None
    """The last turn in which they sought an alliance and got no answer."""
    colour: Colour | None = None


class Power(Faction):
    """An empire, which is autonomous unless it is a seat. Its funds are its treasury, victory points and reputation."""

    colour: Colour
    homeworld: WorldId | None = None
    tech: dict[Tech, Count] = Field(default_factory=dict)
    public_works: Count = 0
    research: Tech | None = None
    posture: Posture | None = None
    """Only aliens that no player has ever led have one."""
    ships: dict[ShipId, Ship] = Field(default_factory=dict)
    launched: dict[UnitKind, Count] = Field(default_factory=dict)
    """How many ships of each kind it has had, so that a lost ship's name is never used again."""
    troops: dict[WorldId, list[Unit]] = Field(default_factory=dict)
    """Armies and trade missions on the ground."""
    attacks: list[StandingAttack] = Field(default_factory=list)
    contacts: dict[FactionId, Contact] = Field(default_factory=dict)
    charts: dict[WorldId, str] = Field(default_factory=dict)
    """Packed sightings. Read them through `sightings`."""

    @property
    def sightings(self) -> Charts:
        return Charts(self.charts)

    @property
    def treasury(self) -> int:
        return floor(self.balance(TREASURY))

    @property
    def vp(self) -> int:
        return floor(self.balance(VP))

    @property
    def reputation(self) -> int:
        return floor(self.balance(REPUTATION))

    @property
    def villain(self) -> bool:
        return self.seat and self.reputation < 0

    @property
    def tech_total(self) -> int:
        return sum(self.tech.values())

    @property
    def allies(self) -> list[FactionId]:
        return sorted(other for other, contact in self.contacts.items() if contact.allied_since is not None)

    def level(self, tech: Tech) -> int:
        return self.tech.get(tech, 0)

    def units(self) -> Iterator[Unit]:
        for ship in self.ships.values():
            yield ship
            yield from ship.troops
        for troops in self.troops.values():
            yield from troops

    def ships_at(self, world: WorldId) -> dict[ShipId, Ship]:
        return {key: self.ships[key] for key in sorted(self.ships) if self.ships[key].is_at(world)}

    def landed(self, world: WorldId, kind: UnitKind) -> list[Unit]:
        """Its units of a kind on the ground at a world."""
        return [unit for unit in self.troops.get(world, ()) if unit.kind is kind]

    def station(self, world: WorldId, units: list[Unit]) -> None:
        if units:
            self.troops.setdefault(world, []).extend(units)

    def withdraw(self, world: WorldId, units: list[Unit]) -> None:
        # By identity, because two units with the same record are equal.
        gone = set(map(id, units))
        self.station(world, [unit for unit in self.troops.pop(world, ()) if id(unit) not in gone])

    def add_ship(self, ship: Ship) -> ShipId:
        """Add a ship to the fleet under the next free number, and return its id."""
        while True:
            self.launched[ship.kind] = self.launched.get(ship.kind, 0) + 1
            key = f"{ship.kind}-{self.launched[ship.kind]}"
            if key not in self.ships:
                self.ships[key] = ship
                return key

    def add_unit(self, kind: UnitKind, world: WorldId, *, regular_from: int = 0, xeno_tech: int = 0) -> ShipId | None:
        """Add a new unit at a world. If it is a ship, return its id."""
        if kind.is_ship:
            return self.add_ship(Ship(kind=kind, at=world, regular_from=regular_from))
        self.station(world, [Unit(kind=kind, regular_from=regular_from, xeno_tech=xeno_tech)])
        return None


class JoiningScores(Frozen):
    """The scores when a player came into the game."""

    own_vp: int = 0
    leading_vp: int = 0


class Census(Frozen):
    """What everyone was last told of the race."""

    leading_vp: int = 0
    second_vp: int = 0
    leading_gain: int = 0
    """How far the leading score moved in the last turn."""
    most_tech: int = 0
    villains: int = 0


class Galaxy(State[StarHouse, Power]):
    """The whole state of a game."""

    stars: dict[WorldId, Star]
    worlds: dict[WorldId, World]
    entries: dict[FactionId, JoiningScores] = Field(default_factory=dict)
    """For each seat, the scores from which it is ranked."""
    census: Census | None = None

    def realms(self) -> dict[FactionId, dict[WorldId, World]]:
        """The worlds that each power controls."""
        realms: dict[FactionId, dict[WorldId, World]] = {key: {} for key in self.factions}
        for key, world in sorted(self.worlds.items()):
            if world.ruler:
                realms[world.ruler][key] = world
        return realms

    def presence(self) -> dict[WorldId, list[FactionId]]:
        """Who has anything at each world."""
        present = {
            key: {*world.people, world.ruler, world.post.owner if world.post else None}
            for key, world in self.worlds.items()
        }
        for faction, power in self.factions.items():
            for key in (*power.troops, *(ship.at for ship in power.ships.values() if ship.voyage is None)):
                present[key].add(faction)
        powers = {key: sorted(filter(None, present[key])) for key in sorted(present)}
        return {key: there for key, there in powers.items() if there}

    @model_validator(mode="after")
    def _names_only_what_exists(self) -> Self:
        """Refuse an id that names nothing, so that a slip in a moderator's edit does not stop a later turn."""
        worlds: set[WorldId | None] = {*self.stars, *self.worlds}
        powers: set[FactionId | None] = set(self.entries)
        for world in self.worlds.values():
            powers.update(world.people, (world.ruler, world.post.owner if world.post else None))
        for power in self.factions.values():
            worlds.update(power.troops, power.charts, (power.homeworld, *(one.world for one in power.attacks)))
            powers.update(power.contacts, (one.enemy for one in power.attacks))
            powers.add(power.posture.toward if power.posture else None)
            for ship in power.ships.values():
                worlds.update((ship.at, ship.voyage.origin if ship.voyage else None), (one.world for one in ship.route))
        charted = self.stars.keys() & self.worlds.keys()
        for noun, unknown in (("world", worlds - charted), ("power", powers - self.factions.keys())):
            if names := sorted(key for key in unknown if key is not None):
                raise ValueError(f"there is no {noun} with the id “{names[0]}”")
        return self
