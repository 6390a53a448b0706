"""The blanks that several of Dance of Shiva's orders share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from rules.core.model import FactionId
from rules.core.orders import Draft, scores
from rules.core.orders.filtered_name import FilteredName
from rules.core.orders.slots import Match, Name, Number, Options, Text, Typed, other_faction
from rules.shiva.state import CityOrLand, PlaceId
from rules.shiva.terms import Region
from rules.shiva.view import ShivaDraft

MOST_UNITS = 10_000


@dataclass(frozen=True, eq=False)
class UnitAmount(Number):
    """A number with a unit.

    Given with its unit it is never taken for a story, even after a colon: `Education: 2 EP`.
    """

    needs_unit: bool = False

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        matches = list(super().read(typed, at))
        if any(match.score >= scores.MARKED for match in matches):
            yield from (replace(match, score=match.score + scores.OUTRANKS_TEXT) for match in matches)
        elif matches and "EP" in self.pattern and _is_spent(typed, at, matches[0].end):
            yield replace(matches[0], score=scores.MARKED)
        elif not self.needs_unit:
            yield from matches


def _is_spent(typed: Typed, start: int, end: int) -> bool:
    """Whether a bare number can only be EP, as in `Bank 2` and `invest 2 in Education`."""
    follows_spending = typed.stem(start - 1) in ("bank", "save", "invest", "spend", "pay", "put")
    return follows_spending and typed.stem(end) in ("", "in", "into", "on", "toward", "for")


@dataclass(frozen=True, eq=False)
class RedundantAmount(UnitAmount):
    """A figure that players like to write down and that the rules know anyway, so no form asks for it."""

    def choices(self, draft: Draft[Any]) -> Options:
        return {}


def place(noun: str, obstacle: Callable[[ShivaDraft, CityOrLand], str]) -> FilteredName:
    """A blank for a known city or land. `obstacle` says why one cannot be chosen, or is empty."""
    return FilteredName(
        noun, lambda draft: draft.view.place_labels, obstacle=lambda draft, key: obstacle(draft, draft.view.place(key))
    )


_REGIONS = {one: str(one) for one in Region}
_OTHER_NAMES = {
    Region.IOS: ("India", "Indian Ocean shores"),
    Region.IP: ("East Indies", "Spice Islands"),
    Region.EAS: ("Far East",),
    Region.ANZ: ("Australia",),
    Region.ENA: ("East North America", "east coast of North America"),
    Region.WNA: ("West North America", "west coast of North America"),
    Region.ESA: ("East South America", "east coast of South America"),
    Region.WSA: ("West South America", "west coast of South America"),
}


def region(obstacle: Callable[[ShivaDraft, Region], str]) -> FilteredName:
    """A blank for a region. `obstacle` says why one cannot be chosen, or is empty."""
    synonyms = {one: (one.name, *_OTHER_NAMES.get(one, ())) for one in Region}
    return FilteredName("region", lambda _: _REGIONS, synonyms, obstacle=obstacle)


def _own_colonies(draft: ShivaDraft) -> dict[PlaceId, str]:
    return {key: draft.view.place(key).label for key in draft.view.nation.colonies if key in draft.view.lands}


_EP_WORDS = ("economic points", "points", "pts")
DIVISIONS = UnitAmount("number of divisions", "{} divisions", ("divs", "troops"))
SQUADRONS = UnitAmount("number of squadrons", "{} squadrons", ("ships",))
ESCORT = replace(SQUADRONS, needs_unit=True)
COLONY = Name("colony", _own_colonies)
PRICE = UnitAmount("price", "{} EP", _EP_WORDS)

Divisions = Annotated[int | None, DIVISIONS, Field(gt=0, le=MOST_UNITS)]
Payment = Annotated[int | None, UnitAmount("payment", "{} EP", _EP_WORDS, needs_unit=True), Field(gt=0)]
StatedPrice = Annotated[int | None, RedundantAmount("price", "{} EP", _EP_WORDS, needs_unit=True), Field(ge=0)]
Story = Annotated[str, Text("story")]
OtherNation = Annotated[FactionId, other_faction("nation")]
OwnColony = Annotated[PlaceId, COLONY]
