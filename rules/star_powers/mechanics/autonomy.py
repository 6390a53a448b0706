"""Autonomous powers: their routine, worshippers handing over their world, and a newcomer taking one over."""

from collections import Counter

from rules.core.model import FactionId
from rules.core.turns.events import Weight, only
from rules.core.turns.turn import Turn
from rules.core.wording.prose import listed, number
from rules.star_powers.accounts import capital_of, guard_ships, population, works_for
from rules.star_powers.house import MOST_ORDERED, REPUTATION, TREASURY
from rules.star_powers.mechanics.ending import retire
from rules.star_powers.mechanics.sightings import chart_worlds, share_charts
from rules.star_powers.mechanics.succession import transfer_everything
from rules.star_powers.round import Round
from rules.star_powers.state import Build, Galaxy, JoiningScores, Posture, Power, WorldId
from rules.star_powers.terms import Attitude, Mood, Tech, UnitKind


def run_autonomous_powers(round_: Round) -> None:
    """Have each autonomous power keep its people content and build the defences that it lacks."""
    for faction, power in round_.each_power():
        if power.seat:
            continue
        opening = round_.opening[faction]
        power.public_works = works_for(Mood.CONTENT, opening.population, round_.house)
        for key in opening.populations:
            world = round_.worlds[key]
            world.build = world.build or _missing_defences(round_, power, key)


def _missing_defences(round_: Round, power: Power, key: WorldId) -> Build | None:
    """What a world should build next: its garrison first, then its guard ships."""
    people = round_.worlds[key].population
    house = round_.house
    armies = min(people // house.people_per_garrison, MOST_ORDERED) - len(power.landed(key, UnitKind.ARMY))
    if armies > 0:
        return Build(kind=UnitKind.ARMY, quantity=armies)
    warships = sum(ship.kind is UnitKind.WARSHIP for ship in power.ships_at(key).values())
    if warships < guard_ships(power, people, house):
        return Build(kind=UnitKind.WARSHIP, quantity=1)
    return None


def hand_over_worlds(round_: Round) -> None:
    """Have worshippers give all that they own to their idol, from the turn after they allied with it."""
    for faction, alien in round_.each_power():
        match alien.posture:
            case Posture(attitude=Attitude.WORSHIPPERS, toward=str(idol)) if idol in alien.allies:
                if alien.contacts[idol].allied_since != round_.number and round_.opening[faction].populations:
                    _hand_over(round_, faction, idol)


def _hand_over(round_: Round, faction: FactionId, idol: FactionId) -> None:
    alien = round_.powers[faction]
    heir = round_.powers[idol]
    transfer_everything(round_.galaxy, faction, idol)
    round_.turn.earn(idol, TREASURY, alien.balance(TREASURY), f"Tribute from {alien.name}")
    round_.turn.pay(faction, TREASURY, alien.balance(TREASURY), f"Tribute to {heir.name}")
    worlds = listed(map(round_.place, round_.opening[faction].populations))
    news = f"{alien.name}, who worship you, have given you {worlds} and all that they have. They are your people now."
    round_.tell(idol, "handover", "Aliens", news, Weight.MAJOR)
    retire(round_, faction, unless=idol)


def candidates(galaxy: Galaxy) -> list[FactionId]:
    """The autonomous powers that hold a world, the most populous first."""
    people = {faction: population(realm.values()) for faction, realm in galaxy.realms().items() if realm}
    return sorted((key for key in people if not galaxy.factions[key].seat), key=lambda key: (-people[key], key))


def take_over(turn: Turn[Galaxy], faction: FactionId) -> None:
    """Make a power a newcomer's seat, and note the scores from which it will be ranked."""
    galaxy = turn.state
    power = galaxy.factions[faction]
    galaxy.entries[faction] = JoiningScores(own_vp=power.vp, leading_vp=max(one.vp for one in galaxy.factions.values()))
    turn.earn(faction, REPUTATION, galaxy.house.starting_reputation - power.reputation, "A new government")
    if not power.seat:
        power.seat = True
        power.posture = None
        _equip(turn, faction)
        for ally in power.allies:
            share_charts(galaxy, ally, faction)
        witnesses = {key: there for key, there in galaxy.presence().items() if faction in there}
        chart_worlds(galaxy, witnesses, turn.number - 1)
    news = f"You take over {power.name} at {number(power.vp)} VP, and are ranked on what you gain from here on."
    turn.tell(only(faction), "late-join", "Your power", news)


def _equip(turn: Turn[Galaxy], faction: FactionId) -> None:
    """Bring a power up to what a seat starts with, so that it can travel."""
    house = turn.state.house
    power = turn.state.factions[faction]
    populations = {key: world.population for key, world in turn.state.realms()[faction].items()}
    capital = capital_of(power, populations)
    assert capital is not None, "every candidate holds a world"
    turn.earn(faction, TREASURY, max(house.starting_treasury - power.treasury, 0), "A new government")
    power.tech |= {tech: max(level, power.level(tech)) for tech, level in house.starting_tech.items()}
    power.public_works = max(house.starting_works, works_for(Mood.CONTENT, sum(populations.values()), house))
    missing = Counter(house.starting_units) - Counter(unit.kind for unit in power.units())
    for kind in missing.elements():
        power.add_unit(kind, capital, xeno_tech=power.level(Tech.XENO))
