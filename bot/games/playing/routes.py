"""`/covert` and `/diplomacy`: ordinary orders, given by choosing a kind and filling it in."""

from typing import Any

from bot.games.access import Player, action, query
from bot.games.playing.booking import Booking
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.proposal_cards import card_key, offer_terms
from bot.games.playing.receipts import receipt_for
from bot.games.shared import cards
from bot.messages import Message
from bot.render.orders import bare_verb, order_text
from bot.render.suggestions import with_remark
from bot.store.tables import Turn
from rules.core.errors import Refused
from rules.core.orders import Draft, Offer, Order, Proposal, Route
from rules.core.orders.bargains import is_countered
from rules.core.orders.forms import form_of
from rules.core.orders.responses import Accept, Decline, offer_names
from rules.core.orders.slots import Name, Text
from rules.core.reading.clause import read_order
from rules.core.reading.guidance import Guide
from rules.core.reading.values import read_value
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import listed
from rules.core.wording.words import pick, stems

_NOUNS = {Route.COVERT: "mission", Route.PROPOSE: "proposal", Route.BREAK: "way to break off", Route.MESSAGE: "message"}


def _kinds(player: Player, route: Route) -> list[type[Order]]:
    return [kind for kind in player.campaign.rules.order_kinds(player.view.house) if kind.route is route]


def _name(kind: type[Order]) -> str:
    return bare_verb(kind).removeprefix("propose ")


def _choose(player: Player, route: Route, typed: str) -> type[Order]:
    kinds = _kinds(player, route)
    if not kinds:
        raise Refused(f"{player.campaign.rules.title} has no such orders. `/help` lists what it has.")
    words = stems(typed)
    for kind in sorted(kinds, key=lambda kind: stems(_name(kind)) != words):
        subject = stems(kind.subject) if issubclass(kind, Proposal) else ()
        if words and words in (stems(_name(kind)), stems(kind.kind), subject, *form_of(kind).phrases):
            return kind
    return pick(typed, {kind: _name(kind) for kind in kinds}, _NOUNS[route])


@query(Player)
def kind_names(player: Player, route: Route) -> dict[str, str]:
    return {_name(kind): with_remark(_name(kind), kind.help()) for kind in _kinds(player, route)}


@query(Player)
def target_names(player: Player, route: Route, typed_kind: str) -> dict[str, str]:
    """What the kind's first blank offers, each with what it is; failing that, the factions that the player knows."""
    draft = OrderSheet.of(player.campaign, player.faction).draft
    blanks = form_of(_choose(player, route, typed_kind)).blanks if typed_kind else ()
    slot = blanks[0].slot if blanks else None
    options = slot.choices(draft) if slot else None
    labels = {}
    for value, name in (player.view.others if options is None else options).items():
        about = slot.describe(value, draft) if isinstance(slot, Name) else ""
        labels[name] = with_remark(name, about) if about else name
    return labels


@query(Player)
def detail_names(player: Player, route: Route, typed_kind: str, target: str) -> list[str]:
    """What can be named after this target, such as the places in which that nation can be offered a post."""
    guide = Guide(_choose(player, route, typed_kind), OrderSheet.of(player.campaign, player.faction).draft)
    if len(guide.blanks) < 2 or not isinstance(guide.blanks[1].slot, Name):
        return []
    first, second = guide.blanks[:2]
    values = {first.name: read_value(target, first.slot, guide.draft)}
    return [option.label for option in guide.options(values, second)]


@query(Player)
def faction_names(player: Player) -> list[str]:
    return list(player.view.others.values())


@action(Player)
def give_by_kind(player: Player, route: Route, typed_kind: str, target: str, details: str) -> Message:
    """Give the order that a kind, a target and details make."""
    booking = Booking.open(player)
    booking.add(_read(player, booking.sheet, route, typed_kind, target, details))
    booking.save()
    return receipt_for(booking)


def _read(player: Player, sheet: OrderSheet, route: Route, typed_kind: str, target: str, details: str) -> Order:
    try:
        kind = _choose(player, route, typed_kind)
    except Refused as unknown:
        # It may be a whole order, or a value of one: `alliance`, for `break <treaty> with <nation>`.
        for verb in ("", route):
            try:
                return read_order(f"{verb} {typed_kind} {target} {details}", _kinds(player, route), sheet.draft)
            except Refused:
                continue
        raise unknown from None
    form = form_of(kind)
    takes_text = any(isinstance(blank.slot, Text) for blank in form.blanks)
    if takes_text and not any(blank.required and not isinstance(blank.slot, Text) for blank in form.blanks):
        return read_order(f"{form.verb}: {': '.join(filter(None, (target, details)))}", [kind], sheet.draft)
    try:
        return read_order(f"{form.verb} {target} {details}", [kind], sheet.draft)
    except Refused:
        if not (takes_text and details):
            raise
        return read_order(f"{form.verb} {target}: {details}", [kind], sheet.draft)


@query(Player)
def waiting_offers(player: Player) -> list[str]:
    return list(offer_names(OrderSheet.of(player.campaign, player.faction).draft).values())


@action(Player)
def respond(player: Player, typed: str | None, *, accept: bool) -> Message:
    """Accept or decline a proposal, which need not be named if it is the only one."""
    booking = Booking.open(player)
    offers = offer_names(booking.sheet.draft)
    if not offers:
        raise Refused("Nobody has put a proposal to you this turn.")
    if not typed and len(offers) > 1:
        raise Refused(f"Say which proposal you mean: {listed(offers.values(), 'or', most=8)}.")
    key = pick(typed, offers, "proposal") if typed else next(iter(offers))
    booking.add(Accept(offer=key) if accept else Decline(offer=key))
    booking.save()
    return receipt_for(booking)


def offer_on_card(player: Player, draft: Draft[Any], subject: str) -> Offer:
    """The proposal that a card's button is about, if it is still on the table."""
    turn_id, _, key = subject.partition("/")
    # By its number, since a turn that is reopened after a rollback keeps its proposals.
    if player.campaign.session.get_one(Turn, int(turn_id)).number != player.view.turn:
        raise Refused("That proposal belonged to an earlier turn.")
    if key not in offer_names(draft):
        raise Refused("That proposal has been withdrawn, or was not put to you.")
    return next(offer for offer in draft.offers if offer.key == key)


@action(Player)
def answer_button(player: Player, subject: str, *, accept: bool) -> Message:
    """Accept or decline a proposal from its card."""
    key = offer_on_card(player, OrderSheet.of(player.campaign, player.faction).draft, subject).key
    booking = Booking.open(player)
    if booking.sheet.answer_to(key) is not None:
        raise Refused("That proposal is already answered. To change the answer, use `/diplomacy respond`.")
    cards.adopt(player, card_key(player.view.turn, key))
    booking.add(Accept(offer=key) if accept else Decline(offer=key))
    booking.save()
    return receipt_for(booking)


@query(Player)
def diplomacy_status(player: Player) -> Message:
    sheet = OrderSheet.of(player.campaign, player.faction)
    draft = sheet.draft
    names = offer_names(sheet.draft)
    standing = player.campaign.rules.pages(player.view).get("diplomacy")
    page = standing(draft) if standing else Page(f"{player.view.name}'s relations", "This game keeps no treaties.")
    received = []
    for offer in draft.offers:
        if offer.key not in names:
            continue
        place = sheet.answer_to(offer.key)
        if place is not None:
            received.append(
                Line("accepted" if isinstance(draft.orders[place], Accept) else "declined", names[offer.key])
            )
        elif is_countered(offer, draft.orders):
            received.append(Line("countered", names[offer.key]))
        else:
            received.append(Line(offer_terms(offer, draft), names[offer.key], "Answer with `/diplomacy respond`."))
    made = [order_text(order, draft) for order in draft.orders if order.route in (Route.PROPOSE, Route.BREAK)]
    sections = [Section("Proposed to you", received), Section("Your moves this turn", made), *page.sections]
    return Message(Page(page.title, page.lead, sections, page.colour))
