"""The formulas of the stat sheet. The turn, the forecast and `/status` all use them, so they agree.

A formula gives its terms by name, and its value is their sum.
"""

from collections.abc import Mapping
from decimal import Decimal

from rules.core.arithmetic import divide_up, rounded
from rules.core.instalments import Instalments
from rules.core.model import FactionId
from rules.shiva.geography import contacts
from rules.shiva.house import ShivaHouse
from rules.shiva.state import Market, Nation
from rules.shiva.terms import Benefit, Centre, Region, Stat

Terms = dict[str, int]
Markets = Mapping[Region, Market]


def total(terms: Terms) -> int:
    return sum(terms.values())


def next_level(nation: Nation, house: ShivaHouse, stat: Stat) -> Instalments[int]:
    """What a change of level costs today, and how much of that is paid."""
    ladder = house.ladders[stat]
    multipliers = {"level": 1, "Population": nation.population, "colony": len(nation.colonies)}
    return Instalments(nation.paid.get(stat, 0), ladder.price * multipliers[ladder.per])


def confidence(nation: Nation) -> Terms:
    """The terms of National Confidence."""
    stats = (Stat.CIVIL, Stat.EDUCATION, Stat.INFRASTRUCTURE, Stat.AGRICULTURE)
    return {str(stat): nation.stats[stat] for stat in stats} | {"Legacy": nation.bonuses.get(Benefit.CONFIDENCE, 0)}


def is_secular(nation: Nation, house: ShivaHouse) -> bool:
    return nation.stats[Stat.RELIGION] == house.secular_step


def fanaticism(nation: Nation, house: ShivaHouse) -> int:
    """The fanaticism of the nation's step of Religion. Either sign of it is a grievance."""
    return house.religion_fanaticism[nation.stats[Stat.RELIGION]]


def culture(nation: Nation, house: ShivaHouse) -> Terms:
    holy = sum(Centre.RELIGIOUS in town.centres and town.faith == nation.faith for town in nation.towns.values())
    return {
        Stat.EDUCATION: nation.stats[Stat.EDUCATION],
        Stat.RELIGION: house.religion_culture[nation.stats[Stat.RELIGION]],
        "Religious centres": 0 if is_secular(nation, house) else holy,
        Stat.CIVIL: house.civil_in_culture * nation.stats[Stat.CIVIL],
        "Legacy": nation.bonuses.get(Benefit.CULTURE, 0),
    }


def home_production(nation: Nation, house: ShivaHouse) -> int:
    """The domestic economy before its economic centres."""
    whole = nation.population + total(confidence(nation)) - nation.stats[Stat.CONTROL]
    return max(int(rounded(Decimal(whole) / house.domestic_divisor)), 0)


def domestic(nation: Nation, house: ShivaHouse) -> int:
    """The domestic economy, with 1 for each economic centre."""
    return home_production(nation, house) + len(nation.economic_centres) + nation.unplaced_centres


def output(region: Region, market: Market, house: ShivaHouse, without: FactionId = "") -> int:
    """What a region produces this turn, leaving out the resident nation `without`."""
    residents = sum(market.residents.values()) - market.residents.get(without, 0)
    return (house.regions[region].value + residents) * market.percent // 100


def world_economy(markets: Markets, house: ShivaHouse) -> int:
    return sum(output(region, market, house) for region, market in markets.items())


def contacted_output(faction: FactionId, nation: Nation, house: ShivaHouse, markets: Markets) -> int:
    """What all but the nation itself produce in the regions that it knows."""
    return sum(output(region, markets[region], house, faction) for region in contacts(nation, house))


def trade(nation: Nation, house: ShivaHouse, contacted: int) -> Terms:
    """The terms of Trade, given the nation's `contacted_output`."""
    return {
        "Trade centres": sum(Centre.TRADE in town.centres for town in nation.towns.values()),
        "Population": nation.population // house.population_per_trade,
        "Contacts": min(domestic(nation, house), divide_up(contacted, house.output_per_trade)),
        "Legacy": nation.bonuses.get(Benefit.TRADE, 0),
    }


def net_freedom(nation: Nation, house: ShivaHouse) -> int:
    """The EP that Economic Freedom above Government Control brings, or that the reverse costs."""
    return int(Decimal(nation.stats[Stat.FREEDOM] - nation.stats[Stat.CONTROL]) / house.freedom_divisor)


def upkeep(nation: Nation, house: ShivaHouse) -> Terms:
    """The terms of upkeep: 1 EP for each tier that the army or the fleet is above, and the overseas bill."""
    return {
        "Army": sum(nation.divisions > tier for tier in house.army_upkeep_above),
        "Fleet": sum(nation.fleet > tier for tier in house.fleet_upkeep_above),
        "Overseas": divide_up(nation.stationed_overseas, house.overseas_per_ep),
    }


def earnings(nation: Nation, house: ShivaHouse, contacted: int) -> Terms:
    """Next turn's Economy, before its floor."""
    terms = {
        "Domestic economy": domestic(nation, house),
        "Trade": total(trade(nation, house, contacted)),
        "Net freedom": net_freedom(nation, house),
        "Colonial wealth": nation.so_far.wealth_home,
        "Upkeep": -total(upkeep(nation, house)),
        "Events": nation.so_far.fortune,
    }
    if nation.so_far.governors_bill:
        terms["Governors"] = -nation.so_far.governors_bill
    return terms


def renown_from_stats(nation: Nation, house: ShivaHouse, contacted: int) -> Terms:
    """A turn's Renown from the four key stats. Of the Economy, only what cannot be saved up and sent at once counts."""
    return {
        "Population": nation.population,
        "Economy": domestic(nation, house) + total(trade(nation, house, contacted)) + net_freedom(nation, house),
        "Culture": total(culture(nation, house)),
        "Confidence": total(confidence(nation)),
    }


def with_floor(terms: Terms, house: ShivaHouse) -> Terms:
    """The terms that are not zero, made up to the least income."""
    terms = terms | {"Minimum income": max(house.least_income - total(terms), 0)}
    return {name: amount for name, amount in terms.items() if amount}


def growth(nation: Nation, house: ShivaHouse) -> int:
    """The points that the nation gains each turn toward its next Population."""
    return max(house.base_growth + nation.stats[Stat.AGRICULTURE] + nation.stats[Stat.INFRASTRUCTURE], 0)
