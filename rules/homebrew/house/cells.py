"""Stats as moderators write them: `1,200`, `Gravel (1/3)`, `4 Pikemen, 2 Riders`, `Canal (+2 income) (6/15)`."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal

from rules.core.arithmetic import rounded
from rules.core.errors import Refused
from rules.core.money import pattern_for
from rules.core.wording.prose import listed, number, shortened
from rules.core.wording.words import pick, read_number, slug, stems, write_number
from rules.homebrew.formulas.functions import LARGEST
from rules.homebrew.house.parts import LONGEST_PROSE, checked_item, checked_label
from rules.homebrew.house.stats import Stat, StatType, Visible

Holding = Decimal | str | dict[str, int]
"""What a faction has of one stat: an amount, a rung or text, or counts by item."""

EMPTY = "none"
_NOTHING = ("", EMPTY, "nothing", "nil")
_NUMBER = r"\d(?:[\d.,\u00a0\u202f]*\d)?"
_COUNT_FIRST = re.compile(rf"(?P<count>{_NUMBER}) ?(?:[x×](?= )|×| ) ?(?P<item>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(rf"(?P<item>.+?) ?(?: x|×|:|\() ?(?P<count>{_NUMBER})\)?", re.IGNORECASE)
_BETWEEN_ITEMS = re.compile(r"[;\n]|(?<!\d),|,(?!\d{3}\b)")
_PROGRESS = re.compile(rf"\( ?({_NUMBER}) ?/ ?({_NUMBER}|\?) ?\)")
_BRACKETS = re.compile(r"\(([^()]*)\)")
_BONUS = re.compile(rf"([-+−–]?{_NUMBER}) ?(.+)")


def is_empty(text: str) -> bool:
    return slug(text) in _NOTHING


def read_holding(stat: Stat, text: str) -> Holding:
    """Read a value of any stat but a formula."""
    if stat.type is StatType.TEXT:
        if len(text) > LONGEST_PROSE:
            raise Refused(f"That is {len(text):,} characters long; the most is {LONGEST_PROSE:,}.")
        return text.strip()
    if stat.type is StatType.LADDER:
        return read_rung(stat, text)
    return read_items(stat, text) if stat.type is StatType.LIST else read_amount(stat, text)


def starting(stat: Stat) -> Holding:
    """The value that a stat starts at."""
    if stat.start or stat.type in (StatType.TEXT, StatType.LIST):
        return read_holding(stat, stat.start)
    return stat.rungs[0] if stat.rungs else stat.within_bounds(Decimal(0))


def read_figure(text: str) -> Decimal:
    """Read a plain number."""
    if (amount := read_number(text)) is None:
        raise Refused(f"“{shortened(text, 40)}” is not a number.")
    if abs(amount) > LARGEST:
        raise Refused(f"{shortened(text, 40)} is beyond the largest figure, {LARGEST:,}.")
    return amount


def require_within_bounds(stat: Stat, amount: Decimal, show: Callable[[Decimal], str]) -> None:
    """Refuse an amount that is beyond the stat's `min` or `max`, which `show` puts into words."""
    if amount < stat.lowest:
        raise Refused(f"{stat.name} cannot be less than {show(stat.lowest)}.")
    if amount > stat.highest:
        raise Refused(f"{stat.name} cannot be more than {show(stat.highest)}.")


def read_amount(stat: Stat, text: str) -> Decimal:
    """Read a number of that stat, with or without its unit."""
    units = (*stat.pattern.split("{}"), *pattern_for(stat.pattern, 1).split("{}"), stat.name)
    for unit in sorted(units, key=len, reverse=True):
        text = re.sub(re.escape(unit.strip()), "", text, count=1, flags=re.IGNORECASE)
    amount = read_figure(text.strip())
    require_within_bounds(stat, amount, number)
    return amount


def split_progress(text: str) -> tuple[str, tuple[Decimal, Decimal | None] | None]:
    """Split `Gravel (1/3)` into `Gravel`, and what was paid with the price."""
    text = " ".join(text.split())
    if (found := _PROGRESS.search(text)) is None:
        return text, None
    price = None if found[2] == "?" else read_figure(found[2])
    return text.replace(found[0], "").strip(), (read_figure(found[1]), price)


def read_rung(stat: Stat, text: str) -> str:
    """Read a ladder's rung, by its name, its value, or both."""
    words = _BRACKETS.sub("", text).strip()
    is_a_name = any(slug(words) == slug(rung) for rung in stat.rungs)
    if not is_a_name and (worth := read_number(words)) is not None:
        rungs = [rung for rung in stat.rungs if stat.worth(rung) == worth]
        if len(rungs) != 1:
            raise Refused(f"{number(worth)} is not the value of one rung. Write {listed(stat.rungs, 'or', most=8)}.")
        return rungs[0]
    rung = pick(words, {rung: rung for rung in stat.rungs}, "rung")
    for stated in _BRACKETS.findall(text):
        if read_number(stated) != stat.worth(rung):
            raise Refused(f"{rung} is worth {number(stat.worth(rung))}, not {shortened(stated, 20)}. Which is meant?")
    return rung


def read_items(stat: Stat, text: str) -> dict[str, int]:
    """Read a list, such as `4 Pikemen, 2 Riders`."""
    if is_empty(text):
        return {}
    counts: dict[str, int] = {}
    spellings = {stems(item): item for item in stat.items}
    for part in _BETWEEN_ITEMS.split(text):
        if not (entry := re.sub(r"[ \t]+", " ", part).strip()):
            continue
        found = None if entry in stat.items else _COUNT_FIRST.fullmatch(entry) or _COUNT_LAST.fullmatch(entry)
        amount = read_figure(found["count"]) if found else Decimal(1)
        if amount != int(amount):
            raise Refused(f"“{shortened(entry, 40)}” needs a whole number.")
        typed = found["item"] if found else entry
        item = typed if typed in stat.items else spellings.get(stems(typed))
        if item is None:
            item = item_name(stat, typed)
            spellings[stems(typed)] = item
        counts[item] = counts.get(item, 0) + int(amount)
    return {item: amount for item, amount in counts.items() if amount}


def item_name(stat: Stat, typed: str) -> str:
    """The name of the item that was typed, as the list keeps it."""
    if stat.items:
        return pick(typed, {item: item for item in stat.items}, f"item of {stat.name}")
    try:
        return checked_item(typed)
    except ValueError as error:
        raise Refused(f"{error}.") from None


def read_label(text: str) -> str:
    """Read a name, or refuse one that could not be typed in an order."""
    try:
        return checked_label(text)
    except ValueError as error:
        raise Refused(f"{error}.") from None


def write_items(counts: Mapping[str, int]) -> str:
    """Write a list. It has plain names where each is held once, as with places."""
    if all(amount == 1 and _reads_as_one(item) for item, amount in counts.items()):
        return ", ".join(counts) or EMPTY
    return ", ".join(f"{amount} {item}" for item, amount in counts.items())


def _reads_as_one(item: str) -> bool:
    """Whether the name by itself would be read back as one of that item."""
    return not (item[0].isdigit() or is_empty(item) or _COUNT_LAST.fullmatch(item))


def write_holding(stat: Stat, holding: Holding) -> str:
    if isinstance(holding, str):
        return f"{holding} ({write_number(stat.worth(holding))})" if stat.values else holding
    return write_items(holding) if isinstance(holding, dict) else stat.show(holding)


def read_bonus(stats: Mapping[str, Stat], text: str) -> dict[str, Decimal]:
    """Read a project's bonus, such as `+2 income, -1 unrest`."""
    kinds = (StatType.MONEY, StatType.NUMBER, StatType.LADDER)
    names = {key: one.name for key, one in stats.items() if one.type in kinds and one.visible is not Visible.MODERATOR}
    if is_empty(text):
        return {}
    bonus = {}
    for part in re.split(r"(?:,| and) (?=[-+−–\d])|;", " ".join(text.split())):
        if (found := _BONUS.fullmatch(part.strip())) is None:
            raise Refused(f"“{shortened(part, 40)}” is not a bonus. Write an amount and a stat, as in `+2 income`.")
        bonus[pick(found[2], names, "stat that a bonus can change")] = rounded(read_figure(found[1]), 2)
    return bonus


def write_bonus(stats: Mapping[str, Stat], bonus: Mapping[str, Decimal]) -> str:
    signs = {key: "+" if amount >= 0 else "" for key, amount in bonus.items()}
    return ", ".join(f"{signs[key]}{write_number(amount)} {stats[key].name}" for key, amount in bonus.items())


def read_project(stats: Mapping[str, Stat], text: str) -> tuple[str, dict[str, Decimal], Decimal, Decimal]:
    """Read a project as its name, its bonus, what was paid and its price."""
    rest, progress = split_progress(text)
    if progress is None or not progress[1]:
        raise Refused(f"“{shortened(text, 40)}” needs its progress, as in `Great Canal (+2 income) (6/15)`.")
    bonus = read_bonus(stats, "; ".join(_BRACKETS.findall(rest)))
    return read_label(_BRACKETS.sub("", rest)), bonus, progress[0], progress[1]
