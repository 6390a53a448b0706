"""What a mechanic gives the rest of the game. `mechanics/listing.py` lists them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from rules.core.model import FactionId
from rules.core.orders import Order
from rules.core.wording.pages import Page, Section
from rules.homebrew.house.book import RuleBook
from rules.homebrew.state.world import HomebrewTurn, World
from rules.homebrew.toolkit.computer_player import ComputerPlayer, SpendingOption
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.toolkit.rule_checker import RuleChecker
from rules.homebrew.toolkit.topic_writer import TopicText, TopicWriter
from rules.homebrew.view import HomebrewDraft, HomebrewView

Loss = tuple[str, str]
"""What new rules take away or alter, and from whom."""
Pages = Mapping[str, Callable[[HomebrewDraft], Page]]


@dataclass(frozen=True, kw_only=True)
class Mechanic:
    """The hooks by which one part of the rules joins the game. Each does nothing unless it is given."""

    order_kinds: Callable[[RuleBook], Iterable[type[Order]]] = lambda book: ()
    check_rules: Callable[[RuleChecker], None] = lambda checker: None
    """Notes the faults of its section that only the whole book shows."""
    topics: Callable[[TopicWriter], Iterable[TopicText]] = lambda writer: ()
    pages: Callable[[HomebrewView], Pages] = lambda view: {}
    relations: Callable[[HomebrewDraft], Iterable[Section]] = lambda draft: ()
    """Its part of `/diplomacy status`."""
    carry_over: Callable[[World, World], Iterable[Loss]] = lambda old, new: ()
    """Copies its part of a game into an empty one that has the amended rules."""

    on_birth: Callable[[World, FactionId], None] = lambda world, nation: None
    """Sets up its part of a nation that starts from nothing. This and the next three change the world in place."""
    on_split: Callable[[World, FactionId, FactionId, Fraction], None] = lambda world, parent, child, share: None
    """Gives a nation that breaks away its part of what the parent has. The share is from 0 to 1."""
    on_merger: Callable[[World, FactionId, FactionId], None] = lambda world, absorbed, heir: None
    """Hands the heir what it inherits. `on_retirement` follows, for the absorbed nation."""
    on_retirement: Callable[[World, FactionId], None] = lambda world, nation: None
    """Clears away what a nation that has left the game still has, or is party to."""

    propose: Callable[[ComputerPlayer], None] = lambda computer: None
    play_first: Callable[[ComputerPlayer], None] = lambda computer: None
    spending_options: Callable[[ComputerPlayer], Iterable[SpendingOption]] = lambda computer: ()
    """What the computer might spend on. It draws among all mechanics' options."""
    play_last: Callable[[ComputerPlayer], None] = lambda computer: None


@dataclass(frozen=True)
class Phase:
    """One part of a turn."""

    name: str
    """As `/rules` lists it. Empty for one that players need not know of."""
    run: Callable[[HomebrewTurn], None]
    foresee: Callable[[HomebrewDraft, Forecast], None] = lambda draft, forecast: None
    """Adds to a faction's forecast what it will do."""
    applies: Callable[[RuleBook], bool] = lambda book: True
