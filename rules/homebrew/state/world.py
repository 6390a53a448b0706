"""A moderator's own game between two turns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Self

from pydantic import Field, model_validator

from rules.core.errors import Refused
from rules.core.maps.atlas import PlaceId
from rules.core.maps.pictures import GREY
from rules.core.model import Count, FactionId
from rules.core.state import State
from rules.core.turns.turn import Turn
from rules.core.wording.words import nearest
from rules.homebrew.formulas.syntax import did_you_mean
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.cells import Holding, item_name, read_rung, require_within_bounds, starting
from rules.homebrew.house.stats import Stat, StatType
from rules.homebrew.state.blocs import Bloc, Motion, MotionType
from rules.homebrew.state.board import Board
from rules.homebrew.state.deals import Deal
from rules.homebrew.state.geography import geography_of
from rules.homebrew.state.nation import STAT_FIELDS, Nation
from rules.homebrew.state.pending import PendingEffect
from rules.homebrew.state.provinces import Journey, Province
from rules.homebrew.state.rows import CatalogueRows
from rules.homebrew.state.stock import Capture, tidy_all
from rules.homebrew.state.things import Design


@dataclass(frozen=True, slots=True)
class TreatyTie:
    """A treaty, from one side."""

    treaty: str
    other: FactionId
    made_it: bool
    """This side proposed or imposed it."""
    last_turn: int | None


class World(State[RuleBook, Nation]):
    """A rule file's game between two turns."""

    treaties: dict[str, dict[FactionId, dict[FactionId, int | None]]] = Field(default_factory=dict)
    """The last turn of each, by its kind, the side that proposed or imposed it, and the other side."""
    deals: list[Deal] = Field(default_factory=list)
    blocs: dict[str, Bloc] = Field(default_factory=dict)
    """Those that players founded, and those of the rule file whose members are no longer as it lists them."""
    motions: list[Motion] = Field(default_factory=list)
    atlas: str = ""
    """A `StoredMap`, or nothing."""
    places: dict[PlaceId, Province] = Field(default_factory=dict)
    journeys: list[Journey] = Field(default_factory=list)
    designs: dict[str, Design] = Field(default_factory=dict)
    """The rows that players have added to the catalogue, by key."""
    pending: list[PendingEffect] = Field(default_factory=list)
    happened: dict[str, dict[FactionId, Count]] = Field(default_factory=dict)
    """For each step or event that happens only once, by its key: the turn in which it did, for each faction."""

    @model_validator(mode="after")
    def _fits_the_rule_book(self) -> Self:
        """Guards a moderator's edits. A stat that a faction lacks gets its starting value."""
        for faction, nation in self.factions.items():
            _conform(self.house, nation, f"factions.{faction}")
        _require_known(self.treaties, self.house.treaties, "treaties")
        for treaty, first, second, _ in self.all_treaties():
            _require_known((first, second), self.factions, f"treaties.{treaty}")
        _conform_diplomacy(self)
        for pending in self.pending:
            _require_known(pending.nations, self.factions, "pending")
        if self.atlas or self.places or self.journeys or self.house.map:
            _conform_map(self)
        _conform_things(self)
        return self

    @property
    def active(self) -> list[FactionId]:
        return sorted(key for key, nation in self.factions.items() if nation.active)

    def live_pending(self) -> list[PendingEffect]:
        """The effects to come, but for those with a faction that is out or a place that has left the map."""
        active = set(self.active)
        return [one for one in self.pending if one.nations <= active and one.places <= self.places.keys()]

    def tidy_things(self, since: int) -> list[Capture]:
        """Bring the places and ages of all factions' things up to date, and return what went with the land."""
        return tidy_all(
            self.house, CatalogueRows(self.house.catalogue, self.designs), self.factions, self.places, since
        )

    def board(self) -> Board | None:
        """The map, over the state's own places. Its indexes follow only the changes that are made through it."""
        if not self.atlas:
            return None
        names = {key: nation.name for key, nation in self.factions.items()}
        colours = {key: nation.colour or GREY for key, nation in self.factions.items()}
        return Board(self.house, geography_of(self.atlas), self.places, names, colours, self.turn)

    def all_treaties(self) -> Iterator[tuple[str, FactionId, FactionId, int | None]]:
        for treaty, makers in self.treaties.items():
            for first, others in makers.items():
                yield from ((treaty, first, second, last_turn) for second, last_turn in others.items())

    def ties_of(self, faction: FactionId) -> tuple[TreatyTie, ...]:
        ties = []
        for treaty, makers in self.treaties.items():
            for other, last_turn in makers.get(faction, {}).items():
                ties.append(TreatyTie(treaty, other, made_it=True, last_turn=last_turn))
            for other, made in makers.items():
                if faction in made:
                    ties.append(TreatyTie(treaty, other, made_it=False, last_turn=made[faction]))
        live = (tie for tie in ties if self.factions[tie.other].active)
        return tuple(sorted(live, key=lambda tie: (tie.treaty, tie.other, tie.made_it)))


def _require_known(keys: Any, known: Mapping[str, object], place: str) -> None:
    for key in keys:
        if key not in known:
            raise ValueError(f"{place}: there is no `{key}`{did_you_mean(nearest(key, known))}")


def _conform(book: RuleBook, nation: Nation, place: str) -> None:
    for kind, field in STAT_FIELDS.items():
        stats = book.stats_of(kind)
        held = getattr(nation, field)
        _require_known(held, stats, f"{place}.{field}")
        for key, stat in stats.items():
            try:
                held[key] = _checked(stat, held[key]) if key in held else starting(stat)
            except Refused as refusal:
                raise ValueError(f"{place}.{field}.{key}: {refusal}") from None
    _require_known(nation.paid, book.purchases, place)
    _require_known(nation.bought, {**book.purchases, **book.units}, place)
    for project in nation.projects.values():
        _require_known(project.bonus, book.stats_of(StatType.MONEY, StatType.NUMBER, StatType.LADDER), place)


def _conform_diplomacy(world: World) -> None:
    for deal in world.deals:
        _require_known(deal.sides, world.factions, "deals")
    for key, bloc in world.blocs.items():
        _require_known(bloc.members, world.factions, f"blocs.{key}.members")
        _require_known(filter(None, [bloc.rule]), world.house.blocs, f"blocs.{key}.rule")
    for motion in world.motions:
        rivals = motion.dispute.stakes if motion.dispute else ()
        _require_known(filter(None, (motion.mover, motion.target, *rivals)), world.factions, "motions")
        _require_known([motion.bloc], {**world.house.blocs, **world.blocs}, "motions")
        if motion.dispute:
            _require_known([motion.dispute.claim], world.house.claims, "motions")
        if motion.measure or motion.business is MotionType.MEASURE:
            rule = world.blocs[motion.bloc].rule if motion.bloc in world.blocs else motion.bloc
            charter = world.house.blocs.get(rule)
            _require_known([motion.measure], charter.motions if charter else {}, "motions")


def _conform_things(world: World) -> None:
    """Check designs and batches, and have places and ages follow whatever an edit did to the lists and the land."""
    rows = CatalogueRows(world.house.catalogue, world.designs)
    for key, design in world.designs.items():
        _require_known((design.owner, *design.licences), world.factions, f"designs.{key}")
        amounts = (*design.row.price, *design.row.upkeep, *design.row.yields)
        if key != design.row.key or not all(map(world.house.can_count_in, amounts)):
            raise ValueError(f"designs.{key}: a design is changed with `/mod catalogue`")
    for faction, nation in world.factions.items():
        _require_known((batch.item for batch in nation.building), rows, f"factions.{faction}.building")
    world.tidy_things(world.turn)


def _conform_map(world: World) -> None:
    """Check the places and marches, and take retired factions off the map."""
    board = world.board()
    if board is None or world.house.map is None or world.places.keys() != board.geography.names.keys():
        raise ValueError("a map and its places are added and changed only with `/mod map` and `/mod amend`")
    for key, province in world.places.items():
        if province.owner or province.units or province.numbers or province.words:
            _check_province(world, board, key)
    for faction, nation in world.factions.items():
        if not nation.active:
            board.remove(faction)
    for journey in world.journeys:
        _require_known((journey.at, *journey.via, journey.destination), world.places, "journeys")
        _require_known((journey.faction,), world.factions, "journeys")
        _require_known(journey.units, world.house.units, "journeys")


def _check_province(world: World, board: Board, key: PlaceId) -> None:
    book = world.house
    province = world.places[key]
    is_sea = key in board.geography.seas
    assert book.map is not None
    place = f"places.{key}"
    if province.owner and is_sea:
        raise ValueError(f"{place}: {board.name(key)} is a sea, which nobody can own")
    _require_known([province.owner, *province.units] if province.owner else province.units, world.factions, place)
    for faction, troops in province.units.items():
        _require_known(troops, book.units, f"{place}.units.{faction}")
        if any(book.units[kind].sea != is_sea for kind in troops):
            raise ValueError(f"{place}: ships stand at sea, and all other units on land")
        if not troops or not all(troops.values()):
            board.add_troops(key, faction, {})
    _require_known(province.stats, book.map.stats, place)
    for name, held in province.stats.items():
        stat = book.map.stats[name]
        try:
            if stat.formula or stat.is_words != isinstance(held, str) or _checked(stat, held) != held:
                raise Refused(f"{stat.name} cannot be {held}.")
        except Refused as refusal:
            raise ValueError(f"{place}: {refusal}") from None


def _checked(stat: Stat, holding: Holding) -> Holding:
    if isinstance(holding, str):
        return read_rung(stat, holding) if stat.rungs and holding not in stat.rungs else holding
    if isinstance(holding, dict):
        return {item if item in stat.items else item_name(stat, item): n for item, n in holding.items() if n}
    # Prices and refunds may take money beyond its bounds, which bind only effects.
    if stat.type is not StatType.MONEY:
        require_within_bounds(stat, holding, stat.show)
    return holding


HomebrewTurn = Turn[World]
