"""Words that can be passed over inside an order without changing it."""

from collections.abc import Sequence

from rules.core.wording.words import Token, stems

# Not `by`, `from`, `not` or `if`: each of those can change what an order means.
FILLERS = frozenset(
    stems(
        """a an the to of for in on at with and into onto our my your its their i we will shall like want wish
        please pls plz let lets now then also this order set make called named up be new i'll i'm we'll we're
        going try hereby w start begin launch send open establish thanks thx ok okay just immediately asap
        officially formally finally lastly firstly secondly additionally"""
    )
)
_BOTH_HARMLESS = ("go ahead", "as well", "right now", "right away", "thank you")
_PERIODS = ("this turn", "this year", "this round", "per turn", "each turn", "every turn", "next turn")
_INTENTIONS = ("would like", "I'd like", "we'd like", "need to", "plan to", "planning to", "intend to")
_SECOND_OF = frozenset(map(stems, (*_BOTH_HARMLESS, *_PERIODS, "let us")))
"""Pairs of words whose second is harmless there."""
_FIRST_OF = frozenset(map(stems, (*_BOTH_HARMLESS, *_INTENTIONS)))
"""Pairs of words whose first is harmless there."""
_OPENERS = ("so", "first", "second", "third")
"""Harmless at the start of a sentence. The ordinals need a comma after them."""
COPULAS = ("is", "are", "am")


def is_harmless(tokens: Sequence[Token], at: int) -> bool:
    """Whether the token is filler where it stands: `turn` is in `this turn`, but not in `turn 3`."""
    word = tokens[at].stem
    previous = tokens[at - 1].stem if at else ""
    following = tokens[at + 1].stem if at + 1 < len(tokens) else ""
    if word in COPULAS:
        # `We are at war` and `trade is open` tell of things. They order nothing.
        return following == "to" or following.endswith("ing")
    if word in _OPENERS and previous in ("", "ok", "okay", "and"):
        return word == "so" or (bool(following) and tokens[at + 1].start - tokens[at].end > 1)
    return word in FILLERS or (previous, word) in _SECOND_OF or (word, following) in _FIRST_OF
