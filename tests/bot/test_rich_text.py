"""Use cases write plain text and typed pieces, and only `bot.render` writes Discord's markup."""

import ast
import pickle
import re
from datetime import UTC, datetime
from pathlib import Path

import pytest

import bot.games
from bot.messages import say
from bot.render.markup import with_names
from bot.render.parts import to_parts
from bot.text import ERASED_ID, DateAndTime, Emphasis, PersonName, RichText, TimeAgo, list_of, spaced

WHEN = datetime.fromtimestamp(1_800_000_000, UTC)
DISCORD_MARKUP = re.compile(r"\*\*|~~|\|\||```|<[@#]|<t:|\]\(|@everyone|@here|^(?:>|-#|#{1,3}) ", re.MULTILINE)
# The text file of `/mod orders` is Markdown for an editor, and Discord never shows it.
TEXT_FILE_FORMAT = {"desk/turn_file.py", "desk/answer_blanks.py"}


def sent(text):
    [part] = to_parts(say(text))
    return with_names(part.text)


def markup_in(source):
    strings = (node.value for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Constant))
    return [text for text in strings if isinstance(text, str) and DISCORD_MARKUP.search(text)]


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        (RichText("Due {}.", DateAndTime(WHEN)), "Due <t:1800000000:f> (<t:1800000000:R>)."),
        (RichText("Opened {}", TimeAgo(WHEN)), "Opened <t:1800000000:R>"),
        (RichText("{} is open.", Emphasis("Turn *2*")), r"**Turn \*2\*** is open."),
        (RichText("{} plays {}.", PersonName(7, "_Ann_"), "<@8>"), "\\_Ann\\_ plays \\<@\N{ZERO WIDTH SPACE}8>."),
        (RichText("By {}", PersonName(ERASED_ID, "Ann")), "By a former player"),
        (RichText("**Turn {}** needs `/ready`", 3), r"\*\*Turn 3\*\* needs `/ready`"),
        (spaced("{0}", RichText("{}!", Emphasis("Go"))), "{0} **Go**!"),
        (list_of([Emphasis(name) for name in "ABCD"], most=2), "**A**, **B** and 2 more"),
    ],
)
def test_each_piece_is_written_as_discord_has_it_even_after_a_trip_to_a_worker(text, markup):
    assert sent(text) == markup
    assert sent(pickle.loads(pickle.dumps(text))) == markup


@pytest.mark.parametrize(
    "literal", ['"**{}** is open"', 'f"<@{id}>"', 'f"<t:{at}:R>"', r'f"\n> {words}"', '"-# small"']
)
def test_markup_in_source_is_found(literal):
    assert markup_in(f"text = {literal}")


def test_no_use_case_writes_discords_markup():
    folder = Path(bot.games.__file__).parent
    found = {path.relative_to(folder).as_posix(): markup_in(path.read_text("utf-8")) for path in folder.rglob("*.py")}
    assert {name for name, strings in found.items() if strings} == TEXT_FILE_FORMAT
