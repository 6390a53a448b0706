"""The sums behind a nation's budget. Forecasts and the turn itself both use them, so they agree."""

from collections.abc import Iterable, Mapping
from decimal import Decimal

from rules.core.model import FactionId
from rules.nova_terra.forces import garrison_at, garrison_needed
from rules.nova_terra.house import NovaHouse, share
from rules.nova_terra.state import CityId, Nation, Relation, World
from rules.nova_terra.terms import Industry


def trade_rate(nation: Nation, house: NovaHouse) -> Decimal:
    """The percent of a partner's output that trade adds to this nation's economy."""
    return house.trade_rate + house.boutique_bonus * len(nation.working(Industry.BOUTIQUE, house))


def trade_values(world: World, faction: FactionId) -> dict[FactionId, Decimal]:
    """What each partner adds to the nation's taxable economy this turn."""
    rate = trade_rate(world.factions[faction], world.house)
    return {
        partner: share(rate, world.factions[partner].trade_base)
        for partner, relation in world.relations_of(faction).items()
        if relation.trades_in(world.turn)
    }


def occupied_yields(nation: Nation, house: NovaHouse) -> dict[CityId, Decimal]:
    """What each city that it holds adds to its taxable economy."""
    yields = dict.fromkeys(nation.held, Decimal(0))
    for key, city in nation.held.items():
        if city.partner_turns is not None:
            yields[key] = city.output
        elif garrison_at(nation, key) >= garrison_needed(city.output, house):
            yields[key] = share(house.occupied_yield, city.output)
    return yields


def economy(world: World, faction: FactionId) -> Decimal:
    """What a nation is taxed on: its cities' output, its trade and what it occupies."""
    nation = world.factions[faction]
    return nation.output + sum((*trade_values(world, faction).values(), *occupied_yields(nation, world.house).values()))


def city_partnership_upkeep(house: NovaHouse) -> Decimal:
    return house.partnership_upkeep + house.alliance_upkeep


def treaty_upkeep(faction: FactionId, relation: Relation, house: NovaHouse) -> Decimal:
    """What one nation pays a turn for its treaties with another. A suspended treaty costs nothing."""
    upkeep = Decimal(0)
    if relation.allied:
        upkeep += house.alliance_upkeep
    if relation.formal and relation.partnership and relation.partnership.patron == faction:
        upkeep += house.partnership_upkeep
    return upkeep


def fees_owed(faction: FactionId, relations: Mapping[FactionId, Relation]) -> Decimal:
    """What a nation still owes of its trade agreements' start-up fees."""
    trades = (relation.trade for relation in relations.values() if relation.trade and relation.formal)
    return sum((trade.owed.get(faction, Decimal(0)) for trade in trades), Decimal(0))


def has_steel(sources: Iterable[Nation], house: NovaHouse) -> bool:
    """Whether a Steelworks works in any of `sources`, which are a nation and its trading partners."""
    return any(source.working(Industry.STEELWORKS, house) for source in sources)


def calibres_made(sources: Iterable[Nation], house: NovaHouse, turn: int) -> frozenset[str]:
    arsenals = (city for source in sources for city in source.working(Industry.ARSENAL, house))
    return frozenset(calibre for city in arsenals if city.idle_until <= turn for calibre in city.calibres)
