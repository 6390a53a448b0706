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
from rules.homebrew.engine.turn_scope import Clerk
from rules.homebrew.engine.wording import in_words, sentences
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.formulas.syntax import names_in
from rules.homebrew.house.bindings import Binding
from rules.homebrew.house.declarations import declared_blanks
from rules.homebrew.house.sections.actions import Action, Outcome
from rules.homebrew.house.sections.blanks import Blank, BlankType
from rules.homebrew.house.stats import StatType, Visible
from rules.homebrew.house.vocabulary import RESULT, TARGET, About
from rules.homebrew.mechanics.actions.answers import Allowance, numbers_among
from rules.homebrew.mechanics.actions.computer import wishes
from rules.homebrew.mechanics.actions.kinds import order_kinds
from rules.homebrew.mechanics.actions.orders import Act
from rules.homebrew.mechanics.banking import refund
from rules.homebrew.state.world import HomebrewTurn
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.toolkit.mechanic import Mechanic
from rules.homebrew.toolkit.rule_checker import Proofreader
from rules.homebrew.toolkit.rule_orders import is_stock, require
from rules.homebrew.toolkit.topic_writer import Chapter, TopicWriter
from rules.homebrew.view import HomebrewDraft

SECTION = "Actions"
COVERT_SECTION = "Covert operations"
_DONE = Outcome(name="Done")
"""For an action that has no outcomes."""


@dataclass(frozen=True, slots=True)
class _Result:
    given: Given[Act]
    title: str
    ruling: str
    outcome: Outcome
    consequences: Consequences
    target_text: str
    own_rolls: Sequence[Roll]
    other_rolls: Sequence[Roll]


def take_actions(turn: HomebrewTurn) -> None:
    """All are paid for, then all are decided, and only then does any take effect."""
    begun = []
    totals: defaultdict[tuple[FactionId, str], dict[Allowance, Decimal]] = defaultdict(dict)

    def begin(turn: HomebrewTurn, given: Given[Act]) -> None:
        order = given.order
        clerk = _clerk(turn, given)
        used = totals[given.faction, given.order.key]
        # The quote may have counted on a purchase that has failed, or on what has since been sent away.
        limited = [key for key, blank in numbers_among(order.rule.blanks) if not _is_about_money(clerk, blank)]
        order.require_within_bounds(clerk, limited, used)
        require(clerk, order.rule)
        turn.charge(given, f"{SECTION}: {order.rule.name}")
        order.count_toward(used)
        begun.append(given)

    turn.carry_out(Act, begin)
    for result in [_decide(turn, given) for given in begun]:
        _take_effect(turn, result)


def _is_about_money(scope: Scope, blank: Blank) -> bool:
    """Its bounds rest on a balance, which the turn's earlier prices have lowered since the order was checked."""
    formulas = filter(None, (blank.min, blank.max, blank.per_turn))
    return any(name in scope.book.currencies for formula in formulas for name in names_in(formula))


def _clerk(turn: HomebrewTurn, given: Given[Act]) -> Clerk:
    order = given.order
    clerk = Clerk.of(turn, given.faction, "", f"{order.kind}/{given.fingerprint}", order.aim)
    clerk.title = order.title(clerk)
    order.set_up(clerk)
    return clerk


def _decide(turn: HomebrewTurn, given: Given[Act]) -> _Result:
    rule = given.order.rule
    clerk = _clerk(turn, given)
    own = clerk.roll(rule.roll or "0", public=rule.in_public, for_itself=not rule.in_public)
    opposition = clerk.roll(rule.against or "0", public=rule.in_public)
    if opposition.rolls and not rule.in_public:
        opposition = replace(opposition, is_open=False)
    name = clerk.own.nation.name
    result = own.total - opposition.total
    own_rolls = own.toward(rule.outcomes, name, opposition)
    other_rolls = opposition.by("The opposition")
    is_unseen = rule.covert or bool(rule.against) or clerk.book.vocabulary.is_secret(rule.roll or "0", clerk.bindings)
    clerk.bind({RESULT: Binding.of(result, is_secret=is_unseen)})
    outcome = next((one for one in rule.outcomes if one.up_to is None or result <= Fraction(one.up_to)), _DONE)
    if rule.judged:
        against = f" against {in_words(opposition.total)}" if rule.against else ""
        rolled = f"The roll came to {in_words(own.total)}{against}: {outcome.name}." if rule.roll else ""
        by_the_dice = outcome
        outcome = _judged(clerk, given, outcome, rolled, (*own_rolls, *other_rolls))
        if outcome is not by_the_dice:
            own_rolls = own.by(f"{name}, overruled by the moderator")
    consequences = clerk.work_out(rule, outcome, cause=rule.name)
    target_text = clerk.sentence(outcome.target_text)
    return _Result(given, clerk.title, _ruling_key(clerk), outcome, consequences, target_text, own_rolls, other_rolls)


def _ruling_key(clerk: Clerk) -> str:
    return f"judge/{clerk.label}"


def _judged(clerk: Clerk, given: Given[Act], rolled: Outcome, context: str, rolls: tuple[Roll, ...]) -> Outcome:
    order = given.order
    outcomes = {slug(outcome.name): outcome for outcome in given.order.rule.outcomes}
    ruling = Ruling(
        key=_ruling_key(clerk),
        question=f"What comes of {clerk.own.nation.name}'s {clerk.title}?",
        audience=everyone(given.faction) if order.rule.in_public else only(given.faction),
        options={key: outcome.name for key, outcome in outcomes.items()},
        default=slug(rolled.name),
        context=f"{context} {_where_to_look(order.picture)}".strip(),
        quote=order.writing,
        about=f"On {clerk.own.nation.name}'s {clerk.title}:",
        rolls=rolls,
        routine=not (order.aim or order.picture) and is_stock(order.writing, order.rule.ideas),
    )
    return outcomes[clerk.turn.ask(ruling)]


def _where_to_look(picture: str) -> str:
    if not picture:
        return ""
    return f"Its picture: {picture}" if links_in(picture) else f"Its picture, {picture}, is with the faction's post."


def _take_effect(turn: HomebrewTurn, result: _Result) -> None:
    given = result.given
    consequences = result.consequences
    faction = given.faction
    rule = given.order.rule
    target = given.order.aim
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


def _tell_target(turn: HomebrewTurn, result: _Result, target: FactionId) -> None:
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


def foresee(draft: HomebrewDraft, coming: Forecast) -> None:
    """All are worked out from the same moment, as in the turn."""
    expected = []
    for order in draft.earlier(Act):
        scope = Scope(coming.position, draft.view.foreign[order.aim] if order.aim else None, coming.work)
        with suppress(FormulaError):
            expected.append((order.title(scope), order.foreseen(order.set_up(scope))))
    for title, consequences in expected:
        coming.expect(title, consequences)


def _proofread(reader: Proofreader) -> None:
    for key, action in reader.book.actions.items():
        where = f"actions.{key}"
        about = reader.subjects(where, target=action.target, place=action.place)
        with reader.knowing():
            _proofread_blanks(reader, f"{where}.blanks", action, about)
            reader.fixed(f"{where}.fixed", action.fixed, about)
            reader.offering(where, action, about)
            reader.formula(f"{where}.roll", action.roll, about, dice=True)
            reader.formula(f"{where}.against", action.against, about, dice=True)
            _proofread_effects(reader, where, action, (*about, RESULT))


def _proofread_blanks(reader: Proofreader, where: str, action: Action, about: About) -> None:
    for key in action.blanks:
        reader.new_name(f"{where}.{key}", key)
    reader.bind(declared_blanks(reader.book, action.blanks))
    for key, blank in action.blanks.items():
        reader.subjects(f"{where}.{key}", place=blank.type is BlankType.PLACE)
        for setting in ("min", "max", "per_turn"):
            reader.formula(f"{where}.{key}.{setting}", getattr(blank, setting), about, for_players=True)
        with reader.at(f"{where}.{key}.of"):
            stat = reader.known_stat(blank.of, reader.book.stats) if blank.of else None
            if stat and (stat.type is not StatType.LIST or stat.visible is Visible.MODERATOR):
                raise Refused(f"`{blank.of}` is not a list that players can see")


def _proofread_effects(reader: Proofreader, where: str, action: Action, about: About) -> None:
    reader.effects(where, action, about)
    for position, outcome in enumerate(action.outcomes, 1):
        row = f"{where}.outcomes.{position}"
        reader.effects(row, outcome, about)
        if outcome.target_text and not action.target:
            reader.problems.append(f"{row}.target_text: the action has no target; give it `target = true`")
        reader.sentence(f"{row}.target_text", outcome.target_text, (*about, TARGET))


def _topics(writer: TopicWriter) -> Iterator[Chapter]:
    for kind in writer.kinds_of(Act):
        with writer.knowing(declared_blanks(writer.book, kind.rule.blanks)):
            asked = [_about_blank(writer, key, blank) for key, blank in kind.rule.blanks.items()]
            values = writer.fixed(kind.rule.fixed)
            chapter = writer.chapter(kind, *asked, values and f"Here {values}.", *_rules_of(writer, kind.rule))
        yield chapter


def _about_blank(writer: TopicWriter, key: str, blank: Blank) -> str:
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
    return f"{name} ({', '.join(f'{key} {number(value)}' for key, value in figures.items())})" if figures else name


def _rules_of(writer: TopicWriter, rule: Action) -> Iterator[str]:
    if rule.roll:
        against = f" less {writer.formula(rule.against)}" if rule.against else ""
        yield f"The result is {writer.formula(rule.roll)}{against}."
    if effects := writer.effects(rule):
        yield f"{'Whatever the outcome' if rule.outcomes else 'It gives'}: {effects}."
    for outcome in rule.outcomes:
        band = ""
        if rule.roll:
            band = "Above that: " if outcome.up_to is None else f"Up to {number(outcome.up_to)}: "
        yield sentences(band + outcome.name, writer.effects(outcome), "The price is refunded" if outcome.refund else "")
    if rule.judged:
        yield "The moderator has the last word on the outcome."
    if rule.covert:
        yield "It is covert: you do not see the dice."


MECHANIC = Mechanic(order_kinds=order_kinds, proofread=_proofread, topics=_topics, wishes=wishes)
