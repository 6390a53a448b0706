"""Nations that come and go: what that does to stats and land, and the checks of `[nations]`."""

from collections.abc import Iterable
from fractions import Fraction

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.homebrew.atlases.loading import give_first_units
from rules.homebrew.mechanics.nations import holdings, land, ministers
from rules.homebrew.state.world import World
from rules.homebrew.toolkit.mechanic import Loss, Mechanic
from rules.homebrew.toolkit.rule_checker import RuleChecker


def _on_birth(world: World, nation: FactionId) -> None:
    if board := world.board():
        give_first_units(board, nation)


def _on_split(world: World, parent: FactionId, child: FactionId, share: Fraction) -> None:
    holdings.divide(world, parent, child, share)
    land.divide_forces(world, parent, child, share)


def _on_merger(world: World, absorbed: FactionId, heir: FactionId) -> None:
    holdings.inherit(world, absorbed, heir)
    land.annex(world, absorbed, heir)


def _check_rules(checker: RuleChecker) -> None:
    book = checker.book
    stats = holdings.stored_stats(book)
    for key in book.nations.divided:
        with checker.at("nations.divided"):
            if checker.known_stat(key, stats).is_words:
                raise Refused(f"`{key}` is words, which cannot be divided")
    for key in book.nations.copied:
        with checker.at("nations.copied"):
            checker.known_stat(key, stats)
            if key in book.nations.divided or key in holdings.lists_of_places(book):
                raise Refused(f"`{key}` is divided, so it cannot be copied too")


def _carry_over(old: World, new: World) -> Iterable[Loss]:
    for key, nation in old.factions.items():
        new.factions[key].for_moderators = nation.for_moderators
        new.factions[key].joined = nation.joined
    return ()


MECHANIC = Mechanic(
    check_rules=_check_rules,
    topics=ministers.topics,
    carry_over=_carry_over,
    on_birth=_on_birth,
    on_split=_on_split,
    on_merger=_on_merger,
    on_retirement=land.vacate,
)
