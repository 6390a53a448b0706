"""How games that an earlier release stored are read. Each keeps the figures that it has always played by."""

from rules.core.contract.upgrades import Added

UPGRADES = (
    Added("house.final_year", 0),
    Added("house.fleet_score", "50"),
    Added("house.occupied_score", "50"),
    Added("house.puppet_score", "20"),
    Added("house.technology_score", "50"),
    Added("house.land_score", "6"),
    Added("house.culture_points", 297),
    Added("house.industry_price", "0"),
    Added("house.least_hull_share", "0"),
    Added("house.least_machinery_share", "0"),
    Added("house.least_gun_share", "0"),
    Added("house.ship_by_ship", False),
    Added("house.battle", {}),
    Added("house.fleets_sortie", False),
    Added("house.minor_allies_help", False),
    Added("house.well_deck_attack", "0"),
    Added("house.militia_zeal", "0"),
    Added("factions.*.terraformed_km2", 0),
    Added("factions.*.entry.score", 0),
)
