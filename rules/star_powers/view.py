"""What one power may know: itself, its own worlds, its sightings, and a little about the powers that it has met."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import hypot

from rules.core.caching import cached_property
from rules.core.model import FactionId
from rules.core.money import Purse
from rules.core.orders import Draft
from rules.core.state import View
from rules.star_powers import accounts
from rules.star_powers.house import TREASURY, StarHouse
from rules.star_powers.postures import as_seen
from rules.star_powers.state import Census, Galaxy, Power, Ship, ShipId, Star, World, WorldId
from rules.star_powers.terms import Cargo, Colour, Tech, UnitKind
from rules.star_powers.wording import in_fleet_order, ship_name


@dataclass(frozen=True, slots=True)
class KnownPower:
    """What a power knows of another that it has met."""

    name: str
    colour: Colour
    autonomous: bool
    villain: bool
    posture: str
    """As much as Xeno-tech reveals, which may be nothing."""


@dataclass(frozen=True)
class StarView(View[StarHouse]):
    power: Power
    stars: Mapping[WorldId, Star]
    worlds: Mapping[WorldId, World]
    """Those that it controls."""
    civilians: Mapping[WorldId, int]
    """Its own nationals, wherever they live."""
    known: Mapping[FactionId, KnownPower]
    """Everyone that it has met, fallen powers included."""
    census: Census | None = None

    @cached_property
    def stars_outward(self) -> list[WorldId]:
        """Every star, in order of distance from the capital."""
        centre = self.stars[self.capital or min(self.stars)]
        x, y = centre.x, centre.y
        distances = {key: hypot(star.x - x, star.y - y) for key, star in self.stars.items()}
        return sorted(distances, key=distances.__getitem__)

    @cached_property
    def nearest_stars(self) -> dict[WorldId, str]:
        """Every star's name, outward from the capital, so that a short list holds the useful ones."""
        return {key: self.stars[key].name for key in self.stars_outward}

    @cached_property
    def world_names(self) -> dict[WorldId, str]:
        return {key: self.place(key) for key in self.worlds}

    @cached_property
    def ship_names(self) -> dict[ShipId, str]:
        return {key: ship_name(key) for key in in_fleet_order(self.power.ships)}

    @cached_property
    def transport_names(self) -> dict[ShipId, str]:
        return {key: name for key, name in self.ship_names.items() if self.power.ships[key].kind is UnitKind.TRANSPORT}

    @cached_property
    def transports_first(self) -> dict[ShipId, str]:
        return self.transport_names | self.ship_names

    @cached_property
    def population(self) -> int:
        return accounts.population(self.worlds.values())

    @cached_property
    def capital(self) -> WorldId | None:
        return accounts.capital_of(self.power, {key: world.population for key, world in self.worlds.items()})

    @property
    def names(self) -> dict[FactionId, str]:
        return {self.faction: self.name} | {key: one.name for key, one in self.known.items()}

    def place(self, world: WorldId) -> str:
        return self.stars[world].name

    def distance(self, origin: WorldId, destination: WorldId) -> float:
        return self.stars[origin].distance(self.stars[destination])

    def trip_turns(self, ship: Ship, destination: WorldId) -> int:
        pace = accounts.speed(ship.kind, self.power.tech, self.house)
        return accounts.trip_turns(self.stars[ship.at], self.stars[destination], pace)

    def courted_by(self, other: FactionId) -> bool:
        """Whether the other power sought an alliance last turn, and has none yet."""
        contact = self.power.contacts[other]
        return contact.last_courted == self.turn - 1 and contact.allied_since is None

    def stock(self, world: WorldId, cargo: Cargo) -> int:
        """How much of a cargo it has on the ground there."""
        if cargo is Cargo.CIVILIAN:
            return self.civilians.get(world, 0)
        if cargo is Cargo.LUXURY:
            return self.worlds[world].luxuries if world in self.worlds else 0
        return len(self.power.landed(world, UnitKind(cargo)))


StarDraft = Draft[StarView]


def view_of(galaxy: Galaxy, faction: FactionId) -> StarView:
    power = galaxy.factions[faction]
    own = {key: world for key, world in galaxy.worlds.items() if faction in world.people or world.ruler == faction}
    civilians = {key: world.people[faction] for key, world in own.items() if faction in world.people}
    ruled = sorted(key for key, world in own.items() if world.ruler == faction)
    insight = _xeno_tech_among(galaxy, power, civilians)
    known = {}
    for key, contact in sorted(power.contacts.items()):
        other = galaxy.factions[key]
        known[key] = KnownPower(
            name=other.name,
            colour=contact.colour or other.colour,
            autonomous=not other.seat,
            villain=other.villain,
            posture=as_seen(galaxy, key, faction, insight[key]) if key in insight else "",
        )
    return StarView(
        faction=faction,
        name=power.name,
        turn=galaxy.turn,
        house=galaxy.house,
        others={key: one.name for key, one in known.items() if galaxy.factions[key].active},
        power=power,
        stars=galaxy.stars,
        worlds={key: galaxy.worlds[key] for key in ruled},
        civilians=civilians,
        known=known,
        census=galaxy.census,
    )


def _xeno_tech_among(galaxy: Galaxy, power: Power, civilians: Mapping[WorldId, int]) -> dict[FactionId, int]:
    """The best Xeno-tech that a power has on the ground among each nationality."""
    best: dict[FactionId, int] = {}
    for key in civilians.keys() | power.troops.keys():
        levels = [army.xeno_tech for army in power.landed(key, UnitKind.ARMY)]
        if key in civilians:
            levels.append(power.level(Tech.XENO))
        if not levels:
            continue
        for nationality in galaxy.worlds[key].people:
            best[nationality] = max(*levels, best.get(nationality, 0))
    return best


def budget(view: StarView) -> Purse:
    """The treasury, less the standing orders for public works and research. Production comes too late to be spent."""
    standing = accounts.TurnPayments.standing(view.power)
    return {TREASURY: view.power.balance(TREASURY) - standing.total(view.power, view.house)}
