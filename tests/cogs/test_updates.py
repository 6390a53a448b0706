"""`/mod update`: a moderator's own story of a turn."""

import pytest

from bot import limits
from bot.games.record.archive import read_archive
from bot.games.record.verification import verify
from bot.messages import Action
from tests.bot.test_updates import picture
from tests.server import text_of
from tests.shown import (
    NewMessages,
    actions,
    assert_only_in,
    assert_only_seen_by,
    file_names,
    gazettes,
    prefilled,
    refusal,
)

PORT = ("port.png", picture())
TABLE_TITLE = "The nations"
STORY = b"""# The long winter

@everyone *starved*.

![The frozen port](port.png)

{to: Aurelia}
Your spy is dead.
{end}

Spring came.
"""


async def with_an_update(server):
    players = await server.play("homebrew")
    return await server.moderator("mod update", file=("update.md", STORY), picture=PORT), *players


def in_order(text, *pieces):
    places = [text.index(piece) for piece in pieces]
    return places == sorted(places)


async def test_an_update_goes_out_first_and_each_part_only_to_its_readers(server):
    receipt, ann, ben = await with_an_update(server)
    assert in_order(receipt.text, "For everyone", "long winter", "Only for Aurelia", "spy is dead", "Spring came")
    assert "**Only for Aurelia:** 4 words\n" in receipt
    assert_only_seen_by("long winter", server.moderator)
    assert "moderator" in refusal(await ann("mod update", file=("update.md", STORY)))

    assert in_order((await server.moderator("turn preview")).text, "long winter", "frozen port", "Gazette")
    assert "spy is dead" in await server.moderator("turn preview", faction="Aurelia")
    await server.resolve()

    public = server.read("announcements")
    assert in_order(public, "# The long winter", "*starved*", "frozen port", "Spring came", "Gazette", "Turn 2")
    assert in_order(ann.inbox, "spy is dead", "## Aurelia · Turn 1")
    assert "spy is dead" in await ann("report")
    news = await ben("news")
    assert "frozen port" in news
    assert (await news.file())[1] == PORT[1]
    _, known_to_ben = await (await ben("game export")).file()
    assert b"Spring came" in known_to_ben
    assert "spy is dead" not in ben.sees + news.text + known_to_ben.decode()
    posted = server.env.backend.messages[server.channel("announcements").id].values()
    assert "everyone" in public
    assert not any(message.ping_user_ids or "@everyone" in str(message.embeds) for message in posted)


async def test_an_update_outlives_a_rollback_and_an_export_and_is_in_the_chronicle(server):
    *_, ben = await with_an_update(server)
    await server.resolve()
    await server.moderator("mod update", file=("next.txt", b"The thaw."))
    await server.moderator.confirmed("turn rollback", reopen=True)
    await server.resolve()
    assert server.read("announcements").count("frozen port") == 2
    exported = await (await server.moderator("game export")).file()
    assert not any(one.why_not_replayed for one in verify(read_archive(exported[1])))

    await server.moderator.confirmed("game delete")
    await server.moderator("game import", server.lobby, file=exported)
    assert (await (await ben("news", turn=1)).file())[1] == PORT[1]
    await server.resolve()
    assert "The thaw." in server.read("announcements")
    await server.moderator.confirmed("game end")
    _, chronicle = await (await ben.press("Read the chronicle", server.channel("announcements"))).file()
    assert in_order(chronicle.decode(), "long winter", "frozen port", "Only for Aurelia", "spy is dead", "The thaw.")


async def test_a_short_update_is_written_in_a_form_and_can_be_given_a_picture_changed_and_withdrawn(server):
    moderator = server.moderator
    await server.play("freeform")
    refused = await moderator.submit(await moderator("mod update"), text="Peace.\n{to: Atlantis}\nWar.")
    assert "Line 2" in refused
    assert "> War." in refused

    receipt = await moderator.submit(await moderator("mod update"), text="Peace.\n\n![Port](port.png)")
    assert "have port.png" in receipt
    receipt = await moderator("mod update", picture=PORT)
    assert (await receipt.file())[1] == PORT[1]
    assert "Your update" in await moderator("mod queue")

    form = await moderator.press("Edit…", receipt)
    written = prefilled(form)["text"]
    receipt = await moderator.submit(form, text=written.replace("Peace", "War"))
    assert in_order(receipt.text, "War.", ": Port", "update-1.md")

    _, given_back = await (await moderator.press("Withdraw", receipt)).file()
    assert given_back.startswith(b"War.")
    announcements = NewMessages(server.channel("announcements"))
    await server.resolve()
    assert announcements.messages[0] in gazettes(server)
    assert_only_in("War.", receipt, not_in=announcements)


@pytest.mark.parametrize("ruleset", ["realms", "shiva"])
async def test_the_map_and_the_table_go_where_they_are_put_and_not_again(server, ruleset):
    ann, _ = await server.play(ruleset)
    announcements = NewMessages(server.channel("announcements"))
    await server.moderator("mod update", file=("u.txt", b"Before.\n{map}\nBetween.\n{stats}\nAfter."))
    await server.resolve()
    messages = announcements.messages
    assert in_order(text_of(messages), "Before.", "📎", "Between.", TABLE_TITLE, "After.", "Gazette")
    assert text_of(messages).count(TABLE_TITLE) == 1
    assert [len(message.attachments) for message in messages[:-1]] == [1, 0, 0]
    assert Action.READ_GAZETTE not in actions(messages)
    assert (await ann("news")).text.count(TABLE_TITLE) == 1


async def test_a_game_that_hides_its_factions_has_no_table_to_show(server):
    ann, ben = await server.play("star-powers")
    receipt = await server.moderator("mod update", file=("u.txt", b"Silence.\n{stats}"))
    assert receipt.text.count("⚠️") == 1
    await server.resolve()
    assert "Silence." in ann.sees
    assert TABLE_TITLE not in ann.sees
    state = await server.state()
    assert_only_in(state.name_of(state.seats[1]), ben.inbox, not_in=ann.sees)


async def test_the_oldest_pictures_make_way_and_leave_their_captions(server, monkeypatch):
    _, ann, _ = await with_an_update(server)
    await server.resolve()
    monkeypatch.setattr(limits, "UPDATE_PICTURE_BYTES", len(PORT[1]) + 20)
    assert "no longer keep 1 picture" in await server.moderator("mod update", picture=("b.png", picture("blue")))
    news = await ann("news")
    assert "The frozen port" in news
    assert file_names(news) == []


async def test_a_withdrawn_picture_pushes_out_no_published_one_and_is_in_no_export(server, monkeypatch):
    _, ann, _ = await with_an_update(server)
    await server.resolve()
    monkeypatch.setattr(limits, "UPDATE_PICTURE_BYTES", 2 * len(PORT[1]) + 20)
    for colour in ("blue", "green"):
        receipt = await server.moderator("mod update", picture=("draft.png", picture(colour)))
        await server.moderator.press("Withdraw", receipt)
    assert (await (await ann("news")).file())[1] == PORT[1]

    await server.moderator.confirmed("game end")
    _, exported = await (await ann("game export")).file()
    assert [file.data for file in read_archive(exported).game.update_pictures] == [PORT[1]]


@pytest.mark.parametrize("text", ["Well done, {}.", "Well done, `{}`.", "![Well done, {}](port.png)"])
async def test_an_update_keeps_the_name_of_someone_tagged_and_never_their_id(server, text):
    ann, _ = await server.play("homebrew")
    story = text.format(f"<@{ann.actor.id}> and <@!987654321987654321>")
    await server.moderator("mod update", file=("update.md", story.encode()), picture=PORT)
    await server.resolve()
    news = (await ann("news")).text
    assert ann.actor.name in news
    assert "someone" in news
    for user_id in (str(ann.actor.id), "987654321"):
        assert_only_in(user_id, story, not_in=news)
