"""The map itself: its places' stats, its capitals and its fog."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import count, shortened
from rules.homebrew.engine.scope import Scope
from rules.homebrew.engine.turn import map_in, witnesses
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.house.sections.territory import CAPITAL, OWNER
from rules.homebrew.house.vocabulary import PLACE
from rules.homebrew.mechanics.stats import check_stat, converted, plain
from rules.homebrew.plan import preview_scope
from rules.homebrew.state.world import HomebrewTurn, World
from rules.homebrew.toolkit.mechanic import Loss, Mechanic, Pages
from rules.homebrew.toolkit.place_blanks import known_places, own_places, summary
from rules.homebrew.toolkit.rule_checker import RuleChecker
from rules.homebrew.toolkit.topic_writer import TopicText, TopicWriter
from rules.homebrew.view import HomebrewDraft, HomebrewView

SECTION = "The map"


def seat_capitals(turn: HomebrewTurn) -> None:
    """Give a capital to each faction that has land and none."""
    board = map_in(turn)
    for faction in turn.factions:
        if place := board.seat_capital(faction):
            text = f"{turn.who(faction)} made {board.name(place)} {turn.who(faction).its} capital."
            turn.tell(witnesses(turn, faction), "capital-moved", SECTION, text)


def _check_rules(checker: RuleChecker) -> None:
    book = checker.book
    if book.map is None:
        return
    for key, stat in book.map.stats.items():
        if key in (OWNER, CAPITAL, *book.units):
            checker.problems.append(f"map.stats.{key}: formulas would read `place.{key}` as something else; rename it")
        check_stat(checker, f"map.stats.{key}", stat, [PLACE])


def _topics(writer: TopicWriter) -> Iterator[TopicText]:
    if (territory := writer.book.map) is None:
        return
    sight = "Everyone sees the whole map."
    if territory.sight:
        sight = f"You see who and what is within {count(territory.sight, 'border')} of your land and your units."
    lines = [
        "Name a place in an order by its name or its number. `/map` zooms to any nation or place.",
        "A place has one owner, and a sea has none. A faction that loses its capital is given another.",
        sight,
    ]
    yield SECTION, [*lines, *map(writer.stat, territory.stats.values())]


def _pages(view: HomebrewView) -> Pages:
    return {"land": land_page} if view.board else {}


def land_page(draft: HomebrewDraft) -> Page:
    scope = preview_scope(draft)
    owned = own_places(draft)
    board = scope.own.map
    beside = [place for place in known_places(draft) if place not in owned]
    sections = [
        Section(title, [Line(summary(board, one), board.name(one), note=_stats_of(scope.at(one))) for one in places])
        for title, places in (("Yours", list(owned)), ("Next to you", beside))
    ]
    return Page("Land", f"You hold {count(len(owned), 'place')}.", sections)


def _stats_of(scope: Scope) -> str:
    """Word the stats of the scope's place that can be known, and are more than nothing."""
    book = scope.book
    said = []
    assert book.map is not None
    for key, stat in book.map.stats.items():
        with suppress(FormulaError):
            value = scope.look_up(f"{PLACE}.{key}.name" if stat.rungs else f"{PLACE}.{key}")
            if value and scope.place not in scope.own.map.geography.seas:
                shown = value if isinstance(value, str) else stat.show(stat.rounded(value))
                said.append(f"{stat.name} {shown}")
    return ", ".join(said)


def _carry_over(old: World, new: World) -> Iterator[Loss]:
    if (board := old.board()) is None or old.house.map is None or new.house.map is None:
        return
    new.atlas = old.atlas
    new.places = {}
    for place, province in old.places.items():
        kept: dict[str, object] = {}
        for key, before in province.stats.items():
            stat = new.house.map.stats.get(key)
            if stat is None or stat.formula:
                yield (
                    f"{old.house.map.stats[key].name} is lost",
                    f"{board.name(place)} ({shortened(plain(before), 40)})",
                )
                continue
            after = converted(before, stat)
            kept[key] = after
            if plain(after) != plain(before):
                yield f"{stat.name} is altered", f"{board.name(place)} ({plain(before)} → {plain(after)})"
        numbers = {key: value for key, value in kept.items() if isinstance(value, Decimal)}
        words = {key: value for key, value in kept.items() if isinstance(value, str)}
        new.places[place] = province.model_copy(update={"numbers": numbers, "words": words})


MECHANIC = Mechanic(check_rules=_check_rules, topics=_topics, pages=_pages, carry_over=_carry_over)
