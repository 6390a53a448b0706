"""The actions that the computer might take, and what it puts in their blanks."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from functools import partial
from typing import Any

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order
from rules.core.orders.forms import form_of
from rules.core.reading.values import build_order
from rules.homebrew.formulas.functions import FormulaError
from rules.homebrew.house.sections.blanks import BlankType
from rules.homebrew.mechanics.actions.answers import field_of, numbers_among
from rules.homebrew.mechanics.actions.orders import ActionOrder
from rules.homebrew.mechanics.actions.slots import bounds_of
from rules.homebrew.mechanics.treaties.orders import Propose
from rules.homebrew.names import PLACE_NAMES
from rules.homebrew.plan import preview_scope
from rules.homebrew.toolkit.computer_player import ComputerPlayer, SpendingOption, keenness_in
from rules.homebrew.toolkit.place_blanks import known_places

_URGE_TO_AIM = 0.25
_FILLINGS_TRIED = 8
_UNBOUNDED_SPAN = 9
"""How far above its least it goes, where a number has no most."""


def spending_options(computer: ComputerPlayer) -> Iterator[SpendingOption]:
    draft = computer.draft
    courted = {order.to for order in draft.earlier(Propose)} | {offer.proposer for offer in draft.offers}
    for kind in computer.kinds_of(ActionOrder):
        target = computer.someone() if kind.rule.target else None
        if kind.rule.target and (target is None or target in courted):
            continue
        if kind.rule.blanks or kind.rule.fixed:
            yield from _filled_in(computer, kind, target)
        else:
            yield from _plain(computer, kind, target)


def _plain(computer: ComputerPlayer, kind: type[ActionOrder], target: FactionId | None) -> Iterator[SpendingOption]:
    rule = kind.rule
    draft = computer.draft
    fields: dict[str, object] = {"target": target} if target else {}
    if rule.place:
        keenness, fields["place"] = computer.best_place(preview_scope(draft, target), rule, known_places(draft))
    else:
        keenness = computer.keenness(kind, target)
    is_aimed = rule.target or rule.place
    if not is_aimed or computer.random.random() < _URGE_TO_AIM * keenness:
        repeatable = not is_aimed and bool(rule.per_turn or rule.group)
        weight = keenness if rule.place else partial(computer.keenness, kind, target)
        yield SpendingOption(weight, partial(_attempt, computer, kind, fields), repeatable)


def _attempt(computer: ComputerPlayer, kind: type[ActionOrder], fields: Mapping[str, object]) -> Iterator[Order]:
    writing = {"text": computer.idea(kind.rule.ideas)} if kind.rule.written else {}
    yield kind.model_validate({**fields, **writing})


def _filled_in(computer: ComputerPlayer, kind: type[ActionOrder], target: FactionId | None) -> Iterator[SpendingOption]:
    """Fill an action's blanks at random a few times, and prefer the orders that the computer is keenest on."""
    tried: list[tuple[float, Order]] = []
    for _ in range(_FILLINGS_TRIED):
        with suppress(FormulaError, Refused):
            order = build_order(kind, _random_fields(computer, kind, target))
            assert isinstance(order, ActionOrder)
            scope = order.set_up(preview_scope(computer.draft, target))
            if scope.holds(kind.rule.requires) and (keenness := keenness_in(scope, kind.rule)):
                tried.append((keenness, order))
    tried.sort(key=lambda attempt: -attempt[0])
    if tried and computer.random.random() < _URGE_TO_AIM * tried[0][0]:
        orders = [order for _, order in tried]
        yield SpendingOption(tried[0][0], orders.copy, repeatable=False, must_be_solvent=True)


def _random_fields(computer: ComputerPlayer, kind: type[ActionOrder], target: FactionId | None) -> dict[str, Any]:
    """Random answers for an action, with no picture. Numbers come last, since their bounds may rest on the rest."""
    rule = kind.rule
    draft = computer.draft
    random = computer.random
    fields: dict[str, Any] = {"target": target} if target else {}
    for blank in form_of(kind).blanks:
        if blank.name not in fields and (choices := blank.slot.choices(draft)):
            fields[blank.name] = random.choice(list(choices))
    if rule.written:
        fields["text"] = computer.idea(rule.ideas)
    for key, asked in rule.blanks.items():
        if asked.type is BlankType.TEXT:
            fields[field_of(key)] = computer.idea(rule.ideas)
        elif asked.type is BlankType.NAME:
            fields[field_of(key)] = random.choice(PLACE_NAMES.starts) + random.choice(PLACE_NAMES.ends)
    for key, asked in numbers_among(rule.blanks):
        least, most = bounds_of(draft, kind.key, key, fields)
        span = least * _UNBOUNDED_SPAN if most is None else most - least
        # The smaller of two, since the price of a large number is often more than it has.
        share = Decimal(min(random.random(), random.random()))
        fields[field_of(key)] = least + round(abs(span) * share, asked.decimals)
    return fields
