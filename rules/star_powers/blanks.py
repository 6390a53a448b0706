"""The blanks that several of Star Powers' orders share."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from rules.core.model import FactionId
from rules.core.orders import scores
from rules.core.orders.filtered_name import FilteredName
from rules.core.orders.slots import Match, Name, Number, Several, Typed, other_faction
from rules.star_powers.state import ShipId, WorldId
from rules.star_powers.terms import Cargo, Tech, WorldKind
from rules.star_powers.view import StarDraft
from rules.star_powers.wording import amounts_in_words, describe, plural


@dataclass(frozen=True, eq=False)
class _CargoCount(Number):
    """An amount of cargo, in which `an army` is one army. No number at all would mean every army."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        yield from super().read(typed, at)
        if typed.tokens[at].stem in ("a", "an") and any(CARGO.read(typed, at + 1)):
            yield Match(1, at + 1, scores.LIKELY)


def _about_world(draft: StarDraft, key: WorldId) -> str:
    view = draft.view
    sighting = view.power.sightings.get(key)
    known = describe(sighting, view.faction, view.others) if sighting else "uncharted"
    if key == view.capital:
        return f"Your capital: {known}"
    return f"{view.distance(view.capital, key):.0f} from your capital: {known}" if view.capital else known


def _worlds_to_settle(draft: StarDraft) -> dict[WorldId, str]:
    """Every world: first those known to be fecund and empty, then the uncharted, and the power's own last."""
    view = draft.view

    def rank(key: WorldId) -> int:
        if key in view.worlds:
            return 4 if key == view.capital else 3
        if (sighting := view.power.sightings.get(key)) is None:
            return 1
        return 0 if sighting.kind is WorldKind.FECUND and not (sighting.poisoned or sighting.people) else 2

    return {key: view.nearest_stars[key] for key in sorted(view.nearest_stars, key=rank)}


def _about_ship(draft: StarDraft, key: ShipId) -> str:
    ship = draft.view.power.ships[key]
    cargo = f", with {amounts_in_words(ship.cargo)}" if any(ship.cargo.values()) else ""
    where = draft.view.place(ship.at)
    return f"Bound for {where}{cargo}" if ship.voyage else f"At {where}{cargo}"


THING_SYNONYMS = {
    "civilian": ("people", "colonists", "settlers", "population"),
    "army": ("troops",),
    "mission": ("missions", "envoys"),
    "luxury": ("luxuries", "luxury goods", "goods"),
    "warship": ("war ship",),
}
_TECH_SYNONYMS = {
    Tech.INTERPLANETARY: ("interplanetary",),
    Tech.INTERSTELLAR: ("interstellar",),
    Tech.GROUND: ("ground",),
    Tech.XENO: ("xeno", "xenotech", "xenology"),
}

_SHIP = Name(
    "ship",
    lambda draft: draft.view.ship_names,
    groups=lambda draft, key: ("ship", "fleet", draft.view.power.ships[key].kind),
    about=_about_ship,
)
POWER = other_faction("power")
WORLD = FilteredName(
    "world",
    lambda draft: draft.view.nearest_stars,
    is_on_offer=lambda draft, key: key in draft.view.stars,
    about=_about_world,
)
OWN_WORLD = Name("world", lambda draft: draft.view.world_names, about=_about_world)
CARGO = Name("cargo", lambda _: {cargo: plural(cargo) for cargo in Cargo}, THING_SYNONYMS)
MONEY = Number("amount", "{} TP", ("treasury points", "credits", "$"))
HOW_MANY = Number("number")

OtherPower = Annotated[FactionId, POWER]
AnyWorld = Annotated[WorldId, WORLD]
WorldToSettle = Annotated[WorldId, replace(WORLD, options=_worlds_to_settle)]
OwnWorld = Annotated[WorldId, OWN_WORLD]
OwnShip = Annotated[ShipId, _SHIP]
ShipToSchedule = Annotated[ShipId, replace(_SHIP, options=lambda draft: draft.view.transports_first)]
OwnShips = Annotated[tuple[ShipId, ...], Several("ship", _SHIP), Field(min_length=1)]
Transport = Annotated[ShipId, Name("transport", lambda draft: draft.view.transport_names, about=_about_ship)]
TechField = Annotated[Tech, Name("technology", lambda _: {tech: tech.label for tech in Tech}, _TECH_SYNONYMS)]
CargoAmount = Annotated[int | None, _CargoCount("number"), Field(gt=0)]
