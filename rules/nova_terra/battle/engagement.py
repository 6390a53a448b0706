"""Two fleets fight, round by round and ship by ship. It works on paper, and changes no state."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from random import Random

from rules.core.arithmetic import float_sum
from rules.core.model import FactionId
from rules.nova_terra.battle.profiles import Profile, Weapon, attack_on, minefield_t
from rules.nova_terra.design.figures import ShipType, Tech
from rules.nova_terra.tactics import Range, Tactics

_ROUNDS_TO_CHOOSE = len(Range)


class SeaState(Enum):
    """The weather in a battle. Each value is the seaworthiness that a ship needs to use her weapons in full."""

    CALM = 0.4
    MODERATE = 0.8
    ROUGH = 1.3


def sea_of(d6: int) -> SeaState:
    return list(SeaState)[(d6 - 1) // 2]


@dataclass(eq=False, slots=True)
class Combatant:
    """A ship in a battle, and what befalls her there."""

    faction: FactionId
    key: str
    name: str
    profile: Profile
    condition: float
    effort: float
    """The share of her weapons that she can use when undamaged, as her readiness and the like allow."""
    worth: float
    """What she counts for, undamaged, in deciding who holds the sea."""
    at_home: bool = False
    harm_taken_t: float = 0
    sank: list["Combatant"] = field(default_factory=list)
    sinking: "tuple[Combatant, Weapon] | None" = None

    @property
    def afloat(self) -> bool:
        return self.condition > 0


Fleet = Sequence[Combatant]


@dataclass(frozen=True, slots=True)
class Round:
    distance: Range
    losses: tuple[float, float]
    """The share of its tonnage that each side has lost so far."""


@dataclass(slots=True)
class BattleCourse:
    """How a battle went. Sides are numbered: 0 for the attackers, and 1 for the defenders."""

    faster: int | None
    chosen: Range | None
    """The range at which the faster side kept the fight."""
    rounds: list[Round] = field(default_factory=list)
    winner: int = 1
    pursued: bool = False


def _classes(fleet: Fleet) -> dict[Profile, list[Combatant]]:
    classes = defaultdict(list)
    for ship in fleet:
        if ship.afloat:
            classes[ship.profile].append(ship)
    return classes


def strength(fleet: Fleet) -> float:
    return float_sum(ship.worth * ship.condition / 100 for ship in fleet)


def _hull_left(fleet: Fleet) -> float:
    return float_sum(ship.profile.hull_t * ship.condition for ship in fleet)


def fleet_speed(fleet: Fleet) -> float:
    """The speed of a fleet's surface warships, weighted by their worth."""
    line = [ship for ship in fleet if ship.worth and not ship.profile.is_submarine]
    if not line:
        return 0
    return float_sum(ship.profile.knots * ship.worth for ship in line) / float_sum(ship.worth for ship in line)


def _knows(fleet: Fleet, tech: Tech) -> bool:
    return any(tech in ship.profile.technology for ship in fleet if ship.worth)


def _fresh_ships_by_class(fleet: Fleet, *, firing: bool) -> dict[Profile, float]:
    """How many fresh ships each class amounts to."""
    return {
        profile: float_sum(ship.condition / 100 * (ship.effort if firing else 1) for ship in ships)
        for profile, ships in _classes(fleet).items()
    }


def rate_of_harm(shooters: Mapping[Profile, float], targets: Mapping[Profile, float], distance: Range) -> float:
    """The share of the targets that the shooters destroy in a round. Each mapping counts the ships of a class."""
    hulls_t = float_sum(target.hull_t * ships for target, ships in targets.items())
    harm_t = float_sum(
        attack_on(shooter, target, distance)[0] * firing * target.hull_t * ships
        for shooter, firing in shooters.items()
        for target, ships in targets.items()
    )
    return harm_t / hulls_t**2 if hulls_t else 0


def _best_range(own: Fleet, enemy: Fleet) -> Range:
    own_guns = _fresh_ships_by_class(own, firing=True)
    enemy_guns = _fresh_ships_by_class(enemy, firing=True)
    own_hulls = _fresh_ships_by_class(own, firing=False)
    enemy_hulls = _fresh_ships_by_class(enemy, firing=False)

    def advantage(distance: Range) -> float:
        return rate_of_harm(own_guns, enemy_hulls, distance) - rate_of_harm(enemy_guns, own_hulls, distance)

    return max(Range, key=advantage)


def _plan_rounds(sides: tuple[Fleet, Fleet], tactics: Tactics) -> tuple[BattleCourse, list[Range]]:
    """The range of each round, and who chose it.

    There are two at each range, but the faster side moves some of the second ones to the range that suits it.
    """
    knots = [fleet_speed(side) + (tactics.radar_kn if _knows(side, Tech.LONG_RANGE_RADAR) else 0) for side in sides]
    faster = 1 if knots[1] > knots[0] else 0
    moves = min(int(abs(knots[0] - knots[1]) / tactics.knots_a_round), _ROUNDS_TO_CHOOSE - 1)
    rounds = dict.fromkeys(Range, 2)
    if not moves or not all(map(fleet_speed, sides)):
        return BattleCourse(None, None), [distance for distance in Range for _ in range(2)]
    chosen = _best_range(sides[faster], sides[1 - faster])
    others = [distance for distance in Range if distance is not chosen]
    if chosen is not Range.CLOSE:
        others.reverse()
    for distance in others[:moves]:
        rounds[distance] -= 1
        rounds[chosen] += 1
    return BattleCourse(faster, chosen), [distance for distance in Range for _ in range(rounds[distance])]


@dataclass(frozen=True, slots=True)
class _Battle:
    tactics: Tactics
    sea: SeaState
    random: Random

    def salvos(self, fleet: Fleet, luck: float) -> list[tuple[Combatant, float]]:
        """What each ship can fire this round. Both sides' are reckoned before any lands."""
        return [
            (ship, luck * ship.effort * ship.condition / 100 * min(ship.profile.seaworthiness / self.sea.value, 1))
            for ship in fleet
            if ship.afloat and ship.effort
        ]

    def fire(self, salvos: Sequence[tuple[Combatant, float]], enemy: Fleet, distance: Range, *, ambush: bool) -> None:
        """Land one side's salvos on the enemy."""
        classes = _classes(enemy)
        for shooter, salvo in salvos:
            left = salvo * self.random.uniform(0.5, 1.5)
            while left > 0 and (target := self._pick_target(shooter, classes, distance, ambush=ambush)):
                harm_t, weapon = attack_on(shooter.profile, target.profile, distance, ambush=ambush)
                # What is left of a salvo that sinks her goes on to the next ship.
                left = _strike(shooter, target, harm_t * left, weapon) / harm_t
                if not target.afloat:
                    classes[target.profile].remove(target)

    def _pick_target(
        self, shooter: Combatant, classes: Mapping[Profile, list[Combatant]], distance: Range, *, ambush: bool
    ) -> Combatant | None:
        """A target drawn by lot, favouring the classes that she can hurt. Warships screen the auxiliaries."""
        appeal = [
            attack_on(shooter.profile, profile, distance, ambush=ambush)[0]
            * profile.hull_t
            * len(ships)
            * (self.tactics.screened / 100 if profile.design.type is ShipType.AUXILIARY else 1)
            for profile, ships in classes.items()
        ]
        if not any(appeal):
            return None
        return self.random.choice(self.random.choices(list(classes.values()), appeal)[0])

    def spring_mines(self, layers: Fleet, enemy: Fleet) -> None:
        for layer in layers:
            harm_t = minefield_t(layer.profile) * layer.effort if layer.at_home else 0
            if harm_t and (afloat := [ship for ship in enemy if ship.afloat]):
                _strike(layer, self.random.choice(afloat), harm_t, Weapon.MINES)


def _strike(shooter: Combatant, target: Combatant, harm_t: float, weapon: Weapon) -> float:
    """Harm the target, perhaps sinking her, and return the harm that is left over."""
    left_t = target.profile.hull_t * target.condition / 100
    target.harm_taken_t += min(harm_t, left_t)
    target.condition -= 100 * harm_t / target.profile.hull_t
    if target.condition >= 1:
        return 0
    target.condition = 0
    target.sinking = (shooter, weapon)
    shooter.sank.append(target)
    return max(harm_t - left_t, 0)


def engage(
    sides: tuple[Fleet, Fleet], luck: tuple[int, int], sea: SeaState, tactics: Tactics, random: Random
) -> BattleCourse:
    """Fight it out, which lowers each ship's `condition`. `luck` is each side's d6."""
    battle = _Battle(tactics, sea, random)
    aim = [1 + (pips - 3.5) * tactics.luck_a_pip / 100 for pips in luck]
    hulls = [_hull_left(side) for side in sides]
    strengths = [strength(side) for side in sides]
    action, distances = _plan_rounds(sides, tactics)
    for own in (0, 1):
        battle.spring_mines(sides[own], sides[1 - own])
    for number, distance in enumerate(distances):
        salvos = [battle.salvos(sides[own], aim[own]) for own in (0, 1)]
        for own, enemy in enumerate(sides[::-1]):
            ambush = number == 0 and not _knows(enemy, Tech.LONG_RANGE_SONAR)
            battle.fire(salvos[own], enemy, distance, ambush=ambush)
        action.rounds.append(
            Round(distance, (1 - _hull_left(sides[0]) / hulls[0], 1 - _hull_left(sides[1]) / hulls[1]))
        )
        action.winner = 1 if strength(sides[1]) >= strength(sides[0]) else 0
        loser = 1 - action.winner
        if (
            not _hull_left(sides[loser])
            or strength(sides[loser]) < strengths[loser] * (100 - tactics.breaking_point) / 100
        ):
            break
    winners = sides[action.winner]
    losers = sides[1 - action.winner]
    chasing_kn = fleet_speed(winners)
    if slow := [ship for ship in losers if ship.afloat and ship.profile.knots < chasing_kn]:
        before = _hull_left(slow)
        battle.fire(battle.salvos(winners, aim[action.winner]), slow, Range.MEDIUM, ambush=False)
        action.pursued = _hull_left(slow) < before
    return action
