"""Deals as a mechanic: their forecast, page, checks, topic and carry-over."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.orders import Offer
from rules.core.orders.responses import Accept, answer_offers
from rules.core.wording.pages import Line, Section
from rules.core.wording.prose import listed, sentence
from rules.core.wording.words import nearest
from rules.homebrew.engine.effects import StatChange
from rules.homebrew.engine.position import FactionPosition, position_of
from rules.homebrew.engine.wording import sentences
from rules.homebrew.formulas.syntax import did_you_mean
from rules.homebrew.house.sections.deals import LAND
from rules.homebrew.house.vocabulary import PLACE, TARGET
from rules.homebrew.mechanics.deals.goods import GOODS
from rules.homebrew.mechanics.deals.listing import TRADABLES, exists, is_had, is_outgrown
from rules.homebrew.mechanics.deals.orders import DealOrder, EndDeal, OfferDeal, order_kinds
from rules.homebrew.mechanics.deals.settlement import drop_deals_of_the_departed
from rules.homebrew.mechanics.deals.tradable import SECTION
from rules.homebrew.mechanics.deals.valuation import is_worth_taking
from rules.homebrew.mechanics.deals.wording import deal_names, say_terms, what_remains
from rules.homebrew.state.deals import Deal, Delivery, Lot, serve_in_rounds
from rules.homebrew.state.world import World
from rules.homebrew.toolkit.computer_player import ComputerPlayer
from rules.homebrew.toolkit.forecasting import Forecast
from rules.homebrew.toolkit.mechanic import Loss, Mechanic
from rules.homebrew.toolkit.rule_checker import RuleChecker
from rules.homebrew.toolkit.topic_writer import TopicText, TopicWriter
from rules.homebrew.view import HomebrewDraft, HomebrewView


def _changes(due: Sequence[Delivery]) -> list[StatChange]:
    return [change for delivery in due for change in TRADABLES[delivery.lot.ware].changes(delivery)]


def foresee_signings(draft: HomebrewDraft, forecast: Forecast) -> None:
    """Add the deals that the faction has accepted. The money that it gives has already left the budget."""
    view = draft.view
    accepted = {order.offer for order in draft.earlier(Accept)}
    for offer in draft.offers:
        if offer.key in accepted and isinstance(offer.proposal, DealOrder):
            deal = Deal(proposer=offer.proposer, recipient=view.faction, signed=view.turn, terms=offer.proposal.offered)
            due = [one for one in deal.due() if one.taker == view.faction or not _is_money(view, one)]
            forecast.note(f"Deal ({view.others[offer.proposer]})", _changes(due))


def _is_money(view: HomebrewView, delivery: Delivery) -> bool:
    return delivery.lot.ware == GOODS.kind and delivery.lot.key in view.house.currencies


def foresee_payments(draft: HomebrewDraft, forecast: Forecast) -> None:
    """Add this turn's payments under earlier deals, and warn of each default."""
    view = draft.view
    ended = {order.deal for order in draft.earlier(EndDeal)}
    obstacles: dict[str, Refused] = {}

    def pay(deal: Deal) -> bool:
        other = deal.other_than(view.faction)
        sides = {view.faction: forecast.position, other: view.foreign[other]}
        due = [one for one in deal.due() if exists(view.own, one.lot) and not is_had(sides[one.taker], one)]
        if any(is_outgrown(sides[one.giver], sides[one.taker], one.lot) for one in due):
            return True
        try:
            for delivery in due:
                if delivery.giver == view.faction:
                    TRADABLES[delivery.lot.ware].require(forecast.position, sides[other], delivery.lot)
        except Refused as refusal:
            obstacles[deal.key] = refusal
            return False
        forecast.note(f"Deal ({view.others[other]})", _changes(due))
        return True

    for deal in serve_in_rounds([deal for deal in view.deals if deal.key not in ended], pay):
        name = view.others[deal.other_than(view.faction)]
        forecast.warnings.append(f"You will default on your deal with {name}. By then: {obstacles[deal.key]}")


def _relations(draft: HomebrewDraft) -> list[Section]:
    view = draft.view
    lines = []
    names = deal_names(view)
    for deal in view.deals:
        terms = deal.terms_for(view.faction)
        to_give, to_get = (listed(what_remains(view.own, deal, lots)) for lots in (terms.gives, terms.gets))
        secrecy = ", in secret" if terms.secret else ""
        text = sentences(
            f"signed in turn {deal.signed}{secrecy}: {say_terms(view.own, terms)}",
            f"Still to give: {to_give}" if to_give else "",
            f"Still to get: {to_get}" if to_get else "",
            "It is in default" if deal.defaults else "",
        )
        lines.append(Line(text, names[deal.key], quote=terms.clauses))
    return [Section(SECTION, lines)]


def _check_rules(checker: RuleChecker) -> None:
    book = checker.book
    rules = checker.book.deals
    checker.formula("deals.requires", rules.requires, [TARGET], for_players=True)
    checker.effects("deals.penalty", rules.penalty, [TARGET])
    claimed = [claim.stat for claim in book.claims.values() if claim.stat]
    tradable = [key for key, stat in book.stats.items() if stat.transferable or stat.teachable]
    known = [*tradable, *claimed, *book.treaties, *([LAND] if book.map else [])]
    for name, formula in rules.worth.items():
        where = f"deals.worth.{name}"
        key = name.partition(".")[0]
        with checker.at(where):
            if key not in known:
                hint = did_you_mean(nearest(key, known)) or "; a stat must be `transferable` or `teachable`"
                raise Refused(f"`{key}` cannot change hands in a deal{hint}")
            if key != name:
                book.vocabulary.term(name)
        checker.formula(where, formula, [TARGET, PLACE] if name == LAND and book.map else [TARGET], for_players=True)


def _topics(writer: TopicWriter) -> Iterator[TopicText]:
    book = writer.book
    rules = writer.book.deals
    for kind in writer.kinds_of(OfferDeal):
        goods = [stat.name for stat in book.stats.values() if stat.transferable]
        if rules.land and (book.map or book.claims):
            goods.append("land")
        taught = listed(stat.name for stat in book.stats.values() if stat.teachable)
        penalty = writer.effects(rules.penalty)
        lines = [
            kind.help(),
            f"{writer.usage(kind)} `/diplomacy deal` is a form for it.",
            f"It can hand over {listed(goods)}." if goods else "",
            f"It can teach {taught}: one level a turn, up to the giver's own, which stays as it is." if taught else "",
            "After a thing, write `a turn`, `a turn for 5 turns` or `in 3 turns`. Those are paid as a turn ends.",
            "Clauses follow a colon, and are for the moderator to judge. It is in the news unless it is `in secret`.",
            sentence(f"It needs {rules.needs or writer.formula(rules.requires)}") if rules.requires else "",
            "A side that cannot pay defaults: nothing moves, and it is still owed unless the moderator rules.",
            f"Each default: {penalty}." if penalty else "",
        ]
        yield SECTION, lines


def _can_be_paid(position: FactionPosition, lot: Lot) -> bool:
    if not exists(position, lot):
        return False
    return lot.amount == round(lot.amount, TRADABLES[lot.ware].decimals(position.book, lot.key) or 0)


def _carry_over(old: World, new: World) -> Iterator[Loss]:
    for deal in old.deals:
        position = position_of(new, deal.proposer)
        owed = (lot for lot in deal.terms.lots if lot.times_left(deal.stage) != 0)
        if not new.house.deals.are_forbidden and all(_can_be_paid(position, lot) for lot in owed):
            new.deals.append(deal)
        else:
            yield "Deals that end", f"{old.name_of(deal.proposer)} with {old.name_of(deal.recipient)}"


def _on_merger(world: World, absorbed: FactionId, heir: FactionId) -> None:
    """The heir takes on its debts and its dues. A deal between the two ends with the absorbed nation."""
    for deal in world.deals:
        if heir in deal.sides or absorbed not in deal.sides:
            continue
        deal.first_key = deal.key
        if deal.proposer == absorbed:
            deal.proposer = heir
        else:
            deal.recipient = heir


def _welcomes(computer: ComputerPlayer, offer: Offer) -> bool:
    assert isinstance(offer.proposal, DealOrder)
    return is_worth_taking(computer, offer.proposer, offer.proposal.offered.from_the_other_side())


MECHANIC = Mechanic(
    order_kinds=order_kinds,
    check_rules=_check_rules,
    topics=_topics,
    relations=_relations,
    carry_over=_carry_over,
    on_merger=_on_merger,
    on_retirement=lambda world, nation: drop_deals_of_the_departed(world),
    play_first=lambda computer: answer_offers(computer.draft, partial(_welcomes, computer), DealOrder),
)
