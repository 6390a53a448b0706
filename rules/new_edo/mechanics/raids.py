"""Raids on structures, which need no face-off."""

from typing import Annotated

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Quote
from rules.core.orders.slots import Several, flag
from rules.core.turns.events import Weight, only
from rules.core.turns.turn import Given
from rules.core.wording.prose import count, listed
from rules.new_edo.assets import AssetId, Structure
from rules.new_edo.blanks import Zone, kinds, own_unit, rival_zones
from rules.new_edo.fences import Fences
from rules.new_edo.forces import unit_fighter
from rules.new_edo.geography import ZoneId, map_of
from rules.new_edo.house import EdoHouse
from rules.new_edo.mechanics.censure import censure_warning, note_attack
from rules.new_edo.mechanics.deployment import named, places_of, require_crewed, require_unplaced, send_together
from rules.new_edo.mechanics.fieldwork import exposed_kits
from rules.new_edo.plan import Plan, SettlingOrder
from rules.new_edo.state import Colony, EdoTurn, Setting, occupants, where
from rules.new_edo.supply import allot
from rules.new_edo.terms import EDGE_WORKS, Building
from rules.new_edo.view import EdoDraft
from rules.new_edo.wording import tally

SECTION = "Raids"
_TARGETS = [kind for kind in Building if kind is not Building.FAKE]


def _hits(colony: Colony, key: AssetId, house: EdoHouse) -> int:
    return unit_fighter(colony, key, house, allot(colony, house), transformed=True).real.hits


def _on_the_ground(draft: EdoDraft, kind: Building) -> bool:
    seen = {name for zone in draft.view.colony.sightings.values() for one in zone.values() for name in one.structures}
    return kind in seen or kind in EDGE_WORKS or (not seen and not draft.view.house.structures[kind].plan)


class Raid(SettlingOrder):
    """Attack the structures in a zone. Raiders do not fight, so `deploy` an escort to drive off any defenders."""

    kind = "raid"
    form = "raid {zone} with {units} [targeting {targets}] [{kits}]"
    verbs = ("attack", "strike")
    extra_words = "using target against"
    example = "raid Kestrel C2 with Security Team 1"

    zone: Annotated[ZoneId, Zone("zone", rival_zones)]
    units: Annotated[tuple[AssetId, ...], Several("unit", own_unit("unit", lambda row: row.arms.hits or row.teams))]
    targets: Annotated[tuple[Building, ...], Several("target", kinds("target", _TARGETS, _on_the_ground))] = ()
    kits: Annotated[bool, flag("kits first", "kits")] = False

    def settles(self) -> set[str]:
        return places_of(*self.units)

    def check(self, draft: EdoDraft) -> Quote:
        view = draft.view
        colony = draft.projected(Plan).colony
        require_unplaced(draft, *self.units)
        require_crewed(draft, *self.units)
        hits = {key: _hits(colony, key, view.house) for key in self.units if colony.units[key].aboard not in self.units}
        for key, many in hits.items():
            if not many:
                raise Refused(f"{colony.units[key].name} cannot damage structures.")
            if key in colony.this_turn.spent:
                raise Refused(f"{colony.units[key].name} is making an overflight this turn.")
        most = count(sum(hits.values()), "hit")
        warning = "Raiders strike only if no armed defender holds the zone, and they spare your friends."
        if map_of(self.zone) != colony.home:
            warning = f"{warning} {censure_warning(view.house)}".strip()
        return Quote(
            f"Raid {view.where(self.zone)} with {named(colony, self.units)}, for up to {most}.", warning=warning
        )

    def apply(self, colony: Colony, setting: Setting) -> None:
        send_together(colony, self.units, self.zone)
        colony.this_turn.raiding.update({key: self.zone for key in self.units if not colony.units[key].aboard})


def damage(turn: EdoTurn, owner: FactionId, key: AssetId, attacker: FactionId) -> str:
    """Deal a structure one hit, and return the word for what became of it.

    An attack always shows whether its target was real.
    """
    colony = turn.state.factions[owner]
    one = colony.structures[key]
    one.damage += 1
    one.known_to = sorted({*one.known_to, attacker})
    if one.hit_points(turn.state.house) > 0:
        return "damaged"
    del colony.structures[key]
    if one.kind not in (*EDGE_WORKS, Building.FAKE):
        colony.this_turn.structures_lost += 1
    return "destroyed"


def carry_out_raids(turn: EdoTurn) -> None:
    raids = turn.orders(Raid)
    if not raids:
        return
    present = occupants(turn)
    fences = Fences(turn)
    for given in raids:
        colony = turn.state.factions[given.faction]
        zone = given.order.zone
        log = colony.this_turn
        at = where(turn.state, colony, zone)
        raiders = [
            key for key in dict.fromkeys(given.order.units) if log.raiding.get(key) == zone and key in colony.units
        ]
        standing = [key for key in raiders if key not in log.withdrawn]
        raiders = [key for key in standing if colony.units[key].zone not in log.contested]
        victims = [rival for rival in present.get(zone, ()) if rival not in (given.faction, *colony.friends)]
        if not raiders:
            why = "armed defenders held the zone" if standing else "your raiders were driven off or lost"
            turn.tell(
                only(given.faction),
                "raid-foiled",
                SECTION,
                f"Your raid on {at} came to nothing: {why}.",
                weight=Weight.NOTABLE,
            )
        elif not _raid(turn, given, raiders, victims, fences):
            turn.tell(
                only(given.faction),
                "raid-foiled",
                SECTION,
                f"Your raiders found nothing to attack in {at}.",
                weight=Weight.NOTABLE,
            )


def _raid(turn: EdoTurn, given: Given[Raid], raiders: list[AssetId], victims: list[FactionId], fences: Fences) -> bool:
    """Have the raiders strike, and tell both sides. Returns whether they hit anything."""
    world = turn.state
    colony = world.factions[given.faction]
    order = given.order
    struck: dict[tuple[FactionId, AssetId], tuple[Structure, str]] = {}
    for raider in raiders:
        stands = colony.units[raider].zone
        if stands == order.zone:
            targets = _targets(turn, given, raider, victims)
        else:
            targets = _fences_in_the_way(turn, given, stands, fences)
        for owner, key in targets[: _hits(colony, raider, world.house)]:
            victim = world.factions[owner]
            if key in victim.kits:
                struck[owner, key] = victim.kits.pop(key), "wrecked the kit of"
            else:
                struck[owner, key] = victim.structures[key], damage(turn, owner, key, given.faction)
    for owner in sorted({owner for owner, _ in struck}):
        note_attack(turn, given.faction, owner, order.zone)
        victim = world.factions[owner]
        by_fate = dict[str, list[Structure]]()
        for one, fate in (result for (whose, _), result in struck.items() if whose == owner):
            by_fate.setdefault(fate, []).append(one)
        seen = listed(f"{fate} {tally(one.seen_by(given.faction) for one in hit)}" for fate, hit in by_fate.items())
        felt = listed(f"{fate} {listed(one.name for one in hit)}" for fate, hit in by_fate.items())
        news = f"You raided {victim.name} in {where(world, colony, order.zone)} and {seen}."
        turn.tell(only(given.faction), "raid", SECTION, news, weight=Weight.MAJOR)
        news = f"{colony.name} raided {where(world, victim, order.zone)} and {felt}."
        turn.tell(only(owner), "raided", SECTION, news, weight=Weight.MAJOR)
    return bool(struck)


def _fences_in_the_way(
    turn: EdoTurn, given: Given[Raid], stands: ZoneId, fences: Fences
) -> list[tuple[FactionId, AssetId]]:
    """What a raider that was barred can hit: the fences between it and the zones nearer its goal."""
    continent = turn.state.continent
    goal = given.order.zone
    around = continent.neighbours(stands).values()
    onward = [zone for zone in around if continent.distance(zone, goal) < continent.distance(stands, goal)]
    barring = [fence for zone in onward for fence in fences.between(given.faction, stands, zone)]
    return [(owner, key) for owner, key in barring if key in turn.state.factions[owner].structures]


def _targets(
    turn: EdoTurn, given: Given[Raid], raider: AssetId, victims: list[FactionId]
) -> list[tuple[FactionId, AssetId]]:
    """What a raider in the zone can hit: the listed targets, and then the rest by lot."""
    world = turn.state
    order = given.order
    ranks: dict[str, tuple[int, FactionId, AssetId]] = {}
    for owner in victims:
        colony = world.factions[owner]
        for key, one in colony.structures.items():
            if order.zone in (one.zone, one.to):
                rank = order.targets.index(one.looks) if one.looks in order.targets else len(order.targets)
                ranks[f"{owner}/{key}"] = rank, owner, key
        if order.kits:
            exposed = exposed_kits(colony, world.house, allot(colony, world.house).count(Building.WAREHOUSE))
            ranks |= {f"{owner}/{key}": (-1, owner, key) for key in exposed if colony.kits[key].zone == order.zone}
    by_lot = turn.dice.by_lot(f"raid/{given.faction}/{raider}", ranks)
    return [ranks[name][1:] for name in sorted(by_lot, key=lambda name: ranks[name][0])]
