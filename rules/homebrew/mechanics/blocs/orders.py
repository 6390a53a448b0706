"""The orders that found, join and leave blocs, put motions and cast votes. They name a bloc by its name."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, ClassVar

from pydantic import Field

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Proposal, Quote, Route
from rules.core.orders.slots import Match, Name, NewName, Options, Text, Typed, other_faction
from rules.core.wording.prose import listed
from rules.core.wording.words import slug, stems
from rules.homebrew.engine.scope import Scope
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.cells import read_label
from rules.homebrew.house.parts import LONGEST_PROSE
from rules.homebrew.house.sections.blocs import ALL, FOUNDERS, MOST_BLOCS, Charter, Joining, Measure
from rules.homebrew.mechanics.blocs.wording import CHOICES, choices_on, motion_name, question_of, subjects_of
from rules.homebrew.plan import PlannedQuote, preview_scope
from rules.homebrew.state.blocs import ABSTAIN, NO, NOBODY, YES, Bloc, Motion
from rules.homebrew.state.membership import charter_of, founders_rule
from rules.homebrew.toolkit.blanks import OtherFaction
from rules.homebrew.toolkit.rule_orders import (
    PlannedOrder,
    RuleOrder,
    declare,
    formulas_refusing,
    priced,
    require_condition,
)
from rules.homebrew.view import HomebrewDraft, HomebrewView

MOST_LED = 3
MOST_MOTIONS = 3
"""For one faction in one turn."""
_NEXT_TURN = "The members vote on it next turn."

Speech = Annotated[str, Text("words"), Field(max_length=LONGEST_PROSE)]


def bloc_called(blocs: dict[str, Bloc], name: str) -> tuple[str, Bloc]:
    for key, bloc in blocs.items():
        if bloc.name == name:
            return key, bloc
    raise Refused(f"There is no bloc called {name} now.")


def require_qualified(scope: Scope, charter: Charter, name: str) -> None:
    """Refuse a faction that does not meet a bloc's terms."""
    require_condition(scope, name, requires=charter.requires, needs=charter.needs)


def require_room_to_found(book: RuleBook, blocs: dict[str, Bloc], founder: FactionId, name: str) -> None:
    """Refuse a new bloc whose name is taken, or that would be one too many."""
    taken = [*(bloc.name for bloc in blocs.values()), *(alias for one in book.blocs.values() for alias in one.aliases)]
    if slug(name) in map(slug, taken):
        raise Refused(f"There is already a bloc called {name}.")
    founded = [bloc for key, bloc in blocs.items() if key not in book.blocs]
    if len(founded) >= MOST_BLOCS:
        raise Refused(f"Players have founded {MOST_BLOCS} blocs, which is the most.")
    if sum(bloc.leader == founder for bloc in founded) >= MOST_LED:
        raise Refused(f"A faction can lead at most {MOST_LED} blocs.")


def _is_fixed(view: HomebrewView, bloc: Bloc) -> bool:
    return charter_of(view.house, bloc.rule).members == ALL


def _own_blocs(draft: HomebrewDraft) -> dict[str, str]:
    return {bloc.name: bloc.name for bloc in draft.view.blocs.values() if draft.view.faction in bloc.members}


def _blocs_to_leave(draft: HomebrewDraft) -> dict[str, str]:
    fixed = {bloc.name for bloc in draft.view.blocs.values() if _is_fixed(draft.view, bloc)}
    return {name: name for name in _own_blocs(draft) if name not in fixed}


def _blocs_to_join(draft: HomebrewDraft) -> dict[str, str]:
    return {bloc.name: bloc.name for bloc in draft.view.blocs.values() if draft.view.faction not in bloc.members}


def _blocs_to_invite_to(draft: HomebrewDraft) -> dict[str, str]:
    return _blocs_to_leave(draft) | {order.name: order.name for order in draft.earlier(Found)}


class BlocOrder(PlannedOrder):
    gives_way = True


class Found(BlocOrder):
    """Found a bloc, which gets a channel and can vote on motions. You can invite others in the same turn."""

    kind = "bloc-found"
    form = "found bloc {name}"
    verbs = ("form bloc", "create bloc")
    example = 'found bloc "Northern League"'
    one_per = ("name",)

    name: Annotated[str, NewName("name")]

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        view = draft.view
        rule = founders_rule(scope.book)
        if read_label(self.name) != self.name:
            raise Refused("Put just one space between the words of a name.")
        ordered = {one.name: Bloc(name=one.name, rule=rule, members=(view.faction,)) for one in draft.earlier(Found)}
        require_room_to_found(view.house, {**view.blocs, **ordered}, view.faction, self.name)
        require_qualified(scope, charter_of(view.house, rule), "A new bloc")
        return PlannedQuote(f"Found the bloc {self.name}. Everyone will know who is in it.")


class Invite(BlocOrder, Proposal):
    """Invite a faction into a bloc that you lead. It needs no vote."""

    kind = "bloc-invite"
    form = "invite {to} to {bloc}"
    extra_words = "join bloc"
    example = "invite Corvane to Northern League"
    subject = "membership"

    to: OtherFaction
    bloc: str

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        view = draft.view
        for bloc in (bloc for bloc in view.blocs.values() if bloc.name == self.bloc):
            if bloc.leader != view.faction:
                raise Refused(f"Only {view.name_of(bloc.leader)}, which leads {bloc.name}, can invite others.")
            if self.to in bloc.members:
                raise Refused(f"{view.others[self.to]} is already in {bloc.name}.")
        return PlannedQuote(f"Invite {view.others[self.to]} to join {self.bloc}.")

    def terms(self, draft: HomebrewDraft, proposer: FactionId) -> Quote:
        view = draft.view
        planned = Bloc.model_construct(name=self.bloc, rule=founders_rule(view.house), members=(proposer,))
        bloc = next((bloc for bloc in view.blocs.values() if bloc.name == self.bloc), planned)
        with formulas_refusing():
            require_qualified(preview_scope(draft), charter_of(view.house, bloc.rule), bloc.name)
        return Quote(f"Join {bloc.name}, with {listed(map(view.name_of, bloc.members), most=8)}.")


class Join(BlocOrder):
    """Join a bloc, or ask its members to vote you in."""

    kind = "bloc-join"
    form = "join {bloc}"
    extra_words = "bloc apply ask"
    example = "join Northern League"
    one_per = ("bloc",)

    bloc: str

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        _, bloc = bloc_called(draft.view.blocs, self.bloc)
        charter = charter_of(scope.book, bloc.rule)
        if charter.joining is Joining.CLOSED:
            raise Refused(f"{bloc.name} takes members only by invitation.")
        require_qualified(scope, charter, bloc.name)
        if charter.joining is Joining.OPEN or not bloc.members:
            return PlannedQuote(f"Join {bloc.name}.")
        return PlannedQuote(f"Ask to join {bloc.name}. {_NEXT_TURN}")


class Leave(BlocOrder):
    """Leave a bloc, once this turn's votes are counted."""

    kind = "bloc-leave"
    form = "leave {bloc}"
    verbs = ("quit",)
    extra_words = "bloc"
    example = "leave Northern League"
    route = Route.BREAK
    one_per = ("bloc",)

    bloc: str

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        key, bloc = bloc_called(draft.view.blocs, self.bloc)
        is_last = len(bloc.members) == 1 and key not in scope.book.blocs
        warning = "You are its last member, so it will end, and its channel will be deleted." if is_last else ""
        return PlannedQuote(f"Leave {bloc.name}.", warning=warning)


class MotionOrder(BlocOrder):
    """An order that puts a motion to a bloc."""

    bloc: str = ""

    def put_in(self, draft: HomebrewDraft) -> Bloc:
        """The bloc that it names, or the only one that it could be meant for."""
        if len(draft.earlier(MotionOrder)) >= MOST_MOTIONS:
            raise Refused(f"A faction can put at most {MOST_MOTIONS} motions a turn.")
        return self.among(draft.view.blocs, draft.view.faction)[1]

    def among(self, blocs: dict[str, Bloc], mover: FactionId) -> tuple[str, Bloc]:
        fitting = {key: bloc for key, bloc in blocs.items() if mover in bloc.members and self.suits(bloc)}
        if not fitting:
            raise Refused("You are in no bloc that can vote on that.")
        if len(fitting) > 1:
            raise Refused(f"Say in which bloc: {listed((bloc.name for bloc in fitting.values()), 'or')}.")
        return next(iter(fitting.items()))

    def suits(self, bloc: Bloc) -> bool:
        return self.bloc in ("", bloc.name)


class Resolve(MotionOrder):
    """Put a resolution in your own words to a bloc. The members vote on it next turn."""

    kind = "bloc-motion"
    form = "motion [in {bloc}]: {text}"
    verbs = ("resolution",)
    extra_words = "propose put move"
    example = "motion in Northern League: we stand by Corvane"

    text: Speech

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        return PlannedQuote(f"Put a resolution to {self.put_in(draft).name}. {_NEXT_TURN}")


class Expel(MotionOrder):
    """Move that a bloc expel one of its members."""

    kind = "bloc-expel"
    form = "expel {target} [from {bloc}] [: {text}]"
    example = "expel Corvane from Northern League"
    one_per = ("target", "bloc")

    target: OtherFaction
    text: Speech = ""

    def suits(self, bloc: Bloc) -> bool:
        return super().suits(bloc) and self.target in bloc.members

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        bloc = self.put_in(draft)
        if _is_fixed(draft.view, bloc):
            raise Refused(f"Every faction belongs to {bloc.name}, so none can be expelled.")
        return PlannedQuote(f"Move that {bloc.name} expel {draft.view.others[self.target]}. {_NEXT_TURN}")


class MoveMeasure(MotionOrder, RuleOrder):
    """An order that proposes one of a bloc's `motions`. Each has a subclass."""

    rule: ClassVar[Measure]
    charter: ClassVar[str]
    """The key of the bloc's rules."""

    text: Speech = ""

    @property
    def target_faction(self) -> FactionId | None:
        target: FactionId | None = getattr(self, "target", None)
        return target

    def suits(self, bloc: Bloc) -> bool:
        return super().suits(bloc) and bloc.rule == self.charter

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        against = f" against {draft.view.others[self.target_faction]}" if self.target_faction else ""
        meaning = f"Propose {self.rule.name.lower()}{against} to {self.put_in(draft).name}. {_NEXT_TURN}"
        return PlannedQuote(meaning, priced(scope, self.rule))


def _motions(draft: HomebrewDraft) -> dict[str, str]:
    return {motion.key: motion_name(draft.view.blocs[motion.bloc], motion) for motion in draft.view.motions}


def _motions_by_subject(draft: HomebrewDraft) -> dict[tuple[str, str], str]:
    """Other names, such as `sanctions against Cray`, by their motion's key and themselves."""
    view = draft.view
    return {
        (motion.key, name): name
        for motion in view.motions
        for name in subjects_of(view.house, view.blocs[motion.bloc], motion, view.name_of)
    }


@dataclass(frozen=True, eq=False)
class _MotionName(Name):
    """A blank for a motion, by its number or by what it is about."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        yield from super().read(typed, at)
        for match in Name(self.noun, _motions_by_subject).read(typed, at):
            # Part of a subject, such as `Cray`, could be the choice instead.
            if match.end - at == len(stems(match.value[1])):
                yield Match(match.value[0], match.end, match.score)


def _motion(draft: HomebrewDraft, key: str) -> Motion:
    return next(motion for motion in draft.view.motions if motion.key == key)


def _question(draft: HomebrewDraft, key: str) -> str:
    view = draft.view
    motion = _motion(draft, key)
    return question_of(view.house, view.blocs[motion.bloc], motion, view.name_of)


def _choices(draft: HomebrewDraft) -> dict[str, str]:
    rivals = (rival for motion in draft.view.motions if motion.dispute for rival in motion.dispute.rivals)
    return CHOICES | {rival: draft.view.name_of(rival) for rival in rivals}


_OTHER_WORDS = {
    YES: ("aye", "yea", "for", "in favour", "in favor"),
    NO: ("nay", "against", "veto"),
    NOBODY: ("neither", "no one"),
    ABSTAIN: ("abstention", "present"),
}


class Vote(Order):
    """Vote on one of your blocs' motions. It is counted when the turn resolves."""

    kind = "bloc-vote"
    form = "vote {choice} on {motion}"
    example = "vote yes on motion 1"
    one_per = ("motion",)
    gives_way = True

    choice: Annotated[str, Name("choice", _choices, _OTHER_WORDS)]
    motion: Annotated[str, _MotionName("motion", _motions, about=_question)]

    @classmethod
    def repeatable(cls) -> bool:
        return False

    def check(self, draft: HomebrewDraft) -> Quote:
        choices = choices_on(_motion(draft, self.motion), draft.view.name_of)
        if self.choice not in choices:
            raise Refused(f"On that you can vote {listed(choices.values(), 'or')}.")
        return Quote(f"{_question(draft, self.motion)} Your vote: {choices[self.choice]}.")


_Aliases = tuple[tuple[str, tuple[str, ...]], ...]
"""The name of each of a rule book's blocs, with its other names."""
_BlocOptions = Callable[[HomebrewDraft], Options]


def _bloc_blank(options: _BlocOptions, aliases: _Aliases) -> dict[str, object]:
    return {"bloc": Annotated[str, Name("bloc", options, dict(aliases))]}


@lru_cache(maxsize=256)
def _naming_a_bloc(kind: type[Order], options: _BlocOptions, aliases: _Aliases, **defaults: str) -> type[Order]:
    """The kind with a blank for a bloc. Declaring one is slow, so rule books with the same blocs share it."""
    return declare(kind, kind.help(), __annotations__=_bloc_blank(options, aliases), **defaults)


def order_kinds(book: RuleBook) -> Iterator[type[Order]]:
    aliases = tuple((charter.name, charter.aliases) for charter in book.blocs.values())
    can_found = not charter_of(book, founders_rule(book)).is_forbidden
    assemblies = [charter for charter in book.blocs.values() if charter.members != FOUNDERS]
    if can_found:
        yield Found
    if can_found or any(charter.members != ALL for charter in assemblies):
        yield _naming_a_bloc(Invite, _blocs_to_invite_to, aliases)
        yield _naming_a_bloc(Join, _blocs_to_join, aliases)
        yield _naming_a_bloc(Leave, _blocs_to_leave, aliases)
        yield _naming_a_bloc(Expel, _own_blocs, aliases, bloc="")
    if can_found or assemblies:
        yield _naming_a_bloc(Resolve, _own_blocs, aliases, bloc="")
        yield Vote
    for charter_key, charter in book.blocs.items():
        for key, rule in charter.motions.items():
            name = rule.name.lower()
            target = {"target": Annotated[FactionId, other_faction("faction")]}
            voters = "a bloc" if charter.members == FOUNDERS else charter.name
            opening = f"propose {name} against {{target}}" if rule.target else f"propose {name}"
            yield declare(
                MoveMeasure,
                rule.help or f"Put {name} to the vote of {voters}.",
                __annotations__=_bloc_blank(_own_blocs, aliases) | (target if rule.target else {}),
                bloc="",
                kind=f"bloc-measure-{charter_key}-{key}",
                key=key,
                rule=rule,
                charter=charter_key,
                form=f"{opening} [in {{bloc}}] [: {{text}}]",
                verbs=(name, *rule.aliases),
                extra_words="motion move put",
                example=opening.format(target="Corvane"),
                one_per=("target", "bloc") if rule.target else ("bloc",),
            )
