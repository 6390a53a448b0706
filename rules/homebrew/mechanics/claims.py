"""Claiming places from a list, with no map. Rivals for one place roll for it, and the losers are refunded."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Annotated, ClassVar

from rules.core.dice import Roll
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.money import show_purse
from rules.core.orders import Order, Quote
from rules.core.orders.slots import Name, NewName
from rules.core.turns.events import Weight, everyone, only
from rules.core.turns.turn import Given
from rules.core.wording.persons import together
from rules.core.wording.prose import listed
from rules.core.wording.words import slug, stems
from rules.homebrew.engine.scope import Scope
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.cells import read_label
from rules.homebrew.house.sections.claims import Claim
from rules.homebrew.house.stats import StatType, Visible
from rules.homebrew.mechanics import banking
from rules.homebrew.mechanics.blocs.disputes import refer, require_undisputed
from rules.homebrew.mechanics.contests import SECTION, roll_off
from rules.homebrew.names import PLACE_NAMES
from rules.homebrew.plan import Plan, PlannedQuote
from rules.homebrew.state.world import HomebrewTurn, World
from rules.homebrew.toolkit.computer_player import ComputerPlayer, SpendingOption
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.toolkit.mechanic import Mechanic
from rules.homebrew.toolkit.rule_checker import RuleChecker
from rules.homebrew.toolkit.rule_orders import RuleOrder, declare, priced, require
from rules.homebrew.toolkit.topic_writer import TopicText, TopicWriter
from rules.homebrew.view import HomebrewDraft, HomebrewView

CLAIMING = ("claim", "annex", "settle", "colonise", "colonize", "expand into")


class MakeClaim(RuleOrder):
    """An order that claims a place into a list."""

    rule: ClassVar[Claim]
    stat: ClassVar[str]
    one_per = ("place",)

    place: Annotated[str, NewName("place")]

    @property
    def disputed_as(self) -> str:
        return f"{self.stat}/{slug(self.place)}"

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        stat = self.stat
        # A listed place is offered only while it is free; any other may be spelt in several ways.
        is_listed = bool(scope.book.stats[stat].items)
        if not is_listed and (stat, slug(read_label(self.place))) in draft.projected(Plan).taken_places:
            raise Refused(f"{self.place} is already taken.")
        require_undisputed(draft.view, self.disputed_as)
        meaning = f"Claim {self.place}. If others claim it too, each rolls {self.rule.roll} and the losers pay nothing."
        if self.rule.goes_to_a_vote:
            meaning = f"Claim {self.place}. {rivals_vote(scope.book, self.rule)}"
        return PlannedQuote(meaning, priced(scope, self.rule))

    def add_to(self, plan: Plan, quote: Quote) -> None:
        super().add_to(plan, quote)
        plan.taken_places.add((self.stat, slug(self.place)))


def verbs_of(book: RuleBook, rule: Claim) -> tuple[str, ...]:
    """A claim's verbs besides its name. A game's only claim answers to `claim`, unless another order does."""
    if len(book.claims) > 1:
        return tuple(rule.aliases)
    if rule.name.lower() in CLAIMING:
        return (*rule.aliases, *CLAIMING)
    names = (name for other in book.orderables.values() for name in (other.name, *other.aliases))
    return tuple(rule.aliases) if any("claim" in stems(name) for name in names) else (*rule.aliases, "claim")


def rivals_vote(book: RuleBook, rule: Claim) -> str:
    """The sentence that says which bloc votes on rival claims."""
    return f"If others claim it too, it goes to a vote of {book.blocs[rule.rivals].name}, and the losers are refunded."


def free_places(view: HomebrewView, stat: str) -> dict[str, str]:
    return {place: place for place in view.house.stats[stat].items if place not in view.taken[stat]}


def order_kinds(book: RuleBook) -> Iterator[type[MakeClaim]]:
    return (_order_kind(book, key, rule, rule.stat) for key, rule in book.claims.items() if rule.stat)


def _order_kind(book: RuleBook, key: str, rule: Claim, stat: str) -> type[MakeClaim]:
    places = book.stats[stat].items
    verb = rule.name.lower()
    blank = Name("place", lambda draft: free_places(draft.view, stat)) if places else NewName("place")
    return declare(
        MakeClaim,
        rule.help or f"Add a place that nobody holds to your {book.stats[stat].name}.",
        __annotations__={"place": Annotated[str, blank]},
        kind=f"claim-{key}",
        key=key,
        rule=rule,
        stat=stat,
        form=f"{verb} {{place}}",
        verbs=verbs_of(book, rule),
        extra_words=book.stats[stat].name,
        example=f"{verb} {next(iter(places), 'Oxmouth')}",
    )


def settle_claims(turn: HomebrewTurn) -> None:
    """Give each claimed place to its only claimant or to the winner of a roll, or put it to a vote."""
    rivals: defaultdict[tuple[str, str], dict[FactionId, Given[MakeClaim]]] = defaultdict(dict)

    def enter(turn: HomebrewTurn, given: Given[MakeClaim]) -> None:
        order = given.order
        if given.faction in rivals[order.stat, slug(order.place)]:
            raise Refused("You had already claimed it.")
        require_undisputed(turn.state, order.disputed_as)
        require(TurnScope.of(turn, given.faction, order.rule.name, order.kind), order.rule)
        turn.charge(given, f"{SECTION}: {order.place}")
        rivals[order.stat, slug(order.place)][given.faction] = given

    turn.carry_out(MakeClaim, enter)
    for subject, claims in sorted(rivals.items()):
        referred = [claims[faction].order for faction in sorted(claims) if claims[faction].order.rule.goes_to_a_vote]
        if referred and len(claims) > 1:
            paid = {faction: given.quote.cost for faction, given in rivals.pop(subject).items()}
            refer(turn, referred[0].key, referred[0].disputed_as, referred[0].place, paid)
    # Every contest is rolled before any place changes hands, as a roll may count what a faction holds.
    contests = [(claims, *_contest(turn, claims)) for _, claims in sorted(rivals.items()) if claims]
    unopposed = defaultdict(list)
    for claims, winner, rolls in contests:
        order = claims[winner].order
        turn.state.factions[winner].lists[order.stat][order.place] = 1
        if len(claims) == 1:
            unopposed[winner].append(order.place)
        else:
            _report_contest(turn, claims, winner, rolls)
    for faction, places in unopposed.items():
        turn.tell(
            everyone(faction), "claimed", SECTION, f"{turn.who(faction)} took {listed(places)}.", weight=Weight.NOTABLE
        )


def _contest(turn: HomebrewTurn, claims: dict[FactionId, Given[MakeClaim]]) -> tuple[FactionId, list[Roll]]:
    label = f"claim/{slug(claims[min(claims)].order.place)}"
    return roll_off(turn, {faction: given.order.rule for faction, given in claims.items()}, label, public=True)


def refund(turn: HomebrewTurn, given: Given[Order], place: str) -> None:
    """Give back what a lost claim cost."""
    if given.quote.cost:
        banking.refund(turn, given.faction, given.quote.cost, f"{SECTION}: refund for {place}")
        text = f"You got back the {show_purse(given.quote.cost)} for {place}."
        turn.tell(only(given.faction), "claim-refunded", SECTION, text)


def _report_contest(
    turn: HomebrewTurn, claims: dict[FactionId, Given[MakeClaim]], winner: FactionId, rolls: Sequence[Roll]
) -> None:
    place = claims[winner].order.place
    text = f"{together(map(turn.who, sorted(claims)))} rolled for {place}, and {turn.who(winner)} took it."
    turn.tell(everyone(*claims), "claim-contested", SECTION, text, weight=Weight.NOTABLE, rolls=rolls)
    for faction, given in claims.items():
        if faction != winner:
            refund(turn, given, place)


def foresee(draft: HomebrewDraft, forecast: Forecast) -> None:
    for claim in draft.earlier(MakeClaim):
        forecast.position.nation.lists[claim.stat][claim.place] = 1


def faults(world: World) -> Iterator[str]:
    """Each breach of the rule that a place that can be claimed has one holder, who has it once."""
    for stat in sorted({claim.stat for claim in world.house.claims.values() if claim.stat}):
        holders: dict[str, str] = {}
        for nation in (world.factions[faction] for faction in world.active):
            for place, times in nation.lists[stat].items():
                if times > 1:
                    yield f"{nation.name} cannot hold {place} more than once"
                elif (first := holders.setdefault(slug(place), nation.name)) != nation.name:
                    yield f"{first} and {nation.name} cannot both hold {place}, so take it from one of them"


def _check_rules(checker: RuleChecker) -> None:
    for key, claim in checker.book.claims.items():
        if claim.stat is None:
            continue
        checker.orderable(f"claims.{key}", claim)
        checker.formula(f"claims.{key}.roll", claim.roll, dice=True)
        with checker.at(f"claims.{key}.stat"):
            stat = checker.known_stat(claim.stat, checker.book.stats)
            if stat.type is not StatType.LIST or stat.visible is not Visible.PUBLIC:
                raise Refused(f"`{claim.stat}` must be a public list, so that everyone can see what is taken")
            if claim.rivals in ("force", "moderator"):
                raise Refused(f'`rivals = "{claim.rivals}"` is for claims on a [map], which have no `stat`')


def _topics(writer: TopicWriter) -> Iterator[TopicText]:
    for kind in writer.kinds_of(MakeClaim):
        roll = writer.formula(kind.rule.roll)
        by_dice = f"Rivals for a place each roll {roll}, and again on a tie. Losers are refunded."
        yield writer.topic(kind, rivals_vote(writer.book, kind.rule) if kind.rule.goes_to_a_vote else by_dice)


def _spending_options(computer: ComputerPlayer) -> Iterator[SpendingOption]:
    for kind in computer.kinds_of(MakeClaim):
        yield SpendingOption(partial(computer.keenness, kind), partial(_any_claim, computer, kind))


def _any_claim(computer: ComputerPlayer, kind: type[MakeClaim]) -> Iterator[Order]:
    chosen = {order.place for order in computer.draft.earlier(MakeClaim)}
    free = [place for place in free_places(computer.draft.view, kind.stat) if place not in chosen]
    if free:
        yield kind(place=computer.random.choice(free))
    elif not computer.draft.view.house.stats[kind.stat].items:
        taken = computer.draft.view.taken[kind.stat] | chosen
        yield kind(place=next(PLACE_NAMES.names(computer.random, taken)))


MECHANIC = Mechanic(
    order_kinds=order_kinds, check_rules=_check_rules, topics=_topics, spending_options=_spending_options
)
