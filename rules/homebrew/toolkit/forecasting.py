"""A faction's forecast, as the phases of the turn add to it."""

from dataclasses import dataclass, field
from decimal import Decimal

from rules.core.money import Currency
from rules.homebrew.engine.advance_notice import with_doubt
from rules.homebrew.engine.consequences import Consequences
from rules.homebrew.engine.effects import StatChange, describe, try_out
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.engine.scope import Scope
from rules.homebrew.formulas.work import Work
from rules.homebrew.state.pending import PendingEffect


@dataclass
class Forecast:
    """What the end of the turn will bring a faction."""

    position: FactionPosition
    """As the next turn would open."""
    work: Work
    lines: list[tuple[str, str]] = field(default_factory=list)
    """Each cause, and what it will do."""
    unbanked: dict[Currency, Decimal] = field(default_factory=dict)
    upkeep: dict[Currency, Decimal] = field(default_factory=dict)
    disbanded: str = ""
    """The units that cannot be paid, in words."""
    pending: list[PendingEffect] = field(default_factory=list)
    """What this turn leaves to come."""
    warnings: list[str] = field(default_factory=list)
    """Anything else that will go wrong."""

    def scope(self) -> Scope:
        return Scope(self.position, work=self.work)

    def note(self, cause: str, changes: list[StatChange], complete: bool = True) -> None:
        """Make the changes on its position, and add a line for them."""
        said = describe(self.position.book, try_out(self.scope(), changes))
        if said := with_doubt(said, is_whole=complete):
            self.lines.append((cause, said))

    def expect(self, cause: str, *occasions: Consequences) -> None:
        """As `note`, for all that some effects came to, and keep those that they leave for later."""
        changes = [change for one in occasions for change in one.changes]
        self.note(cause, changes, not any(one.failures for one in occasions))
        self.pending += [pending for one in occasions for pending in one.pending]
