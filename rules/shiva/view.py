"""What one nation may know: its own affairs, the others' published stats, and the regions that it has reached."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.core.caching import cached_property
from rules.core.model import FactionId
from rules.core.money import Purse
from rules.core.orders import Draft
from rules.core.state import View
from rules.shiva.accounts import Markets, contacted_output, world_economy
from rules.shiva.geography import coasts, contacts
from rules.shiva.house import EP, ShivaHouse
from rules.shiva.state import CityOrLand, Nation, PlaceId, PublishedStats, War, World
from rules.shiva.terms import Region


@dataclass(frozen=True)
class ShivaView(View[ShivaHouse]):
    nation: Nation
    foreign: Mapping[FactionId, PublishedStats]
    wars: Mapping[FactionId, War]
    markets: Markets
    """Of the regions that it knows, home first."""
    lands: Mapping[PlaceId, CityOrLand]
    world_economy: int
    charters_granted: Mapping[PlaceId, tuple[FactionId, ...]]
    """The places of its own where other nations may build a trade centre, and which nations."""
    founders: tuple[FactionId, ...]
    """Every nation that began the game, be it in play or not."""

    @cached_property
    def coasts(self) -> list[Region]:
        return coasts(self.nation, self.house)

    @cached_property
    def places(self) -> dict[PlaceId, CityOrLand]:
        """Every city and land that the nation knows of."""
        foreign = {
            key: CityOrLand(key, city.name, city.region, other, is_city=True)
            for other, published in self.foreign.items()
            for key, city in published.cities.items()
            if city.region in self.markets or key in self.nation.posts
        }
        own = {
            key: CityOrLand(key, city.name, city.region, self.faction, is_city=True)
            for key, city in self.nation.cities.items()
        }
        # A post can outlive its host, if a moderator retires that nation.
        posts = {
            key: CityOrLand(key, post.name, post.region, None, is_city=True) for key, post in self.nation.posts.items()
        }
        return {**posts, **foreign, **own, **self.lands}

    @cached_property
    def place_labels(self) -> dict[PlaceId, str]:
        return {key: place.label for key, place in self.places.items()}

    @property
    def contacted_output(self) -> int:
        return contacted_output(self.faction, self.nation, self.house, self.markets)

    def place(self, key: PlaceId) -> CityOrLand:
        return self.lands.get(key) or self.places[key]


ShivaDraft = Draft[ShivaView]


def view_of(world: World, faction: FactionId) -> ShivaView:
    nation = world.factions[faction]
    known = contacts(nation, world.house)
    others = {key: other.name for key, other in world.factions.items() if key != faction and other.active}
    held = {*nation.posts, *nation.colonies, *nation.garrisons}
    return ShivaView(
        faction=faction,
        name=nation.name,
        turn=world.turn,
        house=world.house,
        others=others,
        nation=nation,
        foreign={key: world.entries[key] for key in others},
        wars={enemy: war for enemy, war in world.wars_of(faction).items() if enemy in others},
        markets={region: world.markets[region] for region in known},
        lands={key: world.place(key) for key, land in world.lands.items() if land.region in known or key in held},
        world_economy=world_economy(world.markets, world.house),
        charters_granted=_charters_granted(world, faction),
        founders=tuple(sorted(world.factions)),
    )


def _charters_granted(world: World, faction: FactionId) -> dict[PlaceId, tuple[FactionId, ...]]:
    cities = world.factions[faction].cities
    granted: dict[PlaceId, tuple[FactionId, ...]] = {}
    for guest, nation in world.factions.items():
        for key, post in nation.posts.items():
            if not (post.chartered and nation.active and guest != faction):
                continue
            if key in cities or (key in world.lands and world.lands[key].owner == faction):
                granted[key] = tuple(sorted((*granted.get(key, ()), guest)))
    return granted


def budget(view: ShivaView) -> Purse:
    """The treasury, which is all there is: a turn's income is paid as the turn before it closes."""
    return {EP: view.nation.balance(EP)}
