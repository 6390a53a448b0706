"""Claiming places on the map. Rivals go to dice, to force or to the moderator, and the losers are refunded."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Annotated, ClassVar

from rules.core.errors import Refused
from rules.core.maps.atlas import PlaceId
from rules.core.model import FactionId
from rules.core.money import show_purse
from rules.core.orders import Order, Quote
from rules.core.turns.events import Weight
from rules.core.turns.rulings import Ruling
from rules.core.turns.turn import Given
from rules.core.wording.persons import together
from rules.core.wording.prose import listed
from rules.homebrew.engine.scope import Scope
from rules.homebrew.engine.strength import strength_in
from rules.homebrew.engine.turn import map_in, position_in, witnesses
from rules.homebrew.engine.turn_scope import TurnScope
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.claims import Claim
from rules.homebrew.house.vocabulary import PLACE
from rules.homebrew.mechanics.blocs.disputes import refer, require_undisputed
from rules.homebrew.mechanics.claims import refund, rivals_vote, verbs_of
from rules.homebrew.mechanics.contests import SECTION, roll_off
from rules.homebrew.plan import Plan, PlannedQuote, preview_scope
from rules.homebrew.state.board import Board
from rules.homebrew.state.world import HomebrewTurn
from rules.homebrew.toolkit.computer_player import ComputerPlayer, SpendingOption
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.toolkit.mechanic import Mechanic
from rules.homebrew.toolkit.place_blanks import PlaceName, named
from rules.homebrew.toolkit.rule_checker import RuleChecker
from rules.homebrew.toolkit.rule_orders import RuleOrder, declare, price_of, priced, require
from rules.homebrew.toolkit.topic_writer import TopicText, TopicWriter
from rules.homebrew.view import HomebrewDraft, HomebrewView

_MOST_OFFERED = 100
_FARTHEST_OFFERED = 2
_NOBODY = "-"
"""As an answer. No faction has it as its id."""
_RIVALS = {
    "dice": "If others claim it too, each rolls {roll}, and the losers pay nothing.",
    "force": "If others claim it too, the strongest force in or beside it wins, and the losers pay nothing.",
    "moderator": "If others claim it too, the moderator decides, and the losers pay nothing.",
}


def _on_rivals(book: RuleBook, rule: Claim, roll: str) -> str:
    return rivals_vote(book, rule) if rule.goes_to_a_vote else _RIVALS[rule.rivals].format(roll=roll)


def free_land(draft: HomebrewDraft) -> dict[PlaceId, str]:
    """The nearest places that seem to be nobody's."""
    board = draft.projected(Plan).board_after_claims
    owned = board.owned(draft.view.faction)
    near = board.geography.distances(owned, _FARTHEST_OFFERED) if owned else board.geography.land
    free = (place for place in near if board.places[place].owner is None and place not in board.geography.seas)
    disputed = {motion.dispute.place for motion in draft.view.motions if motion.dispute}
    return named(board, islice((place for place in free if place not in disputed), _MOST_OFFERED))


def claimed(draft: HomebrewDraft) -> set[PlaceId]:
    """The places that the draft claims."""
    return {order.place for order in draft.earlier(ClaimLand)}


def _after_claims(draft: HomebrewDraft, scope: Scope) -> Scope:
    scope.own = replace(scope.own, board=draft.projected(Plan).board_after_claims)
    return scope


def _require_free(board: Board, place: PlaceId) -> None:
    if place in board.geography.seas:
        raise Refused(f"{board.name(place)} is a sea, which nobody can own.")
    if owner := board.places[place].owner:
        raise Refused(f"{board.name(place)} already belongs to {board.names[owner]}.")


class ClaimLand(RuleOrder):
    """An order that claims a place on the map."""

    rule: ClassVar[Claim]
    one_per = ("place",)

    place: Annotated[PlaceId, PlaceName("place", free_land, takes_bare_numbers=True)]

    def quote_in(self, draft: HomebrewDraft, scope: Scope) -> PlannedQuote:
        board = _after_claims(draft, scope).at(self.place).own.map
        _require_free(board, self.place)
        require_undisputed(draft.view, self.place)
        rivals = _on_rivals(scope.book, self.rule, self.rule.roll)
        return PlannedQuote(f"Claim {board.name(self.place)}. {rivals}", priced(scope, self.rule))

    def add_to(self, plan: Plan, quote: Quote) -> None:
        super().add_to(plan, quote)
        plan.board_after_claims.give(self.place, plan.view.faction)
        plan.board_after_claims.seat_capital(plan.view.faction)


def claims_on_the_map(book: RuleBook) -> dict[str, Claim]:
    return {key: rule for key, rule in book.claims.items() if rule.stat is None}


def order_kinds(book: RuleBook) -> Iterator[type[ClaimLand]]:
    if book.map is None:
        return
    for key, rule in claims_on_the_map(book).items():
        verb = rule.name.lower()
        yield declare(
            ClaimLand,
            rule.help or "Take a place that nobody holds.",
            kind=f"claim-{key}",
            key=key,
            rule=rule,
            form=f"{verb} {{place}}",
            verbs=verbs_of(book, rule),
            extra_words="place province territory",
            example=f"{verb} Oxmouth",
        )


def claim_lines(view: HomebrewView, places: Sequence[PlaceId]) -> list[str]:
    """Orders that claim the places, nearest first so that each can lead on to the next."""
    rule = next(iter(claims_on_the_map(view.house).values()), None)
    if view.board is None or rule is None:
        raise Refused("This game has no claims on a map.")
    board = view.board
    distances = board.distances(view.faction)
    in_order = sorted(places, key=lambda place: (distances.get(place, len(board.places)), int(place)))
    return [f"{rule.name.lower()} {board.name(place)}" for place in in_order]


class _Claimant:
    """A faction's claims during the turn. Each is judged as when ordered: unpaid, and with no rival's in view."""

    def __init__(self, turn: HomebrewTurn, faction: FactionId, claims: Sequence[Given[ClaimLand]]) -> None:
        self._turn = turn
        self._claims = claims
        self._opening = position_in(turn, faction).on_a_copy()
        self.standing: dict[PlaceId, Given[ClaimLand]] = {}
        """Those that are paid for and not lost, in the order given."""

    def lose(self, place: PlaceId) -> None:
        refund(self._turn, self.standing.pop(place), self._opening.map.name(place))

    def withdraw_unfounded(self) -> None:
        """Refund the claims that were allowed, or cheap, only because of an earlier one that is lost."""
        position = replace(self._opening, board=self._opening.map.fork())
        has_lost_one = False
        for given in self._claims:
            order = given.order
            if order.place in self.standing:
                scope = TurnScope(self._turn, position, order.rule.name, f"{order.kind}/{given.faction}").at(
                    order.place
                )
                try:
                    require(scope, order.rule)
                    if has_lost_one:
                        _require_paid_for(scope, given)
                except Refused as refusal:
                    self._turn.refuse(given, str(refusal))
                    self.lose(order.place)
            if order.place in self.standing:
                position.map.give(order.place, given.faction)
                position.map.seat_capital(given.faction)
            else:
                has_lost_one = True


def _require_paid_for(scope: Scope, given: Given[ClaimLand]) -> None:
    price = price_of(scope, given.order.rule)
    if any(amount > given.quote.cost.get(currency, 0) for currency, amount in price.items()):
        raise Refused(f"Without an earlier claim, which you lost, it costs {show_purse(price)}.")


def settle_claims(turn: HomebrewTurn) -> None:
    """Settle every contest, and then give each faction the places that it has won."""
    board = map_in(turn)
    claimants = _enter_claims(turn)
    contested = set()
    # Every contest is settled before any place changes hands, as a roll may count what a faction holds.
    while place := _next_contest(claimants.values()):
        rivals = {
            faction: one.standing[place].order.rule for faction, one in claimants.items() if place in one.standing
        }
        if any(rule.goes_to_a_vote for rule in rivals.values()):
            _refer(turn, place, [claimants[faction] for faction in sorted(rivals)])
            continue
        winner = _contest(turn, place, rivals)
        contested.add(place)
        for faction in rivals:
            if faction != winner:
                claimants[faction].lose(place)
                claimants[faction].withdraw_unfounded()
    for faction, claimant in claimants.items():
        for place in claimant.standing:
            board.give(place, faction)
            board.seat_capital(faction)
        if names := [board.name(place) for place in claimant.standing if place not in contested]:
            turn.tell(
                witnesses(turn, faction),
                "claimed",
                SECTION,
                f"{turn.who(faction)} took {listed(names)}.",
                weight=Weight.NOTABLE,
            )


def _refer(turn: HomebrewTurn, place: PlaceId, rivals: Sequence[_Claimant]) -> None:
    """Put rival claims to a vote. Nobody has the place until the vote, so no claim can lead on from it."""
    claims = [rival.standing.pop(place) for rival in rivals]
    key = next(given.order.key for given in claims if given.order.rule.goes_to_a_vote)
    refer(turn, key, place, map_in(turn).name(place), {given.faction: given.quote.cost for given in claims})
    for rival in rivals:
        rival.withdraw_unfounded()


def _enter_claims(turn: HomebrewTurn) -> dict[FactionId, _Claimant]:
    board = map_in(turn)
    by_faction = defaultdict(list)
    for given in turn.orders(ClaimLand):
        by_faction[given.faction].append(given)
    claimants = {faction: _Claimant(turn, faction, claims) for faction, claims in by_faction.items()}

    def enter(turn: HomebrewTurn, given: Given[ClaimLand]) -> None:
        place = given.order.place
        require_undisputed(turn.state, place)
        # The order's check has refused any owner that the faction can see, so this one is hidden by fog.
        if board.places[place].owner:
            raise Refused(f"{board.name(place)} is already taken.")
        turn.charge(given, f"{SECTION}: {board.name(place)}")
        claimants[given.faction].standing[place] = given

    turn.carry_out(ClaimLand, enter)
    for claimant in claimants.values():
        claimant.withdraw_unfounded()
    return claimants


def _next_contest(claimants: Collection[_Claimant]) -> PlaceId | None:
    """The next place to settle: if it can be, one that comes first for all its rivals, as later claims rest on it."""
    rivals = Counter(place for claimant in claimants for place in claimant.standing)
    queues = [[place for place in claimant.standing if rivals[place] > 1] for claimant in claimants]
    waiting = {place for queue in queues for place in queue[1:]}
    return min((queue[0] for queue in queues if queue), key=lambda place: (place in waiting, int(place)), default=None)


def _contest(turn: HomebrewTurn, place: PlaceId, rivals: Mapping[FactionId, Claim]) -> FactionId | None:
    board = map_in(turn)
    audience = witnesses(turn, *rivals)
    methods = {rule.rivals for rule in rivals.values()}
    leaders = _strongest(turn, place, rivals) if "force" in methods else rivals
    is_judged = "moderator" in methods
    key = f"claim/{place}"
    best, rolls = roll_off(turn, leaders, key, public=audience.public and not is_judged, place=place)
    winner: FactionId | None = best
    how = "won the roll" if len(leaders) > 1 else "had the stronger force"
    opening = f"{together(map(turn.who, sorted(rivals)))} claimed {board.name(place)}."
    if is_judged:
        options = {faction: board.names[faction] for faction in sorted(rivals)} | {_NOBODY: "Nobody, for now"}
        ruling = Ruling(
            key=key,
            question=f"Who gets {board.name(place)}?",
            audience=audience,
            options=options,
            default=best,
            context=f"{opening} {board.names[best]} {how}.",
            about=f"On {board.name(place)}:",
            rolls=tuple(rolls),
        )
        answer = turn.ask(ruling)
        winner = None if answer == _NOBODY else answer
        how = "won the moderator's ruling"
        rolls = []
    ending = f"{turn.who(winner)} {how}." if winner else "It stays unclaimed."
    turn.tell(
        audience, "claim-contested", SECTION, f"{opening} {ending}", weight=Weight.NOTABLE, rolls=rolls, ruling=key
    )
    return winner


def _strongest(turn: HomebrewTurn, place: PlaceId, rivals: Mapping[FactionId, Claim]) -> dict[FactionId, Claim]:
    board = map_in(turn)
    near = (place, *board.geography.borders[place])
    forces = {
        faction: sum(strength_in(turn, faction, place, board.troops(one, faction)) for one in near)
        for faction in sorted(rivals)
    }
    return {faction: rule for faction, rule in rivals.items() if forces[faction] == max(forces.values())}


def foresee(draft: HomebrewDraft, forecast: Forecast) -> None:
    for order in draft.earlier(ClaimLand):
        forecast.position.map.give(order.place, draft.view.faction)
        forecast.position.map.seat_capital(draft.view.faction)


def _check_rules(checker: RuleChecker) -> None:
    for key, claim in claims_on_the_map(checker.book).items():
        if checker.book.map is None:
            checker.problems.append(f"claims.{key}: this needs a `stat` to go into, or a [map] section")
            continue
        checker.orderable(f"claims.{key}", claim, [PLACE])
        checker.formula(f"claims.{key}.roll", claim.roll, [PLACE], dice=True)


def _topics(writer: TopicWriter) -> Iterator[TopicText]:
    for kind in writer.kinds_of(ClaimLand):
        rivals = _on_rivals(writer.book, kind.rule, writer.formula(kind.rule.roll))
        yield writer.topic(kind, "It takes a place that nobody holds, and your later claims count on it.", rivals)


def _spending_options(computer: ComputerPlayer) -> Iterator[SpendingOption]:
    for kind in computer.kinds_of(ClaimLand):
        yield SpendingOption(partial(_keenness, computer, kind), partial(_best_claim, computer, kind))


def _best(computer: ComputerPlayer, kind: type[ClaimLand]) -> tuple[float, PlaceId]:
    """The computer's best place to claim, after its keenness. It rounds off its borders before it reaches further."""
    draft = computer.draft
    scope = _after_claims(computer.draft, preview_scope(computer.draft))
    board = scope.own.map
    by_borders = defaultdict(list)
    for place in free_land(draft):
        shared = sum(board.places[other].owner == draft.view.faction for other in board.geography.borders[place])
        by_borders[min(shared, 2)].append(place)
    choices = (computer.best_place(scope, kind.rule, by_borders[shared]) for shared in sorted(by_borders, reverse=True))
    return next((choice for choice in choices if choice[0]), (0, ""))


def _keenness(computer: ComputerPlayer, kind: type[ClaimLand]) -> float:
    return _best(computer, kind)[0]


def _best_claim(computer: ComputerPlayer, kind: type[ClaimLand]) -> Iterator[Order]:
    yield kind(place=_best(computer, kind)[1])


MECHANIC = Mechanic(
    order_kinds=order_kinds, check_rules=_check_rules, topics=_topics, spending_options=_spending_options
)
