"""The book's public reports, and the encyclopedia that they keep current."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal

from rules.core.model import FactionId
from rules.core.turns.events import everyone
from rules.core.wording.prose import count, listed, number, percent, signed
from rules.nova_terra.accounts import economy, has_steel, occupied_yields, trade_values
from rules.nova_terra.house import dollars
from rules.nova_terra.score import score
from rules.nova_terra.state import City, CityEntry, CityId, EncyclopediaEntry, HeldCity, NovaTurn, ShipEntry, World

# The part of a ledger reason before its colon. Only these totals are public; what follows the colon never is.
PUBLIC_SPENDING = ("Shipbuilding", "Harbours", "Marines", "Cities", "Research", "Treaties", "Covert operations")


def publish_economic_reports(turn: NovaTurn) -> None:
    world = turn.state
    if not world.house.opens_year(turn.number):
        return
    # Minor nations first, since a patron's score counts what its puppets have published.
    for faction in sorted(turn.factions, key=lambda key: world.factions[key].seat):
        nation = world.factions[faction]
        update_entry(world, faction, with_figures=True)
        if nation.seat:
            turn.tell(everyone(), "economic-report", "Economic Reports", _economic_report(world, faction))


def _economic_report(world: World, faction: FactionId) -> str:
    nation = world.factions[faction]
    trade = trade_values(world, faction)
    sources = {"trade": sum(trade.values()), "occupied output": sum(occupied_yields(nation, world.house).values())}
    parts = [
        count(len(nation.cities), "city"),
        *(f"{dollars(amount)} of {name}" for name, amount in sources.items() if amount),
    ]
    size = dollars(nation.entry.economy)
    text = f"{nation.name}: an economy of {size} from {listed(parts)}, taxed at {percent(nation.tax)}."
    if last := nation.last_year:
        text += f" Last year took {last.tax}% in tax, and output moved {signed(last.growth)}%."
    if world.house.final_year:
        text += f" Its score is {number(nation.entry.score)}."
    steel = has_steel([nation, *(world.factions[partner] for partner in trade)], world.house)
    if not steel:
        text += " It has no steel."
    return text


def publish_turn_reports(turn: NovaTurn) -> None:
    spending: dict[FactionId, dict[str, Decimal]] = defaultdict(lambda: dict.fromkeys(PUBLIC_SPENDING, Decimal(0)))
    for line in turn.ledger:
        if (heading := line.reason.partition(":")[0]) in PUBLIC_SPENDING:
            spending[line.faction][heading] -= line.amount
    for faction in turn.factions:
        update_entry(turn.state, faction, with_figures=False)
        totals = [f"{dollars(total)} on {heading.lower()}" for heading, total in spending[faction].items() if total]
        if totals:
            text = f"{turn.state.name_of(faction)} spent {listed(totals)}."
            turn.tell(everyone(), "turn-report", "Turn Reports", text)


def update_entry(world: World, faction: FactionId, *, with_figures: bool) -> None:
    """Rewrite a nation's page in the encyclopedia. Figures are published once a year; everything else, every turn."""
    nation = world.factions[faction]
    old = world.factions[faction].entry
    published = {} if with_figures else {**old.cities, **old.held}
    afloat = {ship.design for ship in nation.ships.values() if ship.launched}
    building = {ship.design for ship in nation.ships.values()} - afloat
    relations = world.relations_of(faction).items()
    nation.entry = EncyclopediaEntry(
        npc=not nation.seat,
        motto=nation.motto,
        culture=dict(nation.culture),
        economy=economy(world, faction) if with_figures else old.economy,
        trade_base=nation.trade_base,
        tax=nation.tax,
        cities=_city_entries(nation.cities, published),
        capital=nation.capital,
        home=nation.home,
        held=_city_entries(nation.held, published),
        harbours={place: str(harbour) for place, harbour in nation.harbours.items() if harbour.open},
        ships={
            key: ShipEntry(name=ship.name, design=ship.design, launched=ship.launched, finished=not ship.unfinished)
            for key, ship in nation.ships.items()
        },
        designs={key: design for key, design in nation.designs.items() if key in afloat},
        outlines={key: f"{one.name}: {one.outline}" for key, one in nation.designs.items() if key in building},
        technology=tuple(nation.technology),
        score=score(world, faction) if with_figures and nation.seat and world.house.final_year else old.score,
        patron=world.patron_of(faction),
        treaties={other: str(relation) for other, relation in relations if relation.war or relation.embassy},
    )


def _city_entries(cities: Mapping[CityId, City], published: Mapping[CityId, CityEntry]) -> dict[CityId, CityEntry]:
    return {
        key: CityEntry(
            name=city.name,
            at=city.at,
            output=(published.get(key) or city).output,
            export=city.export,
            industry=city.industry,
            calibres=tuple(city.calibres),
            owner=city.owner if isinstance(city, HeldCity) else None,
        )
        for key, city in cities.items()
    }
