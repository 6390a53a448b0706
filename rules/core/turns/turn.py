"""A turn in the middle of being resolved: what a game's steps read, and how they record what they do."""

import hashlib
import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import wraps
from typing import Any, Generic, TypeVar

from rules.core.arithmetic import rounded
from rules.core.dice import Dice, Roll
from rules.core.errors import Refused
from rules.core.model import FactionId, Frozen
from rules.core.money import Currency, LedgerLine, Purse
from rules.core.orders import Draft, Filed, Offer, Order, Proposal, Quote
from rules.core.orders.forms import write_order
from rules.core.orders.responses import Accept, Response
from rules.core.state import State
from rules.core.turns.events import STORY, Audience, Event, Weight, only
from rules.core.turns.rulings import Answer, Ruling
from rules.core.wording.persons import Who, as_read_by, in_storable_form
from rules.core.wording.prose import shortened

S = TypeVar("S", bound=State[Any, Any])
T = TypeVar("T")
OrderT = TypeVar("OrderT", bound=Order)
Order_co = TypeVar("Order_co", bound=Order, covariant=True)

# Far below any coin, and far enough inside Decimal's precision that sums of ledger lines stay exact.
_LEDGER_PLACES = 10


@dataclass(frozen=True, slots=True)
class Given(Generic[Order_co]):
    """An order that passed its check against the faction's view at the start of the turn."""

    faction: FactionId
    order: Order_co
    quote: Quote

    @property
    def fingerprint(self) -> str:
        """A hash of the order, for labels of rolls and rulings where only its whole content tells it from others."""
        return hashlib.sha256(Filed.of(self.order).fields_json.encode()).hexdigest()[:8]


class Record(Frozen):
    """Everything that a turn produced besides the next state."""

    events: list[Event]
    ledger: list[LedgerLine]
    rolls: list[Roll]
    rulings: list[Ruling]
    refused: dict[str, int]
    """How many orders of each kind failed."""


class Turn(Generic[S]):
    """A turn being resolved: its orders and dice, and the events, ledger and rulings that its steps add.

    `state` is this turn's own copy, which the steps change in place.
    """

    def __init__(
        self,
        state: S,
        dice: Dice,
        drafts: Mapping[FactionId, Draft[Any]],
        answers: Mapping[str, Answer],
        silent: Iterable[FactionId] = (),
    ) -> None:
        self.state = state
        self.dice = dice
        self.silent = frozenset(silent)
        """The seats whose players neither gave an order nor said that they were ready."""
        self.events: list[Event] = []
        self.ledger: list[LedgerLine] = []
        self._drafts = drafts
        self._answers = answers
        self._rulings: dict[str, Ruling] = {}
        self._refused: Counter[str] = Counter()
        self._told_of: Counter[tuple[str, Audience]] = Counter()
        self._lots = {faction: place for place, faction in enumerate(dice.by_lot("turn", state.factions))}
        self._shared: dict[object, Any] = {}
        self._given: list[Given[Order]] = []
        self._responses: dict[str, Response] = {}
        for faction in sorted(drafts, key=self._lots.__getitem__):
            for entry in drafts[faction].entries:
                if entry.quote is None:
                    self._report_failure(faction, entry.order, entry.problem)
                    continue
                self._given.append(Given(faction, entry.order, entry.quote))
                if isinstance(entry.order, Response):
                    self._responses[entry.order.offer] = entry.order

    @property
    def number(self) -> int:
        return self.state.turn

    @property
    def factions(self) -> list[FactionId]:
        """The active factions, in an order drawn by lot, so that none gains from its place in a list."""
        active = [key for key, faction in self.state.factions.items() if faction.active]
        return sorted(active, key=lambda key: (self._lots.get(key, len(self._lots)), key))

    def shared(self, make: Callable[["Turn[S]"], T]) -> T:
        """What `make` gave when it was first asked in this turn. `once_a_turn` is the plain way to use it."""
        if make not in self._shared:
            self._shared[make] = make(self)
        made: T = self._shared[make]
        return made

    def forget(self, make: Callable[["Turn[S]"], object]) -> None:
        """Have a `once_a_turn` function work its value out afresh when it is next called."""
        self._shared.pop(inspect.unwrap(make), None)

    def orders(self, kind: type[OrderT]) -> list[Given[OrderT]]:
        """The orders of a kind: factions by lot, and each faction's as it gave them."""
        # An exact look at the class tree, because isinstance on a pydantic model is slow.
        return [given for given in self._given if kind in type(given.order).__mro__]  # type: ignore[misc]

    def carry_out(self, kind: type[OrderT], handler: Callable[["Turn[S]", Given[OrderT]], None]) -> None:
        """Run `handler` on each order of a kind. It fails an order by raising `Refused` before it changes anything."""
        for given in self.orders(kind):
            try:
                handler(self, given)
            except Refused as refusal:
                self.refuse(given, str(refusal))

    def refuse(self, given: Given[Order], why: str) -> None:
        """Tell a faction that its order failed, and why."""
        self._report_failure(given.faction, given.order, why)

    def _report_failure(self, faction: FactionId, order: Order, why: str) -> None:
        self._refused[order.kind] += 1
        text = shortened(write_order(order, self._drafts[faction]), 120)
        news = f"Your order failed. `{text}`: {why}"
        self.tell(only(faction), "order-failed", "Orders that failed", news, weight=Weight.NOTABLE)
        if isinstance(order, Proposal) and isinstance(self._responses.get(Offer(faction, order).key), Accept):
            news = f"The {order.subject} that you accepted from {self.state.factions[faction].name} fell through."
            self.tell(only(order.to), "proposal-failed", "Diplomacy", news, weight=Weight.NOTABLE)

    def agreed(self, given: Given[Proposal]) -> bool:
        """Whether the recipient accepted a proposal, or proposed the same. If not, the proposer is told."""
        proposal = given.order
        response = self._responses.get(Offer(given.faction, proposal).key)
        if isinstance(response, Accept) or (response is None and self._mirrored(given)):
            return True
        recipient = self.state.factions[proposal.to].name
        if response:
            text = f"{recipient} declined your {proposal.subject}."
        else:
            text = f"{recipient} did not answer about the {proposal.subject}, so your proposal has lapsed."
        self.tell(only(given.faction), "proposal-declined", "Diplomacy", text, weight=Weight.NOTABLE)
        return False

    def _mirrored(self, given: Given[Proposal]) -> bool:
        draft = self._drafts.get(given.order.to)
        mirror = given.order.mirror(given.faction)
        return draft is not None and mirror is not None and mirror in draft.earlier(Proposal)

    def tell(
        self,
        audience: Audience,
        kind: str,
        section: str,
        text: str,
        *,
        weight: Weight = Weight.ROUTINE,
        rolls: Sequence[Roll] = (),
        quote: str = "",
        ruling: str = "",
        secret_roll: bool = False,
    ) -> None:
        """Record an event for an audience.

        `text` may name factions through `who`. `ruling` is the key of the ruling that decided it, if one did.
        """
        if ruling:
            # Two orders that are alike ask under one key, and are told of in the order in which they asked.
            self._told_of[ruling, audience] += 1
            ruling = _nth_key(ruling, self._told_of[ruling, audience])
        plain = as_read_by(text, None)
        readings = ((faction, as_read_by(text, faction)) for faction in audience.factions)
        personal = tuple((faction, words) for faction, words in readings if words != plain)
        event = Event(
            audience=audience,
            kind=kind,
            section=section,
            text=plain,
            weight=weight,
            rolls=tuple(rolls),
            quote=quote,
            ruling=ruling,
            secret_roll=secret_roll,
            personal=personal,
        )
        self.events.append(event)

    def who(self, faction: FactionId) -> Who:
        """The faction, for the text of an event: its name, and "you" in its own report."""
        return Who(faction, self.state.factions[faction].name)

    def earn(self, faction: FactionId, currency: Currency, amount: Decimal | int, reason: str) -> None:
        """Add to a faction's balance, with a ledger line in which it reads `reason`."""
        exact = Decimal(amount)
        bounded = rounded(exact, _LEDGER_PLACES)
        # Rounding pads with zeros, so an amount that needs none is stored as it came.
        if bounded != exact:
            exact = bounded
        if exact:
            holder = self.state.factions[faction]
            holder.funds[currency.id] = holder.balance(currency) + exact
            reason = as_read_by(reason, faction)
            self.ledger.append(LedgerLine(faction=faction, currency=currency, amount=exact, reason=reason))

    def pay(self, faction: FactionId, currency: Currency, amount: Decimal | int, reason: str) -> None:
        """Take from a faction's balance, even into debt. Call `require` first where the game allows none."""
        self.earn(faction, currency, -amount, reason)

    def require(self, faction: FactionId, cost: Purse) -> None:
        """Raise `Refused` unless the faction can pay that now."""
        payer = self.state.factions[faction]
        for currency, amount in cost.items():
            if not payer.can_pay(currency, amount):
                held = currency.show(payer.balance(currency))
                raise Refused(f"It costs {currency.show(amount)}, and only {held} was left by then.")

    def charge(self, given: Given[Order], reason: str) -> None:
        """Pay the price that the order was quoted at, or refuse it."""
        if not given.quote.on_credit:
            self.require(given.faction, given.quote.cost)
        for currency, amount in given.quote.cost.items():
            self.pay(given.faction, currency, amount, reason)

    def ask(self, ruling: Ruling) -> str:
        """Put a ruling to the moderator, and return the answer or the default.

        A story that came with the answer is told to its audience.
        """
        ruling = in_storable_form(ruling)
        if ruling.key in self._rulings:
            asked_before = [key for key in self._rulings if key.partition("#")[0] == ruling.key]
            ruling = ruling.model_copy(update={"key": _nth_key(ruling.key, len(asked_before) + 1)})
        self._rulings[ruling.key] = ruling
        if (answer := self._answers.get(ruling.key)) is None:
            return ruling.default
        if answer.story:
            self.events.append(
                Event(ruling.audience, STORY, "From the moderator", ruling.about, quote=answer.story, ruling=ruling.key)
            )
        try:
            return ruling.read(answer.value)
        except Refused:
            # Another ruling has changed this question since it was answered.
            return ruling.default

    def record(self) -> Record:
        """All that the turn has produced so far, in a form that can be stored."""
        record = Record(
            events=self.events,
            ledger=self.ledger,
            rolls=self.dice.rolls,
            rulings=list(self._rulings.values()),
            refused=dict(self._refused),
        )
        return in_storable_form(record)


def once_a_turn(make: Callable[[Turn[S]], T]) -> Callable[[Turn[S]], T]:
    """Make a function give the same object all through a turn, so that steps can share working that is not stored."""

    @wraps(make)
    def shared(turn: Turn[S]) -> T:
        return turn.shared(make)

    return shared


def _nth_key(key: str, nth: int) -> str:
    return key if nth == 1 else f"{key}#{nth}"
