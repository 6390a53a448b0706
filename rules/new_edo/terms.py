"""The fixed vocabulary of New Edo, and what else players and the book call each thing."""

from enum import StrEnum


class Good(StrEnum):
    BIOMASS = "Biomass"
    MERCURY = "Red Mercury"
    MINERALS = "Minerals"
    CREDITS = "Tech Credits"
    SHUTTLE = "Shuttle"
    SHIP = "Interplanetary Ship"
    GENERATOR = "Hyperspace Generator"
    STARSHIP = "Starship"


RAW_GOODS = (Good.BIOMASS, Good.MERCURY, Good.MINERALS)
ORES = (Good.MERCURY, Good.MINERALS)


class Terrain(StrEnum):
    """The ground of a zone. No two start with the same two letters, which is how a map is stored."""

    JUNGLE = "jungle"
    SAVANNAH = "savannah"
    MARSH = "marsh"
    LAKE = "lake"
    ESCARPMENT = "escarpment"
    MOUNTAINS = "mountains"
    DESERT = "desert"


class Building(StrEnum):
    MINE = "Mining Unit"
    BIOMASS_PLANT = "Biomass Plant"
    COMMAND_CENTRE = "Command Centre"
    LINK = "Link"
    FAKE = "Fake"
    FLYER_FACTORY = "Flyer Factory"
    MISSILE_TURRET = "Missile Turret"
    SCA_TURRET = "SCA Turret"
    HABDOME = "Habdome"
    POWER_PLANT = "Power Plant"
    FENCE = "Fence"
    SMC = "SMC"
    TRAINING_CENTRE = "Training Centre"
    VEHICLE_FACTORY = "Vehicle Factory"
    WAREHOUSE = "Warehouse"

    ADVANCED_MINE = "Advanced Mining Unit"
    COMMCEN = "Advanced CommCen"
    POWER_STATION = "Advanced Power Station"
    RESEARCH_STATION = "Biological Research Station"
    COMMERCIAL_ZONE = "Commercial Zone"
    DEEP_COVER = "Deep Cover"
    EDUCATION = "Education Facility"
    FARM = "Farm"
    DENSE_HABDOME = "Hi-Density Habdome"
    HSD_FACILITY = "HSD Facility"
    HYPERLYNIUM_PLANT = "Hyperlynium Plant"
    INDUSTRIAL_UNIT = "Industrial Unit"
    MEDICAL_CENTRE = "Medical Centre"
    BARRACKS = "Military Training Centre"
    ARMOURY = "Militia Armoury"
    SHIPYARD = "Orbital Shipyard"
    TRADING_STATION = "Orbital Trading Station"
    RECREATION_DOME = "Recreation Dome"
    RESIDENTIAL_ZONE = "Residential Zone"
    SECURITY_STATION = "Security Station"
    LANDING_FIELD = "Landing Field"
    SPACEPORT = "Spaceport"
    TECHNOLOGY_CENTRE = "Technology Centre"
    SPACE_DEFENCE = "Space Defence"


EDGE_WORKS = (Building.LINK, Building.FENCE)
"""They lie on a zone's edge and take up none of its room."""
RADIOS = (Building.COMMAND_CENTRE, Building.COMMCEN)
VEHICLE_FACTORIES = (Building.VEHICLE_FACTORY, Building.FLYER_FACTORY)


class UnitKind(StrEnum):
    AIRTRANS = "AirTrans"
    BULK_CARRIER = "Bulk Carrier"
    BUILDER = "Construction Vehicle"
    PILOTED_FLYER = "Piloted Flyer"
    SECURITY_FLYER = "Security Flyer"
    REPAIRER = "Repair Vehicle"
    RPV = "RPV"
    SECURITY_ATV = "Security ATV"
    GCV = "Security GCV"
    SECURITY_TEAM = "Security Team"
    SURVEY_TEAM = "Survey Team"
    SURVEY_ATV = "Survey ATV"

    ADVANCED_SURVEY = "Advanced Survey Team"
    HEAVY_AIRTRANS = "Heavy Airtrans"
    RIOT_SQUAD = "Riot Squad"
    TRANSFORMER = "Transformer"
    """A refit, with a plan and a price. The vehicle keeps its own kind."""
    DECOY = "Decoy"

    INFANTRY = "Regular Infantry"
    ARMOUR = "Armour"
    MILITARY_FLYER = "Military Flyer"
    MARINES = "Marines"
    PACIFIER = "Pacifier"


class Agility(StrEnum):
    FLYER = "flyer"
    AGILE = "agile"
    MOBILE = "mobile"
    LUMBERING = "lumbering"


class Role(StrEnum):
    CHIEF = "Chief Executive"
    RESOURCES = "Head of Resources and Planning"
    SECURITY = "Security Chief"
    EXPLORATION = "Head of Exploration"
    DIPLOMACY = "Head of Diplomacy"


Kind = Building | UnitKind
JobItem = Building | UnitKind | Good

SYNONYMS: dict[JobItem | Role, tuple[str, ...]] = {
    Good.BIOMASS: ("B", "food"),
    Good.MERCURY: ("R", "RM", "mercury"),
    Good.MINERALS: ("M",),
    Good.CREDITS: ("TC", "credits"),
    Good.GENERATOR: ("HSFG", "generator"),
    Building.MINE: ("AMU", "mine", "Automated Mining Unit", "extraction unit"),
    Building.BIOMASS_PLANT: ("Biomass Processing Plant", "Biomass Factory", "processing centre"),
    Building.COMMAND_CENTRE: ("Command Center", "HQ"),
    Building.LINK: ("DPSR Link", "DPSR"),
    Building.MISSILE_TURRET: ("Guard Missile Turret",),
    Building.SCA_TURRET: ("Guard SCA Turret",),
    Building.HABDOME: ("dome", "hab dome"),
    Building.FENCE: ("perimeter", "security perimeter"),
    Building.SMC: ("Structure Manufacturing Centre",),
    Building.TRAINING_CENTRE: ("Training Center",),
    Building.ADVANCED_MINE: ("Advanced AMU", "advanced mine"),
    Building.COMMCEN: ("Advanced Command Centre",),
    Building.POWER_STATION: ("Advanced Power Plant",),
    Building.DEEP_COVER: ("bunker",),
    Building.EDUCATION: ("Education and Training Facility", "Education & Training Facility", "Training Facility"),
    Building.DENSE_HABDOME: ("High Density Habdome", "Hi-Density dome", "Hi-Density Hab-Dome"),
    Building.HSD_FACILITY: ("HSD Factory", "HSD construction facility"),
    Building.HYPERLYNIUM_PLANT: ("HSP", "Hyperlynium Synthesis Plant"),
    Building.MEDICAL_CENTRE: ("Medical Center",),
    Building.BARRACKS: ("Barracks",),
    Building.ARMOURY: ("Armory",),
    Building.RECREATION_DOME: ("pleasure dome",),
    Building.LANDING_FIELD: ("Shuttle Landing Field",),
    Building.TECHNOLOGY_CENTRE: ("Tech Centre", "Tech Center", "Technology Center"),
    Building.SPACE_DEFENCE: ("Space Defence System", "Space Defense"),
    UnitKind.BUILDER: ("CV",),
    UnitKind.SECURITY_FLYER: ("Piloted Security Flyer",),
    UnitKind.RPV: ("RPV Flyer", "drone"),
    UnitKind.GCV: ("GCV",),
    UnitKind.SURVEY_ATV: ("Survey Team ATV", "ATV Survey Team"),
    UnitKind.ADVANCED_SURVEY: ("Flying Survey Team",),
    UnitKind.INFANTRY: ("infantry",),
    UnitKind.ARMOUR: ("armor",),
    UnitKind.MARINES: ("Starship Marines",),
    Role.CHIEF: ("CEO",),
    Role.EXPLORATION: ("explorer",),
    Role.DIPLOMACY: ("diplomat", "envoy"),
}


class Attitude(StrEnum):
    GUARD = "guard"
    SHARE = "share"
    EVICT = "evict"
    YIELD = "yield"


class Task(StrEnum):
    MAKE = "make"
    SCRAP = "scrap"
    REFIT = "refit"
    ERECT = "erect"
    LAY = "lay"
    DIG = "dig"
    DISMANTLE = "dismantle"
    DEMOLISH = "demolish"
    REPAIR = "repair"
