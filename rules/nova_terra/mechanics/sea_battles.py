"""Naval battles: who meets whom at each place, who wins, and what becomes of the ships."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations

from rules.core.arithmetic import rounded
from rules.core.dice import Roll
from rules.core.dice.contests import contest
from rules.core.model import FactionId
from rules.core.turns.events import Weight, everyone, only
from rules.core.turns.rulings import Ruling
from rules.core.wording.persons import together
from rules.core.wording.prose import count, listed, number, percent
from rules.nova_terra.assets import PlaceId, UnitId
from rules.nova_terra.forces import is_auxiliary, refuge, ship_strength
from rules.nova_terra.geography import Geography
from rules.nova_terra.mechanics.fleet_actions import Squadrons, fight_on_paper
from rules.nova_terra.mechanics.hazards import damage
from rules.nova_terra.state import NovaTurn, World

SECTION = "War"
NO_BATTLE = "none"

_Away = Collection[tuple[FactionId, UnitId]]


@dataclass(frozen=True, slots=True)
class _BattleSide:
    ships: Squadrons
    name: str
    strength: Decimal

    def __str__(self) -> str:
        return f"{self.name} ({count(sum(map(len, self.ships.values())), 'ship')}, strength {number(self.strength, 1)})"


def fight_at_sea(turn: NovaTurn, away: _Away, invaded: Collection[PlaceId] = ()) -> None:
    """Fight a battle wherever enemies' ships meet.

    Landings are met last, so that a fleet which is blockaded must first win at home.
    """
    world = turn.state
    belligerents = world.belligerents()
    present: dict[PlaceId, dict[FactionId, list[UnitId]]] = defaultdict(lambda: defaultdict(list))
    for faction in (key for key in turn.factions if key in belligerents):
        for key, ship in sorted(world.factions[faction].ships.items()):
            if ship.job is None and (faction, key) not in away:
                present[ship.place][faction].append(key)
    unable = set(away)
    for place in sorted(present, key=lambda place: (place in invaded and world.house.fleets_sortie, place)):
        squadrons = _still_there(world, place, present[place])
        for faction, keys in _reinforcements(world, place, list(squadrons), invaded=place in invaded):
            if coming := [key for key in keys if (faction, key) not in unable]:
                squadrons[faction] = [*squadrons.get(faction, ()), *coming]
        sides = _sides(turn, place, squadrons)
        losers = _battle(turn, place, *sides) if sides else None
        if losers:
            unable.update((faction, key) for faction, keys in losers.ships.items() for key in keys)


def _still_there(world: World, place: PlaceId, squadrons: Squadrons) -> dict[FactionId, list[UnitId]]:
    """The squadrons without the ships that have sunk in a sortie."""
    afloat = {one: [key for key in keys if key in world.factions[one].ships] for one, keys in squadrons.items()}
    return {faction: keys for faction, keys in afloat.items() if keys}


def _minor_allies_against(world: World, party: FactionId, present: Sequence[FactionId]) -> list[FactionId]:
    """A party's minor allies that are at war with one of its enemies at the battle."""
    enemies = [other for other in present if world.between(party, other).war]
    if not enemies:
        return []
    allies = (ally for ally, relation in world.relations_of(party).items() if relation.allied)
    minor = (ally for ally in allies if not world.factions[ally].seat)
    return [ally for ally in minor if any(world.between(ally, enemy).war for enemy in enemies)]


def _reinforcements(
    world: World, place: PlaceId, present: Sequence[FactionId], *, invaded: bool
) -> Iterator[tuple[FactionId, list[UnitId]]]:
    """The warships that come out to a battle from elsewhere, and go back after it."""
    house = world.house
    geography = Geography.of(world)
    parties = list(present)
    coming = []
    if invaded and (holder := geography.holder(place)):
        parties.append(holder)
        coming = [holder] if house.fleets_sortie else []
    if house.minor_allies_help:
        for party in parties:
            coming += _minor_allies_against(world, party, present)
    for faction in dict.fromkeys(coming):
        nation = world.factions[faction]
        keys = [
            key
            for key, ship in sorted(nation.ships.items())
            if ship.can_sail and ship.place != place and ship.place in nation.cities
            if not is_auxiliary(nation, ship, house)
            if not nation.seat or geography.distance(ship.place, place) <= house.short_voyage_nm
        ]
        yield faction, keys


def _sides(turn: NovaTurn, place: PlaceId, squadrons: Squadrons) -> tuple[_BattleSide, _BattleSide] | None:
    """Attackers and defenders. Any others there join the side whose enemy alone they are at war with."""
    world = turn.state
    foes = [pair for pair in combinations(squadrons, 2) if world.between(*pair).war]
    if not foes:
        return None
    holder = Geography.of(world).holder(place)
    attacker, defender = sorted(max(foes, key=lambda pair: holder in pair), key=lambda faction: faction == holder)

    def side(leader: FactionId, enemy: FactionId) -> _BattleSide:
        friends = [
            one
            for one in squadrons
            if one == leader or (one != enemy and world.between(one, enemy).war and not world.between(one, leader).war)
        ]
        strengths = (
            ship_strength(world.factions[one], world.factions[one].ships[key], world.house, turn.number)
            for one in friends
            for key in squadrons[one]
        )
        return _BattleSide(
            {one: squadrons[one] for one in friends}, listed(map(world.name_of, friends)), sum(strengths, Decimal(0))
        )

    sides = side(attacker, defender), side(defender, attacker)
    return sides if any(one.strength for one in sides) else None


def _battle(turn: NovaTurn, place: PlaceId, attackers: _BattleSide, defenders: _BattleSide) -> _BattleSide | None:
    """Fight as the house rules say, and return the losers. None if the fleets never meet."""
    if turn.state.house.ship_by_ship:
        return _fight_ship_by_ship(turn, place, attackers, defenders)
    return _fight_by_one_roll(turn, place, attackers, defenders)


def _ruling_key(place: PlaceId) -> str:
    return f"naval-battle/{place}"


def _verdict(
    turn: NovaTurn,
    place: PlaceId,
    sides: tuple[_BattleSide, _BattleSide],
    by_dice: _BattleSide,
    account: str,
    rolls: tuple[Roll, ...],
) -> tuple[_BattleSide, _BattleSide] | None:
    """The winners and the losers, as the moderator has it. None if the fleets never meet."""
    attackers, defenders = sides
    name = Geography.of(turn.state).name(place)
    everybody = (*attackers.ships, *defenders.ships)
    verdict = turn.ask(
        Ruling(
            key=_ruling_key(place),
            question=f"Who wins the naval battle off {name}?",
            audience=everyone(*everybody),
            options={"attacker": attackers.name, "defender": defenders.name, NO_BATTLE: "The fleets never meet"},
            default="attacker" if by_dice is attackers else "defender",
            context=account,
            about=f"On the fleets off {name}:",
            rolls=rolls,
            routine=True,
        )
    )
    if verdict == NO_BATTLE:
        turn.tell(
            only(*everybody),
            "no-battle",
            SECTION,
            f"The fleets off {name} never found each other.",
            weight=Weight.NOTABLE,
            ruling=_ruling_key(place),
        )
        return None
    turn.state.naval_battle_this_year = True
    return (attackers, defenders) if verdict == "attacker" else (defenders, attackers)


def _announce(turn: NovaTurn, place: PlaceId, winners: _BattleSide, losers: _BattleSide, sunk: Sequence[str]) -> None:
    sinkings = " ".join(sunk) or "No ship was sunk."
    victors, beaten = (together(map(turn.who, side.ships)) for side in (winners, losers))
    news = f"{victors} beat {beaten} in a naval battle off {Geography.of(turn.state).name(place)}. {sinkings}"
    turn.tell(
        everyone(*winners.ships, *losers.ships),
        "naval-battle",
        SECTION,
        news,
        weight=Weight.MAJOR,
        ruling=_ruling_key(place),
    )


def _tell_each(turn: NovaTurn, place: PlaceId, losers: _BattleSide, reports: Mapping[FactionId, str]) -> None:
    for faction, text in reports.items():
        flight = _withdraw(turn, faction, losers.ships[faction], place) if faction in losers.ships else ""
        if text or flight:
            turn.tell(only(faction), "naval-damage", SECTION, f"{text} {flight}".strip(), weight=Weight.NOTABLE)


def _sorties(turn: NovaTurn, place: PlaceId, sides: Sequence[_BattleSide]) -> Iterator[str]:
    """Why there are ships in the battle that nobody ordered to it."""
    for faction, keys in (squadron for side in sides for squadron in side.ships.items()):
        nation = turn.state.factions[faction]
        who = turn.who(faction)
        if came := sum(nation.ships[key].place != place for key in keys):
            if faction == Geography.of(turn.state).holder(place):
                yield f"{who} sent {count(came, 'warship')} out from {who.its} other ports to meet the landing."
            else:
                yield f"{who} sent {count(came, 'warship')} to help {who.its} ally."


def _fight_ship_by_ship(
    turn: NovaTurn, place: PlaceId, attackers: _BattleSide, defenders: _BattleSide
) -> _BattleSide | None:
    world = turn.state
    sides = (attackers, defenders)
    fought = fight_on_paper(turn, place, (attackers.ships, defenders.ships))
    by_dice = sides[fought.action.winner]
    account = " ".join([*_sorties(turn, place, sides), fought.account()])
    if (verdict := _verdict(turn, place, sides, by_dice, account, fought.rolls)) is None:
        return None
    winners, losers = verdict
    sunk = defaultdict(list)
    for combatant in (*fought.sides[0], *fought.sides[1]):
        nation = world.factions[combatant.faction]
        points = nation.ships[combatant.key].condition - math.ceil(combatant.condition)
        if winners is not by_dice and combatant.faction in winners.ships:
            # The moderator's winner must be left ships to hold the sea with.
            points //= 2
        if damage(nation, combatant.key, points):
            sunk[turn.who(combatant.faction)].append(f"{combatant.name} ({combatant.profile.design.name})")
    _announce(turn, place, winners, losers, [f"{name} lost {listed(ships, most=8)}." for name, ships in sunk.items()])
    everybody = (*attackers.ships, *defenders.ships)
    if winners is by_dice:
        turn.tell(only(*everybody), "naval-odds", SECTION, account, weight=Weight.NOTABLE, rolls=fought.rolls)
    else:
        turn.tell(only(*everybody), "naval-odds", SECTION, "The moderator decided the result.")
    _tell_each(turn, place, losers, {faction: fought.log_of(faction, world) for faction in everybody})
    return losers


def _fight_by_one_roll(
    turn: NovaTurn, place: PlaceId, attackers: _BattleSide, defenders: _BattleSide
) -> _BattleSide | None:
    house = turn.state.house
    fight = contest(
        turn.dice, f"naval battle/{place}", attackers.strength, defenders.strength, title=f"{attackers.name}'s attack"
    )
    by_dice = attackers if fight.won else defenders
    odds = f"{attackers} attacked {defenders}, at odds of {percent(fight.chance)}."
    if (verdict := _verdict(turn, place, (attackers, defenders), by_dice, odds, fight.rolls)) is None:
        return None
    winners, losers = verdict
    sunk, reports = _take_fire(turn, place, losers, winners, house.loser_die, house.loser_damage)
    also_sunk, more_reports = _take_fire(turn, place, winners, losers, house.winner_die, house.winner_damage)
    _announce(turn, place, winners, losers, [*sunk, *also_sunk])
    everybody = only(*attackers.ships, *defenders.ships)
    if winners is by_dice:
        turn.tell(everybody, "naval-odds", SECTION, odds, weight=Weight.NOTABLE, rolls=fight.rolls)
    else:
        turn.tell(everybody, "naval-odds", SECTION, f"{odds} The moderator decided the result.")
    _tell_each(turn, place, losers, {**reports, **more_reports})
    return losers


def _take_fire(
    turn: NovaTurn, place: PlaceId, side: _BattleSide, enemy: _BattleSide, die: int, points: int
) -> tuple[list[str], dict[FactionId, str]]:
    """Damage one side's ships.

    Returns public sentences on what sank, and for each nation a private one on what is damaged.
    """
    worst = turn.state.house.worst_odds_ratio
    ratio = min(enemy.strength / side.strength, worst) if side.strength else worst
    losses = []
    reports = {}
    for faction, keys in side.ships.items():
        nation = turn.state.factions[faction]
        sunk = []
        damaged = []
        for key in keys:
            ship = nation.ships[key]
            hits = int(rounded(turn.dice.roll(f"naval damage/{place}/{faction}/{key}", die).total * points * ratio))
            if damage(nation, key, hits):
                sunk.append(f"{ship.name} ({nation.design_of(ship, turn.state.house).name})")
            elif hits:
                damaged.append(f"{ship.name} {ship.condition}%")
        if sunk:
            losses.append(f"{turn.who(faction)} lost {listed(sunk, most=8)}.")
        reports[faction] = f"Your damaged ships: {listed(damaged, most=20)}." if damaged else ""
    return losses, reports


def _withdraw(turn: NovaTurn, faction: FactionId, keys: Sequence[UnitId], place: PlaceId) -> str:
    nation = turn.state.factions[faction]
    survivors = [nation.ships[key] for key in keys if key in nation.ships and nation.ships[key].place == place]
    if not survivors or (home := refuge(nation, place)) is None:
        return ""
    for ship in survivors:
        ship.place = home
    return f"Your ships fell back to {Geography.of(turn.state).name(home)}."
