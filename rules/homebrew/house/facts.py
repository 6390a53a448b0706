"""What formulas can ask of a place or of a row of the catalogue, beside its stats and its own columns."""

from enum import StrEnum

from rules.homebrew.house.sections.catalogue import Catalogue, ColumnType

ITEM_NUMBERS = ("held", "price", "upkeep", "yield", "turns", "lasts", "wear")
ITEM_TEXTS = ("name", "category")


class PlaceFact(StrEnum):
    """What can follow `place.` in a formula. `engine/place_facts.py` works each out."""

    NAME = ""
    TERRAIN = "terrain"
    SEA = "sea"
    COAST = "coast"
    MINE = "mine"
    SINCE = "since"
    DISTANCE = "distance"
    FROM_CAPITAL = "from_capital"
    LINKED = "linked"
    STRETCH = "stretch"

    @property
    def is_text(self) -> bool:
        return self in (PlaceFact.NAME, PlaceFact.TERRAIN)

    @property
    def is_fixed(self) -> bool:
        """Whether it is the same for every faction, all game long."""
        return self in (PlaceFact.NAME, PlaceFact.TERRAIN, PlaceFact.SEA, PlaceFact.COAST)


def item_names(catalogue: Catalogue | None) -> dict[str, bool]:
    """Each name such as `item.attack` that formulas may use, and whether it gives text."""
    types = catalogue.column_types if catalogue else {}
    is_text = {key: kind is ColumnType.TEXT for key, kind in types.items()}
    is_text |= dict.fromkeys(ITEM_NUMBERS, False) | dict.fromkeys(ITEM_TEXTS, True)
    return {f"item.{key}": text for key, text in is_text.items()}
