"""The first landing among aliens who thought that they were alone."""

from collections.abc import Mapping

from rules.core.dice.checks import at_most
from rules.core.model import FactionId
from rules.core.turns.events import Weight
from rules.core.wording.prose import count
from rules.star_powers.accounts import percent_up
from rules.star_powers.mechanics.aliens import set_posture
from rules.star_powers.mechanics.control import control_points
from rules.star_powers.round import Round
from rules.star_powers.state import WorldId
from rules.star_powers.terms import Attitude, Cargo, Tech, UnitKind

Party = Mapping[Cargo, int]


def make_first_contact(round_: Round) -> None:
    """Roll the shock, the posture and the visitor's insight wherever uncontacted aliens saw a landing."""
    for key, landed in sorted(round_.landed.items()):
        parties = {faction: party for faction, party in landed.items() if party.keys() - {Cargo.LUXURY}}
        if not parties:
            continue
        for alien in sorted(round_.worlds[key].people):
            posture = round_.powers[alien].posture
            if posture and posture.attitude is Attitude.UNCONTACTED:
                visitor = _leading(round_, key, parties)
                _shock(round_, key, alien, visitor, parties[visitor])
                _take_posture(round_, key, alien, visitor, parties[visitor])
                _study(round_, key, alien, visitor)


def _leading(round_: Round, key: WorldId, parties: Mapping[FactionId, Party]) -> FactionId:
    """The visitor whose party has the most control points, by lot if there is a tie."""
    points = {faction: control_points(round_, faction, party) for faction, party in parties.items()}
    largest = sorted(faction for faction in points if points[faction] == max(points.values()))
    return round_.dice.break_tie(f"contact-party/{key}", largest)


def _shock(round_: Round, key: WorldId, alien: FactionId, visitor: FactionId, party: Party) -> None:
    """Kill the natives that the shock of contact costs, and penalise a more advanced visitor.

    The die stays hidden, because with the losses it would give away the aliens' technology.
    """
    house = round_.house
    world = round_.worlds[key]
    natives = round_.powers[alien]
    levels = sum(round_.opening[alien].tech.values())
    softened = house.shock_less_per_level * levels
    if Cargo.MISSION in party:
        softened += house.shock_less_for_mission
    pips = max(round_.dice.roll(f"contact-losses/{key}", len(house.shock_vp)).total - softened, 0)
    rate = min(pips * house.shock_per_pip, 100)
    armies = natives.landed(key, UnitKind.ARMY)
    dead = percent_up(rate, world.people[alien])
    fallen = armies[: percent_up(rate, len(armies))]
    world.add_people(alien, -dead)
    natives.withdraw(key, fallen)
    if pips and levels < sum(round_.opening[visitor].tech.values()):
        round_.punish(visitor, house.shock_vp[pips - 1], f"First contact with {natives.name}")
    toll = f"The shock killed {rate}% of them: {count(dead, 'civilian')} and {count(len(fallen), 'army')}."
    news = f"You made first contact with {natives.name}, the people of {round_.place(key)}. "
    news += toll if pips else "They took it calmly."
    round_.tell(visitor, "first-contact", "Aliens", news, Weight.MAJOR)


def _take_posture(round_: Round, key: WorldId, alien: FactionId, visitor: FactionId, party: Party) -> None:
    house = round_.house
    if Cargo.MISSION in party:
        table = house.mission_contact
    elif Cargo.ARMY in party:
        table = house.army_contact
    else:
        table = house.civilian_contact
    attitude = round_.dice.pick(f"contact-posture/{key}", table)
    worldly = round_.opening[alien].tech.get(Tech.INTERPLANETARY, 0) >= house.too_worldly_to_worship
    if attitude is Attitude.WORSHIPPERS and worldly:
        attitude = Attitude.FRIENDLY
    set_posture(round_, alien, attitude, visitor)


def _study(round_: Round, key: WorldId, alien: FactionId, visitor: FactionId) -> None:
    """Roll for the visitor to gain a level of Xeno-tech."""
    power = round_.powers[visitor]
    house = round_.house
    level = round_.opening[visitor].tech.get(Tech.XENO, 0)
    if level >= len(house.xeno_insight_dice) or power.level(Tech.XENO) >= house.highest_level:
        return
    roll = round_.dice.roll(f"contact-insight/{key}", house.xeno_insight_dice[level])
    roll = roll.judged("Your scholars", at_most(1, "an insight", "nothing"))
    if roll.passed:
        power.tech[Tech.XENO] = power.level(Tech.XENO) + 1
        news = f"Studying {round_.name(alien)} raised your Xeno-tech to {power.level(Tech.XENO)}."
        round_.tell(visitor, "xeno-insight", "Aliens", news, Weight.NOTABLE, rolls=[roll])
