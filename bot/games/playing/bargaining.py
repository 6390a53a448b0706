"""The form in which a player writes a deal, or counters one."""

from collections.abc import Mapping

from bot.games.access import Player, action, query
from bot.games.playing import routes
from bot.games.playing.booking import Booking
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.receipts import receipt_for
from bot.games.replies.forms import Form, FormField
from bot.messages import Action, Message
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders.bargains import Bargain, TypedTerms
from rules.core.wording.words import pick

_OFFER = "offer"
_COUNTER = "counter"
_OPEN = "open"
_SECRET = "secret"
_SECRECY = {_OPEN: "Everyone: it is in the news", _SECRET: "Only the two sides and the moderators"}


def _kind(player: Player, *, is_counter: bool) -> type[Bargain]:
    for kind in player.campaign.rules.order_kinds(player.view.house):
        if issubclass(kind, Bargain) and kind.is_counter == is_counter:
            return kind
    raise Refused("This game has no deals with terms. `/diplomacy propose` offers what it has.")


@query(Player)
def deal_form(player: Player, typed: str) -> Form:
    _kind(player, is_counter=False)
    return _form(player, _OFFER, pick(typed, player.view.others, "faction"), TypedTerms())


@query(Player)
def counter_form(player: Player, subject: str) -> Form:
    draft = OrderSheet.of(player.campaign, player.faction).draft
    offer = routes.offer_on_card(player, draft, subject)
    assert isinstance(offer.proposal, Bargain)
    return _form(player, _COUNTER, offer.proposer, offer.proposal.typed_by_recipient(draft))


def _form(player: Player, purpose: str, other: FactionId, terms: TypedTerms) -> Form:
    player.campaign.require_open()
    name = player.view.others[other]
    fields = [
        FormField(
            "gives", "You give", "Money, goods, technology or land, with commas between", terms.gives, required=False
        ),
        FormField(
            "gets", "You get", "After anything: a turn, a turn for 5 turns, or in 3 turns", terms.gets, required=False
        ),
        FormField("clauses", "Clauses", "Anything else, for the moderator to judge", terms.clauses, required=False),
        FormField("secrecy", "Who hears of it", filled=_SECRET if terms.secret else _OPEN, options=_SECRECY),
    ]
    # By its seat, since a faction's id may be too long for a form's.
    subject = f"{purpose}/{player.campaign.rows.seats()[other].number}"
    title = f"Your counter to {name}" if purpose == _COUNTER else f"A deal with {name}"
    return Form(title, Action.PUT_DEAL, subject, fields)


@action(Player)
def put_deal(player: Player, subject: str, values: Mapping[str, str]) -> Message:
    """Book the deal or the counter that was written in the form."""
    purpose, _, number = subject.partition("/")
    other = next((key for key, seat in player.campaign.rows.seats().items() if str(seat.number) == number), None)
    if other is None or other not in player.view.others:
        raise Refused("That faction is no longer in the game.")
    terms = TypedTerms(
        gives=values.get("gives", ""),
        gets=values.get("gets", ""),
        clauses=values.get("clauses", ""),
        secret=values.get("secrecy") == _SECRET,
    )
    booking = Booking.open(player)
    booking.add(_kind(player, is_counter=purpose == _COUNTER).from_typed(other, terms, booking.sheet.draft))
    booking.save()
    return receipt_for(booking)
