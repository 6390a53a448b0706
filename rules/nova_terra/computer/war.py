"""The computer at war: choosing a victim, invading, defending, and helping its allies."""

from random import Random

from rules.core.model import FactionId
from rules.nova_terra.assets import UnitId
from rules.nova_terra.computer.garrisons import free_lift, raise_force
from rules.nova_terra.computer.judgment import (
    HAWK,
    is_hawk,
    menaces,
    neighbours,
    outguns,
    rolls_under,
    runaway_leader,
    turns_left,
)
from rules.nova_terra.forces import garrison_at, garrison_needed, refuge
from rules.nova_terra.mechanics.espionage import Scout, Shadow
from rules.nova_terra.mechanics.hostility import DeclareWar
from rules.nova_terra.mechanics.limpets import PlantLimpet
from rules.nova_terra.mechanics.marines import Disband, RaiseBattalions
from rules.nova_terra.mechanics.missions import SupplyArms
from rules.nova_terra.mechanics.proposals import ProposePeace
from rules.nova_terra.mechanics.readiness import Activate, Mobilize, Reserve
from rules.nova_terra.mechanics.voyages import Invade, Sail
from rules.nova_terra.navy import UnitGroup
from rules.nova_terra.plan import Plan
from rules.nova_terra.state import CityId, EncyclopediaEntry
from rules.nova_terra.terms import Company, Readiness, Stat
from rules.nova_terra.view import NovaDraft, NovaView

_LEAST_LANDING = 120
"""The companies without which it starts no war."""
_PATIENCE = 120
"""Each turn's chance of starting a war is its Militarism beyond a hawk's, and twenty more, over this."""
_SHORTEST_WAR = 3
_CONQUESTS_TO_STOP = 4
_WARSHIPS = (UnitGroup.WARSHIPS.value,)
_AUXILIARIES = (UnitGroup.AUXILIARIES.value,)


def make_war(draft: NovaDraft, random: Random) -> None:
    """Perhaps declare a war, then invade, defend or stand down, and send agents against an enemy's ships."""
    view = draft.view
    _arm_the_occupied(draft)
    if victim := _conqueror_to_stop(view, random) or _choose_victim(draft, random):
        draft.try_add(DeclareWar(nation=victim))
    enemies = [*view.enemies, *(order.nation for order in draft.earlier(DeclareWar))]
    if not enemies:
        _stand_down(draft)
        return
    draft.try_add(Mobilize(units=_WARSHIPS))
    suing = {order.to for order in draft.earlier(ProposePeace)}
    prey = [enemy for enemy in enemies if enemy not in suing and _targets(view, enemy) and outguns(view, enemy)]
    if not prey:
        _defend(draft, enemies)
    elif not (view.at_war and _invade(draft, prey[0])):
        _ready_the_landing_force(draft)
        _raid(draft, prey[0])
    enemy = random.choice(enemies)
    if ships := [key for key, ship in sorted(view.foreign[enemy].ships.items()) if ship.finished]:
        mission = random.choice((PlantLimpet, PlantLimpet, Shadow))
        draft.try_add(mission(ship=f"{enemy}/{random.choice(ships)}"))


def _conqueror_to_stop(view: NovaView, random: Random) -> FactionId | None:
    """A nation that is swallowing the world and can be beaten. Even a peaceful nation may turn on one."""
    if view.at_war or not rolls_under(view, Stat.DETERMINATION, random):
        return None
    conquerors = (key for key in sorted(menaces(view)) if len(view.foreign[key].held) >= _CONQUESTS_TO_STOP)
    return next((key for key in conquerors if not view.relation(key).pact and outguns(view, key)), None)


def _choose_victim(draft: NovaDraft, random: Random) -> FactionId | None:
    view = draft.view
    nation = view.nation
    eagerness = (nation.culture[Stat.MILITARISM] - HAWK + 20) / _PATIENCE
    if not is_hawk(view) or view.at_war or random.random() > eagerness or turns_left(view) < _SHORTEST_WAR:
        return None
    restless = any(
        garrison_at(nation, key) < garrison_needed(one.output, view.house) for key, one in nation.held.items()
    )
    if restless or free_lift(draft) < _LEAST_LANDING:
        return None
    leader = runaway_leader(view)
    candidates = sorted(neighbours(view), key=lambda key: not view.foreign[key].npc)
    if leader:
        candidates.insert(0, leader)
    for other in candidates:
        relation = view.relation(other)
        entry = view.foreign[other]
        bound = relation.pact or relation.alliance or entry.patron == view.faction
        spared = relation.trade and not entry.npc and other != leader and random.random() > eagerness
        if entry.cities and not bound and not spared and outguns(view, other):
            return other
    return None


def _landing_force(view: NovaView) -> UnitId | None:
    forces = sorted(view.nation.forces.items())
    at_home = (key for key, force in forces if force.place in view.nation.cities)
    return next((key for key in at_home if set(view.nation.forces[key].companies) == {Company.HQ, Company.HI}), None)


def _ready_the_landing_force(draft: NovaDraft) -> None:
    """Raise marines to fill its transports, in place of any that it had for that.

    That is done a turn ahead, since marines attack at half strength when new.
    """
    size = draft.view.house.battalion_size
    if old := _landing_force(draft.view):
        draft.try_add(Disband(force=old))
    if size > 1 and (battalions := free_lift(draft) // size):
        raise_force(draft, RaiseBattalions(companies=((1, Company.HQ), (size - 1, Company.HI)), battalions=battalions))
        draft.try_add(Activate(units=_AUXILIARIES))


def _softest_first(entry: EncyclopediaEntry) -> list[CityId]:
    worth_taking = (key for key, city in entry.cities.items() if city.output)
    return sorted(worth_taking, key=lambda key: (key == entry.capital, entry.cities[key].output, key))


def _targets(view: NovaView, enemy: FactionId) -> list[CityId]:
    """The cities to invade, best first: its own lost ones, then its allies', and then the enemy's own."""
    entry = view.foreign[enemy]
    held = sorted(entry.held.items(), key=lambda item: (item[1].owner != view.faction, item[0]))
    lost = [key for key, city in held if city.owner == view.faction or view.relation(city.owner or "").allied]
    return [*lost, *_softest_first(entry)]


def _raid(draft: NovaDraft, enemy: FactionId) -> None:
    """Send the warships to seek the enemy's fleet at its capital, while the marines muster."""
    entry = draft.view.foreign[enemy]
    if entry.capital in entry.cities:
        draft.try_add(Sail(ships=_WARSHIPS, place=entry.capital))


def _defend(draft: NovaDraft, enemies: list[FactionId]) -> None:
    """Send the fleet to an ally for whose sake it is at war, or else keep it at home."""
    view = draft.view
    for other, relation in view.relations.items():
        entry = view.foreign[other]
        embattled = relation.allied and any(entry.treaties.get(enemy) == "at war" for enemy in enemies)
        answering = any(call.ally == other for call in view.nation.calls)
        if embattled and (answering or entry.patron == view.faction) and entry.capital in entry.cities:
            draft.try_add(Sail(ships=_WARSHIPS, place=entry.capital))
            break
    _bring_home(draft)


def _invade(draft: NovaDraft, enemy: FactionId) -> bool:
    """Order a landing on the best target. Returns whether it could."""
    view = draft.view
    force = _landing_force(view)
    city = _targets(view, enemy)[0]
    if force is None or view.nation.forces[force].size < free_lift(draft) * 2 // 3:
        return False
    draft.try_add(Activate(units=_AUXILIARIES))
    if not draft.try_add(Invade(city=city, forces=(force,))):
        return False
    draft.try_add(Mobilize(units=(force,)))
    draft.try_add(Sail(ships=_WARSHIPS, place=city))
    draft.try_add(Scout(city=city))
    return True


def _bring_home(draft: NovaDraft) -> None:
    navy = draft.projected(Plan).navy
    home = refuge(navy.nation, "")
    ships = sorted(navy.nation.ships.items())
    away = tuple(key for key, one in ships if one.can_sail and one.place != home and key not in navy.taken)
    if home and away:
        draft.try_add(Sail(ships=away, place=home))


def _stand_down(draft: NovaDraft) -> None:
    navy = draft.projected(Plan).navy
    nation = navy.nation
    units = sorted({**nation.ships, **nation.forces}.items())
    if mobilized := tuple(key for key, unit in units if unit.readiness is Readiness.MOBILIZED):
        draft.try_add(Activate(units=mobilized))
    in_port = (key for key in navy.members(UnitGroup.AUXILIARIES) if nation.ships[key].place in nation.harbours)
    if idle := tuple(key for key in in_port if nation.ships[key].can_sail and key not in navy.taken):
        draft.try_add(Reserve(units=idle))
    _bring_home(draft)


def _arm_the_occupied(draft: NovaDraft) -> None:
    view = draft.view
    lost = [key for entry in view.foreign.values() for key, city in entry.held.items() if city.owner == view.faction]
    if lost:
        draft.try_add(SupplyArms(city=min(lost)))
