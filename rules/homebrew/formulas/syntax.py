"""Reads a formula into a tree. Whatever can be worked out at once is, so that `9^9^9` fails at upload."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rules.core.dice.pools import POOL, Pool
from rules.core.errors import Refused
from rules.core.wording.prose import count, listed, shortened
from rules.core.wording.words import MOST_DIGITS, nearest, slug
from rules.homebrew.formulas.functions import COLLECTIONS, FUNCTIONS, RANK, SUMMARIES, THROWS, FormulaError, Value, call
from rules.homebrew.formulas.spreadsheets import INSTEAD_OF

LONGEST_FORMULA = 500
DEEPEST_NESTING = 20
MOST_OPERATIONS = 100
MOST_DICE = 100
MOST_SIDES = 10_000

BRACES = re.compile(r"\{([^{}]*)\}")
"""A formula inside a sentence."""

_TYPED_AS = {"×": "*", "÷": "/", "−": "-", "–": "-", "≤": "<=", "≥": ">=", "≠": "<>", "!=": "<>", "==": "=", ";": ","}
# Dice leave alone all that already had a meaning here: a name such as `d6k`, `!=`, and a test of their sum.
_TOKEN = re.compile(
    r"""\s*(?: (?P<dice>(?i: [0-9]+d(?:[0-9]+|%) (?:!(?!=))? (?:(?:k[hl]?|d[hl])[0-9]*|d[0-9]+)?
                               (?:cs\s*(?:[<>]=?|=)\s*[0-9]+)?
                           | d[0-9]+(?:!(?!=))?) (?![\w.]))
             | (?P<number>[0-9]+(?:\.[0-9]+)?|\.[0-9]+)
             | (?P<name>[^\W\d]\w*(?:\.\w+)*)
             | (?P<text>["“”][^"“”]*["“”]|'[^']*')
             | (?P<sign><=|>=|<>|!=|==|\S))""",
    re.VERBOSE,
)
_LEVELS = (("=", "<>", "<", "<=", ">", ">="), ("+", "-"), ("*", "/"))


@dataclass(frozen=True, slots=True)
class Constant:
    value: Value


@dataclass(frozen=True, slots=True)
class Name:
    name: str


@dataclass(frozen=True, slots=True)
class Call:
    function: str
    arguments: tuple["Node", ...]


EVERY_MEMBER = Constant(Fraction(1))


@dataclass(frozen=True, slots=True)
class Summary:
    """A function over a collection, such as `TOTAL(owned, place.tax)`."""

    function: str
    collection: str
    each: "Node"
    steps: int
    """For each member."""
    where: "Node" = EVERY_MEMBER
    """Only the members for which it holds are counted."""


Node = Constant | Name | Pool | Call | Summary

OVER = "over "
"""Before a collection's name, where it is listed among a formula's names."""


@lru_cache(maxsize=16384)
def key_of(name: str) -> str:
    """A name as formulas spell it: `Army Size` is `army_size`."""
    return slug(name).replace("-", "_")


@lru_cache(maxsize=8192)
def parse(formula: str) -> Node:
    """A formula's tree. Raises `FormulaError` if it cannot be read."""
    if len(formula) > LONGEST_FORMULA:
        raise FormulaError(f"is longer than {LONGEST_FORMULA} characters; move part of it into a formula stat")
    tree = _Parser(formula.strip().removeprefix("=")).whole()
    if sum(isinstance(node, Call) for node in walk(tree)) > MOST_OPERATIONS:
        raise FormulaError(f"has more than {MOST_OPERATIONS} operations; move part of it into a formula stat")
    return tree


def is_well_formed(formula: str) -> bool:
    try:
        parse(formula)
    except FormulaError:
        return False
    return True


def reads_as_name(key: str) -> bool:
    """Whether a formula would read that key as a name, and not as dice or a number."""
    return is_well_formed(key) and parse(key) == Name(key)


def walk(tree: Node) -> Iterator[Node]:
    """Every node of a tree."""
    waiting = [tree]
    while waiting:
        node = waiting.pop()
        yield node
        if isinstance(node, Call):
            waiting.extend(reversed(node.arguments))
        elif isinstance(node, Summary):
            waiting.append(node.each)
            if node.where is not EVERY_MEMBER:
                waiting.append(node.where)


def uses_in(formula: str) -> Iterator[tuple[str, frozenset[str]]]:
    """Each name and collection, with the members that the summaries round it give a meaning to."""
    waiting: list[tuple[Node, frozenset[str]]] = [(parse(formula), frozenset())]
    while waiting:
        node, members = waiting.pop()
        if isinstance(node, Name):
            yield node.name, members
        elif isinstance(node, Summary):
            yield OVER + node.collection, members
            waiting.extend((part, members | {COLLECTIONS[node.collection]}) for part in (node.where, node.each))
        elif isinstance(node, Call):
            waiting.extend((argument, members) for argument in reversed(node.arguments))


@lru_cache(maxsize=8192)
def names_in(formula: str) -> tuple[str, ...]:
    """The names and collections that a formula uses, each once."""
    return tuple(dict.fromkeys(name for name, _ in uses_in(formula)))


@lru_cache(maxsize=8192)
def steps_in(formula: str) -> int:
    """How much work it counts as."""
    return sum(1 for _ in walk(parse(formula)))


def throws_dice(formula: str) -> bool:
    return any(
        isinstance(node, Pool) or (isinstance(node, Call) and node.function in THROWS) for node in walk(parse(formula))
    )


class _Parser:
    def __init__(self, source: str) -> None:
        self._tokens = [(str(found.lastgroup), found[0].strip()) for found in _TOKEN.finditer(source)][::-1]
        self._depth = 0

    def whole(self) -> Node:
        tree = self._chain()
        if self._tokens:
            raise self._unexpected()
        return tree

    def _take(self, *signs: str) -> str:
        kind, text = self._tokens[-1] if self._tokens else ("", "")
        if kind == "sign" and (sign := _TYPED_AS.get(text, text)) in signs:
            self._tokens.pop()
            return sign
        return ""

    def _unexpected(self) -> FormulaError:
        if not self._tokens:
            return FormulaError("ends too soon: a value or a closing bracket is missing")
        kind, text = self._tokens[-1]
        if text.upper() in ("AND", "OR"):
            hint = f"; write {text.upper()}(this, that)"
        elif text == ",":
            hint = "; write numbers as 1200 or 1.5"
        elif text == "{":
            hint = "; braces belong only in a text, so leave them out"
        elif kind == "sign":
            hint = ""
        else:
            hint = "; put a sign such as * before it, or _ between the words of a name"
        return FormulaError(f"has “{shortened(text, 30)}” where it does not belong{hint}")

    def _nested(self, read: Callable[[], Node]) -> Node:
        self._depth += 1
        if self._depth > DEEPEST_NESTING:
            raise FormulaError(f"is nested more than {DEEPEST_NESTING} deep")
        tree = read()
        self._depth -= 1
        return tree

    def _chain(self, level: int = 0) -> Node:
        if level == len(_LEVELS):
            return self._signed()
        tree = self._chain(level + 1)
        while sign := self._take(*_LEVELS[level]):
            tree = _applied(sign, tree, self._chain(level + 1))
            if level == 0 and self._take(*_LEVELS[0]):
                raise FormulaError("compares three things at once; write AND(a < b, b < c)")
        return tree

    def _signed(self) -> Node:
        if sign := self._take("+", "-"):
            return _applied(sign, Constant(Fraction(0)), self._nested(self._signed))
        tree = self._value()
        if self._take("%"):
            tree = _applied("/", tree, Constant(Fraction(100)))
        return _applied("^", tree, self._nested(self._signed)) if self._take("^") else tree

    def _value(self) -> Node:
        if self._take("("):
            return self._closed(self._nested(self._chain))
        if not self._tokens or self._tokens[-1][0] == "sign":
            raise self._unexpected()
        kind, text = self._tokens.pop()
        if kind == "text":
            return Constant(text[1:-1])
        if kind != "name":
            return _pool(text) if kind == "dice" else _number(text)
        if self._take("("):
            return self._closed(self._function(text.upper()))
        if text.upper() in ("TRUE", "FALSE"):
            return Constant(Fraction(text.upper() == "TRUE"))
        return Name(".".join(map(key_of, text.split("."))))

    def _closed(self, tree: Node) -> Node:
        if not self._take(")"):
            raise self._unexpected()
        return tree

    def _function(self, name: str) -> Node:
        if name in SUMMARIES:
            return self._summary(name)
        if name == RANK:
            return self._rank()
        if name in INSTEAD_OF:
            raise FormulaError(f"calls {name}, which only spreadsheets have; {INSTEAD_OF[name]}")
        if (function := FUNCTIONS.get(name)) is None:
            guess = nearest(name, filter(str.isalpha, (*FUNCTIONS, *SUMMARIES, RANK)))
            raise FormulaError(f"calls {shortened(name, 30)}, which is no function" + did_you_mean(guess))
        arguments = [self._nested(self._chain)]
        while self._take(","):
            arguments.append(self._nested(self._chain))
        if not function.fewest <= len(arguments) <= function.most:
            wanted = function.most if function.fewest == function.most else f"{function.fewest} to {function.most}"
            raise FormulaError(f"gives {name} {count(len(arguments), 'value')}, and it takes {wanted}")
        return _applied(name, *arguments)

    def _rank(self) -> Node:
        """One more than the number of nations that have more. `RANK(target.gdp)` is the target's."""
        stat = self._nested(self._chain)
        if not isinstance(stat, Name) or stat.name.startswith("nation.") or self._take(","):
            raise FormulaError("must give RANK one stat, as in `RANK(gdp)`; to rank by a sum, make it a formula stat")
        has_more = Call(">", (Name(f"nation.{stat.name.removeprefix('target.')}"), stat))
        ahead = Summary("COUNT", "nations", has_more, sum(1 for _ in walk(has_more)))
        return Call("+", (Constant(Fraction(1)), ahead))

    def _summary(self, name: str) -> Summary:
        collection = self._tokens.pop()[1].lower().replace("neighbors", "neighbours") if self._tokens else ""
        if collection not in COLLECTIONS:
            raise FormulaError(f"must first tell {name} what to go through: {listed(COLLECTIONS, 'or')}")
        each: Node = Constant(Fraction(1))
        if self._take(","):
            each = self._nested(self._chain)
        elif name != "COUNT":
            raise FormulaError(f"gives {name} nothing to work out; write it as `{name}(owned, place.tax)`")
        steps = sum(1 for _ in walk(each))
        if not self._take(","):
            return Summary(name, collection, each, steps)
        where = self._nested(self._chain)
        return Summary(name, collection, each, steps + sum(1 for _ in walk(where)), where)


def did_you_mean(guess: str | None) -> str:
    """A hint to end a message with. Empty with no guess."""
    return f" (did you mean `{guess}`?)" if guess else ""


def _number(text: str) -> Constant:
    if len(text) > MOST_DIGITS + 1:
        raise FormulaError(f"has a number of more than {MOST_DIGITS} digits")
    # Inside a function, `1,000` would otherwise pass for two values.
    if re.match(r"0\d", text):
        raise FormulaError(f"has “{text}”; write numbers without commas, as 1000 or 1.05")
    return Constant(Fraction(text))


def _pool(text: str) -> Pool:
    found = POOL.fullmatch(text.lower())
    if found is None:
        raise FormulaError(f"has “{shortened(text, 30)}”, which is not dice")
    try:
        pool = Pool.of(found)
    except Refused as refusal:
        raise FormulaError(f"has dice that cannot be thrown. {str(refusal).rstrip('.')}") from None
    if not (1 <= pool.times <= MOST_DICE and 1 <= pool.sides <= MOST_SIDES):
        raise FormulaError(f"can throw 1 to {MOST_DICE} dice at a time, of 1 to {MOST_SIDES:,} sides")
    return pool


def _applied(function: str, *arguments: Node) -> Node:
    values = [node.value for node in arguments if isinstance(node, Constant)]
    if len(values) == len(arguments) and FUNCTIONS[function].compute:
        return Constant(call(function, *values))
    return Call(function, arguments)
