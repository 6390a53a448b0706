"""The close of a turn: the bank, the world's markets, next turn's income, and the published stats."""

from collections import defaultdict
from decimal import Decimal

from rules.core.history.changes import BY_A_RULING
from rules.core.model import FactionId
from rules.core.state import SETUP_TURN
from rules.core.turns.events import Weight, everyone, only
from rules.core.wording.prose import listed, number
from rules.shiva import accounts
from rules.shiva.accounts import total
from rules.shiva.house import EP, ep
from rules.shiva.mechanics.deployment import forces_in_words
from rules.shiva.state import Market, Nation, PublishedStats, ShivaTurn, TurnSoFar, World
from rules.shiva.terms import Region, Stat

OVER_THE_LIMIT = "Over the bank's limit"
_MAP_SALES = "Maps sold"


def cap_banks(turn: ShivaTurn) -> None:
    """Take from each treasury what the bank cannot hold."""
    cap = turn.state.house.bank_cap
    for faction in turn.factions:
        excess = turn.state.factions[faction].balance(EP) - cap
        if excess > 0:
            turn.pay(faction, EP, excess, OVER_THE_LIMIT)
            news = f"The bank holds only {ep(cap)}, so {ep(excess)} went to waste."
            turn.tell(only(faction), "bank-full", "Treasury", news, weight=Weight.NOTABLE)


def open_markets(world: World, percents: dict[Region, int]) -> None:
    """Set each region's market for the coming turn, at a percentage of its best."""
    world.markets = {region: Market(percent=percent) for region, percent in percents.items()}
    for faction, nation in sorted(world.factions.items()):
        if nation.active:
            world.markets[nation.home].residents[faction] = accounts.domestic(nation, world.house)


def roll_markets(turn: ShivaTurn) -> None:
    """Roll each region's output, lower it where there was fighting, and announce the world economy."""
    world = turn.state
    house = world.house
    torn = [region for region in Region if region in world.battlefields.values()]
    percents = {}
    for region in Region:
        pips = turn.dice.roll(f"output/{region.name}", house.output_die).total
        percent = house.least_output + house.output_per_pip * pips
        if region in torn:
            percent -= house.output_lost_to_war
        percents[region] = max(percent, 0)
    open_markets(world, percents)
    war = f" War is hurting trade in {listed(region.the for region in torn)}." if torn else ""
    news = f"The world economy stands at {ep(accounts.world_economy(world.markets, house))}.{war}"
    turn.tell(everyone(), "world-economy", "The world", news)


def report_treasuries(turn: ShivaTurn) -> None:
    """Tell each nation what it has to spend in the turn that now opens, and where that came from."""
    if turn.number == SETUP_TURN + 1 or turn.state.ending:
        return
    paid: defaultdict[tuple[FactionId, str], Decimal] = defaultdict(Decimal)
    for line in turn.ledger:
        paid[line.faction, line.reason] += line.amount
    for faction in turn.factions:
        nation = turn.state.factions[faction]
        balance = nation.balance(EP)
        income = Decimal(total(nation.income))
        sales = paid[faction, _MAP_SALES]
        ruled = paid[faction, BY_A_RULING]
        banked = balance - income - sales - ruled
        parts = {"of income": income, "from the bank": banked, "for maps": sales, "by the moderator's ruling": ruled}
        news = f"You have {ep(balance)} to spend in {turn.state.house.date_of(turn.number)}"
        if banked or sales or ruled:
            sources = listed(f"{number(amount)} {source}" for source, amount in parts.items() if amount)
            news += f": {sources}"
        turn.tell(only(faction), "income", "Treasury", f"{news}.")


def pay_incomes(turn: ShivaTurn) -> None:
    for faction in turn.factions:
        _pay_income(turn, faction)


def _pay_income(turn: ShivaTurn, faction: FactionId) -> None:
    nation = turn.state.factions[faction]
    house = turn.state.house
    earned = accounts.earnings(nation, house, accounts.contacted_output(faction, nation, house, turn.state.markets))
    nation.income = accounts.with_floor(earned, house)
    for reason, amount in (*nation.income.items(), (_MAP_SALES, nation.so_far.map_sales)):
        turn.earn(faction, EP, amount, reason)
    if total(earned) >= 0:
        return
    if gone := _desert(nation, -total(earned) * house.deserters_per_ep):
        news = f"You could not pay your way, and {gone} deserted."
        turn.tell(only(faction), "desertion", "Forces", news, weight=Weight.MAJOR)


def _desert(nation: Nation, units: int) -> str:
    """Take that many units from the nation, and say which went.

    Garrisons go first, being what costs most; squadrons only once there is no division left.
    """
    divisions = 0
    for troops in (*nation.garrisons.values(), nation.army):
        divisions += troops.detach(units - divisions).size
    nation.garrisons = {key: troops for key, troops in nation.garrisons.items() if troops.size}
    squadrons = min(units - divisions, nation.squadrons)
    nation.squadrons -= squadrons
    return forces_in_words(divisions, squadrons)


def publish_stats(world: World) -> None:
    world.entries = {key: _stats_to_publish(nation, world) for key, nation in sorted(world.factions.items())}


def _stats_to_publish(nation: Nation, world: World) -> PublishedStats:
    return PublishedStats(
        motto=nation.motto,
        home=nation.home,
        faith=nation.faith,
        population=nation.population,
        economy=total(nation.income),
        culture=total(accounts.culture(nation, world.house)),
        confidence=total(accounts.confidence(nation)),
        renown=nation.renown,
        divisions=nation.divisions,
        squadrons=nation.squadrons,
        forces={stat: nation.stats[stat] for stat in (Stat.ARMY, Stat.NAVY, Stat.MILITARY, Stat.MORALE)},
        voyages=tuple(nation.voyages),
        overland_routes=tuple(nation.overland_routes),
        capital=nation.capital,
        cities=nation.published_cities(),
    )


def close_turn(turn: ShivaTurn) -> None:
    """Publish each nation's stats, and clear what was kept only for this turn."""
    publish_stats(turn.state)
    turn.state.battlefields = {}
    for nation in turn.state.factions.values():
        nation.so_far = TurnSoFar()
