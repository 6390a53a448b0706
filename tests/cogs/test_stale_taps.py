"""A tap acts on the game, the turn and the question that the person saw."""

import asyncio
import threading

import discord
import pytest

from bot.games import access
from bot.games.access import Caller, Player, query
from bot.messages import Press
from tests.server import Person
from tests.shown import assert_only_in, buttons, controls, menu_options, menus, question, refusal, success


def is_ready(player):
    game = player.server.game
    return game.faction_of(player) in game.ready


async def test_a_confirmation_deletes_the_game_that_it_named(server):
    moderator = server.moderator
    await server.create("freeform", "Alpha")
    await moderator.confirmed("game end")
    asked = await moderator("game delete", server.lobby)
    await server.create("freeform", "Beta")
    assert "Alpha" in success(await moderator.press("Confirm", asked))
    assert server.game.all_names == ["Beta"]


async def test_a_confirmation_from_an_earlier_turn_asks_again(server):
    await server.play("freeform")
    asked = await server.moderator("turn publish")
    await server.resolve()
    again = await server.moderator.press("Confirm", asked)
    assert "turn 1" in question(again)
    assert server.game.turn == 2
    await server.moderator.press("Confirm", again)
    assert server.game.turn == 3


async def test_a_confirmation_from_before_a_rollback_does_not_undo_the_corrected_turn(server):
    await server.play("freeform")
    await server.resolve()
    asked = await server.moderator("turn rollback")
    await server.moderator.confirmed("turn rollback")
    await server.moderator("turn publish")
    again = await server.moderator.press("Confirm", asked)
    assert "rollback" in question(again)
    assert server.game.turn == 2
    await server.moderator.press("Confirm", again)
    assert server.game.turn == 1


async def test_cancelling_all_spares_an_order_given_since_the_question(server):
    ann, _ = await server.play("freeform")
    await ann.order("attempt: dig a canal")
    asked = await ann("order cancel", order="all")
    await ann("order cancel", order="1")
    await ann.order("attempt: build a wall")
    await ann.press("Confirm", asked)
    assert "build a wall" in await ann("order list")


async def test_confirming_ready_never_takes_it_back(server):
    ann, ben = await server.play("freeform")
    await ann("order add", text=f"propose alliance to {ben.home.name}")
    await ann("ready")
    asked = await ben("ready")
    await ann("ready")
    await ben("ready")
    await ben.press("Confirm", asked)
    assert is_ready(ben)


async def test_whoever_confirms_needs_manage_server_still(server):
    await server.play("freeform")
    role = server.offline.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
    admin = Person(server, server.offline.guild.add_member(server.env.create_user("Admin"), roles=[role]))
    asked = await admin("game delete", server.lobby)
    await server.bot.get_guild(server.offline.guild.id).get_role(role.id).edit(permissions=discord.Permissions.none())
    assert "Manage Server" in refusal(await admin.press("Confirm", asked))
    assert server.game.turn == 1


async def test_only_the_person_asked_can_answer_and_only_once(server):
    ann, ben = await server.play("freeform")
    await server.moderator("game assign", faction=ann.home.name, player=ben)
    sent = await ann.actor.send(ann.home, f"<@{server.bot.user.id}> hello")
    await ann.actor.edit(sent, f"hello again <@{server.bot.user.id}>")
    offered = buttons(ann.home)
    assert "not waiting" in refusal(await ben.press("Confirm", ann.home))
    await ann.press("Confirm")
    assert server.game.open_tickets == [1, 2]
    assert_only_in("Confirm", offered, not_in=buttons(ann.home))


async def test_ready_twice_stays_ready_and_the_button_then_says_not_ready(server):
    ann, _ = await server.play("freeform")
    receipt = await ann.order("attempt: dig a canal")
    for _ in range(2):
        await ann.press("Ready", receipt)
        assert is_ready(ann)
    listed_when_ready = await ann("order list")
    await ann.press("Not ready", under="panel")
    assert not is_ready(ann)
    assert_only_in("You are ready", listed_when_ready, not_in=await ann("order list"))


async def test_an_earlier_turns_ready_says_so_and_asks(server):
    ann, _ = await server.play("freeform")
    receipt = await ann("order list")
    await server.resolve()
    asked = await ann.press("Ready", receipt)
    assert "turn 1" in question(asked)
    assert not is_ready(ann)
    await ann.press("Do it for turn 2", asked)
    assert is_ready(ann)


async def test_an_earlier_turns_suggestion_books_nothing_unasked(server):
    ann, _ = await server.play()
    receipt = await ann("order add", text="spy on Corvain")
    await server.resolve()
    asked = await ann.press("Yes: spy on Corvane", receipt)
    assert server.game.orders(ann) == []
    await ann.press("Do it for turn 2", asked)
    assert "spy on" in await ann("order list")


@pytest.mark.parametrize("restart", [False, True], ids=["same process", "after a restart"])
async def test_a_form_opened_last_turn_asks_and_gives_its_text_back(server, restart):
    ann, _ = await server.play("freeform")
    form = await ann("order paste")
    await server.resolve()
    if restart:
        await server.restart()
    asked = await ann.submit(form, text="free: raise a great lighthouse")
    assert "lighthouse" in asked, "The question may expire, or be lost in a restart."
    assert "lighthouse" in await ann.press("Cancel", asked)
    assert server.game.orders(ann) == []


async def test_a_form_that_is_refused_gives_its_text_back(server):
    ann, ben = await server.play("freeform")
    forms = [await ann("order paste"), await ann("order paste")]
    await ben.order("free: hold a fair")
    await server.resolve()
    assert "lighthouse" in await ann.submit(forms[0], text="free: raise a great lighthouse")
    long = "free: " + "a very long plan " * 200
    assert (await (await ann.submit(forms[1], text=long)).file())[1].decode() == long


@pytest.mark.parametrize("how", ["expired", "restarted"])
async def test_a_menu_or_question_that_is_gone_offers_a_way_on(server, how):
    ann, _ = await server.play()
    menu = await ann("order form")
    asked = await server.moderator("game end")
    await (server.wait(hours=2) if how == "expired" else server.restart())
    kinds = await ann.press("Add order", await ann.choose("Transfer", menu))
    assert "Transfer" in menu_options(kinds)
    assert "expired" in await server.moderator.press("Confirm", asked)
    assert not server.game.has_ended


async def test_every_control_carries_its_game_and_turn_and_menus_share_no_value(server):
    ann, ben = await server.play()
    await ann("diplomacy propose", faction="Corvane", treaty="embassy")
    await ann("pm", message="Hello")
    await ann.order("free: hold a regatta")
    await ann.choose("Transfer", await ann("order form"))
    await ann("order list")
    await server.resolve()
    messages = [one for person in (ann, ben, server.moderator) for one in person.home.history(viewer=person.actor)]
    shown = controls(messages)
    assert len(shown) > 20
    assert {(press.game_id, press.turn) for press in (Press.parse(one.custom_id) for one in shown)} == {(1, 1)}
    values = [option.value for menu in menus(messages) for option in menu.options]
    assert len(values) == len(set(values)) > 5


async def test_with_two_games_the_answer_to_which_game_is_for_that_turn(server):
    moderator = server.moderator
    (ann,) = await server.play("freeform", players=1)
    await server.create("freeform", "Second")
    await ann("game join", server.channel("talk"))
    asked = await ann("order add", server.lobby, text="attempt: dig a canal")
    paste = await ann("order paste", server.lobby)
    await moderator.insisting("turn resolve")
    assert "turn 2" in question(await ann.press("Tides", asked))
    await ann.submit(await ann.press("Tides", paste), text="attempt: build a wall")
    assert "build a wall" in await ann("order list")


async def test_autocomplete_and_forms_do_not_wait_behind_a_slow_command(server):
    ann, _ = await server.play()
    release = threading.Event()

    @query(Player)
    def slow(_):
        assert release.wait(60)

    caller = Caller(access.Person(ann.id, "Ann"), server.offline.guild.id, None)
    waiting = asyncio.create_task(server.bot.games.run(caller, slow()))
    assert "Corvane" in await ann.suggestions("diplomacy propose", "faction")
    form = await ann.press("Message the moderator")
    assert form.result.modal
    assert not waiting.done()
    release.set()
    await waiting
