"""Guarding its worlds, and fighting where its forces meet a stranger's."""

from rules.star_powers.charts import Sighting
from rules.star_powers.computer.judgment import foreign_units, idle, nearest, warlike
from rules.star_powers.mechanics.attacks import Assault, AttackOrder, Bombard, CeaseFire, Fire
from rules.star_powers.mechanics.travel import Send
from rules.star_powers.state import WorldId
from rules.star_powers.terms import AttackMethod, UnitKind
from rules.star_powers.view import StarDraft

_ARMS = {AttackMethod.FIRE: UnitKind.WARSHIP, AttackMethod.ASSAULT: UnitKind.ARMY}


def campaign(draft: StarDraft) -> None:
    """Fight where its forces have met a stranger's, and post the warships that are free."""
    view = draft.view
    for key, sighting in sorted(view.power.sightings.items()):
        if view.faction in sighting.forces and sighting.turn == view.turn - 1:
            _engage(draft, key, sighting)
    _post_warships(draft)


def _post_warships(draft: StarDraft) -> None:
    """Send the warships that are in no fight to a world of its own where a weaker fleet lies, or else home."""
    view = draft.view
    engaged = {order.world for order in draft.earlier(AttackOrder)} | {attack.world for attack in view.power.attacks}
    free = {key: ship for key, ship in idle(draft, UnitKind.WARSHIP).items() if ship.at not in engaged}
    if not (free and view.capital):
        return
    at_home = tuple(key for key, ship in free.items() if ship.at == view.capital)
    threatened = [
        key
        for key, seen in view.power.sightings.items()
        if key in view.worlds and 0 < foreign_units(view, seen, UnitKind.WARSHIP) < len(at_home)
    ]
    if post := nearest(view, view.capital, threatened):
        draft.try_add(Send(ships=at_home, world=post))
    if away := tuple(key for key in free if key not in at_home):
        draft.try_add(Send(ships=away, world=view.capital))


def _strength(sighting: Sighting, faction: str, arm: UnitKind) -> int:
    return sighting.forces.get(faction, {}).get(arm, 0)


def _engage(draft: StarDraft, key: WorldId, sighting: Sighting) -> None:
    """Fight intruders that are no stronger, and stop once they are gone."""
    view = draft.view
    fighting = _bombard(draft, key, sighting)
    standing = {attack.method: attack.enemy for attack in view.power.attacks if attack.world == key}
    strangers = [one for one in sorted(sighting.forces) if one in view.others and one not in view.power.allies]
    for method, arm in _ARMS.items():
        own = _strength(sighting, view.faction, arm)
        weaker = [one for one in strangers if own and _strength(sighting, one, arm) <= own]
        # Away from home, a warlike power also hunts its rivals' transports.
        hunting = method is AttackMethod.FIRE and warlike(view) and key != view.capital
        prey = (arm, UnitKind.TRANSPORT) if hunting else (arm,)
        enemy = next((one for one in weaker if any(_strength(sighting, one, unit) for unit in prey)), None)
        if enemy and (key in view.worlds or key in view.civilians or key in view.power.troops or warlike(view)):
            fighting = True
            if standing.get(method) != enemy:
                kind = Fire if method is AttackMethod.FIRE else Assault
                draft.try_add(kind(enemy=enemy, world=key))
    if standing and not fighting:
        draft.try_add(CeaseFire(world=key))


def _bombard(draft: StarDraft, key: WorldId, sighting: Sighting) -> bool:
    """Bombard a world's ruler, if it is a villain or this is a warlord with armies there. Return whether it does."""
    view = draft.view
    ruler = sighting.ruler
    if ruler is None or ruler not in view.others or ruler in view.power.allies:
        return False
    if not (view.known[ruler].villain or warlike(view)):
        return False
    own = sighting.forces[view.faction]
    if UnitKind.WARSHIP not in own or not _strength(sighting, ruler, UnitKind.ARMY):
        return False
    if not (view.known[ruler].villain or UnitKind.ARMY in own):
        return False
    if not any((attack.world, attack.method) == (key, AttackMethod.BOMBARD) for attack in view.power.attacks):
        draft.try_add(Bombard(enemy=ruler, world=key))
    return True
