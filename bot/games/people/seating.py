"""Who plays which faction: the commands. `roster.py` does the seating itself."""

from bot.games import places
from bot.games.access import Moderator, Person, Player, Visitor, action, query
from bot.games.people import leftover_orders, roster
from bot.games.playing.ministers import team_roles
from bot.games.playing.returning import welcome_back
from bot.games.shared.deadline_text import deadline_line
from bot.games.shared.layout import reshape
from bot.games.shared.readiness import lock_if_all_ready
from bot.messages import Message, say
from bot.render.suggestions import with_remark
from bot.store.tables import Grant, Member, Phase
from bot.text import PersonName, RichText, spaced
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.wording.pages import Page
from rules.core.wording.prose import listed
from rules.core.wording.words import pick


def _choices(asker: Visitor) -> dict[FactionId, str]:
    """The seats and the factions open to a newcomer, the best choice first, under names that the asker may know."""
    campaign = asker.campaign
    rules = campaign.rules
    secret = rules.hides_factions and not asker.is_moderator
    choices = {}
    for faction, seat in campaign.rows.seats().items():
        if faction in campaign.state.seats:
            name = campaign.seating.public_name(seat)
            choices[faction] = (
                f"{name}, {campaign.state.name_of(faction)}" if rules.hides_factions and not secret else name
            )
    if rules.late_joining and campaign.game.phase is Phase.OPEN:
        newcomers = {
            faction: f"Newcomer {rank}" if secret else campaign.state.name_of(faction)
            for rank, faction in enumerate(rules.late_joining.candidates(campaign.state), 1)
        }
        return newcomers | choices if roster.is_late(campaign) else choices | newcomers
    return choices


def _pick(typed: str, choices: dict[FactionId, str]) -> FactionId:
    """Find a seat by its shown name alone. Matching on ids would confirm a guess at a hidden faction."""
    factions = {name: faction for faction, name in choices.items()}
    return factions[pick(typed, {name: name for name in factions}, "faction")]


@query(Visitor)
def seat_names(visitor: Visitor) -> list[str]:
    """The seats to suggest, free ones first. Only a moderator can give away one of the moderators'."""
    choices = _choices(visitor)
    readers = visitor.campaign.seating.readers()
    closed = [] if visitor.is_moderator else visitor.campaign.seating.moderators_factions()
    free_first = sorted(choices, key=lambda faction: faction in readers)
    return [choices[faction] for faction in free_first if faction not in closed]


@query(Visitor)
def role_names(visitor: Visitor) -> list[str]:
    return list(team_roles(visitor.campaign))


@query(Moderator)
def player_names(moderator: Moderator) -> dict[str, str]:
    name_of = moderator.campaign.state.name_of
    members = moderator.campaign.rows.members()
    return {str(one.user_id): with_remark(one.name, name_of(one.faction)) for one in members if one.faction}


@action(Visitor, turn_bound=False)
def join(visitor: Visitor, typed: str | None, role: str | None) -> Message:
    campaign = visitor.campaign
    member = visitor.member
    campaign.require_running()
    if member and member.faction and campaign.state.factions[member.faction].active:
        return _return_to_seat(visitor, member, member.faction)
    choices = _choices(visitor)
    teams = campaign.seating.teams()
    known = _secrets_known(visitor)
    faction = _pick(typed, choices) if typed else _best_free_seat(visitor, choices, known)
    if faction in campaign.seating.moderators_factions():
        raise Refused(f"The moderators run {choices[faction]}, so nobody can join it.")
    # Walking into a rival's channel would show a player all its secrets.
    if faction in teams and not (team_roles(campaign) and campaign.game.phase is Phase.LOBBY):
        raise Refused(f"{choices[faction]} has a player. A moderator can add you to its team with `/game assign`.")
    if others := [choices[key] for key in known if key != faction]:
        raise Refused(
            f"You have seen the secrets of {listed(others, most=3)}, so only a moderator can give you another seat, "
            "with `/game assign`."
        )
    roster.seat(visitor, visitor.caller.person, faction, role)
    page = Page("", f"You now play {campaign.state.name_of(faction)}. Your briefing goes to your private channel.")
    return Message(page, links=[places.channel_of(faction)])


def _return_to_seat(visitor: Visitor, member: Member, faction: FactionId) -> Message:
    campaign = visitor.campaign
    name = campaign.state.name_of(faction)
    text = f"You play {name} again." if member.away else f"You already play {name}."
    welcome_back(campaign, member)
    # Leaving the server costs a user their roles, and Discord does not tell the bot.
    grant = campaign.session.row(Grant, game_id=campaign.game.id, role=places.role_of(faction), user_id=member.user_id)
    if grant:
        campaign.session.delete(grant)
    reshape(campaign, None)
    return Message(Page("", spaced(text, deadline_line(campaign))), links=[places.channel_of(faction)])


def _secrets_known(visitor: Visitor) -> list[FactionId]:
    """The seats whose secrets the caller has seen.

    None for a moderator, who knows them all and is announced as such.
    """
    if visitor.is_moderator:
        return []
    seats = visitor.campaign.rows.seats()
    user_id = visitor.caller.person.id
    return [key for key in visitor.campaign.state.seats if user_id in seats[key].insiders]


def _best_free_seat(visitor: Visitor, choices: dict[FactionId, str], known: list[FactionId]) -> FactionId:
    """Choose a free seat: their own old one first, and last of all one whose player may yet come back."""
    taken = visitor.campaign.seating.readers()
    away = visitor.campaign.seating.away_factions()
    if free := [key for key in choices if key not in taken]:
        return min(free, key=lambda key: (key not in known, key in away))
    own_nation = " `/game apply` asks for a nation of your own." if visitor.campaign.rules.nations else ""
    raise Refused(f"Every seat is taken. A moderator can add you to a team with `/game assign`.{own_nation}")


@action(Player, turn_bound=False)
def come_back(player: Player) -> Message:
    player.campaign.require_running()
    return _return_to_seat(player, player.member, player.faction)


@action(Moderator)
def assign(moderator: Moderator, typed: str, person: Person, role: str | None) -> Message:
    moderator.campaign.require_running()
    return give_seat(moderator, _pick(typed, _choices(moderator)), person, role)


def give_seat(moderator: Moderator, faction: FactionId, person: Person, role: str | None = None) -> Message:
    """Seat a person, asking first what becomes of their orders in any seat that they leave."""
    campaign = moderator.campaign
    member = campaign.rows.member(person.id)
    if member and member.faction and member.faction != faction:
        question = f"Move {person.name} out of {campaign.state.name_of(member.faction)}?"
        leftover_orders.settle(moderator, member, member.faction, question, has_heir=False)
    roster.seat(moderator, person, faction, role)
    lock_if_all_ready(campaign)
    page = Page("", RichText("{} now plays {}.", PersonName(person.id, person.name), campaign.state.name_of(faction)))
    return Message(page, links=[places.channel_of(faction)])


def _find_player(moderator: Moderator, typed: str) -> tuple[Member, FactionId]:
    moderator.campaign.require_running()
    seated = {
        member.user_id: (member, member.faction) for member in moderator.campaign.rows.members() if member.faction
    }
    return seated[roster.pick_member(typed, [member for member, _ in seated.values()], "player").user_id]


@action(Moderator)
def replace(moderator: Moderator, typed: str, newcomer: Person) -> Message:
    """Give a player's place to a newcomer."""
    campaign = moderator.campaign
    member, faction = _find_player(moderator, typed)
    name = campaign.state.name_of(faction)
    role = member.team_role
    if newcomer.id == member.user_id:
        raise Refused(f"{member.name} already plays {name}.")
    if faction not in campaign.state.seats:
        raise Refused(f"{name} is out of the game, so there is no seat to hand on.")
    question = f"Give {member.name}'s place in {name} to {newcomer.name}? {member.name} loses its channel at once."
    if not leftover_orders.settle(moderator, member, faction, question, has_heir=True):
        moderator.confirm(question)
    roster.unseat(campaign, member)
    roster.seat(moderator, newcomer, faction, role or None, replacing=member)
    page = Page(
        "",
        RichText(
            "{} now plays {}, in place of {}.",
            PersonName(newcomer.id, newcomer.name),
            name,
            PersonName(member.user_id, member.name),
        ),
    )
    return Message(page, links=[places.channel_of(faction)])


@action(Moderator)
def remove(moderator: Moderator, typed: str) -> Message:
    member, faction = _find_player(moderator, typed)
    name = moderator.campaign.state.name_of(faction)
    question = f"Take {member.name} out of {name}? They lose its channel at once."
    if not leftover_orders.settle(moderator, member, faction, question, has_heir=False):
        moderator.confirm(question)
    roster.vacate(moderator.campaign, member, faction, PersonName(member.user_id, member.name))
    return say(RichText("{} no longer plays {}.", PersonName(member.user_id, member.name), name))


@action(Player)
def leave(player: Player) -> Message:
    campaign = player.campaign
    name = player.view.name
    bound = roster.secrets_matter(campaign) and player.faction in campaign.state.seats and not player.is_moderator
    question = f"Give up your seat as {name}? You will lose its channel at once."
    if bound:
        question += " You may take it again while it is free, but only a moderator can give you another."
    player.confirm(question)
    if campaign.game.phase is not Phase.ENDED:
        leftover_orders.tell_desk(campaign, player.member, player.faction)
    roster.vacate(campaign, player.member, player.faction, PersonName(player.member.user_id, player.member.name))
    return say(f"You no longer play {name}.")
