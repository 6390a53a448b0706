"""One server: its roles, channels and members, and who may do what. Each change is announced to the bot."""

from collections.abc import Callable, Iterable

from discord import Permissions

from bot.delivery.permissions import NEEDED
from scripts.loopback import payloads
from scripts.loopback.errors import Error, ErrorResponse
from scripts.loopback.payloads import BOT_ID, Json, new_id

EVERYDAY = Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    use_application_commands=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    create_private_threads=True,
)
"""What most servers let everyone do."""
_NEEDING_SEND_MESSAGES = Permissions(embed_links=True, attach_files=True, mention_everyone=True)
_NEEDING_TWO_FACTOR = Permissions(manage_channels=True, manage_roles=True, manage_messages=True, manage_guild=True)


class Guild:
    def __init__(
        self, guild_id: int | None = None, *, everyone: Permissions = EVERYDAY, invited_with: Permissions = NEEDED
    ) -> None:
        self.id = guild_id or new_id()
        self.own_role_id = new_id()
        own_role = payloads.role(self.own_role_id, "Turnkeeper", invited_with.value, position=1)
        self.roles = {
            self.id: payloads.role(self.id, "@everyone", everyone.value),
            self.own_role_id: own_role | {"managed": True, "tags": {"bot_id": BOT_ID}},
        }
        self.channels: dict[int, Json] = {}
        self.earlier_messages: list[Json] = []
        """What its channels hold when Discord starts."""
        self.members = {BOT_ID: payloads.member(BOT_ID, "Turnkeeper", [self.own_role_id])}
        self.commands: dict[int, Json] = {}
        self.requires_two_factor = False
        """And the bot's owner has not turned it on."""
        self.available = True
        self.announce: Callable[[str, Json], None] = lambda event, data: None

    def payload(self) -> Json:
        about = {"id": self.id, "name": "Loopback", "owner_id": 1, "unavailable": False}
        channels = [one for one in self.channels.values() if one["type"] != payloads.THREAD]
        threads = [one for one in self.channels.values() if one["type"] == payloads.THREAD]
        # Without the members intent, a bot is told only of itself.
        people = {"members": [self.members[BOT_ID]], "member_count": len(self.members)}
        contents = {"roles": list(self.roles.values()), "channels": channels, "threads": threads}
        return about | people | contents | {"mfa_level": int(self.requires_two_factor)}

    def set_available(self, available: bool) -> None:
        self.available = available
        if available:
            self.announce("GUILD_CREATE", self.payload())
        else:
            self.announce("GUILD_DELETE", {"id": self.id, "unavailable": True})

    def channel_named(self, name: str) -> int:
        """The id of the newest channel with that name."""
        if found := [key for key, channel in self.channels.items() if channel["name"] == name]:
            return max(found)
        raise LookupError(f"There is no #{name}.")

    def role_named(self, name: str) -> int:
        return max(key for key, role in self.roles.items() if role["name"] == name)

    def add_channel(self, channel: Json) -> Json:
        channel = self.channels[channel["id"]] = channel | {"guild_id": self.id}
        self.announce("THREAD_CREATE" if channel["type"] == payloads.THREAD else "CHANNEL_CREATE", channel)
        return channel

    def edit_channel(self, channel_id: int, **changes: object) -> Json:
        self.channels[channel_id].update(changes)
        self.announce("CHANNEL_UPDATE", self.channels[channel_id])
        return self.channels[channel_id]

    def delete_channel(self, channel_id: int) -> Json:
        channel = self.channels.pop(channel_id)
        self.announce("CHANNEL_DELETE", channel)
        for child in [one for one in self.channels.values() if one["parent_id"] == channel_id]:
            if child["type"] == payloads.THREAD:
                del self.channels[child["id"]]
            else:
                self.edit_channel(child["id"], parent_id=None)
        return channel

    def add_role(self, name: str, permissions: int = 0) -> Json:
        """Add a role at the bottom: it shares position 1, where the newer role is the lower."""
        role = payloads.role(new_id(), name, permissions, position=1)
        self.roles[role["id"]] = role
        self.announce("GUILD_ROLE_CREATE", {"guild_id": self.id, "role": role})
        return role

    def edit_role(self, role_id: int, **changes: object) -> Json:
        self.roles[role_id].update(changes)
        self.announce("GUILD_ROLE_UPDATE", {"guild_id": self.id, "role": self.roles[role_id]})
        return self.roles[role_id]

    def let_bot(self, permissions: Permissions) -> None:
        """Set the permissions of the bot's own role."""
        self.edit_role(self.own_role_id, permissions=str(permissions.value))

    def delete_role(self, role_id: int) -> None:
        del self.roles[role_id]
        self.announce("GUILD_ROLE_DELETE", {"guild_id": self.id, "role_id": role_id})
        for member in self.members.values():
            member["roles"] = [one for one in member["roles"] if one != role_id]
        for channel in self.channels.values():
            kept = [one for one in channel["permission_overwrites"] if one["id"] != role_id]
            if kept != channel["permission_overwrites"]:
                self.edit_channel(channel["id"], permission_overwrites=kept)

    def set_roles(self, user_id: int, roles: Iterable[int]) -> None:
        self.members[user_id]["roles"] = sorted(roles)
        if user_id == BOT_ID:
            self.announce("GUILD_MEMBER_UPDATE", self.members[BOT_ID] | {"guild_id": self.id})

    def permissions(self, user_id: int, channel_id: int | None = None) -> Permissions:
        if user_id not in self.members:
            return Permissions.none()
        roles = self.members[user_id]["roles"]
        held = Permissions.none()
        for role_id in (self.id, *roles):
            held |= Permissions(int(self.roles[role_id]["permissions"]))
        if held.administrator:
            return Permissions.all()
        if channel_id is None:
            return held
        channel = self.channels[channel_id]
        is_thread = channel["type"] == payloads.THREAD
        overwrites = (self.channels[channel["parent_id"]] if is_thread else channel)["permission_overwrites"]
        for layer in ([self.id], roles, [user_id]):
            applying = [one for one in overwrites if one["id"] in layer]
            for overwrite in applying:
                held &= ~Permissions(int(overwrite["deny"]))
            for overwrite in applying:
                held |= Permissions(int(overwrite["allow"]))
        if is_thread:
            held.send_messages = held.send_messages_in_threads
        if not held.view_channel:
            return Permissions.none()
        return held if held.send_messages else held & ~_NEEDING_SEND_MESSAGES

    def require(self, needed: Permissions, channel_id: int | None = None) -> None:
        """Refuse the bot unless it may."""
        held = self.permissions(BOT_ID, channel_id)
        if channel_id is not None and not held.view_channel:
            raise ErrorResponse(Error.MISSING_ACCESS)
        if not held >= needed:
            raise ErrorResponse(Error.MISSING_PERMISSIONS)
        if self.requires_two_factor and (needed & _NEEDING_TWO_FACTOR).value:
            raise ErrorResponse(Error.TWO_FACTOR_REQUIRED)

    def require_above(self, role_id: int) -> None:
        """Refuse the bot unless it may manage that role."""
        if role_id not in self.roles:
            raise ErrorResponse(Error.UNKNOWN_ROLE)
        self.require(Permissions(manage_roles=True))
        if self._rank(role_id) >= max(map(self._rank, (self.id, *self.members[BOT_ID]["roles"]))):
            raise ErrorResponse(Error.MISSING_PERMISSIONS)

    def _rank(self, role_id: int) -> tuple[int, int]:
        return self.roles[role_id]["position"], -role_id
