"""The computer's Security Chief abroad. Every one clears its own map and hits back; about half start fights too."""

from decimal import Decimal
from random import Random

from rules.core.model import FactionId
from rules.new_edo.assets import AssetId
from rules.new_edo.computer.defence import troops
from rules.new_edo.computer.outlook import turns_left
from rules.new_edo.geography import ZoneId, map_of
from rules.new_edo.mechanics.deployment import Deploy, Travel
from rules.new_edo.mechanics.market import Import
from rules.new_edo.mechanics.raids import Raid
from rules.new_edo.mechanics.recon import Overfly, Probe
from rules.new_edo.mechanics.stances import TakeStance, Unfriend
from rules.new_edo.plan import Plan
from rules.new_edo.terms import Attitude, Building, Role, UnitKind
from rules.new_edo.view import EdoDraft, EdoView

_PEACEFUL_TURNS = 8
_WAR_PARTY = 5
_PRIZES = (Building.ADVANCED_MINE, Building.MINE, Building.SPACEPORT)
_BACK_DOWN_RATIO = Decimal(4)
"""The odds at which its escorts back down. Much of what they face will be decoys."""


def play(draft: EdoDraft, random: Random) -> None:
    _clear_home_map(draft)
    if rival := _enemy(draft.view):
        _scout(draft, rival)
        _strike(draft, rival, random)
    _come_home(draft)


def _is_hawk(view: EdoView) -> bool:
    """Whether it starts fights. That goes by its name and its map, so that it keeps its character from turn to turn."""
    return Random(f"{view.faction}{view.continent.maps[view.colony.home].rows}").random() < 0.5


def _enemy(view: EdoView) -> FactionId | None:
    """The colony to attack: whoever wronged it or, for a hawk, a censured colony or a neighbour that is ahead of it."""
    if wrongdoers := [key for key, censure in view.censures.items() if view.faction in censure.victims]:
        return min(wrongdoers)
    if view.turn <= _PEACEFUL_TURNS or not _is_hawk(view):
        return None
    neighbours = {view.continent.next_map(view.colony.home, way) for way in (-2, 2)}.difference(view.colony.friends)
    rivals = [key for key in sorted({*view.censures, *neighbours}) if key in view.others]
    ahead = [key for key in rivals if view.prices[key] >= view.colony.share_price]
    return max(ahead, key=lambda key: (key in view.censures, view.prices[key]), default=None)


def _clear_home_map(draft: EdoDraft) -> None:
    """Raid what rivals have built on its map, which nobody blames it for."""
    colony = draft.view.colony
    teams = [key for key, unit in colony.units.items() if unit.kind is UnitKind.SECURITY_TEAM and not unit.aboard]
    raiders = troops(draft.view) or teams
    for zone, owners in sorted(colony.sightings.items()):
        squatters = [key for key, seen in owners.items() if seen.structures or seen.fences]
        if raiders and squatters and map_of(zone) == colony.home:
            for friend in sorted(set(squatters).intersection(colony.friends)):
                draft.try_add(Unfriend(rival=friend))
            draft.try_add(Raid(zone=zone, units=tuple(raiders)))
            return


def _scout(draft: EdoDraft, rival: FactionId) -> None:
    """Send the Security Chief to see the rival's map, and then to test whether the best target is real."""
    view = draft.view
    colony = view.colony
    targets = _targets(view, rival)
    scout = colony.markers.get(Role.SECURITY)
    zone = targets[0] if targets else view.continent.centre(rival)
    if (not scout or scout.zone != zone) and draft.try_add(Travel(role=Role.SECURITY, zone=zone)) and targets:
        draft.try_add(Probe(zone=zone))
    flyers = [key for key, unit in colony.units.items() if view.house.units[unit.kind].flies and not unit.route]
    if flyers and targets:
        draft.try_add(Overfly(zone=zone, flyer=flyers[0]))


def _targets(view: EdoView, rival: FactionId) -> list[ZoneId]:
    """The zones outside a rival's base in which it has seen something worth hitting, the richest first."""
    prizes = {
        zone: sum(name in _PRIZES for name in owners[rival].structures)
        for zone, owners in view.colony.sightings.items()
        if rival in owners and zone != view.continent.centre(rival)
    }
    return sorted((zone for zone in prizes if prizes[zone]), key=lambda zone: (-prizes[zone], zone))


def _strike(draft: EdoDraft, rival: FactionId, random: Random) -> None:
    """Import armour until it is strong enough, and then raid the rival's best target."""
    view = draft.view
    house = view.house
    party = troops(view)
    targets = _targets(view, rival)
    party.sort(key=lambda key: house.units[view.colony.units[key].kind].arms.ground)
    power = sum(house.units[view.colony.units[key].kind].arms.ground for key in party[1:])
    # Its share price shows how many troops its sponsor has sent it.
    rewards = max(view.prices[rival] - house.starting_price, 0) // house.reward_step
    if power <= (rewards + 1) * house.units[UnitKind.INFANTRY].arms.defence:
        if turns_left(view) > 3 and len(party) < _WAR_PARTY:
            draft.try_add(Import(unit=UnitKind.ARMOUR))
    elif targets and turns_left(view) > 1 and (rival in view.censures or random.random() < 0.5):
        _raid(draft, party[0], party[1:], targets[0])


def _raid(draft: EdoDraft, raider: AssetId, escort: list[AssetId], zone: ZoneId) -> None:
    if draft.try_add(Raid(zone=zone, units=(raider,), targets=_PRIZES)):
        draft.try_add(Deploy(units=tuple(escort), zone=zone))
        if draft.projected(Plan).colony.stance_in(zone).ratio != _BACK_DOWN_RATIO:
            draft.try_add(TakeStance(attitude=Attitude.EVICT, zone=zone, ratio=_BACK_DOWN_RATIO))


def _come_home(draft: EdoDraft) -> None:
    """Send armed units with nothing else to do to guard the base."""
    colony = draft.projected(Plan).colony
    rows = draft.view.house.units
    away = [
        key
        for key, unit in colony.units.items()
        if rows[unit.looks].arms.armed and unit.zone != colony.base and not unit.aboard
        if key not in colony.this_turn.moved_from
    ]
    for key in away:
        draft.try_add(Deploy(units=(key,), zone=colony.base))
