"""Slots that a plug-in could write against the first release, in shapes that no built-in game has."""

from dataclasses import dataclass, field
from typing import Annotated

import pytest

from rules.core.api import Draft, Eligible, Lookup, Match, Name, Order, Quote, Shortlist, Slot, View
from rules.core.reading.post import read_post

PORTS = {"avon": "Avon", "brill": "Brill"}


def ports(draft):
    return PORTS


def no_obstacle(draft, port):
    return ""


@dataclass(frozen=True, eq=False)
class Keyword(Slot):
    words: tuple[str, ...]
    members: tuple[str, ...]

    def read(self, typed, at):
        if typed.tokens[at].stem in self.words:
            yield Match(typed.tokens[at].stem, at + 1)


@dataclass(frozen=True)
class UnhashableName(Name):
    """With the default `eq`, its hash would be that of its `synonyms`, which are a dict."""


@dataclass
class UnhashableOptions:
    options: dict

    def __call__(self, draft):
        return self.options


class LookupWithObstacle(Lookup):
    def obstacle(self, port):
        return ""

    def verify(self, value, draft):
        assert not self.obstacle(value)
        super().verify(value, draft)


@dataclass(frozen=True, eq=False)
class LookupWithShortlist(Lookup):
    sensible: frozenset = frozenset()


@dataclass(frozen=True, eq=False)
class ShortlistWithAliases(Shortlist):
    also_reads: dict = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class EligibleLookup(Eligible, Lookup):
    pass


@pytest.mark.parametrize(
    "slot",
    [
        Keyword("port", ("avon", "brill"), ()),
        UnhashableName("port", ports),
        Name("port", UnhashableOptions(PORTS)),
        LookupWithObstacle("port", ports),
        LookupWithShortlist("port", ports, {}, ports, lambda draft, port: False, frozenset(PORTS)),
        ShortlistWithAliases("port", ports, also_reads={"av": "avon"}),
        EligibleLookup("port", ports, {}, ports, obstacle=no_obstacle),
    ],
    ids=lambda slot: type(slot).__name__,
)
def test_a_post_is_read_and_booked_through_it(slot):
    class Blockade(Order):
        kind = "blockade"
        form = "blockade {port}"
        port: Annotated[str, slot]

        def check(self, draft):
            return Quote("Blockade it.")

    draft = Draft(View("red", "Red", 1, None, {}), {})
    post = "blockade Avon\nblockade all whales\nblockade Brill"
    read_post(post, [Blockade], lambda: draft, lambda order, standing: draft.add(order))
    assert [order.port for order in draft.orders] == ["avon", "brill"]
