"""The factions that moderators run: taking one on, speaking in its name, and answering proposals for it."""

from collections.abc import Mapping
from dataclasses import replace

from bot.games import places
from bot.games.access import Moderator, Proxy, action, query
from bot.games.campaign import Campaign
from bot.games.cycle.holds import reconsider
from bot.games.desk.nations import pick_seat
from bot.games.people import roster
from bot.games.playing import bargaining, routes, talks
from bot.games.playing.order_sheet import OrderSheet
from bot.games.playing.proposal_cards import offer_message
from bot.games.playing.saving import withdraw_computer_orders
from bot.games.replies.forms import Form
from bot.games.shared import audit
from bot.messages import Action, Message, join_button
from bot.store.tables import Phase, Proposed, RunBy
from bot.text import PersonName
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import is_blank, listed
from rules.core.wording.words import pick

_ARRANGEMENTS = {
    RunBy.PLAYERS: "The computer plays {} until somebody joins it.",
    RunBy.MODERATOR: "The moderators run {}, and the computer adds nothing to its orders.",
    RunBy.MODERATOR_AIDED: "The moderators run {}, and the computer finishes its orders.",
}
_HOW = "`/mod order` gives its orders, and `/mod say` speaks for it. Its letters and proposals come to the desk."


@action(Moderator)
def run(moderator: Moderator, typed: str, run_by: RunBy) -> Message:
    """Set who runs a faction: players, or the moderators with or without the computer's help."""
    campaign = moderator.campaign
    campaign.require_running()
    faction = pick_seat(campaign, typed)
    seat = campaign.rows.seats()[faction]
    name = campaign.state.name_of(faction)
    if seat.run_by is run_by:
        raise Refused(f"That is how {name} is run already.")
    is_taken_on = seat.run_by is RunBy.PLAYERS
    seat.run_by = run_by
    if is_taken_on:
        _take_on(moderator, faction)
    if run_by is RunBy.PLAYERS:
        vacancy = _ARRANGEMENTS[run_by].format(campaign.seating.public_name(seat))
        campaign.outbox.post(places.TALK, Message(Page("", vacancy), [join_button(campaign.game.id)]))
    if run_by is RunBy.MODERATOR and campaign.game.phase is Phase.OPEN:
        withdraw_computer_orders(campaign, faction)
    if campaign.game.phase is Phase.HELD:
        reconsider(campaign)
    advice = [] if run_by is RunBy.PLAYERS else [_HOW]
    return Message(Page("", _ARRANGEMENTS[run_by].format(name), [Section("", advice)]))


def _take_on(moderator: Moderator, faction: FactionId) -> None:
    """Unseat its players, and put the proposals that it has not answered before the desk."""
    campaign = moderator.campaign
    if players := [member for member in campaign.rows.members() if member.faction == faction]:
        names = listed(member.name for member in players)
        moderator.confirm(f"Take {names} out of {campaign.state.name_of(faction)}? They lose its channel at once.")
    for member in players:
        roster.vacate(campaign, member, faction, PersonName(member.user_id, member.name))
    sheet = OrderSheet.of(campaign, faction)
    for offer in sheet.draft.offers:
        if sheet.answer_to(offer.key) is None:
            campaign.outbox.post_to(faction, offer_message(campaign, offer, sheet.draft, ()))


def _recipient(moderator: Moderator, subject: str) -> tuple[Proxy, str]:
    """The moderator as the recipient of a proposal whose card is at the desk, and the name of its proposer."""
    campaign = moderator.campaign
    proposed = campaign.session.row(Proposed, turn_id=campaign.game.turn_id, key=subject.partition("/")[2])
    if proposed is None:
        raise Refused("That proposal has been withdrawn, or belonged to an earlier turn.")
    if proposed.recipient not in campaign.seating.moderators_factions():
        raise Refused(f"The moderators no longer run {campaign.state.name_of(proposed.recipient)}.")
    proxy = Proxy(campaign, moderator.caller, moderator.member, proposed.recipient)
    return proxy, campaign.state.name_of(proposed.proposer)


def _answered(proxy: Proxy, what_was_done: str, receipt: Message) -> Message:
    """Audit an answer given for a faction, and work a held turn out again."""
    campaign = proxy.campaign
    audit.record(campaign, proxy.caller, f"For {campaign.state.name_of(proxy.faction)}: {what_was_done}.")
    if campaign.game.phase is Phase.HELD:
        reconsider(campaign)
    # Its buttons would act for whoever pressed them.
    return Message(receipt.page)


@action(Moderator)
def answer(moderator: Moderator, subject: str, *, accept: bool) -> Message:
    proxy, proposer = _recipient(moderator, subject)
    receipt = routes.answer_button(subject, accept=accept).run(proxy)
    return _answered(proxy, f"{'accepted' if accept else 'declined'} a proposal from {proposer}", receipt)


@query(Moderator)
def counter_form(moderator: Moderator, subject: str) -> Form:
    proxy, _ = _recipient(moderator, subject)
    return replace(bargaining.counter_form(subject).run(proxy), action=Action.COUNTER_AT_DESK, subject=subject)


@action(Moderator)
def counter(moderator: Moderator, subject: str, values: Mapping[str, str]) -> Message:
    proxy, proposer = _recipient(moderator, subject)
    players_form = bargaining.counter_form(subject).run(proxy)
    receipt = bargaining.put_deal(players_form.subject, values).run(proxy)
    return _answered(proxy, f"countered a proposal from {proposer}", receipt)


def _active(campaign: Campaign) -> dict[FactionId, str]:
    return {key: faction.name for key, faction in campaign.state.factions.items() if faction.active}


@query(Moderator)
def speaker_names(moderator: Moderator) -> list[str]:
    """The factions that a moderator can speak for, their own first."""
    campaign = moderator.campaign
    names = _active(campaign)
    teams = campaign.seating.teams()
    return [names[key] for key in dict.fromkeys([*campaign.seating.moderators_factions(), *names]) if key not in teams]


@action(Moderator)
def speak(moderator: Moderator, typed: str, text: str, to: str) -> Message:
    """Speak in a faction's name: in a letter `to` another, or in a channel."""
    campaign = moderator.campaign
    campaign.require_running()
    faction = pick(typed, _active(campaign), "faction")
    name = campaign.state.name_of(faction)
    if faction in campaign.seating.teams():
        raise Refused(f"{name} has players, who speak for it. `/mod announce` speaks in your own name.")
    if is_blank(text):
        raise Refused("That message is empty.")
    if to:
        recipient = pick_seat(campaign, to)
        if recipient not in campaign.seating.readers():
            raise Refused(f"The computer plays {campaign.state.name_of(recipient)}, and reads no messages.")
        talks.deliver_letter(campaign, faction, recipient, text, moderator.member.user_id)
        summary = f"{name} has written to {campaign.state.name_of(recipient)}"
        links = []
    else:
        place = _where_heard(moderator, faction)
        seat = campaign.rows.seats().get(faction)
        speaker = campaign.seating.public_name(seat) if seat and place == places.TALK else name
        campaign.outbox.post(place, Message(Page(speaker, "", [Section("", [Line(quote=text)])])))
        summary = f"{name} has spoken"
        links = [place]
    audit.record(campaign, moderator.caller, f"{summary}: {text}")
    return Message(Page("", f"{summary}."), links=links)


def _where_heard(moderator: Moderator, faction: FactionId) -> str:
    """The conference that the moderator is typing in, so that its secrets stay there; else the talk channel."""
    campaign = moderator.campaign
    built = campaign.rows.places()
    for conference in campaign.rows.conferences():
        place = built.get(places.conference(conference.number))
        if place and place.discord_id == moderator.caller.channel_id:
            if faction not in conference.factions:
                raise Refused(f"{campaign.state.name_of(faction)} is not in this conference.")
            return place.key
    return places.TALK
