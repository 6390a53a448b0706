"""Words that show that something is not being ordered now.

These lists do not keep an order from being booked: a word that nothing accounts for does that. They name the reason,
and show how far it reaches into the lines around it.
"""

import re
from collections.abc import Iterator
from enum import StrEnum

from rules.core.wording.links import with_links_masked


class Hedge(StrEnum):
    """Why a piece of a post is withheld."""

    STRUCK = "strike-through"
    QUOTATION = "quotation"
    CONDITION = "condition"
    OTHER_TURN = "other turn"
    NEGATION = "negation"
    QUESTION = "question"
    CORRECTED = "correction"


EXPLANATIONS = {
    Hedge.STRUCK: "It is struck out.",
    Hedge.QUOTATION: "It is quoted, or told of someone else.",
    Hedge.CONDITION: "It depends on a condition, and I book only what is ordered outright.",
    Hedge.OTHER_TURN: "It is about another turn.",
    Hedge.NEGATION: "It says what not to do, and nothing happens unless you order it.",
    Hedge.QUESTION: "It is a question.",
    Hedge.CORRECTED: "Later words change it or take it back.",
}

_PERIOD = r"(?:turn|year|round|phase|season|month|week|update|time|spring|summer|autumn|winter)s?"
_COUNT = r"(?:\d+|an?|one|two|three|four|five|six|ten|a\ few|a\ couple\ of|several)"
_PATTERNS = {
    Hedge.CONDITION: r"""if|unless|when|whenever|provided|providing|assuming|suppos(?:e|ing)|depending|pending|otherwise
        |(?<!everything\ )(?<!anything\ )else|in\ (?:the\ )?(?:case|event)|(?:as|so)\ (?:long|soon)\ as|on\ condition
        |subject\ to|once\ (?!more|again)\w+|until|till|upon\ (?:attack|war|invasion)|should\ (?!be)(?!we)(?!i\b)\w+
        |maybe|perhaps|possibly|probably|might|tentative(?:ly)?|optional(?:ly)?|considering|thinking|hypothetical(?:ly)?
        |conditionals?|contingenc(?:y|ies)|plan\ [b-z2-9]|option\ \w|either|alternative(?:ly|s)?|back-?up|fall-?back
        |war\ plans?|last\ resort|failing\ that|drafts?|ideas?|wish\ ?list|tbd|tbc|undecided|permitting
        |(?:as|where)\ needed""",
    Hedge.OTHER_TURN: rf"""(?:next|last|previous|following|future|later|coming|another|every\ other)\ {_PERIOD}
        |(?:in|after|within)\ {_COUNT}\ {_PERIOD}|{_PERIOD}\ (?:ago|after|from\ now)|later|tomorrow|yesterday|eventually
        |some\ ?day|one\ day|soon|afterwards?|after\ (?:that|the|we|they|this|it)|future|long[-\ ]term|previously
        |already|(?:old|previous|past|earlier)\ orders""",
    Hedge.NEGATION: r"""not|no|never|nor|neither|none|nope|nah|cannot|\w+n['’]t|dont|wont|cant|without|cancel(?:l?ed)?
        |stop|avoid|refrain|skip|forget|ignore|disregard|(?:scratch|strike|scrap|belay)\ that|postponed?|delay(?:ed)?
        |deferred|hold\ off|on\ hold|withdrawn|rejected|retract(?:ed)?|rescind(?:ed)?|revoked?|void|never\ ?mind|nvm
        |kidding|jk|jok(?:e|ing)|bluff(?:ing)?|changed\ (?:my|our)\ minds?|second\ thoughts?""",
    Hedge.QUOTATION: r"said|says|wrote|writes|quote|quoting|rumou?rs?|example|demands|threatens|suggest(?:s|ed)",
}
_HEDGES = {hedge: re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.I | re.X) for hedge, pattern in _PATTERNS.items()}
_HEDGES[Hedge.STRUCK] = re.compile(r"~~|[\u0336❌🚫⛔✗✘]|^\s*//")
_HEDGES[Hedge.QUESTION] = re.compile(r"[?？❓]|^\W*(?:shall|will|would|should|can|could|may|do)\ (?:we|i)\b", re.I)
_OPENING_WORDS = "but|and|or|only|just|even|actually|wait|edit|oh|all|for|that is|that['’]s"
_OPENERS = re.compile(rf"[\W_]*(?:(?:{_OPENING_WORDS})\b\W*){{0,4}}", re.I)
_EMPTY_WORD = re.compile(
    rf"{_OPENING_WORDS}|that|is|s|do|it|this|these|those|them|yet|now|really|turn|year|though|of|course|please|i|we"
    r"|the|one|orders?|lol|sorry|on|in|at|any|more"
)
_REFERS_BACK = re.compile(
    r"""[\W_]*(?:(?:but|and|only|please|note|nb|ps|edit|oh|we|i|will|do|not|don['’]?t)\b\W*){0,4}
        (?: (?:this|that|these|those)\b(?!\ (?:turn|year|round|time))
          | (?:do|apply|hold|leave|keep|save|cancel|ignore|skip|forget|postpone|delay|scratch|disregard)
            \ (?:this|that|it|her|them|these|those|off)\b(?!\ (?:turn|year|round|time))
          | on\ second\ thought|never\ ?mind|actually|wait|changed\ my|i['’]ve\ changed )""",
    re.I | re.X,
)


def hedges_in(text: str) -> Iterator[tuple[Hedge, re.Match[str]]]:
    """Every hedge in the text, those that reach furthest first. The words and marks in a link are none."""
    masked = with_links_masked(text)
    for hedge in Hedge:
        if pattern := _HEDGES.get(hedge):
            for found in pattern.finditer(masked):
                yield hedge, found


def hedge_in(text: str) -> Hedge | None:
    """The hedge in the text that reaches furthest, if it has any."""
    return next((hedge for hedge, _ in hedges_in(text)), None)


def opening_hedge(text: str) -> Hedge | None:
    """The hedge that the text begins with, as in `but only if…`."""
    start = _end_of_openers(text)
    return next((hedge for hedge, found in hedges_in(text[:80]) if found.start() <= start), None)


def _end_of_openers(text: str) -> int:
    opening = _OPENERS.match(text)
    return opening.end() if opening else 0


def without_hedges(text: str) -> str:
    for pattern in _HEDGES.values():
        text = pattern.sub(" ", text)
    return text


def qualifies_previous(text: str) -> bool:
    """Whether it sets a condition on what came before it, puts that off or takes it back."""
    return is_fragment(text) or (hedge_in(text) not in (None, Hedge.QUOTATION) and bool(_REFERS_BACK.match(text)))


def is_fragment(text: str) -> bool:
    """Whether it is a hedge with no order of its own, such as `if they attack`, so that it qualifies its neighbours."""
    hedge = opening_hedge(text)
    if hedge is Hedge.CONDITION:
        main_clause = r"(?:[,:]|\bthen\b|\s[-–—]\s|->|→)\s*(?!that is|of course|obviously|please|though)\w"
        second_subject = r"\w\s+\w+\s+(?:we|i)(?:['’]ll| will| shall)\b."
        return not re.search(f"{main_clause}|{second_subject}", text[_end_of_openers(text) :], re.I)
    if hedge not in (Hedge.OTHER_TURN, Hedge.NEGATION):
        return False
    return all(_EMPTY_WORD.fullmatch(word) for word in re.findall(r"[^\W_]+", without_hedges(text).lower()))
