"""`/game apply`."""

import json
from io import BytesIO

import pytest
from PIL import Image

from tests.cogs.test_nations import RULES, nation, play
from tests.exports import another_server, assert_verifies, export
from tests.shown import assert_only_in, assert_only_seen_by, prefilled, refusal

ASKING = f'{RULES}\nnations.questions = ["Who rules it?"]'


async def apply(person, name="Dale", **values):
    return await person.submit(await person("game apply"), name=name, **values)


def picture():
    file = BytesIO()
    Image.new("RGB", (1500, 1000), "red").save(file, "JPEG")
    return "flag.jpg", file.getvalue()


async def test_an_approved_applicant_plays_their_own_nation(server):
    avon, _ = await play(server, ASKING)
    dana = server.person("Dana")
    await apply(dana, colour="dark red", flag="A red sun", answer1="Queen Mab")
    await dana("game apply", flag=picture())
    assert "Dale" in await server.moderator("mod queue")
    assert (await server.state()).seats == ["avon", "brill", "cray"]
    await server.moderator.press("Approve")
    assert (dana.home.name, (await nation(server, "dale")).colour) == ("dale", "#8b0000")
    assert "Queen Mab" in server.moderator.inbox
    assert_only_seen_by("Queen Mab", server.moderator)
    assert "A red sun" in avon.sees
    [flag] = [one for message in server.channel("talk").history() for one in message.attachments]
    assert Image.open(BytesIO(await flag.read())).size == (300, 200)
    assert server.game.waiting_applications == []
    assert "Dale" not in await server.moderator("mod queue")
    await dana.order("buy army")
    await server.resolve()
    await assert_verifies(server)


async def test_before_the_start_an_applicant_picks_a_free_place_on_the_map(server):
    await server.create("realms", factions=2)
    board = (await server.state()).board()
    dana = server.person("Dana")
    owners = {place: board.places[place].owner for place in board.geography.land}

    def is_far_from_all(place):
        return not any(owners.get(one) for one in (place, *board.geography.borders[place]))

    taken = next(place for place, owner in owners.items() if owner)
    free = next(place for place in owners if is_far_from_all(place))
    assert f"{board.name(taken)} belongs" in refusal(await apply(dana, places=board.name(taken)))
    shown = await dana.press("Apply with your own nation", server.channel("announcements"))
    await dana.submit(shown, name="Dale", places=board.name(free))
    await server.moderator.press("Approve")
    await server.moderator("game start")
    state = await server.state()
    assert state.board().capital("dale") == free
    assert len(state.board().owned("dale")) == state.house.map.start


async def test_the_moderator_writes_the_questions_and_many_share_a_box(server):
    await server.create("freeform")
    questions = ["Who rules it?", "What does it believe?", "Tell us its history."]
    await server.moderator.submit(await server.moderator("mod nation questions"), text="\n".join(questions))
    dana = server.person("Dana")
    shown = await dana("game apply")
    assert [line for line in prefilled(shown)["answers"].splitlines() if line] == questions
    await dana.submit(shown, name="Dale", answers="Who rules it?\nQueen Mab")
    assert "Queen Mab" in server.moderator.inbox


async def test_the_moderator_changes_an_application_while_approving_it(server):
    await play(server)
    dana = server.person("Dana")
    await apply(dana, "Dale of Doom")
    await server.moderator.submit(await server.moderator.press("Change…"), name="Dale", stats="gold 7")
    assert (dana.home.name, (await nation(server, "dale")).funds) == ("dale", {"gold": 7})


async def test_only_the_applicant_reads_why_it_was_declined_and_starts_again_from_what_they_wrote(server):
    avon, _ = await play(server, ASKING)
    dana = server.person("Dana")
    talk = server.channel("talk")
    await apply(dana, answer1="A dragon")
    await server.moderator.submit(await server.moderator.press("Decline…"), text="No dragons")
    assert server.pinged(talk) == [dana.id]
    assert refusal(await avon.press("Why?", talk))
    assert "No dragons" in await dana.press("Why?", talk)
    assert_only_seen_by("No dragons", dana)
    assert prefilled(await dana("game apply"))["answer1"] == "A dragon"
    assert len((await server.state()).factions) == 3


async def test_a_replaced_application_cannot_be_approved(server):
    await play(server)
    dana = server.person("Dana")
    await apply(dana)
    stale = server.moderator.button_id("Approve")
    await apply(dana, "Esk")
    assert "withdrawn" in refusal(await server.moderator.press_gone(stale))
    await server.moderator.press(
        "Approve", await server.moderator.choose("2 · Esk", await server.moderator("mod queue"))
    )
    assert (await server.state()).seats[3:] == ["esk"]


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"name": "Avon"}, "already"),
        ({"name": "<@1>"}, "a name"),
        ({"colour": "plaid"}, "plaid"),
    ],
)
async def test_a_mistake_is_named_and_the_answers_are_given_back(server, values, cause):
    await play(server, ASKING)
    reply = await apply(server.person("Dana"), answer1="Queen Mab", **values)
    assert cause in refusal(reply)
    assert "Queen Mab" in reply
    assert server.game.waiting_applications == []


async def test_who_cannot_apply_and_what_is_no_flag(server):
    avon, _ = await play(server)
    dana = server.person("Dana")
    assert "Avon" in refusal(await avon("game apply"))
    assert "form" in refusal(await dana("game apply", flag=picture()))
    await apply(dana)
    assert "picture" in refusal(await dana("game apply", flag=("flag.png", b"words")))


async def test_a_waiting_application_moves_with_the_game(server):
    await play(server)
    dana = server.person("Dana")
    await apply(dana)
    await dana("game apply", flag=picture())
    other, [moved] = await another_server(server, dana)
    await other.moderator("game import", file=await export(server.moderator))
    await other.moderator.press("Approve")
    assert moved.home.name == "dale"
    assert any(message.attachments for message in other.channel("talk").history())


async def test_forgetting_erases_an_application(server):
    await play(server, ASKING)
    dana = server.person("Dana")
    await apply(dana, flag="A red sun", answer1="Queen Mab")
    traces = ("Dana", str(dana.id), "Queen Mab", "A red sun")
    before = json.dumps(json.loads((await export(server.moderator))[1]))
    await dana.confirmed("forget")
    after = json.dumps(json.loads((await export(server.moderator))[1]))
    for trace in traces:
        assert_only_in(trace, before, not_in=after)
    assert server.game.waiting_applications == []


async def test_a_nation_shows_its_flag_under_any_name_until_its_founder_is_forgotten(server):
    avon, _ = await play(server)
    dana = server.person("Dana")
    eve = server.person("Eve")
    await apply(dana, "Dale of Doom", flag="A red sun")
    await dana("game apply", flag=picture())
    await server.moderator.submit(await server.moderator.press("Change…"), name="Dale")
    await server.moderator("mod nation rename", faction="Dale", name="Esk")
    await server.moderator("game assign", faction="Esk", player=eve)

    async def shows_flag(person):
        status = await person("status")
        return "A red sun" in status, any(message.attachments for message in status.messages)

    assert await shows_flag(eve) == (True, True)
    assert await shows_flag(avon) == (False, False)
    await dana.confirmed("forget")
    assert await shows_flag(eve) == (False, False)
