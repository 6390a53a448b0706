"""What time does to a nation: its people multiply, outgrow their roads, and make discoveries."""

from collections.abc import Iterator

from rules.core.dice.checks import at_most
from rules.core.model import FactionId
from rules.core.turns.events import Weight, only
from rules.shiva.accounts import growth, next_level
from rules.shiva.house import ShivaHouse, ep
from rules.shiva.mechanics.stats import set_level
from rules.shiva.state import Nation, ShivaTurn
from rules.shiva.terms import Benefit, Stat


def grow_nation(nation: Nation, house: ShivaHouse) -> list[str]:
    """Apply a turn's growth and the resets that follow from it, and return the news."""
    return [
        *_grow_population(nation, house),
        *_outgrow_infrastructure(nation, house),
        *_top_out_education(nation, house),
    ]


def _grow_population(nation: Nation, house: ShivaHouse) -> Iterator[str]:
    nation.growth_points += growth(nation, house)
    needed = house.growth_per_population * nation.population
    if nation.growth_points >= needed:
        nation.growth_points -= needed
        nation.population += 1
        nation.population_gained += 1
        yield f"Your Population grew to {nation.population}."


def _outgrow_infrastructure(nation: Nation, house: ShivaHouse) -> Iterator[str]:
    if nation.population_gained >= house.outgrown_after:
        nation.population_gained %= house.outgrown_after
        if nation.stats[Stat.INFRASTRUCTURE] > house.outgrown_infrastructure:
            shown = _reset(nation, house, Stat.INFRASTRUCTURE, house.outgrown_infrastructure)
            yield f"Your people have outgrown their roads and harbours: Infrastructure returns to {shown}."


def _top_out_education(nation: Nation, house: ShivaHouse) -> Iterator[str]:
    at_top = nation.stats[Stat.EDUCATION] == house.ladders[Stat.EDUCATION].highest
    just_reached = Stat.EDUCATION in nation.so_far.moved
    if at_top and not just_reached:
        nation.turns_at_top_education += 1
    else:
        nation.turns_at_top_education = 0
    if nation.turns_at_top_education >= house.education_tops_out_after:
        nation.turns_at_top_education = 0
        nation.bonuses[Benefit.CULTURE] = nation.bonuses.get(Benefit.CULTURE, 0) + house.reset_culture
        shown = _reset(nation, house, Stat.EDUCATION, house.reset_education)
        yield f"A new age of learning opens. Education returns to {shown}, and leaves +{house.reset_culture} Culture."


def _reset(nation: Nation, house: ShivaHouse, stat: Stat, level: int) -> str:
    """Set a stat back to a level, if its ladder has that level, and return the stat as players read it."""
    ladder = house.ladders[stat]
    if ladder.holds(level):
        nation.stats[stat] = level
    return ladder.show(nation.stats[stat])


def discovery_chance(nation: Nation, house: ShivaHouse) -> int:
    return house.discovery_chance * max(nation.stats[Stat.FREEDOM] - nation.stats[Stat.CONTROL], 0)


def grow(turn: ShivaTurn) -> None:
    """Grow each nation, and roll for its discoveries."""
    for faction in turn.factions:
        for news in grow_nation(turn.state.factions[faction], turn.state.house):
            turn.tell(only(faction), "growth", "Your people", news, weight=Weight.NOTABLE)
        _make_discoveries(turn, faction)


def _make_discoveries(turn: ShivaTurn, faction: FactionId) -> None:
    nation = turn.state.factions[faction]
    house = turn.state.house
    stat = Stat.EDUCATION
    chance = discovery_chance(nation, house)
    ladder = house.ladders[stat]
    if not chance or nation.stats[stat] == ladder.highest:
        return
    roll = turn.dice.roll(f"discovery/{faction}", 100).judged(
        "Free enterprise", at_most(chance, "a discovery", "nothing")
    )
    if not roll.passed:
        return
    account = next_level(nation, house, stat).after(house.discovery_ep)
    if account.complete and stat not in nation.so_far.moved:
        set_level(nation, stat, nation.stats[stat] + 1)
        result = f", which raises it to {ladder.show(nation.stats[stat])}"
    else:
        nation.paid[stat] = account.paid
        result = f", where you have now paid {account}"
    news = f"Free enterprise brought a discovery worth {ep(house.discovery_ep)} toward Education{result}."
    turn.tell(only(faction), "discovery", "Your people", news, weight=Weight.NOTABLE, rolls=[roll])
