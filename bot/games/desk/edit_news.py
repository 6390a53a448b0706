"""Who is told of a moderator's edit, and of its undoing.

House rules and changes of nations are public. A faction's money is its business, as is whether it is in the game.
Anything else may be a secret.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from bot.games import places
from bot.games.campaign import Campaign
from bot.messages import Message
from rules.core.history.changes import Amended
from rules.core.model import FactionId
from rules.core.money import LedgerLine
from rules.core.turns.events import MODERATORS
from rules.core.turns.turn import Record
from rules.core.wording.pages import Line, Page, Section
from rules.core.wording.prose import listed


def announce(
    campaign: Campaign,
    change: Amended,
    record: Record,
    seats_before: Sequence[FactionId],
    letters: Mapping[FactionId, str],
    news: Sequence[str],
) -> str:
    """Tell of an edit that has just been made, and say who was told.

    `letters` are what else some must hear, and `news` what else everyone must.
    """
    reason = Line(quote=change.reason)
    told = []
    if house := _house_rules(campaign, change, record):
        sections = [Section("", house), Section("", [reason])]
        campaign.outbox.post(places.ANNOUNCEMENTS, Message(Page("The house rules have changed", "", sections)))
        told.append("The change to the house rules is announced, with your reason.")
    if news := [*news, *_news(record)]:
        campaign.outbox.post(places.ANNOUNCEMENTS, Message(Page("", "", [Section("", news)])))
    letters = dict(letters)
    for event in record.events:
        letters |= dict.fromkeys(event.audience.factions, event.text)
    if readers := [faction for faction in letters if faction in campaign.seating.readers()]:
        for faction in readers:
            campaign.outbox.post_to(faction, Message(Page("", letters[faction])))
        told.append(f"I told {listed(map(campaign.state.name_of, readers), most=4)}.")
    payments = _payments(campaign, record)
    for faction, lines in payments.items():
        balances = []
        for line in lines:
            now = campaign.state.factions[faction].balance(line.currency)
            balances.append(f"{line.currency.show(now - line.amount)} → {line.currency.show(now)}")
        page = Page("A moderator has changed your balance", "", [Section("", [*balances, reason])])
        campaign.outbox.post_to(faction, Message(page))
    if payments:
        told.append(f"I told {listed(map(campaign.state.name_of, payments), most=4)} the new balance, and your reason.")
    if moved := _tell_of_retirements(campaign, seats_before, reason):
        told.append(f"I told the players of {listed(map(campaign.state.name_of, moved), most=4)}, with your reason.")
    if news and not house:
        return "Everyone is told."
    return " ".join(told) or "No player was told. `/mod announce` can tell them."


def _tell_of_retirements(campaign: Campaign, seats_before: Sequence[FactionId], reason: Line) -> list[FactionId]:
    """Tell the players of each faction that was retired or brought back, and return those factions."""
    seats = campaign.state.seats
    members = campaign.rows.members()
    told = []
    for faction in sorted(set(seats).symmetric_difference(seats_before)):
        if players := [member.user_id for member in members if member.faction == faction]:
            title = "is back in the game" if faction in seats else "has been retired by a moderator"
            advice = [] if faction in seats else [Line(note="`/game join` gives you another seat, if one is free.")]
            page = Page(f"{campaign.state.name_of(faction)} {title}", "", [Section("", [reason, *advice])])
            campaign.outbox.post_to(faction, Message(page, ping=players))
            told.append(faction)
    return told


def retract(campaign: Campaign, change: Amended, record: Record) -> None:
    """Tell those who heard of an edit that a rollback is undoing it."""
    reason = Line(quote=change.reason)
    if house := _house_rules(campaign, change, record):
        page = Page("The rollback undoes this change to the house rules", "", [Section("", [*house, reason])])
        campaign.outbox.post(places.ANNOUNCEMENTS, Message(page))
    if news := _news(record):
        campaign.outbox.post(places.ANNOUNCEMENTS, Message(Page("The rollback undoes this", "", [Section("", news)])))
    for faction, lines in _payments(campaign, record).items():
        amounts = [f"{'+' if line.amount > 0 else ''}{line.currency.show(line.amount)}" for line in lines]
        page = Page("The rollback undoes this change to your balance", "", [Section("", [*amounts, reason])])
        campaign.outbox.post_to(faction, Message(page))


def account(record: Record) -> list[str]:
    """What each of the edits did, for the moderators."""
    return [event.text for event in record.events if event.audience == MODERATORS]


def _news(record: Record) -> list[str]:
    """What everyone is told of the nations that have come, gone or been renamed."""
    return [event.text for event in record.events if event.audience.public]


def _house_rules(campaign: Campaign, change: Amended, record: Record) -> list[str]:
    """What everyone may read of the edit's changes to the house rules."""
    made = zip(change.edits, record.events, strict=False)
    house = [event.text.removeprefix("house › ") for edit, event in made if edit.path.split(".")[0] == "house"]
    if house and campaign.rules.own_rules:
        # A moderator's own rule book has secrets, which only `/rules` knows to leave out.
        return ["`/rules` has them as they now stand."]
    return house


def _payments(campaign: Campaign, record: Record) -> dict[FactionId, list[LedgerLine]]:
    """The edit's ledger lines, for each faction that has players."""
    teams = campaign.seating.teams()
    payments = defaultdict(list)
    for line in record.ledger:
        if line.faction in teams:
            payments[line.faction].append(line)
    return payments
