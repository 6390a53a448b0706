"""What one nation may know, and the budget that it can work out from that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from rules.core.caching import cached_property
from rules.core.model import FactionId
from rules.core.money import Purse
from rules.core.orders import Draft
from rules.core.state import View
from rules.nova_terra.accounts import (
    calibres_made,
    city_partnership_upkeep,
    fees_owed,
    has_steel,
    occupied_yields,
    trade_values,
    treaty_upkeep,
)
from rules.nova_terra.design.figures import Tech
from rules.nova_terra.dockyard import harbour_instalments, ship_instalments
from rules.nova_terra.forces import fleet_upkeep, marine_upkeep
from rules.nova_terra.geography import Geography
from rules.nova_terra.house import DOLLARS, NovaHouse, share
from rules.nova_terra.state import (
    CityId,
    Culture,
    Discovery,
    EncyclopediaEntry,
    Nation,
    Position,
    PropagandaCampaign,
    Relation,
    Site,
    SiteId,
    World,
)
from rules.nova_terra.terms import Stat


@dataclass(frozen=True, slots=True)
class Populace:
    """People whose culture a nation may work on."""

    culture: Culture
    swayed: Mapping[Stat, int]


@dataclass(frozen=True)
class NovaView(View[NovaHouse]):
    nation: Nation
    trade: Mapping[FactionId, Decimal]
    steel: bool
    calibres: frozenset[str]
    """What its own and its trading partners' arsenals make."""
    relations: Mapping[FactionId, Relation]
    campaigns: Sequence[PropagandaCampaign]
    foreign: Mapping[FactionId, EncyclopediaEntry]
    sites: Mapping[SiteId, Site]
    unlocked: Mapping[Tech, Discovery]
    occupied_peoples: Mapping[CityId, Populace]
    """In the cities that it holds, and in those that another occupier has opened to it."""
    homes: tuple[Position, ...]
    """Where each nation began, be it in play or not."""
    powers: tuple[FactionId, ...]
    """The nations that are not minor, be they in play or not."""

    @cached_property
    def geography(self) -> Geography:
        return Geography(self.sites, {self.faction: self.nation, **self.foreign})

    @property
    def economy(self) -> Decimal:
        """What this turn's tax will be levied on, counting the growth that is about to be allotted."""
        abroad = (*self.trade.values(), *occupied_yields(self.nation, self.house).values())
        return self.nation.output + self.nation.growth_due + sum(abroad)

    @property
    def treaty_upkeep(self) -> Decimal:
        partners = sum(city.partner_turns is not None for city in self.nation.held.values())
        treaties = (treaty_upkeep(self.faction, one, self.house) for one in self.relations.values())
        return sum(treaties, partners * city_partnership_upkeep(self.house))

    @property
    def commitments(self) -> dict[str, Decimal]:
        """What this turn will cost with no orders at all, in the order in which it is paid."""
        return {
            "Treaties": self.treaty_upkeep,
            "Trade fees": fees_owed(self.faction, self.relations),
            "Fleet upkeep": fleet_upkeep(self.nation, self.house),
            "Marine upkeep": marine_upkeep(self.nation, self.house),
            "Harbour works": harbour_instalments(self.nation),
            "Ships in the yards": ship_instalments(self.nation, self.house),
        }

    @property
    def enemies(self) -> list[FactionId]:
        return [other for other, relation in self.relations.items() if relation.war]

    @property
    def at_war(self) -> bool:
        return bool(self.enemies)

    def relation(self, other: FactionId) -> Relation:
        return self.relations.get(other) or Relation()


NovaDraft = Draft[NovaView]


def view_of(world: World, faction: FactionId) -> NovaView:
    others = {key: nation for key, nation in world.factions.items() if key != faction and nation.active}
    nation = world.factions[faction]
    trade = trade_values(world, faction)
    suppliers = [nation, *(world.factions[partner] for partner in trade)]
    opened = [(key, city) for one in others.values() if one.held for key, city in one.held.items()]
    return NovaView(
        faction=faction,
        name=nation.name,
        turn=world.turn,
        house=world.house,
        others={key: other.name for key, other in others.items()},
        nation=nation,
        trade=trade,
        steel=has_steel(suppliers, world.house),
        calibres=calibres_made(suppliers, world.house, world.turn),
        relations=world.relations_of(faction),
        campaigns=[campaign for campaign in world.campaigns if campaign.buyer == faction],
        foreign={key: other.entry for key, other in others.items()},
        sites=world.sites,
        unlocked={tech: one for tech, one in world.unlocked.items() if not one.only_for or faction in one.only_for},
        occupied_peoples={
            key: Populace(city.culture, city.swayed)
            for key, city in (*nation.held.items(), *opened)
            if key in nation.held or faction in city.open_to
        },
        homes=world.homes,
        powers=world.powers,
    )


def budget(view: NovaView) -> Purse:
    """The treasury and this turn's income, less what is already committed."""
    income = view.nation.balance(DOLLARS) + view.nation.scrap_due + share(view.nation.tax, view.economy)
    return {DOLLARS: income - sum(view.commitments.values())}
