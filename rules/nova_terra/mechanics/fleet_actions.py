"""A naval battle that is fought ship by ship, and its telling."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from rules.core.dice import Roll
from rules.core.dice.checks import Band
from rules.core.model import FactionId
from rules.core.wording.persons import Who, their, together
from rules.core.wording.prose import count, listed, number, percent
from rules.nova_terra.assets import PlaceId, UnitId
from rules.nova_terra.battle.engagement import BattleCourse, Combatant, Fleet, SeaState, engage, sea_of
from rules.nova_terra.battle.profiles import Profile, attack_on, piercing, tracking
from rules.nova_terra.design.figures import Tech
from rules.nova_terra.forces import effort_of, profile_in, worth_in_battle
from rules.nova_terra.geography import Geography
from rules.nova_terra.state import Nation, NovaTurn, World
from rules.nova_terra.tactics import Range

Squadrons = Mapping[FactionId, Sequence[UnitId]]

_SEAS = [Band(sea_of(most).name.lower(), most) for most in (2, 4, 6)]
_MOST_SHIPS_TOLD = 24
_FEEBLE = 0.3
"""The share of a gun's effect under which the account remarks on it."""


@dataclass(frozen=True, slots=True)
class FleetAction:
    """A battle that has been fought on paper."""

    parties: tuple[Sequence[Who], Sequence[Who]]
    sides: tuple[Fleet, Fleet]
    sea: SeaState
    action: BattleCourse
    rolls: tuple[Roll, ...]

    def account(self) -> str:
        """The battle as both sides saw it, in words."""
        names = [together(side) for side in self.parties]
        attackers, defenders = map(_order_of_battle, self.sides)
        sea = self.sea.name.lower()
        sentences = [f"{names[0]} attacked in a {sea} sea with {attackers}. {names[1]} had {defenders}."]
        if self.action.faster is not None:
            sentences.append(f"Being faster, {names[self.action.faster]} chose to fight at {self.action.chosen} range.")
        for own in (0, 1):
            sentences += _handicaps(their(self.parties[own]), self.sides[own], self.sides[1 - own], self.sea)
        sentences += self._course(names)
        if self.action.pursued:
            sentences.append(f"{names[self.action.winner]} ran down the slower ships as they fled.")
        return " ".join(sentences)

    def _course(self, names: Sequence[str]) -> Iterator[str]:
        last_at_each_range = {one.distance: one.losses for one in self.action.rounds}
        stages = [(distance, losses) for distance, losses in last_at_each_range.items() if any(losses)]
        for stage, (distance, losses) in enumerate(stages):
            first, second = (percent(round(100 * share)) for share in losses)
            if stage:
                yield f"At {distance} range it came to {first} and {second}."
            else:
                yield f"At {distance} range {names[0]} took {first} damage and {names[1]} took {second}."

    def log_of(self, faction: FactionId, world: World) -> str:
        """What befell each of a nation's own ships, those that did or suffered most first."""
        nation = world.factions[faction]
        ships = [ship for side in self.sides for ship in side if ship.faction == faction]
        ships.sort(key=lambda ship: (-len(ship.sank), ship.condition, ship.name))
        eventful = [ship for ship in ships if ship.sank or _was_harmed(ship, nation)]
        lines = [_what_befell(ship, nation) for ship in eventful[:_MOST_SHIPS_TOLD]]
        if untold := eventful[_MOST_SHIPS_TOLD:]:
            lost = sum(ship.key not in nation.ships for ship in untold)
            lines.append(f"{count(len(untold), 'more ship')} took part, of which {lost or 'none'} sank.")
        if untouched := [ship.name for ship in ships if not (ship.sank or _was_harmed(ship, nation))]:
            lines.append(f"No harm came to {listed(untouched, most=6)}.")
        return " ".join(lines)


def _order_of_battle(fleet: Fleet) -> str:
    classes = Counter(ship.profile.design.name for ship in fleet)
    return listed((f"{ships} × {name}" for name, ships in classes.most_common()), most=6)


def _main_class(fleet: Fleet) -> Profile:
    worths: dict[Profile, float] = {}
    for ship in fleet:
        worths[ship.profile] = worths.get(ship.profile, 0) + ship.worth
    return max(worths, key=lambda profile: worths[profile])


def _handicaps(owners: str, own: Fleet, enemy: Fleet, sea: SeaState) -> Iterator[str]:
    """Why a side's main class did badly against the other's, so that a designer can learn from it."""
    shooter = _main_class(own)
    target = _main_class(enemy)
    whose = f"{owners} {shooter.design.name}"
    prey = f"the {target.design.name}"
    if not shooter.is_armed:
        return
    if not any(attack_on(shooter, target, distance)[0] for distance in Range):
        yield f"{whose} had no weapon that could reach {prey}."
    elif shooter.batteries and not (shooter.is_submarine or target.is_submarine):
        mm = shooter.batteries[0].mm
        guns = f"The {number(Decimal(mm), 0)} mm guns of {whose}"
        if piercing(shooter, mm, target, Range.MEDIUM) < _FEEBLE:
            yield f"{guns} could hardly pierce the armour of {prey}."
        elif tracking(mm, target) < _FEEBLE:
            yield f"{guns} were too slow for {prey}."
    if shooter.seaworthiness < sea.value * 0.7:
        yield f"The sea hampered {whose}."


def _was_harmed(ship: Combatant, nation: Nation) -> bool:
    """A graze that leaves her at 100% is no harm."""
    afloat = nation.ships.get(ship.key)
    return bool(ship.harm_taken_t) and (afloat is None or afloat.condition < 100)


def _what_befell(ship: Combatant, nation: Nation) -> str:
    happenings = []
    if ship.sank:
        happenings.append(f"sank {listed((victim.name for victim in ship.sank), most=4)}")
    if afloat := nation.ships.get(ship.key):
        happenings.append(f"is down to {afloat.condition}%" if afloat.condition < 100 else "is unharmed")
    elif ship.sinking:
        enemy, weapon = ship.sinking
        happenings.append(f"was sunk by {enemy.name}'s {weapon}")
    return f"{ship.name} ({ship.profile.design.name}) {listed(happenings)}."


def _combatants(turn: NovaTurn, place: PlaceId, squadrons: Squadrons) -> list[Combatant]:
    world = turn.state
    house = world.house
    fleet = []
    holder = Geography.of(world).holder(place)
    for faction, keys in squadrons.items():
        nation = world.factions[faction]
        at_home = holder == faction or place in nation.harbours
        supplied = at_home or Tech.UNDERWAY_REFUELLING in nation.technology
        reach = 1 if supplied else house.battle.far_from_home / 100
        for key in keys:
            ship = nation.ships[key]
            effort = float(effort_of(nation, ship, house, turn.number)) * reach
            worth = float(worth_in_battle(nation, ship, house)) * effort
            profile = profile_in(nation, nation.design_of(ship, house), house)
            fleet.append(Combatant(faction, key, ship.name, profile, ship.condition, effort, worth, at_home))
    return fleet


def fight_on_paper(turn: NovaTurn, place: PlaceId, squadrons: tuple[Squadrons, Squadrons]) -> FleetAction:
    """Fight a battle without changing the state. The attackers' squadrons come first."""
    parties = [*map(turn.who, squadrons[0])], [*map(turn.who, squadrons[1])]
    attackers, defenders = (listed(who.name for who in side) for side in parties)
    weather = turn.dice.roll(f"sea state/{place}", 6).judged("The sea", _SEAS)
    aim = turn.dice.roll(f"gunnery/{place}", 6, 2).judged(f"Gunnery of {attackers}, then of {defenders}", each=True)
    sides = _combatants(turn, place, squadrons[0]), _combatants(turn, place, squadrons[1])
    sea = sea_of(weather.total)
    luck = (aim.faces[0], aim.faces[1])
    action = engage(sides, luck, sea, turn.state.house.battle, turn.dice.random(f"naval battle/{place}"))
    return FleetAction(parties, sides, sea, action, (weather, aim))
