"""Attacks that nobody can answer: bombardment, and armies turned on civilians or posts."""

from collections import defaultdict
from collections.abc import Sequence

from rules.core.model import FactionId
from rules.core.turns.events import Weight
from rules.core.wording.prose import count
from rules.star_powers.forces import armed, forces_at, take_hits, volley
from rules.star_powers.round import Round
from rules.star_powers.state import StandingAttack, Unit, WorldId
from rules.star_powers.terms import AttackMethod, AttackTarget, UnitKind
from rules.star_powers.wording import amounts_in_words


def has_target(round_: Round, attack: StandingAttack) -> bool:
    """Whether an attack has anything to hit. Armies shield their civilians and posts from an assault."""
    world = round_.worlds[attack.world]
    enemy = round_.powers[attack.enemy]
    if attack.target in (AttackTarget.SHIPS, AttackTarget.ARMIES):
        return bool(forces_at(round_, attack.enemy, attack.world, in_space=attack.target is AttackTarget.SHIPS))
    if attack.method is AttackMethod.ASSAULT and enemy.landed(attack.world, UnitKind.ARMY):
        return False
    if attack.target is AttackTarget.CIVILIANS:
        return attack.enemy in world.people
    return world.post is not None and world.post.owner == attack.enemy


def strike(round_: Round, world: WorldId, aimed: Sequence[tuple[FactionId, StandingAttack]]) -> None:
    """Carry out the strikes at one world, with their penalties and any fallout."""
    by_power = defaultdict(list)
    for faction, attack in aimed:
        by_power[faction].append(attack)
    hits_from_orbit = 0
    for faction, attacks in by_power.items():
        from_orbit = attacks[0].method is AttackMethod.BOMBARD
        guns = armed(round_, forces_at(round_, faction, world, in_space=from_orbit))
        killed = {}
        for index, attack in enumerate(attacks[: len(guns)]):
            hits, dead = _strike(round_, faction, attack, guns[index :: len(attacks)])
            killed[attack] = dead
            if from_orbit:
                hits_from_orbit += hits
        _penalise_strikes(round_, faction, world, killed)
    if hits_from_orbit >= round_.house.fallout_hits:
        poisoned = round_.worlds[world]
        poisoned.poisoned_turns = max(poisoned.poisoned_turns, round_.house.fallout_turns)
        news = f"Fallout has poisoned {round_.place(world)} for {count(poisoned.poisoned_turns, 'turn')}."
        round_.tell(round_.met_at[world], "fallout", "War", news, Weight.NOTABLE)


def _strike(round_: Round, faction: FactionId, attack: StandingAttack, guns: Sequence[Unit]) -> tuple[int, int]:
    """Roll and report one strike, and return its hits and the civilians killed."""
    house = round_.house
    key = attack.world
    from_orbit = attack.method is AttackMethod.BOMBARD
    roll = volley(round_, f"{attack.method}/{key}/{faction}/{attack.enemy}", guns, attack.enemy, house.hits_on)
    hits = roll.hits
    killed = 0
    if attack.target is AttackTarget.CIVILIANS:
        each = house.killed_from_orbit if from_orbit else house.killed_on_ground
        killed = round_.remove_people(faction, key, attack.enemy, hits * each)
        result = f"{killed:,} killed"
    elif attack.target is AttackTarget.ARMIES:
        destroyed = take_hits(round_, attack.enemy, key, hits, in_space=False)
        result = f"{amounts_in_words(destroyed) or 'nothing'} destroyed"
    else:
        result = _damage_post(round_, key, hits)
    verb = "bombarded" if from_orbit else "attacked"
    enemy = round_.name(attack.enemy)
    what = f"{attack.target} on {round_.place(key)}: {count(hits, 'hit')}, {result}."
    round_.tell(faction, "strike", "War", f"You {verb} {enemy}'s {what}", Weight.MAJOR, rolls=[roll])
    round_.tell(attack.enemy, "strike", "War", f"{round_.name(faction)} {verb} your {what}", Weight.MAJOR)
    onlookers = [one for one in round_.met_at[key] if one not in (faction, attack.enemy)]
    round_.tell(onlookers, "strike-seen", "War", f"{round_.name(faction)} {verb} {enemy}'s {what}", Weight.NOTABLE)
    return hits, killed


def _damage_post(round_: Round, key: WorldId, hits: int) -> str:
    world = round_.worlds[key]
    if world.post:
        world.post.damage += hits
        if world.post.damage < round_.house.post_hits:
            return "and it still stands"
    world.post = None
    return "and it is destroyed"


def _penalise_strikes(round_: Round, faction: FactionId, world: WorldId, killed: dict[StandingAttack, int]) -> None:
    """Take the victory points and reputation that a power's strikes at a world cost it."""
    house = round_.house
    where = round_.place(world)
    ruler = round_.worlds[world].ruler
    if any(attack.method is AttackMethod.BOMBARD for attack in killed):
        deed = "Bombarding"
        blamed = [] if ruler and round_.opening[ruler].villain else list(killed)
    else:
        victims = (attack for attack in killed if attack.target is AttackTarget.CIVILIANS)
        deed = "Killing civilians on"
        blamed = [one for one in victims if not round_.opening[one.enemy].villain]
    if blamed:
        dead = sum(killed[attack] for attack in blamed)
        round_.punish(faction, house.atrocity_vp + dead // house.killed_per_vp, f"{deed} {where}")
    if any(attack.target is AttackTarget.POST for attack in killed):
        round_.punish(faction, house.post_attack_vp, f"Attacking the post on {where}")
