"""The channels and roles that a game should have. `bot.delivery.builder` makes them so."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.games import places
from bot.games.access import ServerRoom
from bot.games.campaign import Campaign
from bot.store.tables import Conference, Seat
from rules.core.contract.assemblies import Assembly
from rules.core.contract.ruleset import Voice
from rules.core.errors import Refused
from rules.core.model import FactionId
from rules.core.wording.prose import count, listed, shortened
from rules.core.wording.words import slug

CHANNELS_A_CATEGORY = 50
OUTDATED = " outdated"
"""Added to a shape, it has the permissions set again. An empty shape also undoes what the server has changed."""
_SHARED_CHANNELS = 3


class Access(StrEnum):
    NONE = "none"
    READ = "read"
    WRITE = "write"


_Rights = Mapping[str | None, Access]
_STAFF: _Rights = {places.MODERATOR_ROLE: Access.WRITE}


@dataclass(frozen=True, slots=True)
class RolePlan:
    """A role that the game should have."""

    key: str
    name: str

    @property
    def shape(self) -> str:
        return self.name

    @property
    def label(self) -> str:
        return f"@{self.name}"


@dataclass(frozen=True, slots=True)
class ChannelPlan:
    """A channel or category that the game should have."""

    key: str
    name: str
    category: str | None
    """None for a category itself."""
    access: _Rights
    """By role; None is everyone in the server."""
    topic: str = ""

    @property
    def shape(self) -> str:
        """Its name and access as one text, which is stored to tell when they change."""
        return " ".join([self.name, *(f"{role}={access}" for role, access in self.access.items())])

    def was_named_alike(self, shape: str) -> bool:
        """Whether a channel that was built to that shape has this plan's name."""
        return f"{shape} ".startswith(f"{self.name} ")

    @property
    def label(self) -> str:
        return f"#{self.name}" if self.category else f"the category {self.name}"


@dataclass(frozen=True, slots=True)
class ServerLayout:
    """All the roles and channels that a game should have, and who should hold each role."""

    roles: Sequence[RolePlan]
    channels: Sequence[ChannelPlan]
    grants: frozenset[tuple[str, int]]

    @property
    def plans(self) -> list[RolePlan | ChannelPlan]:
        """The roles and channels, in the order that they can be made."""
        return [*self.roles, *self.channels]


def layout_of(campaign: Campaign) -> ServerLayout:
    title = campaign.game.name
    members = campaign.rows.members()
    seats = [seat for seat in campaign.rows.seats().values() if seat.has_channel]
    voices = {seat.faction: campaign.rules.voice(campaign.position.view(seat.faction)) for seat in seats}
    # Each faction is let in by name, as a server may hide its channels or commands from everyone else.
    speakers: _Rights = {
        places.role_of(key): Access.WRITE if voice.in_public else Access.READ for key, voice in voices.items()
    }
    home = places.category(1)
    channels = [
        ChannelPlan(home, title, None, {}),
        ChannelPlan(places.ANNOUNCEMENTS, "announcements", home, {None: Access.READ, **_STAFF}, "News and deadlines."),
        ChannelPlan(places.TALK, "talk", home, {**speakers, **_STAFF}, "Open talk between all factions."),
        ChannelPlan(places.DESK, "moderators-desk", home, _private({}), "Only moderators see this."),
        *(plan for seat in seats for plan in _faction_channel(campaign, seat)),
        *(plan for one in campaign.rows.conferences() for plan in _conference_channel(campaign, one, voices)),
        *(plan for one in assemblies_with_channels(campaign) for plan in _assembly_channel(campaign, one, voices)),
    ]
    roles = [
        RolePlan(places.MODERATOR_ROLE, f"{title}: moderator"),
        *(
            RolePlan(places.role_of(one.faction), shortened(f"{title}: {campaign.seating.public_name(one)}", 100))
            for one in seats
        ),
    ]
    grants = {(places.MODERATOR_ROLE, member.user_id) for member in members if member.moderator}
    grants |= {(places.role_of(member.faction), member.user_id) for member in members if member.faction}
    return ServerLayout(roles, list({plan.key: plan for plan in channels}.values()), frozenset(grants))


def _private(rights: _Rights) -> _Rights:
    return {None: Access.NONE, **rights, **_STAFF}


def _faction_channel(campaign: Campaign, seat: Seat) -> Iterator[ChannelPlan]:
    # By seat number, so that a channel never has to move when another is added.
    number = (seat.number + _SHARED_CHANNELS - 1) // CHANNELS_A_CATEGORY + 1
    category = places.category(number)
    if number > 1:
        yield ChannelPlan(category, f"{campaign.game.name} ({number})", None, {})
    name = slug(campaign.seating.public_name(seat))
    access = _private({places.role_of(seat.faction): Access.WRITE})
    topic = "Only your faction and the moderators see this."
    yield ChannelPlan(places.channel_of(seat.faction), name or f"seat-{seat.number}", category, access, topic)


def _conference_channel(
    campaign: Campaign, conference: Conference, voices: Mapping[FactionId, Voice]
) -> Iterator[ChannelPlan]:
    number = (conference.number - 1) // CHANNELS_A_CATEGORY + 1
    category = places.conference_category(number)
    title = f"{campaign.game.name}: conferences"
    yield ChannelPlan(category, f"{title} ({number})" if number > 1 else title, None, {})
    present = [key for key in conference.factions if key in campaign.state.seats]
    # A faction that could not send the others a message can only listen.
    rights: _Rights = {
        places.role_of(key): Access.WRITE if voices[key].in_private >= set(present) - {key} else Access.READ
        for key in present
        if key in voices
    }
    # Discord tells every member of a server the name and topic of every channel, even one that they cannot read.
    topic = "Only the factions that were called, and the moderators, see this."
    key = places.conference(conference.number)
    yield ChannelPlan(key, f"conference-{conference.number}", category, _private(rights), topic)


def assemblies_with_channels(campaign: Campaign) -> list[Assembly]:
    """The assemblies with a member that people play, or have played."""
    with_channels = {seat.faction for seat in campaign.rows.seats().values() if seat.has_channel}
    return [one for one in campaign.rules.assemblies(campaign.state) if not with_channels.isdisjoint(one.members)]


def _assembly_channel(campaign: Campaign, assembly: Assembly, voices: Collection[FactionId]) -> Iterator[ChannelPlan]:
    yield ChannelPlan(places.ASSEMBLY_CATEGORY, f"{campaign.game.name}: blocs", None, {})
    rights: _Rights = {places.role_of(key): Access.WRITE for key in sorted(assembly.members) if key in voices}
    name = shortened(f"bloc-{slug(assembly.name)}", 100)
    topic = "Only its members and the moderators see this."
    yield ChannelPlan(places.assembly(assembly.key), name, places.ASSEMBLY_CATEGORY, _private(rights), topic)


def may_admit_former_members(campaign: Campaign, key: str) -> bool:
    """Whether an assembly's channel has yet to be closed to a faction that is no longer in it."""
    place = campaign.rows.places().get(key)
    admitted = places.assembly_members(key, place.shape) if place else None
    return admitted is None or not set(admitted) <= set(members_of_assembly(campaign, key))


def members_of_assembly(campaign: Campaign, key: str) -> Sequence[FactionId]:
    """The factions in the assembly whose channel has that key."""
    assemblies = campaign.rules.assemblies(campaign.state)
    return next((one.members for one in assemblies if places.assembly(one.key) == key), ())


def require_permissions(room: ServerRoom | None) -> None:
    """Refuse if the bot lacks a permission that building needs."""
    if room and (missing := room.missing_permissions):
        noun = "permissions" if len(missing) > 1 else "permission"
        raise Refused(
            f"I need the {listed(missing)} {noun}. Have that added to my role under Server Settings → Roles, "
            "then try again."
        )


def reshape(campaign: Campaign, room: ServerRoom | None) -> None:
    """Have the layout built once this commits; or refuse, before anything is made, if the server cannot take it."""
    campaign.game.layout_stale = True
    campaign.follow_up.build_before_reply = True
    if room is None:
        return
    layout = layout_of(campaign)
    built = campaign.rows.places()
    # A game that has channels goes on, and the failed build tells its desk. A player could not mend it.
    if not built:
        require_permissions(room)
    for noun, plans, free in (("channel", layout.channels, room.channels), ("role", layout.roles, room.roles)):
        needed = sum(plan.key not in built for plan in plans)
        if needed > max(free, 0):
            raise Refused(
                f"That needs {count(needed, f'new {noun}')}, and Discord's limit leaves this server room for "
                f"{max(free, 0)}. Delete some, then try again."
            )


def is_unbuilt(campaign: Campaign) -> bool:
    """Whether some channel or role is not as planned, by the rows."""
    plans = layout_of(campaign).plans
    built = campaign.rows.places()
    if any(map(places.is_assembly, built.keys() - {plan.key for plan in plans})):
        return True
    return any(plan.key not in built or built[plan.key].shape != plan.shape for plan in plans)


def reshape_if_changed(campaign: Campaign) -> None:
    """Rebuild if the rules have changed the layout: a faction may have been renamed, or have lost its radio."""
    if is_unbuilt(campaign):
        reshape_in_background(campaign)


def reshape_in_background(campaign: Campaign) -> None:
    """Have the layout built once this commits, with no reply waiting for it."""
    campaign.game.layout_stale = True
    campaign.follow_up.build_in_background = True
