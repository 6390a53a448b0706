"""Founding, splitting, merging, renaming and retiring a nation. Each mechanic does its own part through its hooks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from rules.core.contract.nation_changes import Birth, Founding, Merger, NationChange, Renaming, Retirement, Split
from rules.core.contract.nations import Account
from rules.core.dice import private_random
from rules.core.errors import Refused
from rules.core.history.paths import root_of
from rules.core.maps.palette import unused_colours
from rules.core.model import FactionId
from rules.core.seats import MOST_SEATS
from rules.core.wording.persons import Who
from rules.core.wording.prose import count, listed
from rules.core.wording.words import slug
from rules.homebrew.atlases.loading import place_stat_called
from rules.homebrew.house.cells import read_figure, read_label
from rules.homebrew.house.sections.territory import NOBODY
from rules.homebrew.mechanics.nations import holdings, land
from rules.homebrew.state.provinces import still_under_way
from rules.homebrew.state.world import World
from rules.homebrew.toolkit.mechanic import Mechanic

_HALF = Fraction(1, 2)
_MOST_PLACES_NAMED = 12


def change_nations(mechanics: Sequence[Mechanic], world: World, change: NationChange) -> Account:
    """Make a change of nations in place, and give an account of it.

    A refusal may leave the world half changed, so give it a copy.
    """
    if isinstance(change, Founding):
        return _found(mechanics, world, change)
    if isinstance(change, Split):
        return _split(mechanics, world, change)
    if isinstance(change, Merger):
        return _merge(mechanics, world, change)
    if isinstance(change, Renaming):
        return _rename(world, change)
    return _retire(mechanics, world, change)


def _found(mechanics: Sequence[Mechanic], world: World, founding: Founding) -> Account:
    key = _add_nation(world, founding)
    nation = world.factions[key]
    if board := world.board():
        random = private_random(f"{world.turn}/{key}", "homeland")
        land.give_first_land(board, key, founding.places, founding.size, random)
    elif founding.places:
        land.claim_by_name(world, key, founding.places)
    for mechanic in mechanics:
        mechanic.on_birth(world, key)
    for stat, holding in holdings.read_stats(world.house, founding.stats).items():
        nation.stats_like(world.house.stats[stat])[stat] = holding
    return Account(f"{nation.name} is founded.", [*_holdings_line(world, key)])


def _split(mechanics: Sequence[Mechanic], world: World, split: Split) -> Account:
    _require_active(world, split.parent)
    if split.share is not None and not 0 <= split.share <= 100:
        raise Refused("A share is from 0% to 100%.")
    key = _add_nation(world, split)
    parent = world.factions[split.parent]
    child = world.factions[key]
    share = _HALF if split.share is None else Fraction(split.share) / 100
    share_of_land = land.secede(world, split.parent, key, split.places, share)
    if split.share is None and split.places:
        share = share_of_land
    for mechanic in mechanics:
        mechanic.on_split(world, split.parent, key, share)
    _take_exactly(world, split.parent, key, split.stats)
    world.journeys = still_under_way(world.journeys, world.places)
    details = [*_holdings_line(world, key), *_holdings_line(world, split.parent)]
    letter = f"Without {child.name}, you have: {_all_it_has(world, split.parent, with_secrets=False) or 'nothing'}."
    news = f"{Who(key, child.name).has} broken away from {Who(split.parent, parent.name)}."
    return Account(news, details, {split.parent: letter})


def _take_exactly(world: World, parent: FactionId, child: FactionId, typed: Mapping[str, str]) -> None:
    """Give the child just the amounts that were typed. Each name is a kind of unit on the map, or else a stat."""
    book = world.house
    board = world.board()
    stats = {}
    for name, text in typed.items():
        kind = place_stat_called(book, name)
        if board and kind and kind in book.units:
            land.take_units(board, parent, child, kind, read_figure(text))
        else:
            stats[name] = text
    for stat, holding in holdings.read_stats(book, stats).items():
        holdings.take_from(book, world.factions[parent], world.factions[child], stat, holding)


def _merge(mechanics: Sequence[Mechanic], world: World, merger: Merger) -> Account:
    _require_active(world, merger.absorbed, merger.heir)
    absorbed = world.name_of(merger.absorbed)
    heir = world.name_of(merger.heir)
    if merger.absorbed == merger.heir:
        raise Refused(f"{heir} cannot merge with itself.")
    ending = list(_treaties_that_end(world, merger.absorbed))
    for mechanic in mechanics:
        mechanic.on_merger(world, merger.absorbed, merger.heir)
    take_out(mechanics, world, merger.absorbed)
    _end_treaties(world, merger.absorbed)
    details = [*_holdings_line(world, merger.heir), *ending]
    letter = f"With {absorbed}, you have: {_all_it_has(world, merger.heir, with_secrets=False) or 'nothing'}."
    whole = Who(merger.heir, heir).either(heir, "your nation")
    return Account(f"{Who(merger.absorbed, absorbed).has} become part of {whole}.", details, {merger.heir: letter})


def _rename(world: World, renaming: Renaming) -> Account:
    _require_active(world, renaming.faction)
    nation = world.factions[renaming.faction]
    old_name = nation.name
    new_name = _checked_name(world, renaming.name, renaming.faction)
    if new_name == old_name:
        raise Refused(f"That is what {old_name} is called already.")
    nation.name = new_name
    news = f"{Who(renaming.faction, old_name).is_} now called {new_name}."
    return Account(news, [*_formulas_that_name(world, old_name)])


def _formulas_that_name(world: World, old_name: str) -> Iterator[str]:
    """Warn of formulas such as `faction = "Avon"`, which stop holding when Avon is renamed."""
    quoted = re.compile(f"[\"'“]{re.escape(old_name)}[\"'”]", re.I)
    # A catalogue's uploaded rows are stored as JSON, in which every name is quoted.
    rules = (leaf for leaf in root_of(world.house).leaves() if leaf.keys != ("catalogue", "sheet"))
    if paths := listed((f"`{leaf.path}`" for leaf in rules if quoted.search(leaf.text)), most=6):
        yield f"⚠️ The rules still say “{old_name}”, which is now no faction, in {paths}. `/mod amend` changes that."


def _retire(mechanics: Sequence[Mechanic], world: World, retirement: Retirement) -> Account:
    key = retirement.faction
    _require_active(world, key)
    if world.seats == [key]:
        raise Refused("That would leave no faction in the game. `/game end` ends it.")
    details = list(_treaties_that_end(world, key))
    if (board := world.board()) and (owned := board.owned(key)):
        details.append(f"Its {count(len(owned), 'place')} will be nobody's, and its units go.")
    take_out(mechanics, world, key)
    _end_treaties(world, key)
    return Account(f"{Who(key, world.name_of(key)).is_} out of the game.", details)


def take_out(mechanics: Sequence[Mechanic], world: World, nation: FactionId) -> None:
    """Put a nation out of the game, and have each mechanic clear away its part."""
    world.factions[nation].active = False
    for mechanic in mechanics:
        mechanic.on_retirement(world, nation)


def _end_treaties(world: World, nation: FactionId) -> None:
    """Remove a nation's treaties.

    Not for a nation that the ending eliminates. Stored games have its treaties lie dormant, and must replay so.
    """
    for makers in world.treaties.values():
        for maker, others in list(makers.items()):
            others.pop(nation, None)
            if maker == nation or not others:
                del makers[maker]


def _add_nation(world: World, birth: Birth) -> FactionId:
    """Add a nation with the starting stats, and no land."""
    if len(world.seats) >= MOST_SEATS:
        raise Refused(f"The game has {MOST_SEATS} factions, which is the most. Retire or merge one first.")
    nation = holdings.new_nation(world.house, _checked_name(world, birth.name))
    others = {one.colour: one.name for one in world.factions.values() if one.colour and one.active}
    if birth.colour and birth.colour in others:
        raise Refused(f"{others[birth.colour]} already has the colour {birth.colour}. Choose another.")
    nation.colour = birth.colour or (next(unused_colours(others)) if world.atlas else None)
    nation.for_moderators = birth.for_moderators
    nation.joined = world.turn
    key = slug(nation.name)
    world.factions[key] = nation
    return key


def _checked_name(world: World, typed: str, own: FactionId = "") -> str:
    name = read_label(typed)
    if slug(name) == NOBODY:
        raise Refused(f"“{name}” means unowned land, so no faction can be called that.")
    for key, other in world.factions.items():
        if key != own and slug(other.name) == slug(name):
            tense = "is" if other.active else "was"
            raise Refused(f"There {tense} already a faction called {other.name}. Choose another name.")
        if key != own and key == slug(name):
            raise Refused(f"{other.name} was once called that, and still answers to it. Choose another name.")
    return name


def _require_active(world: World, *factions: FactionId) -> None:
    for faction in factions:
        if faction not in world.factions:
            raise Refused(f"There is no faction called “{faction}”.")
        if not world.factions[faction].active:
            raise Refused(f"{world.name_of(faction)} is out of the game.")


def _holdings_line(world: World, key: FactionId) -> Iterator[str]:
    """What a nation has after the change."""
    if held := _all_it_has(world, key, with_secrets=True):
        yield f"{world.name_of(key)} then has: {held}."


def _all_it_has(world: World, key: FactionId, *, with_secrets: bool) -> str:
    parts = list(holdings.stat_lines(world.house, world.factions[key], with_secrets=with_secrets))
    if board := world.board():
        places = listed(map(board.name, board.capital_first(key)), most=_MOST_PLACES_NAMED)
        parts = [places or "no land", board.say(board.all_troops(key)), *parts]
    return "; ".join(filter(None, parts))


def _treaties_that_end(world: World, key: FactionId) -> Iterator[str]:
    ties = (f"{world.house.treaties[tie.treaty].name} ({world.name_of(tie.other)})" for tie in world.ties_of(key))
    if ended := listed(ties, most=_MOST_PLACES_NAMED):
        yield f"{world.name_of(key)}'s treaties end: {ended}."
