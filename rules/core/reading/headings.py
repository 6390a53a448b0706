"""What a heading says of the lines under it, and which other lines need nobody's attention."""

import re
from dataclasses import dataclass

from rules.core.reading.remarks import split_standing
from rules.core.reading.shorthand import HOLDINGS
from rules.core.reading.situation import Situation
from rules.core.wording.harmless import FILLERS
from rules.core.wording.hedges import Hedge, hedge_in, without_hedges
from rules.core.wording.links import with_links_masked
from rules.core.wording.words import read_number, stems, tokenise

_SPENDING = frozenset(
    stems(
        """spending spend shopping expenses expenditure purchases buy buying build building construction production
        recruitment recruit recruiting shipbuilding investment invest budget allocation research"""
    )
)
_TOPICS = frozenset(
    stems(
        """order economy economic economics finance financial fiscal treasury money tax taxation military naval marine
        war warfare defence defense offence offense diplomacy diplomatic foreign affairs relations policy politics
        political domestic internal external home interior civil civic civilian government administration espionage
        intelligence intel covert secret spy operations ops action movement move deployment exploration expansion claim
        colony colonial colonisation colonization trade commerce export industry industrial infrastructure technology
        tech science development project culture cultural religion religious society social education agriculture city
        misc miscellaneous other general main major minor priority summary overview section part slot step plan
        logistics maintenance security resource land sea air space ground treaty reform work public national state
        ministry department office phase list here are is goes as follows following below rest stuff thing matters
        business first second third one two three current revised updated final official standing survey shipyard yard
        dockyard transfer payment gift aid voyage discovery news additional extra more top high important urgent edit
        actual admiralty royal imperial decree edict directive command instruction
        ps do s program programme update turn year round season spring summer autumn fall winter ad bc"""
    )
)
_USES_OF_FORCES = frozenset(stems("movement move deployment defence defense offence offense war operations ops"))
_KNOWN = _TOPICS | _SPENDING | HOLDINGS | FILLERS
LABEL = re.compile(r"([^:]{1,60}?)[*_]*(?::[*_]*\s*|\s[-–—]\s)(?=\S)")
"""A heading on the same line as its order, as in `Civil 1: build a mint`."""
_TURN = re.compile(r"\b(?:turn|round|t)\s?#?(\d{1,4}|one|two|three|four|five|six|seven|eight|nine|ten)\b", re.I)
_YEAR = re.compile(r"\byear\s?(\d{1,4})\b|\b([12]\d{3})\b", re.I)
_NOW = re.compile(r"\b(?:this|current) (?:turn|year|round)\b|\bnow\b|\b(?:regardless|in any case|either way)\b", re.I)
_TITLE = re.compile(
    r"""\borders\ (?:of|from)\b | (?:an|ish|ese|ch|'s|’s)\ orders\b | ^\W*operation\b | ^\W*turn\ \d+\ ?[:–—-]
      | \b(?:kingdom|empire|republic|federation|commonwealth|sultanate|duchy|dominion|corporation)\b""",
    re.I | re.X,
)
_REPORT = re.compile(
    r"\bcurrent(?!\s+(?:turn|year|round|orders?|actions?|plans?|spending)\b)\b"
    r"|^(?:our )?wars$|^in the (?:ship)?yards?$",
    re.I,
)
_BUDGET = re.compile(r"[(\[][^()\[\]]{0,12}\d[^()\[\]]{0,24}[)\]]")
_SUM = re.compile(
    r"""\d[^=]{0,80}[-+−–][^=]{0,80}\d[^=]{0,30}=\s*\W{0,3}\d
      | ^\W*(?:(?:grand|sub|my|our|starting|opening|closing|current|new|net)[\ -]?)?
        (?:totals?|income|balance|remaining|remainder|left(?:over)?|spent|budget|treasury|available|funds|upkeep|banked)
        (?:\ (?:spent|spending|cost|left|remaining|over|is))*\W{0,8}(?:cost\ )?\d[\d.,/\ ]*\w{0,8}\W*$
      | ^\W*(?:(?:that|which)\ )?(?:leaves|leaving)\ (?:us\ |me\ )?(?:with\ )?\W?\d
      | ^\W*\d[\d.,]*\ ?\w{0,8}\ (?:left(?:\ over)?|remaining|remains?|in\ total|spent|unspent)\W*$""",
    re.I | re.X,
)
_SAVING = re.compile(
    r"""\W*(?:and\ |we\ |i\ |will\ ){0,4}
        (?: (?:bank|save|keep)\W+(?:the\ )?(?:rest|remainder|remaining|everything\ else|\$?\d+\ ?(?P<unit>\w{0,8}))
          | (?:the\ )?rest\ (?:is\ )?(?:banked|saved) )
        (?:\ for\ (?:later|next\ turn))?\W*""",
    re.I | re.X,
)
_PLEASANTRIES = frozenset(
    stems(
        """hi hello hey greetings good morning evening afternoon all everyone folks guys gm mod moderator thanks thank
        you thx ty cheers regards best kind luck gl hf have fun sorry late being for the a lot so much very again
        running game that that's is it this turn from me us here are my our orders end of dear please ok okay and in
        advance now"""
    )
)
_LONGEST = 100


@dataclass(frozen=True, slots=True)
class Heading:
    """A heading, and what it says of the lines under it."""

    text: str
    hedge: Hedge | None = None
    is_harmless: bool = False
    """It only names a subject. Any other heading must be read as part of each order under it."""
    is_spending: bool = False
    is_holdings: bool = False
    """It may head a list of what the faction has, so a line under it needs a verb or a price."""
    is_report: bool = False
    """It heads what is already so, as `Current treaties` does, so a line under it needs the order's own verb."""
    gives_orders: bool = False
    """It says that orders follow, so a line under it is none that was copied from `/status`."""
    is_standing: bool = False
    is_now: bool = False
    year: str = ""
    subject: str = ""
    """Its words without any turn or budget that it names."""

    @property
    def without_budget(self) -> str:
        """Its text without the `(15c)` of `Spending (15c)`, which is the price of no one line under it."""
        return _BUDGET.sub(" ", self.text).strip() or self.text


UNCLEAR_LEAD = Heading("", is_harmless=True, is_holdings=True)
"""Stands over words that follow something unread, so that they need a verb or a price of their own."""


def is_hedge_alone(text: str, situation: Situation) -> bool:
    """Whether it is a hedge on a mere subject, as `Plans for next year` is, and so can only be a heading."""
    hedge = hedge_in(text)
    if hedge is Hedge.NEGATION and not re.search(r"\b(?:things|stuff|orders|list)\b", text, re.I):
        return False
    return hedge is not None and _is_harmless(without_hedges(text), situation)


def read_heading(text: str, situation: Situation) -> Heading:
    """What the text would say of the lines under it, if it is a heading."""
    bare = text.strip("#*_=-–—:[] \t")
    is_now = bool(_NOW.search(bare))
    subject, is_standing = split_standing(re.sub(r"regardless|in any case|either way", "", bare, flags=re.I))
    hedge = hedge_in(subject) or _other_turn(subject, situation)
    words = set(stems(_BUDGET.sub(" ", subject)))
    year = _YEAR.search(bare)
    is_report = bool(_REPORT.search(bare))
    return Heading(
        bare,
        hedge,
        is_harmless=hedge is None and _is_harmless(_BUDGET.sub(" ", subject), situation),
        is_spending=not words.isdisjoint(_SPENDING),
        is_holdings=words.isdisjoint(_SPENDING) and not words.isdisjoint(HOLDINGS | _USES_OF_FORCES),
        is_report=is_report,
        gives_orders=not is_report and not words.isdisjoint(_SPENDING | {"order", "action"}),
        is_standing=is_standing,
        is_now=is_now and hedge is None,
        year=year[0] if year else "",
        subject=_YEAR.sub(" ", _TURN.sub(" ", _BUDGET.sub(" ", subject))),
    )


def _other_turn(text: str, situation: Situation) -> Hedge | None:
    """The hedge of a heading that names a turn other than the open one, or a year that cannot have come yet."""
    named = _TURN.search(text)
    if situation.draft is None:
        return None
    if named and read_number(named[1]) != situation.draft.view.turn:
        return Hedge.OTHER_TURN
    # A year has at least one turn.
    year = re.search(r"\byear (\d{1,2})\b", text, re.I)
    return Hedge.OTHER_TURN if year and int(year[1]) > situation.draft.view.turn else None


def _is_harmless(text: str, situation: Situation) -> bool:
    """Whether a heading only names a subject, or is the title of the post."""
    view = situation.draft.view if situation.draft is not None else None
    own = stems(view.name) if view else ()
    tokens = tokenise(_TURN.sub(" ", text))
    words = [token.stem for token in tokens]
    unknown = [token for token in tokens if not (token.stem in _KNOWN or token.stem in own or token.stem.isdecimal())]
    if view and any(set(stems(name)) <= set(words) for name in view.others.values()):
        return False
    # A title gives the nation any style that it likes: `Orders of the French Republic`.
    is_title = bool(_TITLE.search(text)) or (bool(own) and set(own) <= set(words))
    is_styled = all(token.text[0].isupper() and token.stem not in situation.verbs for token in unknown)
    return not unknown or (is_title and is_styled)


def is_sum(text: str) -> bool:
    """Whether it is the player's own arithmetic."""
    return len(text) <= 2 * _LONGEST and bool(_SUM.search(with_links_masked(text)))


def is_saving(text: str, situation: Situation) -> bool:
    """Whether it only says to keep money, which takes no order in a game that has none for it."""
    found = _SAVING.fullmatch(text) if len(text) <= _LONGEST else None
    return found is not None and (found["unit"] or "").lower() in ("", *map(str.lower, situation.money))


def is_pleasantry(text: str) -> bool:
    return len(text) <= _LONGEST and _PLEASANTRIES.issuperset(stems(text))
