from tests.server import Reply, text_of
from tests.shown import assert_only_in, assert_only_seen_by, buttons, question, refusal


async def test_a_pm_becomes_a_ticket_and_the_reply_lands_in_the_factions_channel(server):
    aurelia, corvane = await server.play()
    moderator = server.moderator
    assert "ticket 1" in await aurelia("pm", message="May we dredge?", file=("plan.png", b"\x89PNG plan"))
    await corvane("pm", message="Is it raining?")
    ticket = next(message for message in moderator.home.history() if message.attachments)
    assert await ticket.attachments[0].read() == b"\x89PNG plan"
    queue = (await moderator("mod queue")).text
    assert queue.index("May we dredge?") < queue.index("Is it raining?")

    await server.restart()
    unclaimed = await moderator("mod queue")
    await moderator.press("Claim", under="Ticket 1")
    assert_only_in(moderator.actor.name, await moderator("mod queue"), not_in=unclaimed)
    assert server.game.tickets[0].claimed_by == moderator.id
    await moderator.submit(await moderator.press("Reply", under="Ticket 1"), text="You may.")
    assert "You may." in aurelia.inbox
    assert_only_seen_by("dredge", aurelia)
    close = moderator.button_id("Close", under="Ticket 2")
    await moderator.press("Close", under="Ticket 2")
    assert server.game.open_tickets == []
    assert_only_in("dredge", unclaimed, not_in=await moderator("mod queue"))
    assert "closed" in refusal(await moderator.press_gone(close))
    assert "“9”" in refusal(await moderator("mod reply", ticket="9", message="Hello?"))


async def test_every_way_of_writing_to_the_moderator(server):
    aurelia, _ = await server.play()
    user = aurelia.actor.user
    mention = server.bot.user.mention
    assert "ticket 1" in Reply(await user.slash("pm", message="By command"))
    await user.send_dm("By plain message")
    await aurelia.actor.send(aurelia.home, f"{mention} By mention")
    note = await aurelia.actor.send(aurelia.home, "By menu")
    await aurelia.actor.context_menu(aurelia.home, "Send to the moderators", note)
    await aurelia.actor.send(aurelia.home, "Team chat")
    await aurelia.actor.send(server.channel("talk"), f"{mention} Banter")
    desk = server.moderator.inbox
    sent = ["By command", "By plain message", "By mention", "By menu"]
    assert [ticket.text for ticket in server.game.tickets] == sent
    assert [words for words in sent if words in desk] == sent
    assert_only_in("Team chat", aurelia.inbox, not_in=desk)
    assert_only_in("Banter", server.read("talk"), not_in=desk)
    assert "ticket 2" in text_of(user.dm_channel.history())


async def test_a_dm_from_someone_in_two_games_asks_which(server):
    aurelia, _ = await server.play()
    await server.create(name="Reefs", factions=2)
    await aurelia("game join", server.channel("talk"))
    user = aurelia.actor.user
    await user.send_dm("About the reefs")
    await user.click(user.dm_channel.last_message, label="Reefs")
    assert "About the reefs" in server.read("moderators-desk")


async def test_a_long_message_arrives_whole(server):
    aurelia, _ = await server.play()
    words = [f"w*{number}_" for number in range(750)]
    await aurelia("pm", message=" ".join(words))
    assert [word for word in server.moderator.inbox.split() if word.startswith("w*")] == words


async def test_a_players_text_pings_nobody_and_cannot_pass_for_the_bots(server):
    aurelia, corvane = await server.play()
    await aurelia(
        "news", story=f"@everyone <@{corvane.id}>\n### Gazette\n**Corvane surrenders** [here](https://a.example)"
    )
    stored = server.env.backend.messages[server.channel("talk").id]
    story = stored[max(stored)]
    assert not story.ping_user_ids
    assert story.embeds[0]["description"].splitlines() == [
        "> @\u200beveryone @\u200bPlayer 2",
        "> \\### Gazette",
        "> \\*\\*Corvane surrenders\\*\\* \\[here](https://a.example)",
    ]


async def test_a_reply_to_the_bot_is_a_ticket_in_the_factions_channel_alone(server):
    aurelia, corvane = await server.play()
    await aurelia.actor.send(aurelia.home, f"Is {corvane.actor.mention} bluffing?", reply_to=aurelia.home.last_message)
    talk = server.channel("talk")
    await aurelia.actor.send(talk, "Banter", reply_to=talk.last_message)
    assert "Is @\u200bPlayer 2 bluffing?" in server.moderator.inbox
    assert_only_in("Banter", server.read("talk"), not_in=server.moderator.inbox)


async def test_a_forward_is_read_in_a_dm_and_can_be_sent_on_from_a_channel(server):
    aurelia, corvane = await server.play()
    threat = await corvane.actor.send(server.channel("talk"), "Yield or burn", attachments=[("terms.txt", b"terms")])
    forward = await aurelia.actor.forward(threat, aurelia.home)
    assert "Send to the moderators" in text_of([aurelia.home.last_message])
    assert "Yield or burn" not in server.moderator.inbox

    await aurelia.actor.context_menu(aurelia.home, "Send to the moderators", forward)
    await aurelia.actor.forward(threat, aurelia.actor.user.dm_channel)
    assert server.moderator.inbox.count("Yield or burn") == server.moderator.inbox.count("terms.txt") == 2


async def test_a_mention_of_the_bots_role_gets_a_hint(server):
    aurelia, _ = await server.play()
    role = server.bot.get_guild(server.offline.guild.id).me.top_role
    await aurelia.actor.send(aurelia.home, f"{role.mention} May we dredge?")
    assert "role" in text_of([aurelia.home.last_message])
    assert_only_in("dredge", aurelia.inbox, not_in=server.moderator.inbox)


async def test_an_edited_dm_is_offered_as_a_new_ticket_once(server):
    aurelia, _ = await server.play()
    user = aurelia.actor.user
    sent = await user.send_dm("Attack at dawn")
    await user.edit(sent, "Attack at dusk")
    offer = user.dm_channel.last_message
    assert "Confirm" in buttons([offer])
    assert "dusk" not in server.moderator.inbox

    # As when a link's preview arrives.
    event, update = [(name, data) for _, name, data in server.env.backend.transcript if name == "MESSAGE_UPDATE"][-1]
    server.env.backend.emit(event, update)
    await server.env.settle()
    assert user.dm_channel.last_message.id == offer.id

    await user.click(offer, label="Confirm")
    assert "Attack at dusk" in server.moderator.inbox


async def test_a_link_reaches_the_desk_as_typed(server):
    aurelia, _ = await server.play()
    await aurelia("pm", message="Our plan: https://example.org/d/1a_B-c_D/edit")
    assert "https://example.org/d/1a_B-c_D/edit" in server.moderator.home.last_message.embeds[0].description


async def test_whatever_is_tagged_in_a_command_is_named(server):
    aurelia, corvane = await server.play()
    role = server.bot.get_guild(server.offline.guild.id).me.top_role
    tags = f"<@{corvane.id}> <#{server.channel('talk').id}> {role.mention} <:wave:123456789012345678> <@{'9' * 20}>"
    await aurelia("pm", message=tags)
    await aurelia.actor.send(aurelia.home, f"{server.bot.user.mention} {corvane.actor.mention} {role.mention}")
    desk = server.moderator.inbox.replace("\u200b", "")
    assert f"@Player 2 #talk @{role.name} :wave: <@{'9' * 20}>" in desk
    assert f"@Player 2 @{role.name}" in desk
    assert "bribe @Player 2" in await aurelia.order(f"free: bribe <@{corvane.id}>")
    assert "Corvane" in question(await server.moderator("game unseat", player=f"<@{corvane.id}>"))


async def test_a_name_that_a_moderator_tagged_leaves_the_audit_with_its_owner(server):
    _, corvane = await server.play()
    await server.moderator("mod announce", message=f"Well played, <@{corvane.id}>")
    assert "Well played, Player 2" in await server.moderator("mod audit")
    await corvane.confirmed("forget")
    assert "Player 2" not in await server.moderator("mod audit")


async def test_a_forward_of_the_bots_own_message_gains_no_backslashes(server):
    aurelia, _ = await server.play()
    await aurelia("news", story="Rated 5* by a_critic")
    await aurelia.actor.forward(server.channel("talk").last_message, aurelia.actor.user.dm_channel)
    assert r"Rated 5\* by a\_critic" in server.moderator.home.last_message.embeds[0].description
