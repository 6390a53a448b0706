"""Who is asking. A use case names whom it is for, so it cannot be run without that check."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar

from bot.games.campaign import Campaign
from bot.messages import Message
from bot.store.tables import Member
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.state import View

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
P = ParamSpec("P")

CONFIRM = "Confirm"
_WAY_FOR_MODERATORS = "As its moderator, look at a faction with `/mod view`, and act for one with `/mod order`."


@dataclass(frozen=True, slots=True)
class Person:
    """A Discord user."""

    id: int
    name: str


@dataclass(frozen=True, slots=True)
class ServerRoom:
    """What a server lets the bot build."""

    missing_permissions: Sequence[str]
    channels: int
    roles: int


@dataclass(frozen=True, slots=True)
class Question:
    """What a use case must know before it goes on. An answer holds only while the same question is asked."""

    text: str
    preview: Message | None = None
    answers: tuple[str, ...] = (CONFIRM,)


@dataclass(frozen=True, slots=True)
class Caller:
    """Who is asking, from where, and what they had been shown."""

    person: Person
    guild_id: int | None
    channel_id: int | None
    game_id: int | None = None
    turn: int | None = None
    """With `game_id`, what the button, form or question that they used was shown for. A typed command has neither."""
    turn_id: int | None = None
    """The attempt at that turn in which they were asked a question."""
    answered: tuple[tuple[Question, str], ...] = ()
    command: str = ""
    """As it was typed, for the audit."""
    tapped: str = ""
    """The label of the button that they pressed."""
    message_id: int | None = None
    """The message that the button is on."""
    written: str = ""
    """What they typed into a form, to give back if it is not taken."""
    manages_server: bool = False
    room: Callable[[], ServerRoom | None] = lambda: None

    def ask(self, question: Question) -> str:
        """Give their answer to that very question, or stop the use case until there is one."""
        for asked, answer in self.answered:
            if asked == question:
                return answer
        raise NeedsAnswer(question, self, "The game has changed since you looked." if self.answered else "")

    def confirm(self, question: str, preview: Message | None = None) -> None:
        """Stop the use case until they have confirmed this question and this preview."""
        self.ask(Question(question, preview))


class NeedsAnswer(Refused):
    """Undoes the use case, which is run again for `caller` once they have answered."""

    def __init__(self, question: Question, caller: Caller, news: str = "") -> None:
        super().__init__(question.text)
        self.question = question
        self.caller = caller
        self.news = news
        """What has happened since they last looked."""


@dataclass(frozen=True, slots=True)
class Visitor:
    """Anyone in the game's server."""

    campaign: Campaign
    caller: Caller
    member: Member | None

    @classmethod
    def admit(cls, campaign: Campaign, caller: Caller, member: Member | None) -> Self:
        """Make the asker that a use case is for, or refuse a caller who is not one."""
        return cls(campaign, caller, member)

    @property
    def is_moderator(self) -> bool:
        return self.member is not None and self.member.moderator

    def confirm(self, question: str, preview: Message | None = None) -> None:
        """Go on only once the caller has confirmed this question and this preview, in this turn."""
        self.caller.confirm(question, preview)


@dataclass(frozen=True, slots=True)
class Moderator(Visitor):
    member: Member

    @classmethod
    def admit(cls, campaign: Campaign, caller: Caller, member: Member | None) -> Self:
        if member is None or not member.moderator:
            raise Refused(f"Only a moderator of {campaign.game.name} can do that.")
        return cls(campaign, caller, member)


@dataclass(frozen=True, slots=True)
class ModeratorOrManager(Visitor):
    """A moderator, or anyone with Manage Server: whoever can rescue a game that its moderators have left."""

    @classmethod
    def admit(cls, campaign: Campaign, caller: Caller, member: Member | None) -> Self:
        manager = cls(campaign, caller, member)
        if not (manager.is_moderator or caller.manages_server):
            raise Refused(f"Only a moderator of {campaign.game.name}, or someone with Manage Server, can do that.")
        return manager


@dataclass(frozen=True, slots=True)
class Player(Visitor):
    """Someone with a seat in the game."""

    member: Member
    faction: FactionId

    @classmethod
    def admit(cls, campaign: Campaign, caller: Caller, member: Member | None) -> Self:
        if member is None or member.faction is None:
            way = _WAY_FOR_MODERATORS if member and member.moderator else "Take one with `/game join`."
            raise Refused(f"You have no seat in {campaign.game.name}. {way}")
        return cls(campaign, caller, member, member.faction)

    @property
    def view(self) -> View[Any]:
        return self.campaign.position.view(self.faction)


class Proxy(Player):
    """A moderator acting for a faction. Only a moderator's use case makes one."""


Asker = TypeVar("Asker", bound=Visitor)


@dataclass(frozen=True, slots=True)
class Request(Generic[T_co]):
    """A use case with its arguments, ready for `Games.run`."""

    asker: type[Visitor]
    writes: bool
    turn_bound: bool
    """A tap that was shown for another turn is asked about, and not carried out."""
    run: Callable[[Any], T_co]

    @property
    def is_for_moderators(self) -> bool:
        return self.asker in (Moderator, ModeratorOrManager)


UseCase = Callable[Concatenate[Asker, P], T]


def action(asker: type[Asker], *, turn_bound: bool = True) -> Callable[[UseCase[Asker, P, T]], Callable[P, Request[T]]]:
    """Declare a use case that changes something. A refusal undoes all of it."""
    return lambda use_case: _deferred(asker, use_case, writes=True, turn_bound=turn_bound)


def query(asker: type[Asker], *, turn_bound: bool = False) -> Callable[[UseCase[Asker, P, T]], Callable[P, Request[T]]]:
    """Declare a use case that only reads, and so waits for nobody."""
    return lambda use_case: _deferred(asker, use_case, writes=False, turn_bound=turn_bound)


def _deferred(
    asker: type[Asker], use_case: UseCase[Asker, P, T], *, writes: bool, turn_bound: bool
) -> Callable[P, Request[T]]:
    @wraps(use_case)
    def request(*args: P.args, **kwargs: P.kwargs) -> Request[T]:
        return Request(asker, writes, turn_bound, lambda admitted: use_case(admitted, *args, **kwargs))

    return request
