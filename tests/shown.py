"""What people are shown in the offline server, read by its structure and not by its wording.

`where` is a reply, a channel or a list of messages. A reply is read as it now stands, so a tap may have replaced it.
"""

import re

import discord
from simcord import MemberActor, UserHandle

from bot.messages import Action, Press
from tests.server import Person, text_of


def _messages(where):
    if isinstance(where, list):
        return where
    return where.history() if hasattr(where, "history") else where.messages


def refusal(reply):
    """The words of the refusal in a reply, which alone come without an embed. Empty if there is none.

    The bot's apology for a fault comes so too, but is logged, which fails the test through the `server` fixture.
    """
    return text_of([message for message in reply.messages if not message.embeds])


def question(reply):
    """The reply's text if it waits for an answer, and so can be cancelled. Otherwise empty."""
    return reply.text if "Cancel" in buttons(reply) else ""


def success(reply):
    """The reply's text if it is neither a refusal nor a question. Otherwise empty."""
    return "" if refusal(reply) or question(reply) else reply.text


def controls(where):
    """Every button and menu."""
    return [item for message in _messages(where) for row in message.components for item in row.children]


def buttons(where):
    """The label of each button."""
    return [item.label for item in controls(where) if isinstance(item, discord.Button)]


def menus(where):
    return [item for item in controls(where) if isinstance(item, discord.SelectMenu)]


def menu_options(where):
    """The label of each option of each menu."""
    return [option.label for menu in menus(where) for option in menu.options]


def actions(where):
    """What each button and menu asks the bot to do."""
    return [Press.parse(item.custom_id).action for item in controls(where)]


def messages_with(action, where):
    """The messages that have a button for that action."""
    return [message for message in _messages(where) if action in actions([message])]


def gazettes(server):
    """The gazettes that have gone out, known by their button for checking the dice."""
    return messages_with(Action.CHECK_DICE, server.channel("announcements"))


def listed_as(label, reply):
    """What a reply lists after a bold label. There must be one such line."""
    [listed] = re.findall(rf"\*\*{label}:\*\* (.*)", reply.text)
    return listed


def file_names(where):
    return [file.filename for message in _messages(where) for file in message.attachments]


async def attached(where):
    """The name and bytes of each file."""
    return [(file.filename, await file.read()) for message in _messages(where) for file in message.attachments]


def prefilled(form):
    """What the boxes of a form hold as it opens, by box. Empty ones are left out."""
    boxes = (holder["component"] for holder in form.result.modal["components"])
    return {box["custom_id"]: box["value"] for box in boxes if box.get("value")}


def time_tag(moment):
    """The start of the tag by which Discord shows that time."""
    return f"<t:{moment.timestamp():.0f}:"


def channel_names(server):
    return [channel.name for channel in server.offline.text_channels()]


class NewMessages:
    """Watches a channel for the messages that are posted from now on."""

    def __init__(self, channel):
        self.channel = channel
        self.earlier = {message.id for message in channel.history()}

    @property
    def messages(self):
        return [message for message in self.channel.history() if message.id not in self.earlier]

    @property
    def text(self):
        return text_of(self.messages)

    def __len__(self):
        return len(self.messages)

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return repr(self.text)


def assert_only_in(words, text, *, not_in):
    """The words are in one text and not in another, so that the absence cannot hold just because they have changed."""
    assert words in text
    assert words not in not_in


def assert_only_seen_by(words, *readers):
    """Each of these people can read the words somewhere, and nobody else can but the moderator who made the game."""
    server = readers[0].server
    allowed = {person.id for person in (*readers, server.moderator)}
    outsiders = [person for person in _everyone(server) if person.id not in allowed]
    assert outsiders, "There is nobody to keep it from."
    assert [person.actor.name for person in readers if words not in person.sees] == []
    assert [person.actor.name for person in outsiders if words in person.sees] == []


def _everyone(server):
    """Every member but the bot, and the server's owner, whom no permission binds."""
    env = server.env
    guild = env.backend.get_guild(server.offline.guild.id)
    user_ids = guild.members.keys() - {guild.owner_id, env.backend.bot_user.id}
    users = (UserHandle(env, env.backend.get_user(user_id)) for user_id in user_ids)
    return [Person(server, MemberActor(env, server.offline.guild, user)) for user in users]
