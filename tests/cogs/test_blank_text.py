"""A text that shows nothing is refused, as an empty one is."""

from tests.shown import refusal

INVISIBLE = "\u200b \u2060"


async def test_nobody_is_sent_a_text_that_shows_nothing(server):
    ann, ben = await server.play()
    await ann("pm", message="May I?")
    before = ann.inbox, ben.inbox, server.moderator.inbox, server.read("announcements")
    assert refusal(await server.moderator("mod reply", ticket="1", message=INVISIBLE))
    assert refusal(await server.moderator("mod announce", message=INVISIBLE))
    assert refusal(await ann("pm", message=INVISIBLE))
    assert "empty" in refusal(await ann("diplomacy message", faction="Corvane", text=INVISIBLE))
    assert (ann.inbox, ben.inbox, server.moderator.inbox, server.read("announcements")) == before
