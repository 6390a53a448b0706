"""Making, as a turn ends, the changes of nations that its effects called for."""

import re
from collections.abc import Iterable, Sequence
from copy import deepcopy
from decimal import Decimal

from rules.core.contract.nation_changes import Founding, Merger, NationChange, Renaming, Retirement, Split
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders.slots import LONGEST_NAME
from rules.core.turns.events import MODERATORS, Weight, everyone, only
from rules.core.wording.names import unused_name
from rules.core.wording.words import slug
from rules.homebrew.engine.nation_changes import PendingNationChange, pending_nation_changes
from rules.homebrew.engine.turn import forget_board
from rules.homebrew.engine.wording import in_figures
from rules.homebrew.mechanics.nations.lifecycle import change_nations
from rules.homebrew.names import FACTION_NAMES
from rules.homebrew.state.world import HomebrewTurn, World
from rules.homebrew.toolkit.mechanic import Mechanic

SECTION = "News"
_ROOM_FOR_A_NUMBER = 4


def make_pending_changes(mechanics: Sequence[Mechanic], turn: HomebrewTurn) -> None:
    for pending in pending_nation_changes(turn):
        change = _change_for(turn, pending)
        try:
            # A refusal can come half way, so it is tried on a copy first.
            change_nations(mechanics, _copy_of(turn.state), change)
        except Refused as refusal:
            text = f"A rule could not {pending.effect.operation} a nation. {refusal}"
            audience = only(pending.cause) if pending.subject else MODERATORS
            turn.tell(audience, "nation-unchanged", SECTION, text, weight=Weight.NOTABLE)
        else:
            _make(mechanics, turn, change, filter(None, (pending.subject, pending.other)))


def _copy_of(world: World) -> World:
    """An unchecked copy, as a world in mid-turn need not be fit to store. It shares places, which never change."""
    shared: dict[int, object] = {id(world.house): world.house} | {
        id(province): province for province in world.places.values()
    }
    return deepcopy(world, shared)


def _make(
    mechanics: Sequence[Mechanic], turn: HomebrewTurn, change: NationChange, concerned: Iterable[FactionId]
) -> None:
    world = turn.state
    opening = {key: dict(nation.funds) for key, nation in world.factions.items()}
    account = change_nations(mechanics, world, change)
    forget_board(turn)
    for key, nation in world.factions.items():
        closing = nation.funds
        nation.funds = opening.get(key, dict.fromkeys(nation.funds, Decimal(0)))
        for currency in world.house.currencies.values():
            gain = closing.get(currency.id, Decimal(0)) - nation.balance(currency)
            turn.earn(key, currency, gain, account.wording.removesuffix("."))
    turn.tell(everyone(*concerned), f"nation-{change.type}", SECTION, account.wording, weight=Weight.MAJOR)
    for faction, letter in account.letters.items():
        turn.tell(only(faction), "nation-holdings", SECTION, letter, weight=Weight.NOTABLE)
    if account.details:
        turn.tell(MODERATORS, "nation-details", SECTION, " ".join(account.details))


def _change_for(turn: HomebrewTurn, pending: PendingNationChange) -> NationChange:
    effect = pending.effect
    world = turn.state
    if effect.merge:
        return Merger(absorbed=pending.subject, heir=pending.other)
    if effect.retire:
        return Retirement(faction=pending.subject)
    if effect.rename:
        return Renaming(faction=pending.subject, name=pending.name)
    # A place may have changed hands since. With none left, the refusal says whose the first is.
    suitable = [place for place in pending.places if (world.places[place].owner or "") == pending.subject]
    places = ", ".join(f"#{place}" for place in suitable or pending.places[:1])
    name = _free_name(turn, pending)
    amount = pending.amount
    if effect.add is not None:
        size = None if amount is None else max(int(amount), 0)
        return Founding(name=name, places=places, size=size, for_moderators=effect.moderator)
    share = None if amount is None else min(max(in_figures(amount), Decimal(0)), Decimal(100))
    return Split(name=name, parent=pending.subject, places=places, share=share, for_moderators=effect.moderator)


def _free_name(turn: HomebrewTurn, pending: PendingNationChange) -> str:
    """A name that no faction has: a second `Rebels` is `Rebels 2`."""
    names = [*turn.state.factions, *(nation.name for nation in turn.state.factions.values())]
    if not pending.name:
        return next(FACTION_NAMES.names(turn.dice.random("new nations"), names))
    taken = set(map(slug, names))
    return unused_name(_nearest_label(pending.name), lambda key: key in taken)


def _nearest_label(words: str) -> str:
    """The words without what a name cannot hold, and short enough to take a number."""
    return " ".join(re.sub(r"[^\w'’.&-]|_", " ", words).split())[: LONGEST_NAME - _ROOM_FOR_A_NUMBER].strip()
