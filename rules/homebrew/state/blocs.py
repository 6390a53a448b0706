"""What a game keeps of its blocs and their motions."""

from enum import StrEnum

from rules.core.model import FactionId, Frozen
from rules.homebrew.house.parts import Figure, Label, Prose

# A vote in a dispute is for a faction, and no faction's id starts with a dash.
YES = "-yes"
NO = "-no"
ABSTAIN = "-abstain"
NOBODY = "-nobody"


class Bloc(Frozen):
    """A league of factions."""

    name: Label
    rule: str
    """Its key under `[blocs]`. Empty if players founded it and the file has no rule for such blocs."""
    members: tuple[FactionId, ...]
    """In the order that they joined."""

    @property
    def leader(self) -> FactionId:
        return self.members[0] if self.members else ""


class MotionType(StrEnum):
    """What a motion is about."""

    RESOLUTION = "resolution"
    """Words alone."""
    MEASURE = "measure"
    """One of the bloc's `motions` in the rule file."""
    ADMISSION = "admission"
    EXPULSION = "expulsion"
    DISPUTE = "dispute"


class Dispute(Frozen):
    """Rival claims to one place."""

    claim: str
    """The key of the rule that they were made under."""
    place: str
    """By its number on the map, or for one in a list as `stat/slug`."""
    name: str
    stakes: dict[FactionId, dict[str, Figure]]
    """What each rival paid, by currency."""

    @property
    def rivals(self) -> list[FactionId]:
        return sorted(self.stakes)


class Motion(Frozen):
    """A question to a bloc. It is put in one turn, and voted on in the next."""

    bloc: str
    turn: int
    """In which it was put."""
    number: int
    """Among its bloc's motions of that turn."""
    business: MotionType
    mover: FactionId | None = None
    target: FactionId | None = None
    measure: str = ""
    text: Prose = ""
    dispute: Dispute | None = None

    @property
    def key(self) -> str:
        subject = f"place/{self.dispute.place}" if self.dispute else self.number
        return f"{self.bloc}/{self.turn}/{subject}"
