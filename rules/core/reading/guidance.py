"""Building an order one blank at a time, offering only what can still end in a legal order."""

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import chain, islice, product
from typing import Any

from rules.core.arithmetic import whole_cents
from rules.core.errors import Refused
from rules.core.orders import Draft, Order, Quote
from rules.core.orders.forms import Blank, form_of
from rules.core.orders.slots import Counted, Name, NewName, Number, Several, Slot, Text
from rules.core.reading.values import build_order, read_value

Values = Mapping[str, Any]

_ROUND_NUMBERS = (1, 2, 3, 4, 5, 8, 10, 15, 20, 25, 50, 100, 200, 500, 1000)
_FRACTIONS = ("0.5", "0.1", "0.01")
_UNTITLED = "Untitled"
_UNWRITTEN = "To be written."
# Some rules ask for a story of a certain length.
_LONG_TEXT = " ".join([_UNWRITTEN] * 200)
_MOST_TRIES = 400
_MOST_TRIES_A_MENU = 3000
_FEWEST_TRIES = 12
_MOST_COMPOUND_OPTIONS = 100
_PARTICULARS = re.compile(r"\b[A-Z\d][\w'’-]*(?:[ ,.]+[A-Z\d][\w'’-]*)*")


@dataclass(frozen=True, slots=True)
class Prospect:
    """What can come of the values so far. With neither a quote nor an obstacle, it is too early to say."""

    quote: Quote | None = None
    obstacle: str = ""
    ending: Values = field(default_factory=dict)
    """With a quote: the values of the legal order that was found."""


@dataclass(frozen=True, slots=True)
class Option:
    """A value to offer for a blank, and what can come of choosing it."""

    label: str
    value: Any
    prospect: Prospect


class Guide:
    """Finds the choices for each blank of one kind of order that can still end in a legal order.

    `lead` holds the values of a legal order that an earlier step found. Every search tries them first.
    """

    def __init__(self, kind: type[Order], draft: Draft[Any], lead: Values | None = None) -> None:
        self.kind = kind
        self.draft = draft
        self.blanks = form_of(kind).blanks
        self.lead: Values = lead or {}
        self._samples: dict[str, dict[Any, str]] = {}
        self._shorter_drafts: dict[int, Draft[Any]] = {}

    def quote(self, values: Values) -> Quote:
        """Price the order as if it were given now, in place of any that it would replace."""
        order = build_order(self.kind, values)
        draft = self.draft
        if order.one_per is not None and (place := draft.replaced_by(order)) is not None:
            if place not in self._shorter_drafts:
                self._shorter_drafts[place] = draft.with_orders(draft.orders[:place])
            draft = self._shorter_drafts[place]
        return draft.quote(order)

    def missing(self, values: Values) -> list[Blank]:
        return [blank for blank in self.blanks if blank.required and blank.name not in values]

    def next_blank(self, values: Values) -> Blank | None:
        """The blank to ask for next: a required one, or an optional one that the order cannot do without."""
        if missing := self.missing(values):
            return missing[0]
        ending = self.prospect(values).ending
        return next((blank for blank in self.blanks if blank.name in ending and blank.name not in values), None)

    def options(self, values: Values, blank: Blank) -> list[Option]:
        """The values for a blank with which the order can be finished. In a list, each is the list with one more."""
        return list(self._options(values, blank))

    def can_fill(self, values: Values, blank: Blank) -> bool:
        """Whether some value for a blank would do, or it is one that only the player can write."""
        if not self.samples(blank):
            return blank.slot.choices(self.draft) is None
        return any(self._options(values, blank))

    def _options(self, values: Values, blank: Blank) -> Iterator[Option]:
        samples = self._additions(values, blank)
        tries = min(max(_MOST_TRIES_A_MENU // max(len(samples), 1), _FEWEST_TRIES), _MOST_TRIES)
        last: Values = {}
        for value, label in samples.items():
            # The way that worked for the last option usually works for the next.
            lead = last if last and self.lead.get(blank.name) != value else self.lead
            prospect = self._prospect({**values, blank.name: value}, tries, lead)
            if not prospect.obstacle and self._is_worth_offering(value, blank, prospect, is_first=not last):
                last = prospect.ending
                yield Option(label, value, prospect)

    def _additions(self, values: Values, blank: Blank) -> dict[Any, str]:
        """The blank's samples; or, for a list that has been begun, that list with each sample that it lacks."""
        samples = self.samples(blank)
        earlier = values.get(blank.name)
        if not isinstance(blank.slot, Several) or not earlier:
            return samples
        return {earlier + value: label for value, label in samples.items() if value[0] not in earlier}

    def _is_worth_offering(self, value: Any, blank: Blank, prospect: Prospect, *, is_first: bool) -> bool:
        """Whether to offer a value.

        An odd number is offered only if its blank suggests it, if it spends all, or for want of a round one.
        """
        if not isinstance(blank.slot, Number) or value in _ROUND_NUMBERS or is_first:
            return True
        if value in blank.slot.stand_ins(self.draft):
            return True
        cost = prospect.quote.cost if prospect.quote else {}
        left = {currency: whole_cents(amount) for currency, amount in self.draft.left.items()}
        return any(value == amount == left.get(currency) for currency, amount in cost.items())

    def prospect(self, values: Values, tries: int = _MOST_TRIES) -> Prospect:
        """Look for a legal way to finish the order, for a bounded time. If none is found, give the first obstacle."""
        prospect = self._prospect(values, tries, self.lead)
        self.lead = prospect.ending or self.lead
        return prospect

    def _prospect(self, values: Values, tries: int, lead: Values) -> Prospect:
        pools = {blank.name: self._pool(blank) for blank in self.missing(values)}
        for blank in self.missing(values):
            if not pools[blank.name]:
                is_exhausted = blank.slot.choices(self.draft) == {}
                return Prospect(obstacle=f"There is no {blank.slot.noun} to choose." if is_exhausted else "")
        first_obstacle = ""
        for prospect in islice(self._search(values, pools, lead), tries):
            if prospect.quote:
                return prospect
            if not first_obstacle:
                first_obstacle = prospect.obstacle
        return Prospect(obstacle=first_obstacle)

    def _search(self, values: Values, pools: Mapping[str, Sequence[Any]], lead: Values) -> Iterator[Prospect]:
        """Try ways to finish the order, the likeliest first.

        A change of one value that meets a new kind of obstacle has got past the old one, so it is followed up at
        once. That finds the one ship and the one port that will do, without trying every ship at every port.
        """
        optional = [blank for blank in self.blanks if not blank.required and blank.name not in values]
        plainest = {**values, **{name: pool[0] for name, pool in pools.items()}}
        led = {**plainest, **{name: lead[name] for name in pools if name in lead}}
        led_in_full = {**led, **{blank.name: lead[blank.name] for blank in optional if blank.name in lead}}

        def neighbours(start: Values) -> Iterator[Values]:
            for name, pool in pools.items():
                yield from ({**start, name: value} for value in pool)
            for blank in optional:
                yield from ({**start, blank.name: value} for value in self._pool(blank))

        everything = ({**values, **dict(zip(pools, picked, strict=True))} for picked in product(*pools.values()))
        trails: deque[Iterator[Values]] = deque([iter([led, led_in_full, plainest])])
        tried = set()
        obstacles = set()

        def candidates() -> Iterator[Values]:
            while trails:
                # The trails take turns, so that a long one that leads nowhere cannot use up every try.
                trail = trails.popleft()
                if (candidate := next(trail, None)) is not None:
                    trails.append(trail)
                    yield candidate

        for candidate in chain(candidates(), everything):
            if (key := frozenset(candidate.items())) not in tried:
                tried.add(key)
                prospect = self._attempt(candidate)
                yield prospect
                if (obstacle := _PARTICULARS.sub("", prospect.obstacle)) not in obstacles:
                    obstacles.add(obstacle)
                    trails.appendleft(neighbours(candidate))

    def samples(self, blank: Blank) -> dict[Any, str]:
        """The values to offer for a blank, with their labels."""
        if blank.name not in self._samples:
            self._samples[blank.name] = dict(self._sample(blank))
        return self._samples[blank.name]

    def _sample(self, blank: Blank) -> Iterator[tuple[Any, str]]:
        slot = blank.slot
        choices = blank.slot.choices(self.draft)
        if isinstance(slot, Name):
            yield from (choices or {}).items()
        elif is_counted(slot):
            for number, name in product(_ROUND_NUMBERS, choices or {}):
                value = ((number, name),) if isinstance(slot, Several) else (number, name)
                yield value, slot.write(value, self.draft)
        elif isinstance(slot, Several) and isinstance(slot.each, Name):
            yield from (((value,), label) for value, label in (choices or {}).items())
        elif choices is not None:
            # A notation of the game's own: the value that each name gives when it stands alone.
            for label in islice(choices.values(), _MOST_COMPOUND_OPTIONS):
                try:
                    yield read_value(label, slot, self.draft), label
                except Refused:
                    continue
        elif isinstance(slot, Number):
            left = [amount for amount in map(whole_cents, self.draft.left.values()) if amount > 0]
            numbers = [*map(Decimal, _ROUND_NUMBERS), *left, *map(Decimal, _FRACTIONS)]
            if likely := slot.stand_ins(self.draft):
                numbers = sorted({*numbers, *likely}, key=lambda number: (number % 1 != 0, number))
            yield from ((number, slot.write(number, self.draft)) for number in numbers)

    def _pool(self, blank: Blank) -> list[Any]:
        """The values to try for a blank. What only the player can write has stand-ins."""
        if isinstance(blank.slot, Text):
            return [_UNWRITTEN, self.kind.example.partition(":")[2].strip() or _UNWRITTEN, _LONG_TEXT]
        if isinstance(blank.slot, NewName):
            return [_UNTITLED]
        return list(self.samples(blank) or blank.slot.stand_ins(self.draft))

    def _attempt(self, values: Values) -> Prospect:
        try:
            return Prospect(self.quote(values), ending=values)
        except Refused as refusal:
            return Prospect(obstacle=str(refusal))


def is_counted(slot: Slot) -> bool:
    """Whether each name has a number with it."""
    return isinstance(slot.each if isinstance(slot, Several) else slot, Counted)
