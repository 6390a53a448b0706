"""A fight for a city, week by week. Landings and uprisings both come to this."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from rules.core.dice import Roll
from rules.core.dice.contests import contest
from rules.core.model import FactionId
from rules.core.turns.events import Weight, everyone, only
from rules.core.turns.rulings import Ruling
from rules.core.wording.prose import count, number
from rules.nova_terra.assets import Force, PlaceId, UnitId
from rules.nova_terra.forces import attack_of, defence_of, refuge
from rules.nova_terra.geography import Geography
from rules.nova_terra.house import NovaHouse, share
from rules.nova_terra.mechanics.culture import culture_roll
from rules.nova_terra.mechanics.sea_battles import NO_BATTLE, SECTION
from rules.nova_terra.state import NovaTurn, World
from rules.nova_terra.terms import Company, Matter, Readiness, Stat


def _levelled(sizes: Sequence[int], losses: int) -> list[int]:
    """What is left when each loss in turn falls on the largest, or on the first of several that are as large."""

    def above(level: int) -> int:
        return sum(max(size - level, 0) for size in sizes)

    level = bisect_left(range(max(sizes, default=0)), True, key=lambda level: above(level) <= losses)
    left = [min(size, level) for size in sizes]
    largest = [index for index, size in enumerate(left) if size == level]
    for index in largest[: losses - above(level)]:
        left[index] -= 1
    return left


@dataclass(slots=True)
class LandSide:
    """One side's marines and militia."""

    name: str
    """For the text of an event, in which it may be "your marines"."""
    factions: Sequence[FactionId]
    """Who is told how the fight went."""
    forces: list[Force]
    lost: int = 0

    @property
    def size(self) -> int:
        return sum(force.size for force in self.forces)

    def take_losses(self, companies: int) -> None:
        """Lose companies. Losses fall on the most numerous kinds, so a force keeps its HQs to the last."""
        groups = [(force, kind) for force in self.forces for kind in sorted(force.companies)]
        groups.sort(key=lambda group: group[1] is Company.HQ)
        losses = min(max(companies, 0), self.size)
        left = _levelled([force.companies[kind] for force, kind in groups], losses)
        for (force, kind), size in zip(groups, left, strict=True):
            force.companies = {one: held for one, held in {**force.companies, kind: size}.items() if held}
        self.lost += losses

    def on_paper(self) -> "LandSide":
        """A copy that can take losses without changing the state."""
        return LandSide(self.name, self.factions, [force.model_copy() for force in self.forces])


@dataclass(frozen=True, slots=True)
class Assault:
    place: PlaceId
    label: str
    attackers: LandSide
    defenders: LandSide
    from_the_sea: bool = False
    naval_gunfire: bool = False
    well_decks: Decimal = Decimal(0)
    """The share of the attackers, from 0 to 1, who come out of well decks."""


@dataclass(slots=True)
class _Course:
    weeks: list[str] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    won: int = 0
    lost: int = 0


def militia(companies: int, place: PlaceId) -> Force:
    return Force(name="Militia", place=place, readiness=Readiness.MOBILIZED, companies={Company.LI: companies})


def fight(turn: NovaTurn, assault: Assault) -> bool | None:
    """Fight for a city, and return whether the attackers take it.

    None means that the moderator ruled that it never came to a fight.
    """
    attackers = assault.attackers
    defenders = assault.defenders
    name = Geography.of(turn.state).name(assault.place)
    strengths = f"{attackers.name} ({count(attackers.size, 'company')}) attacked {defenders.name} ({defenders.size})."
    trial_attackers = attackers.on_paper()
    trial_defenders = defenders.on_paper()
    course = _course(turn, assault, trial_attackers, trial_defenders)
    by_dice = course.won > course.lost
    told = (*attackers.factions, *defenders.factions)
    key = assault.label.replace(" ", "-")
    verdict = turn.ask(
        Ruling(
            key=key,
            question=f"Who wins the fight for {name}?",
            audience=everyone(*told),
            options={"attacker": attackers.name, "defender": defenders.name, NO_BATTLE: "It never comes to a fight"},
            default="attacker" if by_dice else "defender",
            context=" ".join([strengths, *course.weeks]),
            about=f"On the fight for {name}:",
            rolls=tuple(course.rolls),
            routine=True,
        )
    )
    if verdict == NO_BATTLE:
        return None
    if (verdict == "attacker") == by_dice:
        attackers.take_losses(trial_attackers.lost)
        defenders.take_losses(trial_defenders.lost)
        account = " ".join([strengths, *course.weeks])
        turn.tell(only(*told), "land-battle", SECTION, account, weight=Weight.NOTABLE, rolls=course.rolls, ruling=key)
    else:
        # The moderator's winner takes the winner's losses, but is left a company to hold the ground.
        attackers.take_losses(min(trial_defenders.lost, attackers.size - 1))
        defenders.take_losses(min(trial_attackers.lost, defenders.size - 1))
        turn.tell(only(*told), "land-battle", SECTION, f"{strengths} The moderator decided the result.", ruling=key)
    return verdict == "attacker"


def _course(turn: NovaTurn, assault: Assault, attackers: LandSide, defenders: LandSide) -> _Course:
    """Roll week after week until one side has won enough of them."""
    house = turn.state.house
    course = _Course()
    while max(course.won, course.lost) < house.weeks_to_win:
        week = course.won + course.lost + 1
        attack = _attack(assault, attackers, week, house, turn.number)
        defence = share(house.city_defence, Decimal(sum(defence_of(force, house) for force in defenders.forces)))
        result = contest(turn.dice, f"{assault.label}/week {week}", attack, defence, title=f"Week {week}'s attack")
        if not result.rolls:
            course.won, course.lost = (house.weeks_to_win, 0) if result.won else (0, house.weeks_to_win)
            course.weeks.append(f"By week {week} no {'defence' if result.won else 'attack'} was left.")
            break
        if result.won:
            course.won += 1
            winner, loser = attackers, defenders
        else:
            course.lost += 1
            winner, loser = defenders, attackers
        smaller = Decimal(min(attackers.size, defenders.size))
        loser.take_losses(math.ceil(share(house.loser_losses, smaller)))
        winner.take_losses(math.floor(share(house.winner_losses, smaller)))
        course.rolls += result.rolls
        course.weeks.append(
            f"In week {week} the attack {'gained ground' if result.won else 'was held'}, "
            f"with a strength of {number(attack, 0)} against {number(defence, 0)}."
        )
    return course


def _attack(assault: Assault, attackers: LandSide, week: int, house: NovaHouse, turn: int) -> Decimal:
    attack = sum((attack_of(force, house, turn) for force in attackers.forces), Decimal(0))
    attack = share(max(100 - house.weekly_fatigue * (week - 1), Decimal(0)), attack)
    if assault.from_the_sea and week == 1:
        eased = max(house.well_deck_attack - house.landing_attack, Decimal(0)) * assault.well_decks
        attack = share(house.landing_attack + eased, attack)
    if assault.naval_gunfire and any(force.companies.get(Company.HQ) for force in attackers.forces):
        attack = share(house.spotting_attack, attack)
    return attack


def losses_in_words(assault: Assault) -> str:
    return f"The attackers lost {count(assault.attackers.lost, 'company')}, the defenders {assault.defenders.lost}."


def retreat(turn: NovaTurn, faction: FactionId, keys: Sequence[UnitId], place: PlaceId) -> None:
    """Send beaten marines to a refuge on a Determination success. Otherwise they surrender."""
    nation = turn.state.factions[faction]
    beaten = {key: nation.forces[key] for key in keys if nation.forces[key].size}
    if not beaten:
        return
    roll = culture_roll(turn, faction, Matter.RETREAT, Stat.DETERMINATION)
    home = refuge(nation, place)
    size = count(sum(force.size for force in beaten.values()), "company")
    if roll.passed and home:
        for force in beaten.values():
            force.place = home
        text = f"Your last {size} got away to {Geography.of(turn.state).name(home)}."
    else:
        for force in beaten.values():
            force.companies = {}
        text = f"Your last {size} surrendered{', with nowhere to go' if roll.passed else ''}."
    turn.tell(only(faction), "retreat", SECTION, text, weight=Weight.NOTABLE, rolls=[roll])


def remove_empty_forces(world: World) -> None:
    for nation in world.factions.values():
        nation.forces = {key: force for key, force in nation.forces.items() if force.size}
