"""What a game stores about its catalogue's things, beside the list that counts them."""

from pydantic import Field

from rules.core.maps.atlas import PlaceId
from rules.core.model import Count, FactionId, Frozen
from rules.homebrew.house.sections.catalogue import CatalogueRow

MOST_DESIGNS = 500


class Batch(Frozen):
    """Things that are being built."""

    item: str
    """By key."""
    count: Count
    due: int
    """They are delivered as this turn ends."""
    place: PlaceId = ""


class AgeGroup(Frozen):
    """Things of one kind and age."""

    since: int
    """Their first turn of use."""
    count: Count


class Design(Frozen):
    """A row that belongs to a faction. Everyone can read it."""

    row: CatalogueRow
    owner: FactionId
    licences: dict[FactionId, bool] = Field(default_factory=dict)
    """Who else may buy it, and whether the owner can take that back, as it cannot after a deal."""

    def allows(self, faction: FactionId) -> bool:
        return faction == self.owner or faction in self.licences
