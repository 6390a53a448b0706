"""An action's `form`: the words round its blanks."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from rules.core.wording.prose import listed
from rules.homebrew.formulas.syntax import BRACES, key_of

_WORDS = re.compile(r"(?:[^\W_]|[ '’.,&%$-])*")


@dataclass(frozen=True, slots=True)
class FormGap:
    """A blank's key, and the words in front of it."""

    before: tuple[str, ...]
    key: str


def split_form(form: str) -> tuple[list[FormGap], tuple[str, ...]]:
    """A form's gaps, and the words after the last."""
    *pieces, ending = BRACES.split(form)
    gaps = [FormGap(tuple(words.split()), key_of(key)) for words, key in zip(pieces[::2], pieces[1::2], strict=True)]
    return gaps, tuple(ending.split())


def check_form(form: str, keys: Collection[str]) -> None:
    """Raise `ValueError` unless the form has a verb, plain words, and each of those blanks once."""
    if not _WORDS.fullmatch(BRACES.sub("", form)):
        raise ValueError("its `form` can hold only words and {blanks}; a text and its colon are added for you")
    if not form.lstrip()[:1].isalpha():
        raise ValueError("its `form` must begin with a verb, as in `borrow {sum} for {term} years`")
    if sorted(gap.key for gap in split_form(form)[0]) != sorted(keys):
        wanted = listed(f"{{{key}}}" for key in keys)
        if not keys:
            raise ValueError("its `form` has a blank that it does not declare; `blanks.sum = {}` declares `{sum}`")
        raise ValueError(f"its `form` must have {wanted}, once each, and no other blank")
