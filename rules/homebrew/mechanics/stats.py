"""Factions' stats, and the limits and the calendar that other rules share."""

from collections.abc import Iterator
from decimal import Decimal

from rules.core.errors import Refused
from rules.core.wording.prose import shortened
from rules.core.wording.words import write_number
from rules.homebrew.formulas.syntax import BRACES, key_of
from rules.homebrew.house.cells import Holding, read_figure, read_holding, starting, write_holding, write_items
from rules.homebrew.house.stats import Stat, StatType
from rules.homebrew.house.vocabulary import About
from rules.homebrew.state.world import World
from rules.homebrew.toolkit.mechanic import Loss, Mechanic
from rules.homebrew.toolkit.rule_checker import RuleChecker
from rules.homebrew.toolkit.topic_writer import TopicText, TopicWriter


def check_stat(checker: RuleChecker, where: str, stat: Stat, about: About = ()) -> None:
    with checker.at(f"{where}.start"):
        starting(stat)
    checker.formula(f"{where}.formula", stat.formula, about, may_be_text=True)
    checker.formula(f"{where}.bank", stat.bank, for_players=True)
    checker.not_negative(f"{where}.bank", stat.bank, "leave it out for no limit")


def _check_rules(checker: RuleChecker) -> None:
    for key, stat in checker.book.stats.items():
        check_stat(checker, f"stats.{key}", stat)
    for key, limit in checker.book.groups.items():
        checker.formula(f"groups.{key}", limit, for_players=True)
        checker.not_negative(f"groups.{key}", limit)
    checker.about_the_world("calendar", *BRACES.findall(checker.book.calendar))


def _topics(writer: TopicWriter) -> Iterator[TopicText]:
    yield "Stats", [writer.stat(stat) for stat in writer.book.stats.values()] or ["There are none yet."]


def _carry_over(old: World, new: World) -> Iterator[Loss]:
    was = old.house.stats
    for faction, nation in old.factions.items():
        new.factions[faction].gifts = {key: gift for key, gift in nation.gifts.items() if key in new.house.currencies}
        held = {key: nation.holding(key, stat) for key, stat in was.items() if not stat.formula}
        for key, stat in new.house.stats.items():
            if not stat.formula:
                before = held.pop(key, None)
                after = starting(stat) if before is None else converted(before, stat)
                new.factions[faction].stats_like(stat)[key] = after
                if before is not None and plain(before) != plain(after):
                    yield f"{stat.name} is altered", f"{nation.name} ({plain(before)} → {plain(after)})"
        for key, holding in held.items():
            yield (
                f"{was[key].name} is lost",
                f"{nation.name} ({shortened(write_holding(was[key], holding), 40) or 'empty'})",
            )


def plain(holding: Holding) -> str:
    """A stat's value as text, with no unit."""
    if isinstance(holding, dict):
        return write_items(holding)
    return holding if isinstance(holding, str) else write_number(holding)


def converted(holding: Holding, stat: Stat) -> Holding:
    """A value as near as the new stat allows, or else that stat's starting value."""
    if isinstance(holding, dict) and stat.type is StatType.LIST:
        names = {item: stat.member(key_of(item)) if stat.items else item for item in holding}
        return {name: holding[item] for item, name in names.items() if name}
    try:
        if stat.type in (StatType.MONEY, StatType.NUMBER):
            return stat.within_bounds(holding if isinstance(holding, Decimal) else read_figure(plain(holding)))
        return read_holding(stat, plain(holding))
    except Refused:
        return starting(stat)


MECHANIC = Mechanic(check_rules=_check_rules, topics=_topics, carry_over=_carry_over)
