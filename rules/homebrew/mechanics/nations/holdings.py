"""What becomes of a nation's stats, purchases and projects when it splits or merges."""

from collections.abc import Iterator, Mapping
from decimal import ROUND_DOWN, Decimal
from fractions import Fraction

from rules.core.arithmetic import decimal_of
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.wording.prose import shortened
from rules.core.wording.words import pick
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.cells import Holding, read_holding, starting, write_holding
from rules.homebrew.house.stats import Stat, StatType, Visible
from rules.homebrew.state.nation import Nation
from rules.homebrew.state.world import World


def stored_stats(book: RuleBook) -> dict[str, Stat]:
    """Every stat that is no formula."""
    return {key: stat for key, stat in book.stats.items() if not stat.formula}


def lists_of_places(book: RuleBook) -> list[str]:
    """The stats that claims go into, in a game that keeps its land by name."""
    return list(dict.fromkeys(claim.stat for claim in book.claims.values() if claim.stat))


def is_divided(book: RuleBook, key: str) -> bool:
    """Whether a split shares a stat out, as it does amounts. A number with a `max` is a rating, which both keep."""
    stat = book.stats[key]
    if key in book.nations.copied or key in book.nations.divided:
        return key in book.nations.divided
    return stat.type in (StatType.MONEY, StatType.LIST) or (stat.type is StatType.NUMBER and stat.max is None)


def new_nation(book: RuleBook, name: str) -> Nation:
    nation = Nation(name=name)
    for key, stat in stored_stats(book).items():
        nation.stats_like(stat)[key] = starting(stat)
    return nation


def read_stats(book: RuleBook, typed: Mapping[str, str]) -> dict[str, Holding]:
    """Read a moderator's values for stats, each named in its own words."""
    names = {key: stat.name for key, stat in stored_stats(book).items()}
    texts = {pick(name, names, "stat that can be set"): text for name, text in typed.items()}
    return {key: read_holding(book.stats[key], text) for key, text in texts.items()}


def divide(world: World, parent_id: FactionId, child_id: FactionId, share: Fraction) -> None:
    """Give the child its share of the parent's stats.

    Odd units stay with the parent. So do its texts, such as its ruler, and what it is still paying for.
    """
    book = world.house
    parent = world.factions[parent_id]
    child = world.factions[child_id]
    for key, stat in stored_stats(book).items():
        held = parent.holding(key, stat)
        if key in lists_of_places(book):
            continue
        if is_divided(book, key):
            part = _part_of(stat, held, share)
            child.stats_like(stat)[key] = part
            parent.stats_like(stat)[key] = _difference(stat, held, part)
        elif stat.type is not StatType.TEXT or key in book.nations.copied:
            child.stats_like(stat)[key] = dict(held) if isinstance(held, dict) else held
    child.bought = dict(parent.bought)


def take_from(book: RuleBook, parent: Nation, child: Nation, key: str, wanted: Holding) -> None:
    """Leave the child with just that much. What is divided comes out of what the two have between them."""
    stat = book.stats[key]
    if is_divided(book, key):
        whole = _sum(stat, parent.holding(key, stat), child.holding(key, stat))
        if _exceeds(wanted, whole):
            raise Refused(f"{parent.name} has less than that to divide: {_named_amount(stat, whole)}.")
        parent.stats_like(stat)[key] = _difference(stat, whole, wanted)
    child.stats_like(stat)[key] = wanted


def inherit(world: World, absorbed_id: FactionId, heir_id: FactionId) -> None:
    """Give the heir the absorbed nation's stats.

    What a split would divide is added up, and lists that it would copy are joined. The heir's other stats stay.
    """
    book = world.house
    absorbed = world.factions[absorbed_id]
    heir = world.factions[heir_id]
    for key, stat in stored_stats(book).items():
        theirs = absorbed.holding(key, stat)
        ours = heir.holding(key, stat)
        if is_divided(book, key):
            heir.stats_like(stat)[key] = _sum(stat, ours, theirs)
            absorbed.stats_like(stat)[key] = _difference(stat, theirs, theirs)
        elif isinstance(theirs, dict) and isinstance(ours, dict):
            heir.stats_like(stat)[key] = theirs | ours
    heir.paid = absorbed.paid | heir.paid
    heir.projects = absorbed.projects | heir.projects
    for key, times in absorbed.bought.items():
        heir.bought[key] = max(times, heir.bought.get(key, 0))
    absorbed.paid = {}
    absorbed.projects = {}


def _part_of(stat: Stat, held: Holding, share: Fraction) -> Holding:
    if isinstance(held, dict):
        return {item: part for item, amount in held.items() if (part := int(amount * share))}
    # Three armies are whole ones, even in a stat that could hold a half.
    is_counted = stat.type is StatType.NUMBER and not Decimal(held) % 1
    step = Decimal(1).scaleb(0 if is_counted else -stat.decimals)
    return _bounded(stat, decimal_of(Fraction(held) * share).quantize(step, ROUND_DOWN))


def _sum(stat: Stat, first: Holding, second: Holding) -> Holding:
    if isinstance(first, dict) and isinstance(second, dict):
        totals = {item: first.get(item, 0) + second.get(item, 0) for item in first | second}
        return {item: total for item, total in totals.items() if total > 0}
    assert isinstance(first, Decimal)
    assert isinstance(second, Decimal)
    return _bounded(stat, first + second)


def _difference(stat: Stat, whole: Holding, part: Holding) -> Holding:
    if isinstance(part, dict):
        return _sum(stat, whole, {item: -amount for item, amount in part.items()})
    assert isinstance(part, Decimal)
    return _sum(stat, whole, -part)


def _bounded(stat: Stat, amount: Decimal) -> Decimal:
    """An amount within its stat's bounds, unless it is money, which is never made or lost."""
    return amount if stat.type is StatType.MONEY else stat.within_bounds(amount)


def _exceeds(wanted: Holding, whole: Holding) -> bool:
    if isinstance(wanted, dict) and isinstance(whole, dict):
        return any(amount > whole.get(item, 0) for item, amount in wanted.items())
    assert isinstance(wanted, Decimal)
    assert isinstance(whole, Decimal)
    return wanted > max(whole, Decimal(0))


def _named_amount(stat: Stat, held: Holding) -> str:
    """A stat and its value: `8 Gold`, where the unit is the stat's name, and otherwise `Army 3`."""
    written = write_holding(stat, held)
    return written if stat.name in stat.pattern else f"{stat.name} {written}"


def stat_lines(book: RuleBook, nation: Nation, *, with_secrets: bool) -> Iterator[str]:
    for key, stat in stored_stats(book).items():
        if (with_secrets or stat.visible is not Visible.MODERATOR) and (held := nation.holding(key, stat)):
            yield shortened(_named_amount(stat, held), 140)
