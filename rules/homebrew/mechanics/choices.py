"""What players write for themselves: a stat such as a religion, their colour, and their capital."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, ClassVar

from rules.core.errors import Refused
from rules.core.maps.colours import read_colour
from rules.core.orders import scores
from rules.core.orders.slots import Match, Name, Number, Text, Typed
from rules.core.turns.events import everyone, only
from rules.core.turns.turn import Given
from rules.core.wording.new_names import QUOTES
from rules.core.wording.words import write_number
from rules.homebrew.engine.committing import commit
from rules.homebrew.engine.effects import StatChange
from rules.homebrew.engine.scope import Scope
from rules.homebrew.engine.turn import map_in, witnesses
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.cells import read_holding
from rules.homebrew.house.sections.nations import ALWAYS, COLOUR
from rules.homebrew.house.sections.territory import CAPITAL
from rules.homebrew.house.stats import Stat, StatType, Visible
from rules.homebrew.plan import PlannedQuote
from rules.homebrew.state.world import HomebrewTurn
from rules.homebrew.toolkit.mechanic import Mechanic
from rules.homebrew.toolkit.place_blanks import PlaceName, own_places
from rules.homebrew.toolkit.rule_checker import RuleChecker
from rules.homebrew.toolkit.rule_orders import PlannedOrder, declare
from rules.homebrew.toolkit.topic_writer import TopicText, TopicWriter
from rules.homebrew.view import HomebrewDraft

SECTION = "Your nation"
_VERBS = ("name", "choose", "change", "make", "adopt", "pick")
_LINKS = ("to", "is", "as")


@dataclass(frozen=True, eq=False)
class RestOfLine(Text):
    """The rest of the line, without the `to` of `set motto to …` or quotation marks round it all."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        follows_a_mark = any(mark in typed.before(at) for mark in f":{QUOTES}")
        if not follows_a_mark and typed.tokens[at].text in _LINKS and at + 1 < len(typed.tokens):
            at += 1
        for match in super().read(typed, at):
            words = match.value.removeprefix("=").strip()
            is_quoted = words[0] in QUOTES and words[-1] in QUOTES
            yield Match(words[1:-1] if is_quoted else words, match.end, match.score + scores.WINS_A_TIE)


@dataclass(frozen=True, eq=False)
class NewFigure(Number):
    """A blank for a number that takes in the `to` of `set tax to 15`, after which a plain `Number` is not read."""

    def read(self, typed: Typed, at: int) -> Iterator[Match]:
        is_linked = typed.tokens[at].text in _LINKS and at + 1 < len(typed.tokens)
        return super().read(typed, at + 1 if is_linked else at)


class PlayerChoice(PlannedOrder):
    """An order that sets something of the faction's own. `declare` makes a subclass for each entry of `players_set`."""

    one_per = ()
    extra_words = "to is as our my new"
    key: ClassVar[str]
    noun: ClassVar[str]
    value: Any

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        condition = scope.book.nations.players_set[self.key]
        if not scope.holds(condition):
            raise Refused(f"You can set your {self.noun} only while `{condition}`.")
        return PlannedQuote(f"Your {self.noun} becomes {self.final_value(draft)} when the turn resolves.")

    def final_value(self, draft: HomebrewDraft) -> str:
        """The value as it will stand, or `Refused`."""
        raise NotImplementedError

    def carry_out(self, turn: HomebrewTurn, faction: str) -> None:
        raise NotImplementedError


class SetStat(PlayerChoice):
    def holding(self, book: RuleBook) -> Decimal | str:
        stat = book.stats[self.key]
        held = read_holding(stat, self.value if isinstance(self.value, str) else write_number(self.value))
        assert not isinstance(held, dict)
        return held if isinstance(held, str) else stat.rounded(Fraction(held))

    def final_value(self, draft: HomebrewDraft) -> str:
        held = self.holding(draft.view.house)
        return f"“{held}”" if isinstance(held, str) else draft.view.house.stats[self.key].show(held)

    def carry_out(self, turn: HomebrewTurn, faction: str) -> None:
        stat = turn.state.house.stats[self.key]
        held = self.holding(turn.state.house)
        change = StatChange(faction, self.key, held if isinstance(held, str) else Fraction(held), replaces=True)
        if any(applied.before != applied.after for applied in commit(turn, faction, [change], SECTION)):
            audience = everyone(faction) if stat.visible is Visible.PUBLIC else only(faction)
            text = f"{turn.who(faction).has} set {turn.who(faction).its} {self.noun}:"
            turn.tell(audience, "stat-set", "News", text, quote=held if isinstance(held, str) else stat.show(held))


class SetColour(PlayerChoice):
    def final_value(self, draft: HomebrewDraft) -> str:
        colour = read_colour(self.value)
        board = draft.view.own.map
        for other, name in draft.view.others.items():
            if board.colours[other] == colour:
                raise Refused(f"{name} already has that colour.")
        return colour

    def carry_out(self, turn: HomebrewTurn, faction: str) -> None:
        world = turn.state
        colour = read_colour(self.value)
        if any(world.factions[other].colour == colour for other in world.active if other != faction):
            raise Refused("Another nation chose that colour in the same turn.")
        world.factions[faction].colour = colour
        turn.tell(only(faction), "colour-set", SECTION, f"Your colour on the map is now {colour}.")


class SetCapital(PlayerChoice):
    def final_value(self, draft: HomebrewDraft) -> str:
        board = draft.view.own.map
        if board.places[self.value].owner != draft.view.faction:
            raise Refused(f"{board.name(self.value)} is not yours.")
        return board.name(self.value)

    def carry_out(self, turn: HomebrewTurn, faction: str) -> None:
        board = map_in(turn)
        if board.places[self.value].owner != faction:
            raise Refused(f"{board.name(self.value)} was no longer yours by then.")
        board.store(self.value, CAPITAL, faction, Decimal(1))
        text = f"{turn.who(faction)} made {board.name(self.value)} {turn.who(faction).its} capital."
        turn.tell(witnesses(turn, faction), "capital-moved", "The map", text)


def _blank_for(stat: Stat) -> tuple[Any, str]:
    """The blank, and an example of what goes in it."""
    if stat.rungs:
        rungs = {rung: rung for rung in stat.rungs}
        return Annotated[str, Name(stat.name.lower(), lambda _: rungs)], stat.rungs[-1]
    if stat.type is StatType.TEXT:
        return Annotated[str, RestOfLine("text")], "Morning Star"
    return Annotated[Decimal, NewFigure("number", stat.pattern)], write_number(stat.within_bounds(Decimal(10)))


def _kind(book: RuleBook, key: str) -> type[PlayerChoice]:
    base: type[PlayerChoice]
    blank: Any
    nouns = [key]
    if stat := book.stats.get(key):
        base = SetStat
        blank, example = _blank_for(stat)
        nouns = [stat.name.lower()]
    elif key == CAPITAL:
        base = SetCapital
        blank = Annotated[str, PlaceName("place", own_places)]
        example = "Corvane"
    else:
        base = SetColour
        blank = Annotated[str, RestOfLine(COLOUR)]
        example = "dark red"
        nouns = [COLOUR, "color"]
    verbs = [f"{verb} {noun}".strip() for noun in nouns for verb in ("set", *_VERBS, "")]
    return declare(
        base,
        f"Set your nation's {nouns[0]}.",
        kind=f"set-{key}",
        key=key,
        noun=nouns[0],
        form=f"{verbs[0]}: {{value}}",
        verbs=(*verbs[1:], "move capital") if base is SetCapital else tuple(verbs[1:]),
        example=f"{verbs[0]}: {example}",
        __annotations__={"value": blank},
    )


def order_kinds(book: RuleBook) -> Iterator[type[PlayerChoice]]:
    return (_kind(book, key) for key in book.nations.players_set)


def make_choices(turn: HomebrewTurn) -> None:
    turn.carry_out(PlayerChoice, _make_choice)


def _make_choice(turn: HomebrewTurn, given: Given[PlayerChoice]) -> None:
    order = given.order
    condition = turn.state.house.nations.players_set[order.key]
    if not TurnScope.of(turn, given.faction, SECTION, order.kind).holds(condition):
        raise Refused(f"By then `{condition}` did not hold.")
    order.carry_out(turn, given.faction)


def _check_rules(checker: RuleChecker) -> None:
    book = checker.book
    for key, condition in book.nations.players_set.items():
        where = f"nations.players_set.{key}"
        checker.formula(where, condition, for_players=True)
        with checker.at(where):
            if key in book.stats or key not in (COLOUR, CAPITAL):
                _require_writable(checker.known_stat(key, book.stats))
            elif book.map is None:
                raise Refused(f'this needs a [map] section, or a stat called `{key}` with `type = "text"`')


def _require_writable(stat: Stat) -> None:
    if stat.type not in (StatType.TEXT, StatType.LADDER, StatType.NUMBER):
        raise Refused(f"players can set a text, a ladder or a number, and {stat.name} is a {stat.type} stat")
    if stat.visible is Visible.MODERATOR:
        raise Refused(f"players cannot see {stat.name}, so they cannot set it")


def _topics(writer: TopicWriter) -> Iterator[TopicText]:
    lines = []
    for kind in writer.kinds_of(PlayerChoice):
        condition = writer.book.nations.players_set[kind.key]
        when = "" if condition == ALWAYS else f" while {writer.formula(condition)}"
        lines.append(f"You may set your {kind.noun}{when}. {writer.usage(kind)}")
    if lines:
        yield SECTION, [*lines, "Each is free, and takes effect straight after purchases."]


MECHANIC = Mechanic(order_kinds=order_kinds, check_rules=_check_rules, topics=_topics)
