"""Treaties as a mechanic: making and keeping them, and their checks, topics and computer moves."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Offer
from rules.core.orders.responses import Accept, answer_offers
from rules.core.turns.events import Weight, everyone, only
from rules.core.turns.turn import Given
from rules.core.wording.persons import together
from rules.core.wording.prose import count
from rules.homebrew.engine.committing import commit
from rules.homebrew.engine.effects import changes_of, describe, foreseen
from rules.homebrew.engine.scope import Scope
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.engine.wording import sentences
from rules.homebrew.house.sections.treaties import Relation, Treaty
from rules.homebrew.house.vocabulary import TARGET
from rules.homebrew.mechanics.treaties.limits import require_free
from rules.homebrew.mechanics.treaties.orders import (
    End,
    Impose,
    Propose,
    ProposeUnequal,
    TreatyOrder,
    can_be_ended,
    endable_ties,
    order_kinds,
)
from rules.homebrew.mechanics.treaties.war_policy import WarPolicy
from rules.homebrew.state.world import HomebrewTurn, World
from rules.homebrew.toolkit.computer_player import ComputerPlayer, keenness_in
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.toolkit.mechanic import Loss, Mechanic
from rules.homebrew.toolkit.rule_checker import RuleChecker
from rules.homebrew.toolkit.topic_writer import TopicText, TopicWriter
from rules.homebrew.view import HomebrewDraft

SECTION = "Diplomacy"
_URGE_TO_PROPOSE = 0.3
_URGE_TO_IMPOSE = 0.05
"""The chances that the computer tries one in a turn, at a keenness of 1."""
_EXPLAINED = {
    Relation.WAR: "Your units fight each other and take each other's land, from the turn in which it is declared.",
    Relation.PEACE: "Your units do not fight each other. It ends a war.",
    Relation.PASSAGE: "Your units do not fight each other, and may cross each other's land. It ends a war.",
}


def conduct_diplomacy(turn: HomebrewTurn) -> None:
    """End treaties, then impose measures, then sign what is agreed."""
    turn.carry_out(End, _end)
    turn.carry_out(Impose, _impose)
    turn.carry_out(Propose, _sign)


def _is_in_force(world: World, key: str, first: FactionId, second: FactionId) -> bool:
    return second in world.treaties.get(key, {}).get(first, {})


def _remove(world: World, key: str, first: FactionId, second: FactionId) -> None:
    makers = world.treaties[key]
    del makers[first][second]
    if not makers[first]:
        del makers[first]


def _enter(turn: HomebrewTurn, made: str, maker: FactionId, other: FactionId) -> None:
    world = turn.state
    relation = world.house.treaties[made].relation
    turns = world.house.treaties[made].turns
    for key, rule in world.house.treaties.items():
        # War tears up a peace, and peace ends a war.
        if relation and rule.relation and (relation is Relation.WAR) != (rule.relation is Relation.WAR):
            for first, second in ((maker, other), (other, maker)):
                if _is_in_force(world, key, first, second):
                    _remove(world, key, first, second)
    last_turn = turn.number + turns - 1 if turns else None
    world.treaties.setdefault(made, {}).setdefault(maker, {})[other] = last_turn


def _report(turn: HomebrewTurn, key: str, kind: str, text: str, *sides: FactionId) -> None:
    audience = only(*sides) if turn.state.house.treaties[key].secret else everyone(*sides)
    turn.tell(audience, kind, SECTION, text, weight=Weight.NOTABLE)


def _end(turn: HomebrewTurn, given: Given[End]) -> None:
    world = turn.state
    key = given.order.key
    sides = (given.faction, given.order.other)
    rule = world.house.treaties[key]
    directions = [sides] if rule.one_sided else [sides, sides[::-1]]
    for first, second in directions:
        if _is_in_force(world, key, first, second):
            _remove(world, key, first, second)
    ender, other = map(turn.who, sides)
    link = "against" if rule.one_sided else "with"
    text = f"{ender} ended {ender.its} {rule.name.lower()} {link} {other}."
    _report(turn, key, "treaty-ended", text, *sides)


def _impose(turn: HomebrewTurn, given: Given[Impose]) -> None:
    order = given.order
    _require_room(order.key, *_scopes_for(turn, order, given.faction, order.to))
    turn.charge(given, f"{SECTION}: {order.rule.name}")
    _enter(turn, order.key, given.faction, order.to)
    text = f"{turn.who(given.faction)} declared {order.rule.spoken} against {turn.who(order.to)}."
    _report(turn, order.key, "measure-imposed", text, given.faction, order.to)


def _require_room(key: str, maker: TurnScope, other: TurnScope) -> None:
    """Refuse a treaty that a side is not free to enter.

    The cause is not given, as it may be a secret treaty or a private figure.
    """
    for scope in (maker, other):
        try:
            require_free(scope, key, is_maker=scope is maker)
        except Refused:
            raise Refused(f"By then {scope.own.nation.name} was not free to enter into it.") from None


def _scopes_for(turn: HomebrewTurn, order: TreatyOrder, *sides: FactionId) -> list[TurnScope]:
    return [
        TurnScope.of(turn, side, order.rule.name, f"{order.kind}/{other}", other)
        for side, other in (sides, sides[::-1])
    ]


def _sign(turn: HomebrewTurn, given: Given[Propose]) -> None:
    world = turn.state
    order = given.order
    rule = given.order.rule
    submits = isinstance(order, ProposeUnequal) and order.submits
    maker, other = (order.to, given.faction) if submits else (given.faction, order.to)
    is_signed = (
        _is_in_force(world, order.key, maker, other) if rule.senior else _is_in_force(world, order.key, other, maker)
    )
    if is_signed or not turn.agreed(given):
        return
    if _is_in_force(world, order.key, other, maker):
        raise Refused("By then it had been signed the other way round.")
    scopes = _scopes_for(turn, order, maker, other)
    _require_room(order.key, *scopes)
    payers = scopes[:1] if rule.senior else scopes
    fees = [(scope, scope.price(rule.price)) for scope in payers]
    for scope, fee in fees:
        able = all(scope.own.nation.can_pay(currency, amount) for currency, amount in fee.items())
        if not able or not scope.holds(rule.requires):
            raise Refused(f"By then {scope.own.nation.name} could not meet its terms.")
    for scope, fee in fees:
        for currency, amount in fee.items():
            turn.pay(scope.own.faction, currency, amount, f"{SECTION}: {rule.name}")
    conclude(turn, order.key, maker, other)


def conclude(turn: HomebrewTurn, key: str, maker: FactionId, other: FactionId) -> None:
    """Put into force a treaty that both sides have agreed to. If it has a senior side, that is the maker."""
    rule = turn.state.house.treaties[key]
    _enter(turn, key, maker, other)
    text = f"{together(map(turn.who, sorted((maker, other))))} signed {rule.spoken}."
    if rule.senior:
        text = f"{turn.who(other)} submitted to {turn.who(maker)}: {rule.name.lower()}."
    _report(turn, key, "treaty-signed", text, maker, other)


def keep_treaties(turn: HomebrewTurn) -> None:
    """Make every treaty's effects, all from the same moment, and then end those that have run their term."""
    world = turn.state
    due = []
    for key, first, second, _ in sorted(world.all_treaties(), key=lambda treaty: treaty[:3]):
        rule = world.house.treaties[key]
        if rule.add and world.factions[first].active and world.factions[second].active:
            directions = [(first, second)] if rule.is_unequal else [(first, second), (second, first)]
            for side, other in directions:
                scope = TurnScope.of(turn, side, rule.name, f"treaty-{key}/{other}", other)
                due.append((rule, side, other, list(changes_of(scope, rule.add))))
    lines: dict[FactionId, list[str]] = {}
    for rule, side, other, changes in due:
        for faction, partner in ((side, other), (other, side)):
            reason = f"{rule.name} ({world.name_of(partner)})"
            if changed := describe(turn.state.house, commit(turn, faction, changes, f"{SECTION}: {reason}")):
                lines.setdefault(faction, []).append(f"{reason}: {changed}")
    for faction, effects in lines.items():
        turn.tell(only(faction), "treaty-effects", SECTION, sentences(*effects))
    _lapse(turn)


def _lapse(turn: HomebrewTurn) -> None:
    world = turn.state
    for key, first, second, last_turn in list(world.all_treaties()):
        if last_turn is not None and last_turn <= turn.number:
            _remove(world, key, first, second)
            between = f"between {together(map(turn.who, (first, second)))}"
            text = f"The {world.house.treaties[key].name.lower()} {between} has run its term."
            _report(turn, key, "treaty-lapsed", text, first, second)


def foresee_endings(draft: HomebrewDraft, forecast: Forecast) -> None:
    ended = {(order.key, order.other) for order in draft.earlier(End)}
    lifted = {tie for tie in endable_ties(forecast.position) if (tie.treaty, tie.other) in ended}
    forecast.position = replace(
        forecast.position, ties=tuple(tie for tie in forecast.position.ties if tie not in lifted)
    )


def foresee_effects(draft: HomebrewDraft, forecast: Forecast) -> None:
    view = draft.view
    position = forecast.position
    effects = []
    for tie in position.ties:
        rule = view.house.treaties[tie.treaty]
        if rule.add:
            other = view.foreign[tie.other]
            cause = f"{rule.name} ({view.others[tie.other]})"
            if tie.made_it or not rule.is_unequal:
                effects.append((cause, foreseen(Scope(position, other, forecast.work), _about(rule.add, target=False))))
            if not (rule.is_unequal and tie.made_it):
                effects.append((cause, foreseen(Scope(other, position, forecast.work), _about(rule.add, target=True))))
    for cause, (changes, complete) in effects:
        forecast.note(cause, changes, complete)


def _about(additions: Mapping[str, str], *, target: bool) -> dict[str, str]:
    return {name: formula for name, formula in additions.items() if name.startswith(f"{TARGET}.") == target}


def _check_rules(checker: RuleChecker) -> None:
    for key, treaty in checker.book.treaties.items():
        checker.orderable(f"treaties.{key}", treaty, [TARGET])
        checker.additions(f"treaties.{key}", treaty.add, [TARGET])
        checker.formula(f"treaties.{key}.most", treaty.most, for_players=True)
        checker.not_negative(f"treaties.{key}.most", treaty.most, "leave it out for no limit")
        if not treaty.senior and (treaty.locked or not treaty.exclusive):
            checker.problems.append(f"treaties.{key}: `locked` and `exclusive` need `senior = true`")
        if treaty.one_sided and treaty.relation in (Relation.PEACE, Relation.PASSAGE):
            checker.problems.append(f"treaties.{key}: {treaty.relation} needs consent, so it cannot be `one_sided`")


def _topics(writer: TopicWriter) -> Iterator[TopicText]:
    for kind in writer.kinds_of(TreatyOrder):
        rule = kind.rule
        if not issubclass(kind, ProposeUnequal):
            yield writer.topic(kind, *_rules_of(writer, rule), payer="" if rule.one_sided else "each side")
        elif not kind.submits:
            as_junior = f"Whoever proposes it is the senior. To be the junior, write `{kind.counterpart.example}`."
            yield writer.topic(kind, *_rules_of(writer, rule), as_junior, payer="the senior")


def _rules_of(writer: TopicWriter, rule: Treaty) -> Iterator[str]:
    if rule.one_sided:
        yield "It needs nobody's consent."
    if rule.relation:
        yield _EXPLAINED[rule.relation]
    if changes := writer.changes(rule.add, {}):
        yield f"Each turn, with the junior as the target: {changes}." if rule.senior else f"Each turn: {changes}."
    if rule.most:
        holder = "A senior" if rule.senior else "A faction"
        yield f"{holder} can have {writer.formula(rule.most)} at most."
    if rule.senior and rule.exclusive:
        yield "A junior has one senior, and no juniors of its own."
    if rule.locked:
        yield "Only the senior can end it."
    ending = "you `end` it" if can_be_ended(writer.book, rule) else "you make peace"
    yield f"It lasts {count(rule.turns, 'turn')}, unless {ending}." if rule.turns else f"It lasts until {ending}."
    if rule.secret:
        yield "Only the two sides know of it."


def _carry_over(old: World, new: World) -> Iterator[Loss]:
    new.treaties = {key: made for key, made in old.treaties.items() if key in new.house.treaties}
    ended = [key for key, *_ in old.all_treaties() if key not in new.treaties]
    for key in dict.fromkeys(ended):
        yield "Treaties that end", count(ended.count(key), old.house.treaties[key].name)


def _is_military(computer: ComputerPlayer, rule: Treaty) -> bool:
    return rule.relation is not None and bool(computer.draft.view.house.units)


def _approach(computer: ComputerPlayer, kinds: Iterable[type[TreatyOrder]], urge: float) -> None:
    for kind in kinds:
        relation = kind.rule.relation
        if relation and _is_military(computer, kind.rule):
            other, chance = WarPolicy(computer.draft.view).approach(relation)
        else:
            other = computer.someone()
            chance = urge
        if other and computer.random.random() < chance * computer.keenness(kind, other):
            computer.draft.try_add(kind(to=other))


def _propose(computer: ComputerPlayer) -> None:
    _approach(computer, (kind for kind in computer.kinds_of(Propose) if not kind.rule.senior), _URGE_TO_PROPOSE)


def _welcomes(computer: ComputerPlayer, offer: Offer) -> bool:
    """Whether the computer accepts a proposal. It takes juniors, and is nobody's."""
    proposal = offer.proposal
    assert isinstance(proposal, Propose)
    if isinstance(proposal, ProposeUnequal):
        return proposal.submits and computer.keenness(type(proposal), offer.proposer) > 0
    return welcomes_treaty(computer, proposal.rule, offer.proposer)


def welcomes_treaty(computer: ComputerPlayer, rule: Treaty, other: FactionId) -> bool:
    """Whether the computer would sign that treaty with the other faction."""
    if keenness_in(computer.scope(other), rule) <= 0:
        return False
    if rule.relation and _is_military(computer, rule):
        return WarPolicy(computer.draft.view).welcomes(rule.relation, other)
    return True


def _play(computer: ComputerPlayer) -> None:
    """Have the computer answer offers and declare war, first of all, so that its marches can follow from that."""
    answer_offers(computer.draft, partial(_welcomes, computer), Propose)
    if not computer.draft.earlier(Propose) and not computer.draft.earlier(Accept):
        _approach(computer, (kind for kind in computer.kinds_of(Impose) if kind.rule.relation), _URGE_TO_IMPOSE)


def _impose_measures(computer: ComputerPlayer) -> None:
    _approach(computer, (kind for kind in computer.kinds_of(Impose) if not kind.rule.relation), _URGE_TO_IMPOSE)


MECHANIC = Mechanic(
    order_kinds=order_kinds,
    check_rules=_check_rules,
    topics=_topics,
    carry_over=_carry_over,
    propose=_propose,
    play_first=_play,
    play_last=_impose_measures,
)
