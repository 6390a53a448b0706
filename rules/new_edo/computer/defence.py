"""The computer's Security Chief at home. It bluffs from the first turn, and arms in earnest once there is fighting."""

from rules.new_edo.assets import AssetId
from rules.new_edo.computer.outlook import left_to_spend, outlook_of, turns_left
from rules.new_edo.geography import ZoneSide, map_of
from rules.new_edo.mechanics.construction import BuildFake, Fence
from rules.new_edo.mechanics.deployment import Load
from rules.new_edo.mechanics.market import Import
from rules.new_edo.mechanics.stances import Decoy, Hold, Reserve, TakeStance
from rules.new_edo.plan import Plan
from rules.new_edo.terms import Attitude, Building, Good, UnitKind
from rules.new_edo.view import EdoDraft, EdoView

_GARRISON = 3
"""The regular units that it wants when it is threatened."""
_TIER = 6
_MOST_DECOYS = 3


def troops(view: EdoView) -> list[AssetId]:
    """Its regular units."""
    return [key for key, unit in view.colony.units.items() if view.house.units[unit.kind].military]


def was_attacked(view: EdoView) -> bool:
    """Whether someone is under censure for attacking it, or did so last turn."""
    return view.colony.last_turn.attacked or any(view.faction in one.victims for one in view.censures.values())


def feels_threatened(view: EdoView) -> bool:
    """Whether it was attacked, is open to reprisals, or is ahead of an aggressor."""
    return was_attacked(view) or any(view.prices[key] <= view.colony.share_price for key in view.censures)


def play(draft: EdoDraft) -> None:
    view = draft.view
    if view.colony.stance.tier is None:
        draft.try_add(TakeStance(attitude=Attitude.GUARD, tier=_TIER))
    for _ in range(_MOST_DECOYS - sum(unit.kind is UnitKind.DECOY for unit in view.colony.units.values())):
        draft.try_add(Decoy(looks=UnitKind.GCV, zone=view.colony.base))
    _post_the_police(draft)
    if feels_threatened(view) and len(troops(view)) < _GARRISON and turns_left(view) > 0:
        draft.try_add(Import(unit=UnitKind.INFANTRY))


def _post_the_police(draft: EdoDraft) -> None:
    """Keep its teams policing until a Security Station frees them to crew a GCV."""
    colony = draft.view.colony
    relieved = draft.projected(Plan).supply.count(Building.SECURITY_STATION) > 0
    for key, unit in colony.units.items():
        if unit.kind is not UnitKind.SECURITY_TEAM or unit.aboard:
            continue
        if unit.reserve is not relieved:
            draft.try_add(Reserve(units=(key,)) if relieved else Hold(units=(key,)))
        now = draft.projected(Plan).colony
        empty = [name for name, one in now.units.items() if one.kind is UnitKind.GCV and not now.passengers(name)]
        if relieved and empty:
            draft.try_add(Load(units=(key,), carrier=empty[0]))


def fortify(draft: EdoDraft) -> None:
    """Under threat, have idle vehicles fence the base, and an idle SMC make a fake turret for a mine."""
    if not feels_threatened(draft.view) or turns_left(draft.view) <= 2:
        return
    outlook = outlook_of(draft)
    colony = outlook.colony
    mines = [one.zone for one in colony.structures.values() if one.site and map_of(one.zone) == colony.home]
    smc_idle = all(job.factory is not Building.SMC for job in colony.jobs.values())
    if was_attacked(draft.view) and outlook.backlog() <= 1.5 and left_to_spend(draft, Good.MINERALS) >= 8:
        for _ in ZoneSide:
            draft.try_add(Fence(zone=colony.base))
    if mines and smc_idle and not outlook.count(Building.FAKE):
        draft.try_add(BuildFake(looks=Building.SCA_TURRET, zone=mines[-1]))
