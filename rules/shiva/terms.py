"""The fixed vocabulary of Dance of Shiva."""

from enum import StrEnum


class Continent(StrEnum):
    EUROPE = "Europe"
    AFRICA = "Africa"
    ASIA = "Asia"
    AMERICAS = "the Americas"


class Region(StrEnum):
    """A region of the world. The members are named by the book's codes, which players may type."""

    EUR = "Europe"
    WAF = "West Africa"
    IOS = "Indian Ocean"
    IP = "Indo-Pacific"
    EAS = "East Asia"
    ANZ = "Australasia"
    ENA = "Eastern North America"
    WNA = "Western North America"
    ESA = "Eastern South America"
    WSA = "Western South America"

    @property
    def continent(self) -> Continent:
        if self is Region.EUR:
            return Continent.EUROPE
        if self is Region.WAF:
            return Continent.AFRICA
        if self in (Region.IOS, Region.IP, Region.EAS, Region.ANZ):
            return Continent.ASIA
        return Continent.AMERICAS

    @property
    def the(self) -> str:
        """Its name in a sentence, with "the" where it needs one."""
        return f"the {self}" if self in (Region.IOS, Region.IP) else str(self)


class Heading(StrEnum):
    WEST = "west"
    EAST = "east"


class Stat(StrEnum):
    CIVIL = "Civil Leadership"
    MILITARY = "Military Leadership"
    COLONIAL = "Colonial Leadership"
    EDUCATION = "Education"
    INFRASTRUCTURE = "Infrastructure"
    AGRICULTURE = "Agriculture"
    RELIGION = "Religion"
    FREEDOM = "Economic Freedom"
    CONTROL = "Government Control"
    ARMY = "Army Quality"
    NAVY = "Navy Quality"
    MORALE = "Army Confidence"


class Centre(StrEnum):
    """What a town can be made, for its trade or its religion."""

    TRADE = "trade centre"
    RELIGIOUS = "religious centre"


class Origin(StrEnum):
    """How a nation came by a centre. Only the centres that a nation built count against its limit."""

    BUILT = "built"
    WON = "won"


class Benefit(StrEnum):
    """The stat to which a finished project adds."""

    TRADE = "Trade"
    CULTURE = "Culture"
    CONFIDENCE = "Confidence"


class Office(StrEnum):
    """The post that a named leader holds."""

    CAPTAIN = "captain"
    GENERAL = "general"
