"""The orders that make and end treaties."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, ClassVar

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Order, Proposal, Quote, Route
from rules.core.orders.slots import Name
from rules.core.wording.prose import count
from rules.homebrew.engine.effects import applied_to, describe, foreseen
from rules.homebrew.engine.position import FactionPosition
from rules.homebrew.engine.scope import Scope, Unknowable
from rules.homebrew.engine.wording import sentences
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.treaties import Relation, Treaty
from rules.homebrew.mechanics.treaties.limits import require_free
from rules.homebrew.plan import Plan, PlannedQuote, preview_scope
from rules.homebrew.state.world import TreatyTie
from rules.homebrew.toolkit.blanks import OtherFaction
from rules.homebrew.toolkit.rule_orders import RuleOrder, declare, formulas_refusing, priced
from rules.homebrew.view import HomebrewDraft


def endable_ties(position: FactionPosition) -> list[TreatyTie]:
    """The treaties that a faction may end: all but those that others impose on it, or have locked it into."""
    treaties = position.book.treaties
    return [tie for tie in position.ties if tie.made_it or not treaties[tie.treaty].binds_the_other_side]


def _without_endings(draft: HomebrewDraft, position: FactionPosition) -> FactionPosition:
    """The position without the treaties that the draft ends, since that happens before any is made."""
    ended = {(order.key, order.other) for order in draft.earlier(End)}
    return replace(position, ties=tuple(tie for tie in position.ties if (tie.treaty, tie.other) not in ended))


class TreatyOrder(RuleOrder):
    """An order that makes a treaty with another faction."""

    rule: ClassVar[Treaty]

    to: OtherFaction

    @property
    def target_faction(self) -> FactionId:
        return self.to

    def terms_with(self, draft: HomebrewDraft, scope: Scope, opening: str, *, as_junior: bool = False) -> PlannedQuote:
        """Quote the treaty for one side. The scope's target is the other side."""
        assert scope.target is not None
        rule = self.rule
        other = scope.target.own
        ties = endable_ties(draft.view.own) if rule.one_sided and not rule.senior else draft.view.own.ties
        if any((tie.treaty, tie.other) == (self.key, other.faction) for tie in ties):
            raise Refused(f"That {rule.name.lower()} is already in force.")
        require_free(Scope(_without_endings(draft, scope.own), other, scope.work), self.key, is_maker=not as_junior)
        warning = f"Only {other.nation.name} will be able to end it." if as_junior and rule.locked else ""
        try:
            with suppress(Unknowable):
                require_free(scope.target, self.key, is_maker=as_junior)
        except Refused as refusal:
            # The other side may be ending a treaty to make room.
            warning = f"As things stand it would fall through. {refusal}"
        maker = Scope(other, scope.own, scope.work) if as_junior else scope
        own = [change for change in foreseen(maker, rule.add)[0] if change.faction == draft.view.faction]
        seen = (one for one in own if one.stat in scope.own.nation.stats_like(scope.book.stats[one.stat]))
        gains = describe(scope.book, (applied_to(scope.book, scope.own.nation, change) for change in seen))
        lasts = f"It lasts {count(rule.turns, 'turn')}" if rule.turns else ""
        meaning = sentences(opening, f"Each turn: {gains}" if gains else "", lasts)
        return PlannedQuote(meaning, {} if as_junior else priced(scope, rule), warning)


class Propose(TreatyOrder, Proposal):
    """An order that offers a treaty."""

    to: OtherFaction

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        return self.terms_with(draft, scope, f"Propose {self.rule.spoken} to {draft.view.others[self.to]}")

    def terms(self, draft: HomebrewDraft, proposer: FactionId) -> Quote:
        with formulas_refusing():
            opening = f"Agree to {self.rule.spoken} with {draft.view.others[proposer]}"
            quote = self.terms_with(draft, preview_scope(draft, proposer), opening)
        return Quote(quote.meaning, quote.cost, quote.warning)

    def mirror(self, proposer: FactionId) -> Proposal:
        return self.model_copy(update={"to": proposer})


class ProposeUnequal(Propose):
    """A treaty with a senior side. There is a kind for each side that the proposer can take."""

    submits: ClassVar[bool]
    counterpart: ClassVar[type["ProposeUnequal"]]

    def _opening(self, other: str, *, as_junior: bool) -> str:
        role = "senior" if as_junior else "junior"
        return f"{self.rule.spoken}, with {other} as your {role}"

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        opening = self._opening(draft.view.others[self.to], as_junior=self.submits)
        return self.terms_with(draft, scope, f"Propose {opening}", as_junior=self.submits)

    def terms(self, draft: HomebrewDraft, proposer: FactionId) -> Quote:
        opening = self._opening(draft.view.others[proposer], as_junior=not self.submits)
        with formulas_refusing():
            scope = preview_scope(draft, proposer)
            quote = self.terms_with(draft, scope, f"Agree to {opening}", as_junior=not self.submits)
        return Quote(quote.meaning, quote.cost, quote.warning)

    def mirror(self, proposer: FactionId) -> Proposal:
        return self.counterpart(to=proposer)


class Impose(TreatyOrder):
    """An order that declares a one-sided treaty, such as a war."""

    route = Route.BREAK
    one_per = ("to",)

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        opening = f"Declare {self.rule.spoken} against {draft.view.others[self.to]}"
        return self.terms_with(draft, scope, opening)

    def add_to(self, plan: Plan, quote: Quote) -> None:
        super().add_to(plan, quote)
        if self.rule.relation is Relation.WAR:
            plan.unit_planner.relations.by_treaty[self.to] = Relation.WAR


class End(Order):
    """An order that ends a treaty."""

    key: ClassVar[str]
    route = Route.BREAK
    one_per = ("other",)

    other: OtherFaction

    def check(self, draft: HomebrewDraft) -> Quote:
        name = draft.view.house.treaties[self.key].name.lower()
        return Quote(f"End the {name} with {draft.view.others[self.other]}, after this turn's actions.")


def order_kinds(book: RuleBook) -> Iterator[type[Order]]:
    for key, rule in book.treaties.items():
        if rule.senior and not rule.one_sided:
            yield from _either_side(key, rule)
        else:
            yield _making(key, rule)
        if can_be_ended(book, rule):
            yield _ending(key, rule)


def can_be_ended(book: RuleBook, rule: Treaty) -> bool:
    """Whether a treaty has an order to end it. Where there is a peace to sign, nobody walks away from a war alone."""
    return rule.relation is not Relation.WAR or all(
        one.relation in (None, Relation.WAR) for one in book.treaties.values()
    )


def _making(key: str, rule: Treaty) -> type[Order]:
    name = rule.name.lower()
    shared = {"key": key, "rule": rule, "verbs": (name, *rule.aliases)}
    if rule.one_sided:
        text = f"Declare {rule.spoken} against a faction."
        form = f"declare {name} against {{to}}"
        example = form.format(to="Corvane")
        return declare(
            Impose,
            rule.help or text,
            kind=f"declare-{key}",
            form=form,
            example=example,
            extra_words="impose place put",
            **shared,
        )
    form = f"propose {name} to {{to}}"
    return declare(
        Propose,
        rule.help or f"Offer a faction {rule.spoken}.",
        kind=f"propose-{key}",
        form=form,
        example=form.format(to="Corvane"),
        extra_words="offer sign form treaty agreement deal seek negotiate request",
        subject=name,
        **shared,
    )


def _either_side(key: str, rule: Treaty) -> tuple[type[ProposeUnequal], ...]:
    name = rule.name.lower()
    nouns = (name, *rule.aliases)
    shared = {"key": key, "rule": rule, "subject": name, "replacement_group": f"ties-{key}"}
    demand = declare(
        ProposeUnequal,
        rule.help or f"Offer a faction {rule.spoken}, with you as its senior.",
        kind=f"propose-{key}",
        form=f"propose {name} to {{to}}",
        example=f"propose {name} to Corvane",
        verbs=tuple(f"{verb} {noun}" for verb in ("propose", "demand", "make") for noun in nouns),
        extra_words="from treaty status",
        submits=False,
        **shared,
    )
    submission = declare(
        ProposeUnequal,
        f"Offer a faction {rule.spoken}, with you as its junior.",
        kind=f"submit-{key}",
        form=f"submit as {name} to {{to}}",
        example=f"submit as {name} to Corvane",
        verbs=tuple(f"{verb} {noun}" for verb in ("submit", "become", "pay") for noun in nouns),
        extra_words="offer under treaty",
        submits=True,
        **shared,
    )
    demand.counterpart = submission
    submission.counterpart = demand
    return demand, submission


def _ending(key: str, rule: Treaty) -> type[End]:
    def partners(draft: HomebrewDraft) -> dict[FactionId, str]:
        return {tie.other: draft.view.others[tie.other] for tie in endable_ties(draft.view.own) if tie.treaty == key}

    name = rule.name.lower()
    verbs = ("end", "break", "cancel", "lift", "leave")
    return declare(
        End,
        f"End {rule.spoken}. It still binds this turn's actions.",
        __annotations__={"other": Annotated[FactionId, Name("faction", partners)]},
        kind=f"end-{key}",
        key=key,
        form=f"end {name} with {{other}}",
        verbs=tuple(f"{verb} {noun}" for verb in verbs for noun in (name, *rule.aliases)),
        extra_words="against treaty agreement",
        example=f"end {name} with Corvane",
    )
