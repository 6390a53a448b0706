"""Seeing rivals: from the ground, from the air, and through their fakes."""

from bisect import insort
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Annotated

from rules.core.dice.checks import at_least
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Quote, Route
from rules.core.turns.events import Weight, only
from rules.core.turns.turn import Given
from rules.core.wording.prose import count
from rules.new_edo.assets import AssetId
from rules.new_edo.blanks import Zone, kinds, own_unit, rival_zones
from rules.new_edo.forces import air_power_against
from rules.new_edo.geography import ORBIT, MapId, ZoneId, map_of
from rules.new_edo.goods import show_goods
from rules.new_edo.mechanics.casualties import destroy_unit, loss_roll
from rules.new_edo.mechanics.construction import PREFABRICATED
from rules.new_edo.mechanics.deployment import require_crewed
from rules.new_edo.plan import ColonyOrder, Plan
from rules.new_edo.state import Colony, EdoTurn, Setting, Sighting, occupants, where
from rules.new_edo.supply import allot
from rules.new_edo.terms import RAW_GOODS, Building, UnitKind
from rules.new_edo.view import EdoDraft
from rules.new_edo.wording import tally

SECTION = "Reconnaissance"

RivalZone = Annotated[ZoneId, Zone("zone", rival_zones)]


class Overfly(ColonyOrder):
    """Fly over a zone to count a rival's units, people and stock. Air defences there may drive the flyer off."""

    kind = "overfly"
    form = "overfly {zone} with {flyer}"
    verbs = ("overflight", "fly over", "recce", "scout")
    extra_words = "using send"
    example = "overfly Kestrel C3 with RPV 1"
    route = Route.COVERT
    one_per = ("flyer",)

    zone: RivalZone
    flyer: Annotated[AssetId, own_unit("flyer", lambda row: row.flies)]

    def check(self, draft: EdoDraft) -> Quote:
        colony = draft.projected(Plan).colony
        flyer = colony.units[self.flyer]
        row = draft.view.house.units[flyer.kind]
        if not row.flies or flyer.aboard:
            why = " while it is being carried" if row.flies else ""
            raise Refused(f"{flyer.name} cannot fly{why}.")
        if self.flyer in colony.this_turn.raiding:
            raise Refused(f"{flyer.name} is raiding this turn.")
        require_crewed(draft, self.flyer)
        return Quote(
            f"{flyer.name} overflies {draft.view.where(self.zone)} and does nothing else this turn. "
            f"Air power above {row.arms.defence} there will drive it off."
        )

    def apply(self, colony: Colony, setting: Setting) -> None:
        colony.this_turn.spent.append(self.flyer)


def _seen_somewhere(draft: EdoDraft, kind: Building) -> bool:
    return any(kind in seen.structures for zone in draft.view.colony.sightings.values() for seen in zone.values())


class Probe(Order):
    """Test whether a rival's structure is a fake. You need a unit or a player in its zone, or an overflight of it."""

    kind = "test"
    form = "test [{structure}] in {zone}"
    verbs = ("inspect", "probe", "check")
    extra_words = "fake whether real"
    example = "test Missile Turret in Kestrel C3"
    route = Route.COVERT

    structure: Annotated[Building | None, kinds("structure", PREFABRICATED, _seen_somewhere)] = None
    zone: RivalZone

    def check(self, draft: EdoDraft) -> Quote:
        view = draft.view
        house = view.house
        if len(draft.earlier(Probe)) >= house.fake_tests:
            raise Refused(f"You can make only {count(house.fake_tests, 'test')} a turn.")
        flown = {order.zone for order in draft.earlier(Overfly)}
        if self.zone not in flown | _scouted(draft.projected(Plan).colony, view):
            raise Refused(f"First `deploy` a unit to {view.where(self.zone)}, or `overfly` it.")
        what = tally([self.structure]) if self.structure else "a structure"
        return Quote(f"Test {what} in {view.where(self.zone)}. On {house.fake_roll} or more its owner must own up.")


def _scouted(colony: Colony, setting: Setting) -> set[ZoneId]:
    """The zones where a colony has a player or a unit that can report."""
    working = allot(colony, setting.house).working
    units = (unit for key, unit in colony.units.items() if key in working and unit.kind is not UnitKind.DECOY)
    return {unit.zone for unit in units} | {marker.zone for marker in colony.markers.values()}


def fly_and_test(turn: EdoTurn) -> None:
    present = occupants(turn)
    for flight in turn.orders(Overfly):
        _overfly(turn, flight, [rival for rival in present.get(flight.order.zone, ()) if rival != flight.faction])
    tested: set[tuple[FactionId, FactionId, AssetId]] = set()
    for given in turn.orders(Probe):
        try:
            _test(turn, given, present.get(given.order.zone, ()), tested)
        except Refused as refusal:
            turn.refuse(given, str(refusal))


def _overfly(turn: EdoTurn, given: Given[Overfly], rivals: list[FactionId]) -> None:
    world = turn.state
    faction = given.faction
    zone = given.order.zone
    colony = world.factions[faction]
    flyer = colony.units[given.order.flyer]
    at = where(world, colony, zone)
    row = world.house.units[flyer.kind]
    rolls = []
    repelled = air_power_against(world, faction, row, zone, rivals) > row.arms.defence
    if repelled:
        roll = loss_roll(turn, faction, given.order.flyer, flyer.name, row, winner=False)
        fate = "was shot down over" if roll.passed else "was driven off from"
        rolls = [roll]
        if roll.passed:
            destroy_unit(turn, faction, given.order.flyer)
        news = f"{flyer.name} {fate} {at}, and saw nothing."
    else:
        colony.this_turn.overflown.append(zone)
        seen = " ".join(_close_look(turn, faction, rival, zone) for rival in sorted(rivals))
        fate = "flew over"
        news = f"{flyer.name} flew over {at}. {seen or 'Nobody is there.'}"
    kind = "flyer-repelled" if repelled else "overflight"
    turn.tell(only(faction), kind, SECTION, news, weight=Weight.NOTABLE, rolls=rolls)
    for rival in rivals:
        news = f"{colony.name}'s {flyer.looks} {fate} {where(world, world.factions[rival], zone)}."
        turn.tell(only(rival), "overflown", SECTION, news, weight=Weight.NOTABLE)


def _close_look(turn: EdoTurn, viewer: FactionId, owner: FactionId, zone: ZoneId) -> str:
    rival = turn.state.factions[owner]
    seen = _sightings(turn, viewer, owner, {map_of(zone)}, {zone}).get(zone, Sighting(turn=turn.number))
    stock = show_goods({good: rival.stock(good) for good in RAW_GOODS})
    counted = f" In all it has {count(rival.colonists, 'colonist')} and {stock}." if seen.structures else ""
    return f"{rival.name} has {contents(seen) or 'nothing of note'} there.{counted}"


def _test(
    turn: EdoTurn,
    given: Given[Probe],
    present: Collection[FactionId],
    tested: set[tuple[FactionId, FactionId, AssetId]],
) -> None:
    world = turn.state
    faction = given.faction
    order = given.order
    colony = world.factions[faction]
    if order.zone not in {*colony.this_turn.overflown, *_scouted(colony, world)}:
        raise Refused("Nobody got close enough.")
    candidates = {
        f"{owner}/{key}": (owner, key, one)
        for owner in present
        for key, one in world.factions[owner].structures.items()
        if owner != faction and one.zone == order.zone and one.looks in PREFABRICATED
        if order.structure in (None, one.looks) and faction not in one.known_to and (faction, owner, key) not in tested
    }
    if not candidates:
        raise Refused(f"There was no untested {order.structure or 'structure'} there.")
    owner, key, one = candidates[turn.dice.by_lot(f"test/{faction}", candidates)[0]]
    tested.add((faction, owner, key))
    # The label must not name the structure: its id says whether it is a fake.
    roll = turn.dice.roll(f"test/{faction}/{order.zone}", 6).judged(
        "The test", at_least(world.house.fake_roll, "conclusive", "inconclusive")
    )
    thing = f"{world.name_of(owner)}'s {one.looks} in {where(world, colony, order.zone)}"
    if not roll.passed:
        turn.tell(only(faction), "test-failed", SECTION, f"Your test of {thing} showed nothing.", rolls=[roll])
        return
    one.known_to.append(faction)
    verdict = "a fake" if one.kind is Building.FAKE else "real"
    turn.tell(only(faction), "tested", SECTION, f"{thing} is {verdict}.", weight=Weight.NOTABLE, rolls=[roll])
    turn.tell(only(owner), "was-tested", SECTION, f"{colony.name} has found out that {one.name} is {verdict}.")


def _sightings(
    turn: EdoTurn, viewer: FactionId, owner: FactionId, maps: Collection[MapId], close: Collection[ZoneId]
) -> dict[ZoneId, Sighting]:
    """What one colony sees of another, by zone. Structures show across a map, and units only from close by."""
    rival = turn.state.factions[owner]
    found: dict[ZoneId, Sighting] = {}
    for one in rival.structures.values():
        if map_of(one.zone) in maps:
            seen = found.setdefault(one.zone, Sighting(turn=turn.number))
            if one.to:
                insort(seen.links, one.to)
            elif one.side:
                insort(seen.fences, one.side)
            else:
                insort(seen.structures, one.seen_by(viewer))
    for unit in rival.units.values():
        # Passengers are out of sight, or a crew would give a Transformer away.
        if unit.zone in close and not unit.aboard:
            seen = found.setdefault(unit.zone, Sighting(turn=turn.number))
            seen.units = sorted([*seen.units, str(unit.looks)])
    for role, marker in sorted(rival.markers.items()):
        if marker.zone in close:
            found.setdefault(marker.zone, Sighting(turn=turn.number)).units.append(role)
    return found


def _things(seen: Sighting) -> Counter[str]:
    return Counter([*seen.structures, *seen.units, *[Building.FENCE] * len(seen.fences)])


def contents(seen: Sighting) -> str:
    return tally(_things(seen).elements())


def look_around(turn: EdoTurn) -> None:
    on_map: dict[MapId, set[FactionId]] = {}
    for zone, factions in occupants(turn).items():
        on_map.setdefault(map_of(zone), set()).update(factions)
    for faction in turn.factions:
        _look(turn, faction, on_map)


def _look(turn: EdoTurn, faction: FactionId, on_map: Mapping[MapId, set[FactionId]]) -> None:
    world = turn.state
    colony = world.factions[faction]
    log = colony.this_turn
    thrown_out = set(map(map_of, log.evicted_from)) - {colony.home}
    close = {zone for zone in _scouted(colony, world) if map_of(zone) not in thrown_out}
    close |= {*log.overflown, *(one.zone for one in colony.structures.values())} - {ORBIT}
    maps = {colony.home, *map(map_of, close)}
    before = {zone: colony.sightings.pop(zone) for zone in list(colony.sightings) if map_of(zone) in maps}
    for owner in sorted({owner for region in maps for owner in on_map.get(region, ())} - {faction}):
        news = []
        for zone, seen in sorted(_sightings(turn, faction, owner, maps, close).items()):
            colony.sightings.setdefault(zone, {})[owner] = seen
            earlier = before.get(zone, {}).get(owner, Sighting(turn=turn.number))
            fresh = _things(seen) - _things(earlier)
            if fresh and zone not in log.overflown:
                news.append(f"{tally(fresh.elements())} in {where(world, colony, zone)}")
        if news:
            turn.tell(only(faction), "sighting", SECTION, f"Newly seen of {world.name_of(owner)}: {'; '.join(news)}.")
