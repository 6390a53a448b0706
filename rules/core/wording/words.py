"""Reading words, names and numbers however they were typed."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from rules.core.errors import Refused
from rules.core.wording.prose import listed, shortened

K = TypeVar("K")

SHORTEST_PREFIX = 3
NEAR_ENOUGH = 72
MOST_DIGITS = 15

_APOSTROPHES = "'’‘ʼ`´"
# Letters that have no decomposition, so that stripping accents leaves them as they were.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"})
_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
_ARROW = r"(?:[-=–—]{1,2}>|[→⇒➡➜⟶])"
_TOKEN = re.compile(
    rf"""(?:(?<![^\s(:=])[-+−–]\$?)?(?:\d{{1,3}}(?:[\u00a0\u202f\u2009]\d{{3}})+|\d+|(?<![\w.])\.\d+)(?:[.,]\d+)*
       | (?<!\w)[xX](?=\d+\b)
       | {_LETTER}+(?:[{_APOSTROPHES}]{_LETTER}+)*
       | [%$@] | {_ARROW}""",
    re.VERBOSE,
)
_ONE_TO_TWENTY = """one two three four five six seven eight nine ten
    eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"""
_NUMBER_WORDS = {word: value for value, word in enumerate(["zero", *_ONE_TO_TWENTY.split()])} | {
    word: 10 * tens for tens, word in enumerate(["thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"], 3)
}


@dataclass(frozen=True, slots=True)
class Token:
    """One word, number or sign, and where it stands in its text."""

    text: str
    stem: str
    start: int
    end: int


def fold(text: str) -> str:
    """The text in lower case, without accents or apostrophes."""
    if text.isascii():
        return text.lower().replace("'", "").replace("`", "")
    decomposed = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    return "".join(char for char in decomposed if not unicodedata.combining(char) and char not in _APOSTROPHES)


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """A word's folded form, which is the same for singular, plural and possessive."""
    folded = fold(word)
    if len(folded) <= 3:
        return folded
    # `boxes` comes to `box`, and `cities` to `city`.
    singular = re.sub(r"(?<=x)e$", "", folded.rstrip("s"))
    return re.sub(r"ie$", "y", singular) or folded


def tokenise(text: str) -> list[Token]:
    """The words and numbers of a text. An arrow is `to` and `@` is `at`. Other punctuation and Markdown fall away."""
    return [Token(found[0], _stem_of_token(found[0]), found.start(), found.end()) for found in _TOKEN.finditer(text)]


@lru_cache(maxsize=8192)
def _stem_of_token(text: str) -> str:
    if text == "@":
        return "at"
    return "to" if re.fullmatch(_ARROW, text) else stem(text)


@lru_cache(maxsize=8192)
def verb_stems(word: str) -> tuple[str, ...]:
    """The verbs that a stem may be a form of: `raising` may be `raise`."""
    if word in ("goe", "going"):
        return (word, "go")
    root = word.removesuffix("ing")
    if root == word or len(root) < 3:
        return (word,)
    return (word, root, f"{root}e", root[:-1]) if root[-1] == root[-2] else (word, root, f"{root}e")


@lru_cache(maxsize=8192)
def stems(phrase: str) -> tuple[str, ...]:
    """The stem of each token of a phrase."""
    return tuple(token.stem for token in tokenise(phrase))


@lru_cache(maxsize=8192)
def slug(name: str) -> str:
    """A name as an id: `Côte d'Or` is `cote-dor`."""
    return "-".join(re.findall(r"[^\W_]+", fold(name)))


@lru_cache(maxsize=1024)
def read_number(text: str) -> Decimal | None:
    """The value of `1,200`, `1,5`, `1.234,5` or `ten`. None if it is no number; refused if it could be two."""
    plain = re.sub(r"[\s$]", "", fold(text)).replace("−", "-").replace("–", "-")
    if plain in _NUMBER_WORDS:
        return Decimal(_NUMBER_WORDS[plain])
    if len(re.findall(r"\d", plain)) > MOST_DIGITS:
        raise Refused(f"{shortened(text, 30)} has too many digits; the most is {MOST_DIGITS}.")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}\.\d{3}", plain):
        small = f"{Decimal(plain).normalize():f}"
        if small == plain.lstrip("+"):
            small += "0"
        raise Refused(f"{text} could be read two ways. Write {plain.replace('.', '')} or {small}.")
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", plain):
        return Decimal(plain.replace(",", ""))
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?", plain):
        return Decimal(plain.replace(".", "").replace(",", "."))
    return Decimal(plain.replace(",", ".")) if re.fullmatch(r"[-+]?(\d+|\d*[.,]\d+)", plain) else None


def is_number(text: str) -> bool:
    """Whether it is a number, even one that `read_number` refuses, such as `1.200` or a Discord id."""
    try:
        return read_number(text) is not None
    except Refused:
        return True


def write_number(value: Decimal | int) -> str:
    """A number that `read_number` reads back."""
    text = f"{Decimal(value).normalize() + 0:f}"
    return f"{text}0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text


def resemblance(typed: str, word: str) -> float:
    """How likely `typed` is a misspelling of `word`, from 0 (not even close) to 1."""
    score = fuzz.ratio(typed, word, score_cutoff=NEAR_ENOUGH)
    is_one_slip = len(word) > 2 and OSA.distance(typed, word, score_cutoff=1) == 1
    if is_one_slip:
        score = max(score, NEAR_ENOUGH)
    return score / 100


def misspelling(typed: str, word: str) -> float:
    """The `resemblance` to a verb, or 0 if it may be the opposite.

    Opposites differ at the front: `fire` and `hire`, `unload` and `load`.
    """
    starts_alike = typed[:1] == word[:1] or typed[:2] == word[1::-1]
    if not starts_alike:
        return 0
    is_undoing = any(typed.startswith(prefix) != word.startswith(prefix) for prefix in ("un", "dis", "de"))
    return resemblance(typed, word) if not is_undoing or OSA.distance(typed, word) == 1 else 0


def nearest(typed: str, names: Iterable[str]) -> str | None:
    """The name that `typed` is probably a misspelling of."""
    wanted = slug(typed)
    likeness, name = max(((resemblance(wanted, slug(name)), name) for name in names), default=(0, ""))
    return name if likeness else None


def pick(typed: str, options: Mapping[K, str], noun: str) -> K:
    """The option with that id, that name, or the only name that starts so. Never a guess."""
    wanted = slug(typed)
    found = [key for key in options if str(key) == typed]
    if not found:
        found = [key for key, name in options.items() if wanted in (slug(name), slug(str(key)))]
    if not found and wanted:
        found = [key for key, name in options.items() if f"-{wanted}" in f"-{slug(name)}"]
    if len(found) == 1:
        return found[0]
    shown = shortened(typed, 60)
    if found:
        raise Refused(f"“{shown}” could be {listed((options[key] for key in found), 'or', most=8)}. Which {noun}?")
    if guess := nearest(typed, options.values()):
        raise Refused(f"There is no {noun} called “{shown}”. Did you mean {guess}?")
    has_commas = any("," in name for name in options.values())
    names = (f"“{name}”" if has_commas else name for name in options.values())
    choices = f" Choose {listed(names, 'or', most=8)}." if options else ""
    raise Refused(f"There is no {noun} called “{shown}”.{choices}")
