"""What someone types after `/roll`: the dice, and perhaps a number of repeats before them and a comment after."""

import re
from dataclasses import dataclass

from rules.core.dice.notation import LONGEST, normal_spelling
from rules.core.dice.pools import POOL
from rules.core.errors import Refused
from rules.core.wording.links import with_links_masked
from rules.core.wording.prose import shortened

MOST_REPEATS = 20

# `6x4d6` multiplies, as it always has, unless it picks dice or has a target.
_REPEATS_BEFORE = re.compile(
    r"(?:repeat\s+)?(\d+)(?:\s*#|[x×]\s|[x×](?=\d*d\d+[kd]|\S*[<>])|\s+times\b|\s+(?=\d+d))\s*", re.I
)
_REPEATS_AFTER = re.compile(r"(?:(\d+) times|repeat (\d+)(?: times)?|(twice))\b", re.IGNORECASE)
_AGAINST = re.compile(
    r"\s+(?:(?:vs\.?|versus|against)(?:\s+(?:dc|ac))?|dc)\s*(?=\d+(?:\s+(?![-+*/])|$))", re.IGNORECASE
)
_OPENING_VERB = re.compile(r"^/?(?:roll|r)\s+(?:an?\s+)?", re.IGNORECASE)
_IN_WORDS = (
    (r"^1?d(\d+) (?:with |at )?adv(?:antage)?\b", r"2d\1kh1"),
    (r"^1?d(\d+) (?:with |at )?dis(?:advantage)?\b", r"2d\1kl1"),
    (r"^(\d+d\d+),? (k|d)(?:eep|rop) (?:the )?(h|l)(?:igh|ow)est(?: (\d+))?(?! ?\w)", r"\1\2\3\4"),
    (r"^([\ddkhl]+) plus (?=\d)", r"\1+"),
    (r"^([\ddkhl]+) minus (?=\d)", r"\1-"),
)
_ENDLESS_NUMBER = re.compile(rf"(?<!\d)\d{{{LONGEST + 1}}}")
_COMMENT_MARK = re.compile(r"\s*(?:#|//)\s*")
_DICE_WORD = re.compile(r"(?:\d|d[\d%hl]|k[hl]?|cs|[-+*/()<>=!])+[,:]?")
_ALTERS_THE_ROLL = re.compile(
    r"^(?:with )?(?:plus|minus|times|keep|drop|adv|advantage|dis|disadvantage|reroll|explod\w+)\b"
    r"|\b\d*d\d+\b|(?:^|[\s(\[])[-+]\d|[<>]=?\s*\d|^(?:under|over|above|below|at least|at most) \d",
    re.IGNORECASE,
)
_LAST_TEST = re.compile(r"(?P<sum>[^<>=]*?)(?P<gap>\s*)(?P<test>(?:[<>]=?|=)\s*\d+)")


@dataclass(frozen=True, slots=True)
class TypedRoll:
    notation: str
    """For `throw`, and for the log."""
    repeats: int = 1
    comment: str = ""


def read_roll(typed: str) -> TypedRoll:
    """Divide what was typed into dice, repeats and comment. The dice themselves are checked when they are thrown."""
    if _ENDLESS_NUMBER.search(with_links_masked(typed)):
        raise Refused(f"That roll has a number of over {LONGEST} digits.")
    text = _OPENING_VERB.sub("", typed.strip(" `"))
    repeats = 1
    if before := _REPEATS_BEFORE.match(text):
        text = text[before.end() :]
        repeats = int(before[1])
    marked = []
    if mark := _COMMENT_MARK.search(with_links_masked(text)):
        marked.append(text[mark.end() :])
        text = text[: mark.start()]
    text = _in_notation(text)
    words = _AGAINST.sub(" >= ", text, count=1).split()
    end = next(
        (index for index, word in enumerate(words) if not _DICE_WORD.fullmatch(normal_spelling(word))), len(words)
    )
    if not before and end > 1 and _REPEATS_AFTER.match(" ".join(words[end - 1 :])):
        end -= 1
    dice = " ".join(words[:end])
    rest = " ".join(words[end:])
    if not before and (after := _REPEATS_AFTER.match(rest)):
        rest = rest[after.end() :].strip()
        repeats = int(after[1] or after[2] or 2)
    if not 1 <= repeats <= MOST_REPEATS:
        raise Refused(f"A roll can be made 1 to {MOST_REPEATS} times at once.")
    if not dice:
        return TypedRoll(text)
    if _ALTERS_THE_ROLL.search(with_links_masked(rest)):
        raise Refused(
            f"I cannot tell whether “{shortened(rest, 40)}” changes the roll. Write it as dice, such as `2d20kh1+3`, "
            "or put # before a comment."
        )
    if rest or marked:
        dice = dice.rstrip(" ,:-–—")
    notation = _with_total_bracketed(dice, against=bool(_AGAINST.search(text)))
    return TypedRoll(notation, repeats, comment=" ".join([rest, *marked]).strip())


def _in_notation(text: str) -> str:
    """The text with `4d6 drop lowest` and `d20 with advantage` written as dice."""
    for words, notation in _IN_WORDS:
        text = re.sub(words, notation, text, flags=re.IGNORECASE)
    return text


def _with_total_bracketed(dice: str, *, against: bool) -> str:
    """The dice in brackets where a test is plainly of their total, as in `5+d20 >= 15`.

    Otherwise a test that follows dice counts them.
    """
    found = _LAST_TEST.fullmatch(normal_spelling(dice))
    if not found:
        return dice
    last = next((pool for pool in POOL.finditer(found["sum"]) if pool.end() == len(found["sum"])), None)
    if not last:
        return dice
    keeps_some = "k" in (last["select"] or "")
    kept = int(last["amount" if keeps_some else "times"] or 1)
    out_of_reach = last["sides"] != "%" and int(found["test"].lstrip("<>= ")) > int(last["sides"])
    is_sum = bool(found["sum"][: last.start()].strip())
    if against or (kept == 1 and not last["explodes"]) or (is_sum and (found["gap"] or out_of_reach)):
        return f"({found['sum']}) {found['test']}"
    return dice
