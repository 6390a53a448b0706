"""A moderator's Markdown in the atlas."""

import pytest

from bot.atlas.shelf import written_line
from bot.atlas.stories import as_html
from bot.text import Story
from rules.core.wording.pages import Line

ADDRESS = "https://x.example/a_b_c"
LINKED = f'<a href="{ADDRESS}">{ADDRESS}</a>'


@pytest.mark.parametrize(
    ("block", "html"),
    [
        (f"See {ADDRESS}.", f"See {LINKED}."),
        (f"(*{ADDRESS}*)", f"(<em>{LINKED}</em>)"),
        (f"<{ADDRESS}>", LINKED),
        (f"[a]({ADDRESS})", f'<a href="{ADDRESS}">a</a>'),
        (f"`{ADDRESS}`", f"<code>{ADDRESS}</code>"),
        ("-# ||late||", "late"),
    ],
)
def test_it_reads_as_it_does_in_discord(block, html):
    assert as_html(block) == f"<p>{html}</p>\n"


def test_only_a_moderators_story_becomes_html():
    words = "*Mud* <script>"
    assert written_line(Line(quote=Story(words)))["story"] == "<p><em>Mud</em> &lt;script&gt;</p>\n"
    assert written_line(Line(quote=words)) == {"quote": words}
