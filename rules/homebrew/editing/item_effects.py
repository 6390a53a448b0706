"""A moderator's gifts and takings in plain words: `+3 Leopard 2A4`, `Poland Leopard 2A4 -1`, `+1 Fort in Essen`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.core.contract.edit import CATALOGUE_EFFECT, Edit
from rules.core.errors import Refused
from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.wording.prose import number, shortened
from rules.core.wording.words import slug, stems
from rules.homebrew.house.cells import read_figure
from rules.homebrew.house.sections.catalogue import CatalogueRow
from rules.homebrew.state.rows import CatalogueRows
from rules.homebrew.state.stock import add_things, add_to_site, held_by_key
from rules.homebrew.state.world import World

_FORMS = (
    re.compile(r"(?P<what>.+?)(?:(?:: ?| ?= ?)+(?P<exactly>\d[\d,]*)|:? (?P<by>[-+−–]\d[\d,]*))"),
    re.compile(r"(?:(?P<whose>.+?):? )?(?P<by>[-+−–]\d[\d,]*) (?:[x×] )?(?P<what>.+)"),
)
_WHERE = re.compile(r" (?:in|at) ", re.I)
_FOR = re.compile(r" (?:for|to|from) ", re.I)


@dataclass(frozen=True, slots=True)
class _ItemEffect:
    row: CatalogueRow
    amount: int
    replaces: bool
    faction: FactionId | None
    place: PlaceId


def read_effect(world: World, line: str, own: Sequence[FactionId]) -> Edit | None:
    """The edit that a line means, or None unless it names a row.

    The edit has the faction's id, which outlasts a renaming.
    """
    if (effect := _read(world, line)) is None:
        return None
    faction = effect.faction or (own[0] if len(own) == 1 else None)
    if faction is None:
        raise Refused(f"Say whose {effect.row.name} is meant, as in `{world.name_of(world.active[0])} {line}`.")
    board = world.board()
    where = f" in {board.name(effect.place)}" if board and effect.place else ""
    amount = str(effect.amount) if effect.replaces else f"{effect.amount:+}"
    return Edit(path=CATALOGUE_EFFECT, value=f"{faction} {effect.row.name}{where}: {amount}")


def make_effect(world: World, words: str) -> tuple[str, str, str]:
    """Make the change that `read_effect` worded. Returns what it changed, and its value before and after."""
    effect = _read(world, words)
    if effect is None or effect.faction is None:
        raise Refused(f"I cannot read “{shortened(words, 60)}”. Write a faction, a row of the catalogue and a number.")
    nation = world.factions[effect.faction]
    key = effect.row.key
    board = world.board()
    before = nation.standing_in(effect.place, key) if effect.place else held_by_key(world.house, nation)[key]
    after = max(effect.amount if effect.replaces else before + effect.amount, 0)
    add_things(world.house, nation, effect.row.name, after - before)
    label = f"{nation.name} › {effect.row.name}"
    if board and effect.place:
        add_to_site(nation, key, effect.place, after - before)
        label += f" in {board.name(effect.place)}"
    return label, number(before), number(after)


def _read(world: World, line: str) -> _ItemEffect | None:
    if world.house.catalogue is None:
        return None
    rows = CatalogueRows(world.house.catalogue, world.designs)
    words = " ".join(line.split()).rstrip(".")
    stats = {
        stems(name) for key, stat in (world.house.stats | world.house.place_stats).items() for name in (key, stat.name)
    }
    for found in filter(None, (form.fullmatch(words) for form in _FORMS)):
        parts = found.groupdict()
        for faction, rest in _owners(world, " ".join(filter(None, (parts.get("whose"), parts["what"])))):
            for name, where in [(rest, ""), *_cuts(_WHERE, rest)]:
                if stems(name) not in stats and (row := rows.called(name)):
                    amount = int(read_figure(parts["by"] or parts["exactly"]))
                    owner, place = _placed(world, row, faction, where)
                    return _ItemEffect(row, amount, replaces=not parts["by"], faction=owner, place=place)
    return None


def _cuts(pattern: re.Pattern[str], words: str) -> list[tuple[str, str]]:
    return [(words[: cut.start()], words[cut.end() :]) for cut in pattern.finditer(words)]


def _owners(world: World, words: str) -> Iterator[tuple[FactionId | None, str]]:
    """Each faction that the words may start or end with, and what is then left of them."""
    factions = {slug(world.name_of(key)): key for key in world.active} | {key: key for key in world.active}
    yield None, words
    for whose, rest in _cuts(re.compile(r"(?:['’]s)?(?: › |[ .])"), words):
        if slug(whose) in factions:
            yield factions[slug(whose)], rest
    yield from ((factions[slug(whose)], rest) for rest, whose in _cuts(_FOR, words) if slug(whose) in factions)


def _placed(world: World, row: CatalogueRow, faction: FactionId | None, where: str) -> tuple[FactionId | None, PlaceId]:
    """The faction and the place that an effect is for. What stands in a place is its owner's."""
    if not where:
        return faction, ""
    board = world.board()
    if board is None or not row.place:
        raise Refused(f"{row.name} does not stand in any one place.")
    place = board.geography.require(where)
    owner = board.places[place].owner
    if owner is None or faction not in (None, owner):
        holder = board.names[owner] if owner else "nobody"
        raise Refused(f"{board.name(place)} belongs to {holder}.")
    return owner, place
