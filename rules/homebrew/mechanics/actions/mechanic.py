"""Rolled, contested, judged and covert actions, each with its table of outcomes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from rules.core.dice import Roll
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.turns.events import MODERATORS, Weight, everyone, only
from rules.core.turns.rulings import Ruling
from rules.core.turns.turn import Given
from rules.core.wording.links import links_in
from rules.core.wording.prose import indefinite, listed, number, shortened
from rules.core.wording.words import slug
from rules.homebrew.engine.committing import UNEXPLAINED, announce, commit, follow_through
from rules.homebrew.engine.consequences import Consequences
from rules.homebrew.engine.effects import describe
from rules.homebrew.engine.scope import Scope
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.engine.wording import in_words, sentences
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.formulas.syntax import names_in
from rules.homebrew.house.bindings import Binding
from rules.homebrew.house.declarations import declared_blanks
from rules.homebrew.house.sections.actions import Action, ActionOutcome
from rules.homebrew.house.sections.blanks import ActionBlank, BlankType
from rules.homebrew.house.stats import StatType, Visible
from rules.homebrew.house.vocabulary import RESULT, TARGET, About
from rules.homebrew.mechanics.actions.answers import numbers_among
from rules.homebrew.mechanics.actions.computer import spending_options
from rules.homebrew.mechanics.actions.kinds import order_kinds
from rules.homebrew.mechanics.actions.orders import ActionOrder
from rules.homebrew.mechanics.banking import refund
from rules.homebrew.plan import Allowance
from rules.homebrew.state.world import HomebrewTurn
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.toolkit.mechanic import Mechanic
from rules.homebrew.toolkit.rule_checker import RuleChecker
from rules.homebrew.toolkit.rule_orders import is_stock_text, require
from rules.homebrew.toolkit.topic_writer import TopicText, TopicWriter
from rules.homebrew.view import HomebrewDraft

SECTION = "Actions"
COVERT_SECTION = "Covert operations"
_DONE = ActionOutcome(name="Done")
"""For an action that has no outcomes."""


@dataclass(frozen=True, slots=True)
class _DecidedAction:
    given: Given[ActionOrder]
    title: str
    ruling: str
    outcome: ActionOutcome
    consequences: Consequences
    target_text: str
    own_rolls: Sequence[Roll]
    other_rolls: Sequence[Roll]


def take_actions(turn: HomebrewTurn) -> None:
    """Carry out the turn's actions. All are paid for, then all are decided, and only then does any take effect."""
    begun = []
    totals: defaultdict[tuple[FactionId, str], dict[Allowance, Decimal]] = defaultdict(dict)

    def begin(turn: HomebrewTurn, given: Given[ActionOrder]) -> None:
        order = given.order
        scope = _scope_for(turn, given)
        used = totals[given.faction, given.order.key]
        # The quote may have counted on a purchase that has failed, or on what has since been sent away.
        limited = [key for key, blank in numbers_among(order.rule.blanks) if not _is_about_money(scope, blank)]
        order.require_within_bounds(scope, limited, used)
        require(scope, order.rule)
        turn.charge(given, f"{SECTION}: {order.rule.name}")
        order.count_toward(used)
        begun.append(given)

    turn.carry_out(ActionOrder, begin)
    for result in [_decide(turn, given) for given in begun]:
        _take_effect(turn, result)


def _is_about_money(scope: Scope, blank: ActionBlank) -> bool:
    """Whether a blank's bounds rest on a balance, which the turn's prices have lowered since the order's check."""
    formulas = filter(None, (blank.min, blank.max, blank.per_turn))
    return any(name in scope.book.currencies for formula in formulas for name in names_in(formula))


def _scope_for(turn: HomebrewTurn, given: Given[ActionOrder]) -> TurnScope:
    order = given.order
    scope = TurnScope.of(turn, given.faction, "", f"{order.kind}/{given.fingerprint}", order.target_faction)
    scope.title = order.title(scope)
    order.set_up(scope)
    return scope


def _decide(turn: HomebrewTurn, given: Given[ActionOrder]) -> _DecidedAction:
    rule = given.order.rule
    scope = _scope_for(turn, given)
    own = scope.roll(rule.roll or "0", public=rule.in_public, for_itself=not rule.in_public)
    opposition = scope.roll(rule.against or "0", public=rule.in_public)
    if opposition.rolls and not rule.in_public:
        opposition = replace(opposition, is_open=False)
    name = scope.own.nation.name
    result = own.total - opposition.total
    own_rolls = own.toward(rule.outcomes, name, opposition)
    other_rolls = opposition.by("The opposition")
    is_unseen = rule.covert or bool(rule.against) or scope.book.vocabulary.is_secret(rule.roll or "0", scope.bindings)
    scope.bind({RESULT: Binding.of(result, is_secret=is_unseen)})
    outcome = next((one for one in rule.outcomes if one.up_to is None or result <= Fraction(one.up_to)), _DONE)
    if rule.judged:
        against = f" against {in_words(opposition.total)}" if rule.against else ""
        rolled = f"The roll came to {in_words(own.total)}{against}: {outcome.name}." if rule.roll else ""
        by_the_dice = outcome
        outcome = _judged(scope, given, outcome, rolled, (*own_rolls, *other_rolls))
        if outcome is not by_the_dice:
            own_rolls = own.by(f"{name}, overruled by the moderator")
    consequences = scope.work_out(rule, outcome, cause=rule.name)
    target_text = scope.sentence(outcome.target_text)
    return _DecidedAction(
        given=given,
        title=scope.title,
        ruling=_ruling_key(scope),
        outcome=outcome,
        consequences=consequences,
        target_text=target_text,
        own_rolls=own_rolls,
        other_rolls=other_rolls,
    )


def _ruling_key(scope: TurnScope) -> str:
    return f"judge/{scope.label}"


def _judged(
    scope: TurnScope, given: Given[ActionOrder], rolled: ActionOutcome, context: str, rolls: tuple[Roll, ...]
) -> ActionOutcome:
    order = given.order
    outcomes = {slug(outcome.name): outcome for outcome in given.order.rule.outcomes}
    ruling = Ruling(
        key=_ruling_key(scope),
        question=f"What comes of {scope.own.nation.name}'s {scope.title}?",
        audience=everyone(given.faction) if order.rule.in_public else only(given.faction),
        options={key: outcome.name for key, outcome in outcomes.items()},
        default=slug(rolled.name),
        context=f"{context} {_where_to_look(order.picture)}".strip(),
        quote=order.writing,
        about=f"On {scope.own.nation.name}'s {scope.title}:",
        rolls=rolls,
        routine=not (order.target_faction or order.picture) and is_stock_text(order.writing, order.rule.ideas),
    )
    return outcomes[scope.turn.ask(ruling)]


def _where_to_look(picture: str) -> str:
    if not picture:
        return ""
    return f"Its picture: {picture}" if links_in(picture) else f"Its picture, {picture}, is with the faction's post."


def _take_effect(turn: HomebrewTurn, result: _DecidedAction) -> None:
    given = result.given
    consequences = result.consequences
    faction = given.faction
    rule = given.order.rule
    target = given.order.target_faction
    section = COVERT_SECTION if rule.covert else SECTION
    reason = f"{SECTION}: {rule.name}"
    if result.outcome.refund:
        refund(turn, faction, given.quote.cost, f"{reason}, refunded")
    changed = describe(turn.state.house, commit(turn, faction, consequences.changes, reason))
    # A covert outcome's name and dice stay unsaid, so that a false report can read exactly like a true one.
    is_unnamed = result.outcome is _DONE or (rule.covert and consequences.text)
    named = result.title if is_unnamed else f"{result.title}: {result.outcome.name}"
    text = sentences(named, consequences.text, changed, "It cost you nothing" if result.outcome.refund else "")
    rolls = () if rule.covert or rule.in_public else result.own_rolls
    quote = shortened(given.order.writing, 200)
    turn.tell(
        only(faction),
        "action",
        section,
        text,
        weight=Weight.NOTABLE,
        rolls=rolls,
        quote=quote,
        ruling=result.ruling,
        secret_roll=rule.covert and bool(result.own_rolls),
    )
    every_roll = (*result.own_rolls, *result.other_rolls)
    concerned = (faction, target) if target and not rule.covert else ()
    announce(turn, "News", consequences.news, *concerned, rolls=every_roll if rule.in_public else ())
    if rule.covert:
        truth = f"{turn.state.name_of(faction)}'s {result.title}: {result.outcome.name}."
        turn.tell(MODERATORS, "covert-outcome", section, truth, rolls=every_roll)
    if target:
        _tell_target(turn, result, target)
    follow_through(turn, faction, consequences, rule.name, besides=[target], is_covert=rule.covert)


def _tell_target(turn: HomebrewTurn, result: _DecidedAction, target: FactionId) -> None:
    rule = result.given.order.rule
    actor = turn.state.name_of(result.given.faction)
    cause = UNEXPLAINED if rule.covert else f"{actor}'s {rule.name}"
    changed = describe(turn.state.house, commit(turn, target, result.consequences.changes, cause))
    opening = result.target_text
    if not opening and not rule.covert:
        ending = "" if result.outcome is _DONE else f". The outcome for {actor}: {result.outcome.name}"
        opening = f"{cause} was aimed at you{ending}"
    if opening or changed:
        text = sentences(opening or "Something is amiss", changed)
        turn.tell(only(target), "targeted", "At home", text, weight=Weight.NOTABLE)


def foresee(draft: HomebrewDraft, forecast: Forecast) -> None:
    """Add what the faction's actions are sure to do. All are worked out from the same moment, as in the turn."""
    expected = []
    for order in draft.earlier(ActionOrder):
        scope = Scope(
            forecast.position, draft.view.foreign[order.target_faction] if order.target_faction else None, forecast.work
        )
        with suppress(FormulaError):
            expected.append((order.title(scope), order.foreseen(order.set_up(scope))))
    for title, consequences in expected:
        forecast.expect(title, consequences)


def _check_rules(checker: RuleChecker) -> None:
    for key, action in checker.book.actions.items():
        where = f"actions.{key}"
        about = checker.subjects(where, target=action.target, place=action.place)
        with checker.temporary_bindings():
            _check_blanks(checker, f"{where}.blanks", action, about)
            checker.fixed(f"{where}.fixed", action.fixed, about)
            checker.orderable(where, action, about)
            checker.formula(f"{where}.roll", action.roll, about, dice=True)
            checker.formula(f"{where}.against", action.against, about, dice=True)
            _check_effects(checker, where, action, (*about, RESULT))


def _check_blanks(checker: RuleChecker, where: str, action: Action, about: About) -> None:
    for key in action.blanks:
        checker.new_name(f"{where}.{key}", key)
    checker.bind(declared_blanks(checker.book, action.blanks))
    for key, blank in action.blanks.items():
        checker.subjects(f"{where}.{key}", place=blank.type is BlankType.PLACE)
        for setting in ("min", "max", "per_turn"):
            checker.formula(f"{where}.{key}.{setting}", getattr(blank, setting), about, for_players=True)
        with checker.at(f"{where}.{key}.of"):
            stat = checker.known_stat(blank.of, checker.book.stats) if blank.of else None
            if stat and (stat.type is not StatType.LIST or stat.visible is Visible.MODERATOR):
                raise Refused(f"`{blank.of}` is not a list that players can see")


def _check_effects(checker: RuleChecker, where: str, action: Action, about: About) -> None:
    checker.effects(where, action, about)
    for position, outcome in enumerate(action.outcomes, 1):
        row = f"{where}.outcomes.{position}"
        checker.effects(row, outcome, about)
        if outcome.target_text and not action.target:
            checker.problems.append(f"{row}.target_text: the action has no target; give it `target = true`")
        checker.sentence(f"{row}.target_text", outcome.target_text, (*about, TARGET))


def _topics(writer: TopicWriter) -> Iterator[TopicText]:
    for kind in writer.kinds_of(ActionOrder):
        with writer.temporary_bindings(declared_blanks(writer.book, kind.rule.blanks)):
            asked = [_about_blank(writer, key, blank) for key, blank in kind.rule.blanks.items()]
            values = writer.fixed(kind.rule.fixed)
            meanings = f"Here {values}." if values else ""
            topic = writer.topic(kind, *asked, meanings, *_rules_of(writer, kind.rule))
        yield topic


def _about_blank(writer: TopicWriter, key: str, blank: ActionBlank) -> str:
    terms = [indefinite(blank.type)]
    if blank.options:
        terms = [listed((_about_option(name, row) for name, row in blank.options.items()), "or")]
    elif blank.of:
        terms = [f"an item of {writer.book.stats[blank.of].name}"]
    bounds = (("at least {}", blank.min), ("at most {}", blank.max), ("at most {} in all in a turn", blank.per_turn))
    terms += [words.format(writer.formula(formula)) for words, formula in bounds if formula]
    if blank.default is not None:
        terms.append(f"by default {blank.default or 'none'}")
    return f"`{key}` is {', '.join(terms)}."


def _about_option(name: str, figures: Mapping[str, Decimal]) -> str:
    said = ", ".join(f"{key} {number(value)}" for key, value in figures.items())
    return f"{name} ({said})" if said else name


def _rules_of(writer: TopicWriter, rule: Action) -> Iterator[str]:
    if rule.roll:
        against = f" less {writer.formula(rule.against)}" if rule.against else ""
        yield f"The result is {writer.formula(rule.roll)}{against}."
    if effects := writer.effects(rule):
        yield f"Whatever the outcome: {effects}." if rule.outcomes else f"It gives: {effects}."
    for outcome in rule.outcomes:
        band = ""
        if rule.roll:
            band = "Above that: " if outcome.up_to is None else f"Up to {number(outcome.up_to)}: "
        yield sentences(band + outcome.name, writer.effects(outcome), "The price is refunded" if outcome.refund else "")
    if rule.judged:
        yield "The moderator has the last word on the outcome."
    if rule.covert:
        yield "It is covert: you do not see the dice."


MECHANIC = Mechanic(
    order_kinds=order_kinds, check_rules=_check_rules, topics=_topics, spending_options=spending_options
)
