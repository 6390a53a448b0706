"""Where fences let each colony go on the ground."""

from rules.core.caching import cached_property
from rules.core.model import FactionId
from rules.new_edo.assets import AssetId
from rules.new_edo.geography import ZoneId, ZoneSide
from rules.new_edo.house import EdoHouse
from rules.new_edo.state import Colony, EdoTurn, colonies
from rules.new_edo.terms import Building

Edge = frozenset[ZoneId]
"""The two zones that it parts."""


def fenced_sides(colony: Colony, zone: ZoneId, house: EdoHouse) -> set[ZoneSide]:
    """The sides of a zone that the colony has closed."""
    fences = colony.having(Building.FENCE).values()
    return {one.side for one in fences if one.zone == zone and one.side and one.sound(house)}


class Fences:
    """The fences that stand at one moment. They cut the continent into fields, and let their owners' friends by."""

    def __init__(self, turn: EdoTurn) -> None:
        self._world = turn.state
        self._fences: dict[Edge, list[tuple[FactionId, AssetId]]] = {}
        self._gates: dict[FactionId, set[Edge]] = {}
        """The edges on which each colony may pass at least one fence."""
        self._reach: dict[tuple[FactionId, ZoneId], set[ZoneId]] = {}
        for faction, colony in colonies(turn):
            for key, fence in colony.having(Building.FENCE).items():
                around = turn.state.continent.neighbours(fence.zone)
                if fence.side in around and fence.sound(turn.state.house):
                    edge = frozenset((fence.zone, around[fence.side]))
                    self._fences.setdefault(edge, []).append((faction, key))
                    for welcome in (faction, *colony.friends):
                        self._gates.setdefault(welcome, set()).add(edge)

    def between(self, faction: FactionId, zone: ZoneId, neighbour: ZoneId) -> list[tuple[FactionId, AssetId]]:
        """The fences that bar a colony from stepping to the next zone, each with its owner."""
        fences = self._fences.get(frozenset((zone, neighbour)), [])
        return [(owner, key) for owner, key in fences if faction not in (owner, *self._world.factions[owner].friends)]

    def against(self, faction: FactionId, zone: ZoneId) -> set[ZoneSide]:
        """The sides of a zone that are closed to a colony."""
        around = self._world.continent.neighbours(zone)
        return {side for side, neighbour in around.items() if self.between(faction, zone, neighbour)}

    def bar(self, faction: FactionId, start: ZoneId, end: ZoneId) -> bool:
        """Whether every way from one zone to the other crosses a fence that is closed to the colony."""
        if not self._fences or start == end:
            return False
        return self._fields[end] not in self._reachable(faction, self._fields[start])

    def seal(self, faction: FactionId, zone: ZoneId) -> bool:
        """Whether the zone is cut off from the colony's base."""
        return self.bar(faction, self._world.factions[faction].base, zone)

    def last_stop(self, faction: FactionId, start: ZoneId, end: ZoneId) -> ZoneId:
        """The zone nearest to `end` that a unit from `start` can get to."""
        continent = self._world.continent
        ring = {end}
        seen = {end}
        while not (stops := [zone for zone in sorted(ring) if not self.bar(faction, start, zone)]):
            ring = {neighbour for zone in ring for neighbour in continent.neighbours(zone).values()} - seen
            seen |= ring
        return min(stops, key=lambda zone: continent.distance(zone, start))

    @cached_property
    def _fields(self) -> dict[ZoneId, ZoneId]:
        """The field that each zone lies in, named by one of its zones."""
        continent = self._world.continent
        fields: dict[ZoneId, ZoneId] = {}
        for first in (zone for region in continent.ring for zone in continent.zones(region)):
            waiting = [first]
            while waiting:
                if (zone := waiting.pop()) not in fields:
                    fields[zone] = first
                    around = continent.neighbours(zone).values()
                    waiting += [one for one in around if frozenset((zone, one)) not in self._fences]
        return fields

    def _reachable(self, faction: FactionId, field: ZoneId) -> set[ZoneId]:
        """The fields that a colony can get to from one."""
        if (faction, field) not in self._reach:
            open_edges = [edge for edge in self._gates.get(faction, ()) if not self.between(faction, *edge)]
            gates = [{self._fields[zone] for zone in edge} for edge in open_edges]
            reached = {field}
            while onward := [gate for gate in gates if gate & reached and not gate <= reached]:
                reached.update(*onward)
            self._reach[faction, field] = reached
        return self._reach[faction, field]
