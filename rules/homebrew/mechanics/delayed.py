"""Effects that come later, or recur for a term."""

from collections.abc import Iterator
from fractions import Fraction

from rules.core.model import FactionId
from rules.core.turns.events import MODERATORS, Weight, only
from rules.core.wording.pages import Line
from rules.core.wording.words import slug
from rules.homebrew.engine.advance_notice import next_occasion, notice_of
from rules.homebrew.engine.committing import UNEXPLAINED, announce, commit, follow_through
from rules.homebrew.engine.consequences import Consequences, EffectCalculator
from rules.homebrew.engine.effects import describe
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.engine.wording import sentences
from rules.homebrew.house.bindings import Binding, BindingKind
from rules.homebrew.plan import preview_scope
from rules.homebrew.state.pending import PendingEffect
from rules.homebrew.state.world import HomebrewTurn, World
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.toolkit.mechanic import Loss, Mechanic
from rules.homebrew.toolkit.rule_checker import RuleChecker
from rules.homebrew.view import HomebrewDraft

SECTION = "Falling due"


def run_due(turn: HomebrewTurn) -> None:
    """Carry out the effects that fall due.

    All are worked out from the same moment, and only then does any take effect.
    """
    world = turn.state
    ranks = {faction: rank for rank, faction in enumerate(turn.factions)}
    live = world.live_pending()
    due = sorted((one for one in live if one.due <= turn.number), key=lambda one: ranks[one.faction])
    occasions = [(pending, _work_out(turn, pending)) for pending in due]
    world.pending = [left for one in live if (left := _what_is_left(one, turn.number))]
    for pending, consequences in occasions:
        _take_effect(turn, pending, consequences)


def _work_out(turn: HomebrewTurn, pending: PendingEffect) -> Consequences:
    label = f"due-{slug(pending.name)}/{pending.target or ''}/{pending.place}"
    scope = TurnScope.of(turn, pending.faction, pending.name, label, pending.target)
    scope.at(pending.place).bind(pending.bindings)
    return EffectCalculator(scope, pending.name, copies=pending.copies).of_occasion(pending.effects)


def _what_is_left(pending: PendingEffect, turn: int) -> PendingEffect | None:
    if pending.due > turn:
        return pending
    if pending.times == 1:
        return None
    return pending.model_copy(
        update={"due": turn + pending.effects.every, "times": pending.times - 1, "has_begun": True}
    )


def _take_effect(turn: HomebrewTurn, pending: PendingEffect, consequences: Consequences) -> None:
    faction = pending.faction
    title = UNEXPLAINED if pending.is_secret else pending.name
    changed = describe(turn.state.house, commit(turn, faction, consequences.changes, title))
    if changed or consequences.text:
        is_last_of_several = pending.has_begun and pending.times == 1 and not pending.is_secret
        text = sentences(
            consequences.text,
            f"{title}: {changed}" if changed else "",
            "That was the last time" if is_last_of_several else "",
        )
        weight = Weight.ROUTINE if pending.has_begun and not consequences.text else Weight.NOTABLE
        turn.tell(only(faction), "fell-due", SECTION, text, weight=weight)
    if pending.is_secret and changed:
        told = f"{pending.name} struck {turn.state.name_of(faction)}: {changed}."
        turn.tell(MODERATORS, "secret-step", "Hidden stats", told)
    announce(turn, "News", consequences.news)
    follow_through(turn, faction, consequences, pending.name, is_secret=pending.is_secret, is_covert=pending.is_covert)


def foresee(draft: HomebrewDraft, forecast: Forecast) -> None:
    turn = draft.view.turn
    begun_now = list(forecast.pending)
    due = [one for one in (*draft.view.pending, *begun_now) if one.due <= turn]
    for pending, occasion in [(one, next_occasion(one, forecast.position, forecast.work)) for one in due]:
        forecast.expect(_title(draft, pending), occasion)
    later = (one for one in begun_now if one.last_turn > turn)
    forecast.lines += [(one.name, notice_of(one, forecast.position, forecast.work)) for one in later]


def pending_lines(draft: HomebrewDraft) -> Iterator[Line]:
    """A line of `/status` for each effect that is still to come, the soonest first."""
    view = draft.view
    work = preview_scope(draft).work
    for pending in sorted(view.pending, key=lambda one: one.due):
        if pending.faction == view.faction or next_occasion(pending, view.own, work).changes:
            yield Line(notice_of(pending, view.own, work), _title(draft, pending))


def _title(draft: HomebrewDraft, pending: PendingEffect) -> str:
    view = draft.view
    if pending.faction != view.faction:
        return f"{view.name_of(pending.faction)}'s {pending.name}"
    subjects = [view.name_of(pending.target)] if pending.target else []
    if pending.place:
        subjects.append(view.own.map.name(pending.place))
    return f"{pending.name} ({', '.join(subjects)})" if subjects else pending.name


def _carry_over(old: World, new: World) -> Iterator[Loss]:
    new.pending = []
    for pending in old.pending:
        checker = RuleChecker(new.house)
        with checker.temporary_bindings(pending.bindings):
            about = checker.subjects("", target=bool(pending.target), place=bool(pending.place))
            checker.occasion("", pending.effects, about)
        if checker.problems:
            yield f"{pending.name} no longer fits the rules, and stops", old.name_of(pending.faction)
        else:
            new.pending.append(pending)


def _on_split(world: World, parent: FactionId, child: FactionId, share: Fraction) -> None:
    """The parent keeps its debts and its dues, but for what is under way in the places that break away."""
    for position, pending in enumerate(world.pending):
        site = world.places.get(pending.place)
        if pending.faction == parent and site and site.owner == child:
            world.pending[position] = pending.model_copy(update={"faction": child})


def _on_merger(world: World, absorbed: FactionId, heir: FactionId) -> None:
    """The heir takes on its debts and its dues. What lay between the two ends."""
    both = {absorbed, heir}
    lasting = (one for one in world.pending if not (one.faction in both and both <= one.nations))
    world.pending = [_handed_on(one, absorbed, heir) for one in lasting]


def _handed_on(pending: PendingEffect, absorbed: FactionId, heir: FactionId) -> PendingEffect:
    old, new = (Binding(kind=BindingKind.NATION, value=faction) for faction in (absorbed, heir))
    changed = {
        "faction": heir if pending.faction == absorbed else pending.faction,
        "target": heir if pending.target == absorbed else pending.target,
        "bindings": {name: new if binding == old else binding for name, binding in pending.bindings.items()},
    }
    return pending.model_copy(update=changed)


def _on_retirement(world: World, nation: FactionId) -> None:
    world.pending = [one for one in world.pending if nation not in one.nations]


MECHANIC = Mechanic(carry_over=_carry_over, on_split=_on_split, on_merger=_on_merger, on_retirement=_on_retirement)
