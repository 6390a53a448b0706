"""Rolls in words: who threw, the dice, the modifiers, and the outcome with the scores that lead to it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal

from rules.core.dice import Roll
from rules.core.dice.checks import Band, Check
from rules.core.wording.prose import count, listed, number

_MOST_DICE_SHOWN = 30
_MOST_ROLLS_SHOWN = 10


def show_dice(rolls: Sequence[Roll], *, secret_roll: bool = False) -> str:
    """One line for an event's rolls.

    Dice that are judged alone and alike are shown as one handful, as are those that have no check.
    """
    handfuls: dict[tuple[int, Check | None, str], list[int]] = defaultdict(list)
    for roll in rolls:
        is_summed = roll.check is not None and not roll.check.each
        handfuls[roll.sides, roll.check, roll.label if is_summed else ""] += roll.faces
    shown = [_handful(sides, check, faces) for (sides, check, _), faces in handfuls.items() if faces]
    if len(shown) > _MOST_ROLLS_SHOWN:
        shown[_MOST_ROLLS_SHOWN:] = [f"and {count(len(shown) - _MOST_ROLLS_SHOWN, 'more roll')}"]
    if secret_roll:
        shown.append("Rolled in secret")
    return f"🎲 {' · '.join(shown)}" if shown else ""


def _handful(sides: int, check: Check | None, faces: Sequence[int]) -> str:
    dice = listed(map(str, faces), most=_MOST_DICE_SHOWN)
    if check is None:
        return f"d{sides}: {dice}"
    if not check.each:
        notation = f"{len(faces)}d{sides}" if len(faces) > 1 else f"d{sides}"
        return f"{check.title}, {notation}: {_summed(check, faces)}"
    text = f"{check.title}, d{sides}{_open_modifiers(check)}: {dice}"
    if not check.bands:
        return text
    tally = Counter(check.band_at(check.score(face)) for face in faces)
    if any(check.band_at(check.score(face)) != check.band_at(_seen(check, face)) for face in faces):
        text += _moved_in_secret(check)
    passing_first = sorted((band for band in check.bands if tally[band]), key=lambda band: not band.passes)
    outcomes = ", ".join(f"{tally[band]} {band.outcome} ({_scores(check, band)})" for band in passing_first)
    return f"{text} → {outcomes}"


def _summed(check: Check, faces: Sequence[int]) -> str:
    thrown = sum(faces)
    seen = _seen(check, thrown)
    text = " + ".join(map(str, faces)) if len(faces) <= _MOST_DICE_SHOWN else str(thrown)
    text += _open_modifiers(check)
    if text != str(thrown):
        text += f" = {number(seen).replace('-', '−')}"
    if not check.bands:
        return text
    band = check.band_at(check.score(thrown))
    if band != check.band_at(seen):
        return f"{text}{_moved_in_secret(check)} → {band.outcome} ({_scores(check, band)})"
    return f"{text} → {band.outcome} ({_scores(check, band, seen)})"


def _seen(check: Check, thrown: int) -> Decimal:
    """The score without its secret modifiers."""
    return sum((modifier.amount for modifier in check.modifiers if not modifier.secret), Decimal(thrown))


def _moved_in_secret(check: Check) -> str:
    return f", moved by secret {listed(modifier.name for modifier in check.modifiers if modifier.secret)}"


def _open_modifiers(check: Check) -> str:
    text = ""
    for modifier in check.modifiers:
        if not modifier.secret:
            sign = "+" if modifier.amount > 0 else "−"
            text += f" {sign} {number(abs(modifier.amount))} ({modifier.name})"
    return text


def _scores(check: Check, band: Band, shown_score: Decimal | None = None) -> str:
    """The scores that fall in a band."""
    place = check.bands.index(band)
    floor = check.bands[place - 1].most if place else None
    if floor is None:
        return "any score" if band.most is None else f"{band.most} or less"
    if shown_score is not None and shown_score < floor + 1:
        return f"over {floor}"
    if band.most is None:
        return f"{floor + 1} or more"
    return str(band.most) if band.most == floor + 1 else f"{floor + 1} to {band.most}"
