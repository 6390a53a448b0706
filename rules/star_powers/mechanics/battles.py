"""One round of fighting a turn, in space and then on the ground."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rules.core.dice import Roll
from rules.core.model import FactionId
from rules.core.turns.events import Weight
from rules.core.wording.prose import count, listed, sentence
from rules.star_powers.forces import SIDES, armed, forces_at, take_hits, volley
from rules.star_powers.mechanics.aliens import alien_attacks, worsen_postures
from rules.star_powers.mechanics.alliances import betray
from rules.star_powers.mechanics.strikes import has_target, strike
from rules.star_powers.round import Round
from rules.star_powers.state import StandingAttack, WorldId
from rules.star_powers.terms import AttackMethod, AttackTarget, Tech
from rules.star_powers.wording import amounts_in_words

PowerAttacks = list[tuple[FactionId, StandingAttack]]
"""Attacks, each with the power that makes it."""
Enemies = Mapping[FactionId, Sequence[FactionId]]


def fight_in_space(round_: Round) -> None:
    _fight(round_, in_space=True)


def fight_on_the_ground(round_: Round) -> None:
    _fight(round_, in_space=False)


def _fight(round_: Round, *, in_space: bool) -> None:
    ready = list(_ready_attacks(round_, in_space=in_space))
    by_world: defaultdict[WorldId, PowerAttacks] = defaultdict(list)
    for faction, attack in ready:
        if has_target(round_, attack):
            by_world[attack.world].append((faction, attack))
    fights = {world: _pair_enemies(aimed) for world, aimed in sorted(by_world.items())}
    going_ahead = {one for _, opened in fights.values() for one in opened}
    _report_foiled(round_, ready, going_ahead)
    shots = sorted({(faction, attack.enemy) for faction, attack in going_ahead})
    # Listed first, so that allies who fire on each other both betray.
    betrayals = [(faction, enemy) for faction, enemy in shots if enemy in round_.powers[faction].allies]
    for faction, enemy in betrayals:
        betray(round_, faction, enemy)
    for faction, enemy in shots:
        round_.shooters[enemy].add(faction)
    for world, (enemies, opened) in fights.items():
        round_.battlefields.add(world)
        if enemies:
            aggressors = {faction for faction, attack in opened if _is_battle(attack)}
            _battle(round_, world, enemies, aggressors, in_space=in_space)
        strike(round_, world, [(faction, attack) for faction, attack in opened if not _is_battle(attack)])
    worsen_postures(round_)


def _is_battle(attack: StandingAttack) -> bool:
    """Whether the target can fire back. Any other attack is a strike."""
    return attack.method is AttackMethod.FIRE or (
        attack.method is AttackMethod.ASSAULT and attack.target is AttackTarget.ARMIES
    )


def _ready_attacks(round_: Round, *, in_space: bool) -> Iterator[tuple[FactionId, StandingAttack]]:
    for faction, power in round_.each_power():
        for attack in (*power.attacks, *alien_attacks(round_, faction, in_space=in_space)):
            is_from_space = attack.method is not AttackMethod.ASSAULT
            if is_from_space == in_space and armed(round_, forces_at(round_, faction, attack.world, in_space=in_space)):
                yield faction, attack


def _report_foiled(round_: Round, ready: PowerAttacks, opened: set[tuple[FactionId, StandingAttack]]) -> None:
    """Tell each power of its strikes that could not go ahead. A battle that only waits for its enemy is no news."""
    for faction, attack in ready:
        if (faction, attack) not in opened and not _is_battle(attack):
            why = "they were in a battle" if has_target(round_, attack) else "there was no such target left unguarded"
            what = f"{round_.name(attack.enemy)}'s {attack.target} at {round_.place(attack.world)}"
            round_.tell(faction, "attack-foiled", "War", f"Your forces could not strike {what}: {why}.")


def _pair_enemies(aimed: PowerAttacks) -> tuple[Enemies, PowerAttacks]:
    """Who fights whom at a world, return fire included, and which attacks go ahead: those in a battle cannot strike."""
    enemies: defaultdict[FactionId, set[FactionId]] = defaultdict(set)
    for faction, attack in aimed:
        if _is_battle(attack):
            enemies[faction].add(attack.enemy)
            enemies[attack.enemy].add(faction)
    opened = [(faction, attack) for faction, attack in aimed if _is_battle(attack) or faction not in enemies]
    return {faction: sorted(enemies[faction]) for faction in sorted(enemies)}, opened


def hits_on(round_: Round, faction: FactionId, enemy: FactionId, *, in_space: bool) -> int:
    """The least face of a die that hits, given both sides' technology."""
    attack, defence = (Tech.WEAPONS, Tech.SHIELDS) if in_space else (Tech.GROUND, Tech.GROUND)
    edge = round_.opening[faction].tech.get(attack, 0) - round_.opening[enemy].tech.get(defence, 0)
    return min(max(round_.house.hits_on - edge, round_.house.easiest_hit), SIDES)


def _battle(round_: Round, world: WorldId, enemies: Enemies, aggressors: set[FactionId], *, in_space: bool) -> None:
    """Fight one round at a world, and report it to each side.

    Everyone rolls before anyone falls. A power with several enemies deals its units out among them.
    """
    guns = {faction: armed(round_, forces_at(round_, faction, world, in_space=in_space)) for faction in enemies}
    theatre = "space" if in_space else "ground"
    rolls: defaultdict[FactionId, list[Roll]] = defaultdict(list)
    scored: Counter[FactionId] = Counter()
    taken: Counter[FactionId] = Counter()
    for faction, foes in enemies.items():
        for index, enemy in enumerate(round_.dice.by_lot(f"aim/{world}/{faction}", foes)):
            if units := guns[faction][index :: len(foes)]:
                label = f"{theatre}/{world}/{faction}/{enemy}"
                roll = volley(round_, label, units, enemy, hits_on(round_, faction, enemy, in_space=in_space))
                rolls[faction].append(roll)
                scored[faction] += roll.hits
                taken[enemy] += roll.hits
    losses = {faction: take_hits(round_, faction, world, taken[faction], in_space=in_space) for faction in enemies}
    field = f"in the skies of {round_.place(world)}" if in_space else f"on the ground at {round_.place(world)}"
    for faction, foes in enemies.items():
        if any(guns[enemy] for enemy in foes):
            for survivor in forces_at(round_, faction, world, in_space=in_space):
                survivor.battles += 1
        tolls = [f"you lost {amounts_in_words(losses[faction]) or 'nothing'}"]
        tolls += [f"{round_.name(enemy)} lost {amounts_in_words(losses[enemy])}" for enemy in foes if losses[enemy]]
        names = listed(map(round_.name, foes))
        if faction not in aggressors:
            news = f"{names} attacked you {field}."
        elif aggressors.intersection(foes):
            news = f"You fought {names} {field}."
        else:
            news = f"You attacked {names} {field}."
        news += f" You scored {count(scored[faction], 'hit')} and took {taken[faction] or 'none'}."
        news += f" {sentence('; '.join(tolls))}"
        weight = Weight.MAJOR if any(losses[side] for side in (faction, *foes)) else Weight.NOTABLE
        round_.tell(faction, "battle", "War", news, weight, rolls=rolls[faction])
    onlookers = [faction for faction in round_.met_at.get(world, ()) if faction not in enemies]
    round_.tell(onlookers, "battle-seen", "War", f"{listed(map(round_.name, enemies))} fought {field}.", Weight.NOTABLE)


def repair_units(round_: Round) -> None:
    """Mend the units at friendly worlds that saw no fighting this turn."""
    for faction, power in round_.each_power():
        stationed = [(ship.at, ship) for ship in power.ships.values() if ship.voyage is None]
        units = [*stationed, *((world, unit) for world, troops in power.troops.items() for unit in troops)]
        friends = (faction, *power.allies)
        for world, unit in units:
            if unit.damage and world not in round_.battlefields and round_.worlds[world].ruler in friends:
                unit.damage = 0
