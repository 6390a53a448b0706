"""What the reader knows of the game, and how it tries a wording on it."""

import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import Any

from rules.core.caching import cached_property
from rules.core.errors import Refused
from rules.core.orders import Draft, Order
from rules.core.orders.attachments import with_picture
from rules.core.orders.forms import form_of, write_order
from rules.core.orders.slots import Slot
from rules.core.reading.clause import read_order
from rules.core.reading.prices import money_words
from rules.core.state import SETUP_TURN
from rules.core.wording.pages import Page
from rules.core.wording.words import stems, tokenise

Pages = Iterable[Callable[[Draft[Any]], Page]]
"""What `/status` can show the faction."""

_MOST_SUGGESTIONS_SOUGHT = 60


def _exact_words(text: str) -> tuple[str, ...]:
    return tuple(token.text.lower() for token in tokenise(text))


class Situation:
    """What the reader knows when it has only a function that reads one clause.

    Whatever else would need the game is left unread. `GameSituation` knows the game.
    """

    def __init__(self, read: Callable[[str], Order]) -> None:
        self._read = read
        self._tried: dict[str, Order | Refused] = {}
        self.kinds: Sequence[type[Order]] = ()

    @property
    def draft(self) -> Draft[Any] | None:
        return None

    def outcome(self, wording: str) -> Order | Refused:
        """The order that the wording spells, or its refusal. Each wording is read once."""
        if wording not in self._tried:
            try:
                self._tried[wording] = self._read(wording)
            except Refused as refusal:
                self._tried[wording] = refusal
        return self._tried[wording]

    def explain(self, wording: str) -> Order | Refused:
        """The `outcome`, with a suggestion in its refusal. That takes longer to find."""
        return self.outcome(wording)

    def forget_outcomes(self) -> None:
        """Have every wording read afresh. Call it when an order is booked, since later ones may name what it makes."""
        self._tried.clear()

    def is_for_this_stage(self, order: Order) -> bool:
        """Whether it belongs to this stage of the game: to setting up, or to play."""
        return self.draft is None or order.before_start == (self.draft.view.turn == SETUP_TURN)

    def written(self, order: Order) -> str:
        return "" if self.draft is None else write_order(order, self.draft)

    def costs(self, orders: Sequence[Order]) -> list[Decimal] | None:
        """What the orders would cost together in each currency, from the least; or None if that cannot be told."""
        if self.draft is None:
            return None
        try:
            quotes = [self.draft.quote(order) for order in orders]
        except Refused:
            return None
        totals = (sum(Decimal(quote.cost.get(money, 0)) for quote in quotes) for money in self.draft.budget)
        return sorted(abs(round(Decimal(total), 2)) for total in totals if total)

    @cached_property
    def money(self) -> tuple[str, ...]:
        """The words for the game's currencies."""
        return () if self.draft is None else money_words(self.draft)

    @cached_property
    def verbs(self) -> frozenset[str]:
        """The first word of each of the game's verbs."""
        return frozenset(phrase[0] for kind in self.kinds for phrase in form_of(kind).phrases if phrase)

    @cached_property
    def slots(self) -> list[Slot]:
        """The slots of all the game's order kinds, each once."""
        # By identity, since a plug-in's slot may have no hash.
        by_identity = {id(blank.slot): blank.slot for kind in self.kinds for blank in form_of(kind).blanks}
        return list(by_identity.values())

    @cached_property
    def labels(self) -> frozenset[str]:
        """Everything that the player can name."""
        if self.draft is None:
            return frozenset()
        return frozenset(label for slot in self.slots for label in (slot.choices(self.draft) or {}).values())

    @cached_property
    def names(self) -> frozenset[str]:
        """Every word of what the player can name."""
        nouns = {word for kind in self.kinds for phrase in form_of(kind).shorthands for word in phrase}
        return frozenset(nouns.union(*map(stems, self.labels)))

    def is_on_a_page(self, text: str) -> bool:
        """Whether the player may have copied it from `/status`: a labelled line, or a figure such as `Education +1`."""
        return (":" in text or "+" in text) and _exact_words(text) in self._page_texts

    def is_a_page_label(self, label: str) -> bool:
        """Whether a line of `/status` starts with it."""
        words = _exact_words(label)
        return any(text[: len(words)] == words for text in self._page_texts)

    def is_within_a_page(self, text: str) -> bool:
        """Whether a line of `/status` has these words together, as it may have `10 divisions`."""
        words = f" {' '.join(_exact_words(text))} "
        return any(words in f" {' '.join(line)} " for line in self._page_texts)

    def count_of(self, group: str) -> int:
        """How many `sloops`, or the like, the faction can name."""
        if self.draft is None:
            return 0
        return max((len(tuple(slot.names_in_group(group, self.draft))) for slot in self.slots), default=0)

    def meaning_of(self, order: Order) -> str:
        """What the game says that the order does, or nothing if it is refused."""
        try:
            return "" if self.draft is None else self.draft.quote(order).meaning
        except Refused:
            return ""

    def is_a_page_heading(self, text: str) -> bool:
        titles = [page.title for page in self._shown_pages]
        titles += [section.title for page in self._shown_pages for section in page.sections]
        return _exact_words(text) in map(_exact_words, titles)

    @cached_property
    def _page_texts(self) -> frozenset[tuple[str, ...]]:
        texts = []
        sections = [section for page in self._shown_pages for section in page.sections]
        for section in sections:
            for line in section.lines:
                if isinstance(line, str):
                    texts.append(line)
                else:
                    texts += [f"{line.label}: {line.text}", line.note]
        figures = [part for text in texts for part in re.split(r"[,:()]", text) if "+" in part]
        return frozenset(map(_exact_words, (*texts, *figures)))

    @cached_property
    def _shown_pages(self) -> list[Page]:
        return []


class GameSituation(Situation):
    """A faction's situation in a game, as its draft stands after each order."""

    def __init__(
        self,
        kinds: Sequence[type[Order]],
        current_draft: Callable[[], Draft[Any]],
        pages: Pages = (),
        pictures: Sequence[str] = (),
    ) -> None:
        super().__init__(
            lambda wording: with_picture(read_order(wording, kinds, current_draft(), suggest=False), pictures)
        )
        self._pictures = pictures
        self.kinds = kinds
        self._current_draft = current_draft
        self._suggestions_sought = 0
        self._pages = pages
        self._orders_before = current_draft().orders

    @property
    def draft(self) -> Draft[Any]:
        return self._current_draft()

    @cached_property
    def _shown_pages(self) -> list[Page]:
        """The faction's pages, as they stood when the player wrote the post."""
        before = self.draft.with_orders(self._orders_before)
        return [page(before) for page in self._pages]

    def explain(self, wording: str) -> Order | Refused:
        self._suggestions_sought += 1
        if self._suggestions_sought > _MOST_SUGGESTIONS_SOUGHT:
            return self.outcome(wording)
        try:
            return with_picture(read_order(wording, self.kinds, self.draft), self._pictures)
        except Refused as refusal:
            return refusal
