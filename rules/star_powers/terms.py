"""The fixed vocabulary of Star Powers."""

from enum import StrEnum


class WorldKind(StrEnum):
    FECUND = "fecund"
    BARREN = "barren"
    HOSTILE = "hostile"


class Tech(StrEnum):
    INTERPLANETARY = "interplanetary"
    INTERSTELLAR = "interstellar"
    WEAPONS = "weapons"
    SHIELDS = "shields"
    GROUND = "ground-warfare"
    INDUSTRY = "industry"
    MEDICINE = "medicine"
    TERRAFORMING = "terraforming"
    XENO = "xeno-tech"

    @property
    def label(self) -> str:
        if self in (Tech.INTERPLANETARY, Tech.INTERSTELLAR):
            return f"{self.title()} Travel"
        return "Ground Warfare" if self is Tech.GROUND else self.capitalize()


class UnitKind(StrEnum):
    SCOUT = "scout"
    TRANSPORT = "transport"
    WARSHIP = "warship"
    ARMY = "army"
    MISSION = "mission"
    LUXURY = "luxury"

    @property
    def is_ship(self) -> bool:
        return self in (UnitKind.SCOUT, UnitKind.TRANSPORT, UnitKind.WARSHIP)


class Cargo(StrEnum):
    CIVILIAN = "civilian"
    ARMY = "army"
    MISSION = "mission"
    LUXURY = "luxury"


class Grade(StrEnum):
    """A unit's experience."""

    RECRUIT = "recruit"
    REGULAR = "regular"
    VETERAN = "veteran"
    ACE = "ace"


class Mood(StrEnum):
    """How a power's people feel about its public works."""

    UNHAPPY = "unhappy"
    CONTENT = "content"
    VERY_HAPPY = "very happy"


class Attitude(StrEnum):
    """The kinds of posture that an alien power can have."""

    UNCONTACTED = "uncontacted"
    XENOPHOBES = "xenophobes"
    HOSTILE = "hostile"
    INDIFFERENT = "indifferent"
    FRIENDLY = "friendly"
    WORSHIPPERS = "worshippers"


class AttackMethod(StrEnum):
    """How an attack is made. Warships fire on ships or bombard the ground; armies assault."""

    FIRE = "fire"
    BOMBARD = "bombard"
    ASSAULT = "assault"


class AttackTarget(StrEnum):
    SHIPS = "ships"
    ARMIES = "armies"
    CIVILIANS = "civilians"
    POST = "post"


class PlanetaryEvent(StrEnum):
    """A random planetary event."""

    PLAGUE = "plague"
    FLARE = "flare"
    BOOM = "boom"


class Colour(StrEnum):
    BLUE = "blue"
    ORANGE = "orange"
    GREEN = "green"
    PINK = "pink"
    YELLOW = "yellow"
    CYAN = "cyan"
    RED = "red"
    PURPLE = "purple"
    LIME = "lime"
    BROWN = "brown"
    TEAL = "teal"
    MAGENTA = "magenta"

    @property
    def rgb(self) -> int:
        return _RGB[self]


_RGB = {
    Colour.BLUE: 0x3D7EEA,
    Colour.ORANGE: 0xE69F00,
    Colour.GREEN: 0x2EA44F,
    Colour.PINK: 0xF08CB8,
    Colour.YELLOW: 0xE3D534,
    Colour.CYAN: 0x56C4E9,
    Colour.RED: 0xE0452F,
    Colour.PURPLE: 0x9466DB,
    Colour.LIME: 0x9BD64A,
    Colour.BROWN: 0xA9713F,
    Colour.TEAL: 0x139C95,
    Colour.MAGENTA: 0xD23CC4,
}
