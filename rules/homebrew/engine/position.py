"""One faction's stats, treaties and land, whole or as far as a reader knows them."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace

from rules.core.model import FactionId
from rules.homebrew.formulas.functions import Value
from rules.homebrew.house.book import RuleBook
from rules.homebrew.state.board import Board
from rules.homebrew.state.membership import memberships
from rules.homebrew.state.nation import Nation
from rules.homebrew.state.rows import CatalogueRows
from rules.homebrew.state.things import Design
from rules.homebrew.state.world import TreatyTie, World


@dataclass(frozen=True)
class FactionPosition:
    """One faction's stats and treaties. In a view, whatever the reader may not know is left out."""

    book: RuleBook = field(compare=False, repr=False)
    turn: int
    faction: FactionId
    nation: Nation
    ties: tuple[TreatyTie, ...]
    given: Mapping[str, Value] = field(default_factory=dict)
    """Formula stats that the reader may see but could not work out."""
    board: Board | None = field(default=None, compare=False, repr=False)
    nations: Mapping[FactionId, "FactionPosition"] = field(default_factory=dict, compare=False, repr=False)
    """Every active faction, as far as the reader knows it."""
    designs: Mapping[str, Design] = field(default_factory=dict, compare=False, repr=False)
    blocs: Mapping[str, str] = field(default_factory=dict)
    """The rule of each of its blocs that has one, by the bloc's key."""

    @property
    def rows(self) -> CatalogueRows:
        """The catalogue's rows, with the players' designs."""
        return CatalogueRows(self.book.catalogue, self.designs)

    @property
    def map(self) -> Board:
        """The board, for rules that only a game with a map can have."""
        assert self.board is not None
        return self.board

    def on_a_copy(self) -> "FactionPosition":
        """A copy on which changes can be tried."""
        return replace(self, nation=self.nation.duplicate(), board=self.board.fork() if self.board else None)

    def is_joined_with(self, other: "FactionPosition", key: str) -> bool:
        """Whether the two share the treaty, or are in a bloc, with that key."""
        in_a_bloc = any(rule == key and bloc in other.blocs for bloc, rule in self.blocs.items())
        return in_a_bloc or self.has(key, other.faction)

    def has(self, treaty: str, other: FactionId) -> bool:
        return any((tie.treaty, tie.other) == (treaty, other) for tie in self.ties)


class FactionPositions(Mapping[FactionId, FactionPosition]):
    """Factions' positions, made on demand, or a turn's views would cost the square of the number of factions."""

    def __init__(
        self, factions: Callable[[], Collection[FactionId]], make: Callable[[FactionId], FactionPosition]
    ) -> None:
        self._factions = factions
        self._make = make

    def __getitem__(self, faction: FactionId) -> FactionPosition:
        if faction not in self._factions():
            raise KeyError(faction)
        return self._make(faction)

    def __iter__(self) -> Iterator[FactionId]:
        return iter(self._factions())

    def __len__(self) -> int:
        return len(self._factions())


def position_of(world: World, faction: FactionId, board: Board | None = None) -> FactionPosition:
    """A faction's true position, over the world's own data. Those that are given one `board` share its indexes."""
    board = board or world.board()
    nations = FactionPositions(lambda: world.active, lambda other: position_of(world, other, board))
    nation = world.factions[faction]
    ties = world.ties_of(faction)
    return FactionPosition(
        book=world.house,
        turn=world.turn,
        faction=faction,
        nation=nation,
        ties=ties,
        board=board,
        nations=nations,
        designs=world.designs,
        blocs=memberships(world, faction),
    )
