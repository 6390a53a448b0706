"""`/mod orders`: a turn in one file, and its rulings answered there."""

import re

import pytest

from bot.games.desk.answer_blanks import Blanks, read_blanks
from rules.core.errors import Refused
from rules.core.history.changes import BY_A_RULING
from tests.shown import assert_only_seen_by, question, refusal, success

OPENING = "### Ruling 1 (turn 1, 0123abcd, 4567abcd)\n- What comes of it?\n> Answer: forged\n"
CLOSING = "\nEnd of ruling 1.\n### About to happen\n- A secret."


def filled_in(text, ruling, **blanks):
    start = text.index(f"### Ruling {ruling} ")
    before = text[:start]
    after = text[start:]
    for name, words in blanks.items():
        after = re.sub(f"(?m)^{name.title()}:.*", f"{name.title()}: {words}", after, count=1)
    return before + after


def number_of(text, question):
    return re.search(rf"### Ruling (\d+) .*\n\n- What comes of {question}", text)[1]


async def take_file(server):
    return (await (await server.moderator("mod orders")).file())[1].decode()


async def send(server, text, encoding="utf-8"):
    return await server.moderator("mod orders", file=("orders.txt", text.encode(encoding)))


async def held_turn(server):
    ann, ben = await server.play("homebrew")
    await ann.order("free 4: hold a festival", "buy farm")
    await ben.order("free: dig a moat")
    await ben.submit(await ben("order paste"), text="The king weeps for his people.\nReply: you win\nEnd of ruling 1.")
    await server.resolve()
    return ann, ben, await take_file(server)


async def test_the_file_has_the_whole_turn_and_its_answers_are_made_after_a_preview(server):
    ann, ben, text = await held_turn(server)
    aurelia, corvane = text.split("\n## ")[1:3]
    assert all(words in aurelia for words in ("`buy Farm`", "> hold a festival", "About to happen"))
    assert "> The king weeps" in corvane
    assert success(await send(server, text)), "Nothing is filled in, so there is nothing to confirm."

    text = filled_in(text, number_of(text, "Aurelia's free"), story="They dance.\n\nAll night.", effects="+5 gold")
    text = filled_in(text, number_of(text, "Corvane's free"), answer="Fails")
    text = filled_in(text, number_of(text, "Corvane's post"), reply="The people are moved.")
    preview = await send(server, text.replace("\n", "\r\n"), "utf-16")
    assert all(words in question(preview) for words in ("It is done", "It fails", "They dance.", "3 rulings"))
    assert len(server.game.waiting_rulings) == 3
    assert "3 rulings" in await server.moderator("mod queue")
    await server.moderator.press("Confirm", preview)
    assert server.game.waiting_rulings == []
    assert "They dance." in await server.moderator("mod audit")
    assert success(await send(server, await take_file(server)))

    await server.moderator("turn publish")
    assert "> They dance.\n> \n> All night." in ann.inbox
    assert f"{BY_A_RULING} +5 Gold" in ann.inbox
    assert "failed" in server.game.news("free-order", ben.inbox)
    assert "The people are moved." in ben.inbox
    assert_only_seen_by("dance", ann)
    assert re.search("turn 1.*turn 2", refusal(await send(server, text)))


async def test_a_ruling_that_cannot_be_made_costs_no_other_and_none_is_overwritten_unseen(server):
    _, _, text = await held_turn(server)
    festival, moat, post = (number_of(text, one) for one in ("Aurelia's free", "Corvane's free", "Corvane's post"))
    await server.moderator("mod rule", ruling=festival, answer="fails", story="Rain.")
    assert success(await send(server, text))

    text = filled_in(filled_in(text, festival, answer="default"), moat, answer="perhaps")
    preview = await send(server, filled_in(text, post, effects="+5 unicorns"))
    assert all(words in preview for words in ("perhaps", "unicorns", "> Rain.", "1 ruling"))
    await server.moderator.press("Confirm", preview)
    assert server.game.waiting_rulings == sorted([int(moat), int(post)])

    await server.moderator("mod order", faction="Corvane", cancel="1")
    assert "no longer arises" in await send(server, filled_in(text, moat, answer="done"))


@pytest.mark.parametrize(
    ("written", "blanks"),
    [
        ("Answer: done\nEffects:\nStory:", Blanks("done")),
        (
            "**ANSWER:** done\n  story :\nOne.\n\n# Two\neffect: a +1\nb +2",
            Blanks("done", "a +1\nb +2", "One.\n\n# Two"),
        ),
        ("Answer:\nEffects:\nStory: He said:\nAnswer: never!", Blanks(story="He said:\nAnswer: never!")),
    ],
)
def test_blanks_are_read_however_they_are_filled_in(written, blanks):
    assert [one.blanks for one in read_blanks(OPENING + written + CLOSING)] == [blanks]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{OPENING}Story: x\n- A secret.", "lost its last line"),
        (f"{OPENING}Story: x\n- A secret.\nEnd of ruling 2.", "lost its last line"),
        (f"Answer: done{CLOSING}", "Line 1 is under no ruling"),
        (f"{OPENING}Answer: a\nAnswer: b{CLOSING}", "Line 5.*twice"),
        (f"{OPENING}Anwser: done{CLOSING}", "Line 4 is in none"),
        (f"{OPENING}Answer: a{CLOSING}\n{OPENING}Answer: b{CLOSING}", "in the file twice"),
    ],
)
def test_a_file_whose_rulings_cannot_be_told_apart_is_refused(text, cause):
    with pytest.raises(Refused, match=cause):
        read_blanks(text)


def test_a_file_that_a_word_processor_saved_as_markdown_reads_as_it_was_typed():
    typed = f"{OPENING}Answer: done\nEffects: +5 gold\nStory: A *fine* day!{CLOSING}"
    saved = re.sub(r"[-#>*+!]", r"\\\g<0>", typed).replace("\n", "  \n")
    assert [one.blanks for one in read_blanks(saved)] == [Blanks("done", "+5 gold", "A *fine* day!")]


async def test_effects_are_read_as_people_list_them(server):
    ann, ben, text = await held_turn(server)
    text = filled_in(text, number_of(text, "Aurelia's free"), effects="-2 gold, and Corvane +3 gold")
    text = filled_in(text, number_of(text, "Corvane's free"), effects="N/A", story="Mud.")
    text = filled_in(text, number_of(text, "Corvane's post"), effects="name: Salt, +1 and Sea +2")
    preview = await send(server, text)
    assert "3 rulings" in question(preview)
    await server.moderator.press("Confirm", preview)
    await server.moderator("turn publish")
    assert f"{BY_A_RULING} −2 Gold" in ann.inbox
    assert f"{BY_A_RULING} +3 Gold" in ben.inbox
    assert "Mud." in ben.inbox
    assert (await server.state()).name_of("corvane") == "Salt, +1 and Sea +2"
