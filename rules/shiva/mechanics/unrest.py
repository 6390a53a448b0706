"""Unrest, the sway of stronger cultures, and strokes of fortune."""

from rules.core.dice.checks import Band, at_most
from rules.core.model import FactionId
from rules.core.turns.events import Weight, everyone, only
from rules.core.wording.prose import listed
from rules.shiva.accounts import Terms, confidence, culture, fanaticism, total
from rules.shiva.house import ShivaHouse, ep
from rules.shiva.state import Nation, ShivaTurn
from rules.shiva.terms import Region, Stat

_MISFORTUNES = (
    "The harvest failed",
    "Fire swept the warehouses",
    "Fever closed the markets",
    "Floods took the bridges",
)
_WINDFALLS = ("The harvest was the best in memory", "Miners struck a new vein", "A great fair drew foreign buyers")


def unrest(nation: Nation, house: ShivaHouse, strongest_culture: int) -> Terms:
    """The points that each cause adds to the chance of unrest.

    `strongest_culture` is the highest in the nation's home region.
    """
    control = nation.stats[Stat.CONTROL]
    freedom = nation.stats[Stat.FREEDOM]
    so_far = nation.so_far
    grievances = {
        "fanaticism": abs(fanaticism(nation, house)),
        "sudden reform": max(so_far.moved.get(Stat.CONTROL, 0) - 1, 0),
    }
    present = {
        "weak government": control == house.ladders[Stat.CONTROL].lowest,
        "repression": control == house.ladders[Stat.CONTROL].highest,
        "free markets under a heavy hand": min(control, freedom) >= house.restless_level,
        "religious change": Stat.RELIGION in so_far.moved,
        "defeat": so_far.defeated,
    }
    grievances |= {cause: 1 if is_present else 0 for cause, is_present in present.items()}
    spirit = total(confidence(nation))
    outshone = strongest_culture - total(culture(nation, house)) >= house.swaying_culture
    is_swayed = outshone and spirit < house.unswayed_confidence
    return {cause: house.unrest_per_grievance * size for cause, size in grievances.items()} | {
        "a neighbour's culture": house.swayed_unrest if is_swayed else 0,
        "National Confidence": -house.unrest_per_confidence * spirit,
        "your story": -so_far.calmed,
    }


def unrest_chance(causes: Terms, house: ShivaHouse) -> int:
    return min(max(total(causes), 0), house.unrest_cap)


def roll_unrest(turn: ShivaTurn) -> None:
    world = turn.state
    strongest: dict[Region, int] = {}
    for faction in turn.factions:
        nation = world.factions[faction]
        own = total(culture(nation, world.house))
        strongest[nation.home] = max(own, strongest.get(nation.home, own))
    for faction in turn.factions:
        nation = world.factions[faction]
        _roll_for_unrest(turn, faction, unrest(nation, world.house, strongest[nation.home]))


def _roll_for_unrest(turn: ShivaTurn, faction: FactionId, causes: Terms) -> None:
    nation = turn.state.factions[faction]
    house = turn.state.house
    chance = unrest_chance(causes, house)
    roll = None
    if chance:
        roll = turn.dice.roll(f"unrest/{faction}", 100).judged("Your people", at_most(chance, "unrest", "calm"))
    if roll is None or not roll.passed:
        nation.turns_of_unrest = 0
        return
    nation.turns_of_unrest += 1
    nation.so_far.fortune -= house.unrest_cost
    blamed = listed(cause.replace("National", "low") for cause, points in causes.items() if points > 0)
    news = (
        f"Unrest broke out over {blamed}. "
        f"It costs {ep(house.unrest_cost)} of next turn's income, and no centre can be built until it passes."
    )
    turn.tell(only(faction), "unrest", "Your people", news, weight=Weight.MAJOR, rolls=[roll])
    turn.tell(everyone(), "unrest-abroad", "The world", f"There is unrest in {nation.name}.", weight=Weight.NOTABLE)
    if nation.turns_of_unrest >= house.revolt_after:
        turn.tell(only(faction), "revolt", "Your people", _revolt(nation, house), weight=Weight.MAJOR)


def _revolt(nation: Nation, house: ShivaHouse) -> str:
    """Have the army put a revolt down, or else lower Civil Leadership, and return the news."""
    if nation.army.regulars >= house.order_keeping_divisions * nation.population:
        return "The unrest turned to revolt, and the army put it down."
    ladder = house.ladders[Stat.CIVIL]
    if ladder.holds(nation.stats[Stat.CIVIL] - 1):
        nation.stats[Stat.CIVIL] -= 1
    return f"The unrest turned to revolt, which leaves Civil Leadership at {ladder.show(nation.stats[Stat.CIVIL])}."


def roll_events(turn: ShivaTurn) -> None:
    """Roll each nation's misfortune or windfall, which changes next turn's income."""
    house = turn.state.house
    quiet = Band("a quiet year", house.event_die - 1)
    fortunes = Band("misfortune", 1), quiet, Band("a windfall", passes=True)
    for faction in turn.factions:
        roll = turn.dice.roll(f"event/{faction}", house.event_die).judged("Fortune", fortunes)
        if roll.band != quiet:
            lucky = roll.passed
            turn.state.factions[faction].so_far.fortune += house.event_ep if lucky else -house.event_ep
            what = turn.dice.pick(f"tidings/{faction}", _WINDFALLS if lucky else _MISFORTUNES)
            news = f"{what}: {ep(house.event_ep)} {'more' if lucky else 'less'} next turn."
            turn.tell(only(faction), "event", "Your people", news, rolls=[roll])
