"""Who challenges whom, and the bidding through the nine tiers that the teams wrote down in advance."""

from collections.abc import Sequence
from itertools import permutations

from rules.core.model import FactionId
from rules.new_edo.assets import AssetId
from rules.new_edo.fences import Fences
from rules.new_edo.forces import Force, militia, reserves, space_cover, tier_of, turrets, unit_fighter
from rules.new_edo.geography import ZoneId
from rules.new_edo.goods import purse
from rules.new_edo.house import LAST_TIER
from rules.new_edo.mechanics.combat import FaceOff
from rules.new_edo.mechanics.factories import nearly_made, roll_out
from rules.new_edo.mechanics.jobs import pay_for
from rules.new_edo.state import EdoTurn, World, colonies, occupants
from rules.new_edo.supply import allot
from rules.new_edo.terms import Attitude, UnitKind


def _challenges(world: World, faction: FactionId, rival: FactionId, zone: ZoneId) -> bool:
    colony = world.factions[faction]
    other = world.factions[rival]
    if _raids(world, faction, rival, zone):
        return True
    attitude = colony.stance_in(zone).attitude
    visitors = [key for key, unit in other.units.items() if unit.zone == zone and not unit.aboard]
    if rival in colony.friends or attitude in (Attitude.SHARE, Attitude.YIELD):
        return False
    if attitude is Attitude.EVICT:
        return bool(visitors) or any(marker.zone == zone for marker in other.markers.values())
    # A Transformer's passengers are as hidden as its guns.
    in_sight = [one for key in visitors for one in ([key] if other.units[key].poses_as else other.with_contents(key))]
    armed = any(world.house.units[other.units[key].looks].arms.armed for key in in_sight)
    return armed and any(one.zone == zone for one in colony.structures.values())


def _raids(world: World, faction: FactionId, rival: FactionId, zone: ZoneId) -> bool:
    """Whether a colony's raiders are attacking a rival in the zone. A raid spares their friends."""
    colony = world.factions[faction]
    raiders = (
        colony.units[key] for key, target in colony.this_turn.raiding.items() if key in colony.units and target == zone
    )
    return rival not in colony.friends and any(unit.zone == zone for unit in raiders)


def hold_face_offs(turn: EdoTurn) -> None:
    world = turn.state
    present = occupants(turn)
    fences = Fences(turn)
    hostile: dict[ZoneId, dict[FactionId, set[FactionId]]] = {}
    for zone, factions in present.items():
        for faction, rival in permutations(factions, 2):
            if _challenges(world, faction, rival, zone):
                hostile.setdefault(zone, {}).setdefault(faction, set()).add(rival)
                hostile[zone].setdefault(rival, set()).add(faction)
    # Units that already face a rival are not free to be called elsewhere.
    engaged = {
        (faction, key)
        for zone, sides in hostile.items()
        for faction in sides
        for key, unit in world.factions[faction].units.items()
        if unit.zone == zone
    }
    for zone in turn.dice.by_lot("face-offs", hostile):
        bidders = [
            _Bidder(turn, faction, zone, sorted(enemies), fences, engaged)
            for faction, enemies in sorted(hostile[zone].items())
        ]
        _bid(bidders)
        FaceOff(turn, zone, [bidder.muster() for bidder in bidders], fences, present).settle()


def _bid(bidders: Sequence["_Bidder"]) -> None:
    """Set the tier that each side raises to.

    All raise together until one has reached its limit. Then each of the others may raise once more.
    """
    common = min(bidder.limit for bidder in bidders)
    for bidder in bidders:
        bidder.tier = min((tier for tier in bidder.tiers if common < tier <= bidder.limit), default=common)


class _Bidder:
    """One side of a face-off while it bids: who is there, and who could be called at which tier."""

    def __init__(
        self,
        turn: EdoTurn,
        faction: FactionId,
        zone: ZoneId,
        enemies: list[FactionId],
        fences: Fences,
        engaged: set[tuple[FactionId, AssetId]],
    ) -> None:
        self.turn = turn
        self.faction = faction
        self.zone = zone
        self.enemies = enemies
        self.house = turn.state.house
        self.colony = turn.state.factions[faction]
        self.stance = self.colony.stance_in(zone)
        self.supply = allot(self.colony, self.house)
        written = self.house.default_tier if self.stance.tier is None else self.stance.tier
        self.limit = 0 if self.stance.attitude is Attitude.YIELD else written
        self.tier = 0
        self._fences = fences
        log = self.colony.this_turn
        units = self.colony.units
        self.here = [
            key
            for key, unit in units.items()
            if unit.zone == zone and not unit.aboard and key not in log.raiding and key not in log.withdrawn
        ]
        self.callable = {
            key: self._arrival(key)
            for key in reserves(self.colony, self.house, self.supply)
            if units[key].zone != zone and (faction, key) not in engaged
            if self._can_come(units[key].kind, units[key].zone)
        }
        self.unfinished = [
            (key, factory)
            for key, factory in nearly_made(self.colony, self.house, self.supply)
            if self._can_come(UnitKind(self.colony.jobs[key].item), self.colony.base) and self._affordable(key)
        ]

    def _arrival(self, key: AssetId) -> int:
        unit = self.colony.units[key]
        maps_away = self.turn.state.continent.maps_apart(unit.zone, self.zone)
        tier = tier_of(self.house.units[unit.kind].agility, maps_away)
        return tier + 1 if self._is_transformer(key) else tier

    def _is_transformer(self, key: AssetId) -> bool:
        unit = self.colony.units[key]
        return unit.poses_as is not None and unit.kind is not UnitKind.DECOY

    def _can_come(self, kind: UnitKind, start: ZoneId) -> bool:
        return self.house.units[kind].flies or not self._fences.bar(self.faction, start, self.zone)

    def _affordable(self, key: str) -> bool:
        job = self.colony.jobs[key]
        return job.paid or all(self.colony.can_pay(*price) for price in purse(job.cost).items())

    @property
    def tiers(self) -> set[int]:
        """The tiers at which it has something to add. A Transformer on the spot joins at the first."""
        tiers = set(self.callable.values())
        if any(self._is_transformer(key) for key in self.here):
            tiers.add(1)
        if self.unfinished:
            tiers.add(LAST_TIER)
        return tiers

    def muster(self) -> Force:
        """Bring in all that its tier calls, and return the force that it then has."""
        colony = self.colony
        house = self.house
        log = colony.this_turn
        called = [key for key, tier in self.callable.items() if tier <= self.tier]
        if self.tier == LAST_TIER:
            called += self._rush()
        for key in called:
            log.called_from.update({one: colony.units[one].zone for one in colony.with_contents(key)})
            log.spent.append(key)
            colony.move(key, self.zone)
        supply = allot(colony, house)
        units = [*self.here, *called]
        volunteers = militia(colony, self.zone, house, supply)
        if volunteers:
            log.militia_out = True
        fighters = [unit_fighter(colony, key, house, supply, transformed=self.tier > 0) for key in units]
        rows = [house.units[colony.units[key].kind] for key in units]
        return Force(
            self.faction,
            colony,
            self.stance,
            self.enemies,
            fighters=[*fighters, *turrets(colony, self.zone, house, supply), *volunteers],
            tier=max((self.callable.get(key, LAST_TIER) for key in called), default=0),
            space_cover=space_cover(colony, self.zone, house, supply),
            military_flyers=any(row.military and row.flies for row in rows),
        )

    def _rush(self) -> list[AssetId]:
        """Finish the units that were due later this turn, as far as today's stock pays for them."""
        made = []
        for key, factory in self.unfinished:
            if self._affordable(key):
                pay_for(self.turn, self.faction, self.colony.jobs[key])
                self.colony.this_turn.spent.append(factory)
                made.append(roll_out(self.turn, self.faction, key, self.colony.structures[factory]))
        return made


def return_to_posts(turn: EdoTurn) -> None:
    """Send the reserves that were not driven off back to where the team placed them."""
    for _, colony in colonies(turn):
        log = colony.this_turn
        for key, post in log.called_from.items():
            if key in colony.units and not colony.units[key].aboard and key not in log.withdrawn:
                colony.move(key, post)
