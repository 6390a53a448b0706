"""Who moderates. Manage Server is enough to change that, so a game outlasts its moderators."""

from bot.games import places
from bot.games.access import Moderator, ModeratorOrManager, Person, action, query
from bot.games.campaign import Campaign
from bot.games.people import roster
from bot.games.shared.layout import reshape
from bot.messages import Message, say
from bot.store.tables import Member
from bot.text import PersonName, RichText, spaced
from rules.core.errors import Refused
from rules.core.wording.pages import Line, Page, Section

_FIRST_STEPS = (
    Line("what waits for a moderator.", "/mod queue"),
    Line("the deadline, and who is ready.", "/turn status"),
    Line("how the game is run.", "/game settings"),
    Line("what the moderators have done so far.", "/mod audit"),
)


@query(ModeratorOrManager)
def moderator_names(manager: ModeratorOrManager) -> dict[str, str]:
    return {str(member.user_id): member.name for member in manager.campaign.rows.moderators()}


@action(ModeratorOrManager)
def promote(manager: ModeratorOrManager, person: Person) -> Message:
    campaign = manager.campaign
    member = roster.enrol(campaign, person)
    if member.moderator:
        raise Refused(f"{person.name} is already a moderator of {campaign.game.name}.")
    if member.faction:
        manager.confirm(f"{person.name} has a seat, and would see every rival's secrets. Everyone will be told. Go on?")
    news = _appoint(campaign, member)
    reshape(campaign, manager.caller.room())
    return _announced(campaign, news)


@action(ModeratorOrManager)
def demote(manager: ModeratorOrManager, typed: str) -> Message:
    campaign = manager.campaign
    moderators = campaign.rows.moderators()
    member = roster.pick_member(typed, moderators, "moderator")
    if len(moderators) == 1:
        raise Refused(f"{member.name} is the only moderator. First add another, with `/game promote`.")
    manager.confirm(f"Remove {member.name} as a moderator? They lose the desk and the factions' channels at once.")
    return _announced(campaign, _retire(campaign, member))


@action(Moderator)
def hand_over(moderator: Moderator, person: Person) -> Message:
    campaign = moderator.campaign
    if person.id == moderator.member.user_id:
        raise Refused("Name the person who is to moderate in your place.")
    heir = roster.enrol(campaign, person)
    question = f"Hand {campaign.game.name} over to {person.name}? You stop being a moderator at once."
    if heir.faction is not None and not heir.moderator:
        question += " They have a seat, and will see every rival's secrets."
    moderator.confirm(question)
    arrival = "" if heir.moderator else _appoint(campaign, heir)
    news = spaced(arrival, _retire(campaign, moderator.member))
    reshape(campaign, moderator.caller.room())
    return _announced(campaign, news)


def _appoint(campaign: Campaign, member: Member) -> RichText:
    member.moderator = True
    lead = "You can read every faction's channel. Players' messages and each turn's hidden events arrive here."
    welcome = Page(f"You now moderate {campaign.game.name}", lead, [Section("", _FIRST_STEPS)])
    campaign.outbox.post(places.DESK, Message(welcome, ping=[member.user_id]))
    if member.faction is None:
        return RichText("{} is now a moderator.", PersonName(member.user_id, member.name))
    seat = campaign.seating.public_name(campaign.rows.seats()[member.faction])
    return RichText(
        "{} is now a moderator, who can see every secret, and also plays {}.",
        PersonName(member.user_id, member.name),
        seat,
    )


def _retire(campaign: Campaign, member: Member) -> RichText:
    member.moderator = False
    for seat in campaign.rows.seats().values():
        roster.note_insider(campaign, seat, member.user_id)
    roster.drop_if_idle(campaign, member)
    reshape(campaign, None)
    return RichText("{} is no longer a moderator.", PersonName(member.user_id, member.name))


def _announced(campaign: Campaign, news: RichText) -> Message:
    campaign.outbox.post(places.ANNOUNCEMENTS, say(news))
    return say(news)
