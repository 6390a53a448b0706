"""A turn's comings and goings in blocs, and the motions that are put for the next."""

from typing import Any

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.turns.events import Audience, Weight, everyone, only
from rules.core.turns.turn import Given
from rules.core.wording.words import slug
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.house.sections.blocs import ALL, Joining
from rules.homebrew.mechanics.blocs.orders import (
    Expel,
    Found,
    Invite,
    Join,
    Leave,
    MotionOrder,
    MoveMeasure,
    Resolve,
    bloc_called,
    require_qualified,
    require_room_to_found,
)
from rules.homebrew.mechanics.blocs.wording import motion_name, question_in_news
from rules.homebrew.state.blocs import Bloc, Motion, MotionType
from rules.homebrew.state.membership import SECTION, blocs_of, charter_of, founders_rule, set_members
from rules.homebrew.state.world import HomebrewTurn


def carry_out_bloc_orders(turn: HomebrewTurn) -> None:
    turn.carry_out(Leave, _leave)
    turn.carry_out(Found, _found)
    turn.carry_out(Invite, _invite)
    turn.carry_out(Join, _join)
    turn.carry_out(MotionOrder, _move)


def audience_of(turn: HomebrewTurn, bloc: Bloc, *concerned: FactionId) -> Audience:
    """Who hears what happens in a bloc: its members, which makes it news if every faction always belongs."""
    is_open = charter_of(turn.state.house, bloc.rule).members == ALL
    return everyone(*concerned) if is_open else only(*bloc.members, *concerned)


def _news(turn: HomebrewTurn, kind: str, text: str, *concerned: FactionId) -> None:
    turn.tell(everyone(*concerned), kind, SECTION, text, weight=Weight.NOTABLE)


def _require_qualified(turn: HomebrewTurn, faction: FactionId, bloc: Bloc) -> None:
    scope = TurnScope.of(turn, faction, bloc.name, f"bloc/{slug(bloc.name)}")
    require_qualified(scope, charter_of(turn.state.house, bloc.rule), bloc.name)


def admit(turn: HomebrewTurn, key: str, faction: FactionId) -> None:
    """Add a member to a bloc, or refuse one that does not meet its terms."""
    bloc = blocs_of(turn.state)[key]
    if faction not in bloc.members:
        _require_qualified(turn, faction, bloc)
        set_members(turn.state, key, (*bloc.members, faction))
        _news(turn, "bloc-joined", f"{turn.who(faction)} joined {bloc.name}.", faction, *bloc.members)


def remove_member(turn: HomebrewTurn, key: str, faction: FactionId, *, is_expelled: bool = False) -> None:
    bloc = blocs_of(turn.state)[key]
    leaver = turn.who(faction)
    if faction in bloc.members:
        set_members(turn.state, key, tuple(member for member in bloc.members if member != faction))
        ending = "." if key in turn.state.blocs else ", which is no more."
        parting = f"{leaver.was} expelled from" if is_expelled else f"{leaver} left"
        _news(turn, "bloc-left", f"{parting} {bloc.name}{ending}", *bloc.members)


def _leave(turn: HomebrewTurn, given: Given[Leave]) -> None:
    key, _ = bloc_called(blocs_of(turn.state), given.order.bloc)
    remove_member(turn, key, given.faction)


def _found(turn: HomebrewTurn, given: Given[Found]) -> None:
    world = turn.state
    name = given.order.name
    bloc = Bloc(name=name, rule=founders_rule(world.house), members=(given.faction,))
    require_room_to_found(world.house, blocs_of(world), given.faction, name)
    _require_qualified(turn, given.faction, bloc)
    world.blocs[f"{turn.number}-{given.faction}-{slug(name)}"] = bloc
    _news(turn, "bloc-founded", f"{turn.who(given.faction)} founded {name}.", given.faction)


def _invite(turn: HomebrewTurn, given: Given[Invite]) -> None:
    if not turn.agreed(given):
        return
    key, bloc = bloc_called(blocs_of(turn.state), given.order.bloc)
    if given.faction not in bloc.members:
        raise Refused(f"By then you were not in {bloc.name}.")
    admit(turn, key, given.order.to)


def _join(turn: HomebrewTurn, given: Given[Join]) -> None:
    world = turn.state
    faction = given.faction
    key, bloc = bloc_called(blocs_of(world), given.order.bloc)
    if charter_of(world.house, bloc.rule).joining is Joining.OPEN or not bloc.members:
        admit(turn, key, faction)
    elif faction not in bloc.members:
        _put(turn, key, faction, business=MotionType.ADMISSION, target=faction)


def _move(turn: HomebrewTurn, given: Given[MotionOrder]) -> None:
    order = given.order
    mover = given.faction
    key, _ = order.among(blocs_of(turn.state), mover)
    if isinstance(order, MoveMeasure):
        turn.charge(given, f"{SECTION}: {order.rule.name}")
        details = {"measure": order.key, "target": order.target_faction, "text": order.text}
        _put(turn, key, mover, business=MotionType.MEASURE, mover=mover, **details)
    elif isinstance(order, Expel):
        _put(turn, key, mover, business=MotionType.EXPULSION, mover=mover, target=order.target, text=order.text)
    elif isinstance(order, Resolve):
        _put(turn, key, mover, business=MotionType.RESOLUTION, mover=mover, text=order.text)


def add_to_agenda(turn: HomebrewTurn, key: str, **details: Any) -> Motion:
    """Put a motion on the bloc's agenda for the next turn."""
    motions = turn.state.motions
    earlier = [motion for motion in motions if (motion.bloc, motion.turn) == (key, turn.number) and not motion.dispute]
    motions.append(Motion(bloc=key, turn=turn.number, number=len(earlier) + 1, **details))
    return motions[-1]


def _put(turn: HomebrewTurn, key: str, author: FactionId, **details: Any) -> None:
    world = turn.state
    motion = add_to_agenda(turn, key, **details)
    bloc = blocs_of(world)[key]
    question = question_in_news(world.house, bloc, motion, turn.who)
    text = f"{motion_name(bloc, motion)}: {question} The vote is next turn."
    turn.tell(audience_of(turn, bloc, author), "motion-put", SECTION, text, quote=motion.text)
