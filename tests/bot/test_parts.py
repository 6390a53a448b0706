import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games.playing.orders import show
from bot.games.replies.screens import Menu, Screen, Tap
from bot.messages import Action, Button, File, Message, Press
from bot.render.markup import escape, inline
from bot.render.parts import to_parts
from bot.text import RichText
from rules.core.wording.pages import Line, Page, Section
from tests.limits import length

awkward = st.builds(str.__mul__, st.text("*_`\\<@#>-[ \n😀a", min_size=1, max_size=8), st.integers(1, 1500))


@given(awkward, awkward, awkward)
def test_any_text_fits_and_a_quote_loses_nothing(title, text, quote):
    parts = to_parts(Message(Page(title, text, [Section(title, [Line(text, title, text), Line(quote=quote)])])))
    assert all(length(part.text) <= 4096 and length(part.title) <= 256 for part in parts)
    quoted = "".join(line[1:] for part in parts for line in part.text.splitlines() if line.startswith(">"))
    assert "".join(re.sub(r"\\(.)", r"\1", quoted).replace("\u200b", "").split()) == "".join(quote.split())


@given(awkward)
def test_the_bots_own_markup_fits_however_long_what_it_quotes(text):
    long = RichText("{} said {}", text, text)
    parts = to_parts(Message(Page("", long, [Section(text, [Line(long, text, long)])])))
    assert parts
    assert all(0 < length(part.text) <= 4096 for part in parts)


@pytest.mark.parametrize(
    "quoted", ["# " * 2000, "`" + "[here](https://a.example) " * 150 + "`"], ids=["heading", "code"]
)
def test_cutting_the_bots_long_markup_frees_none_of_what_it_quotes(quoted):
    parts = to_parts(Message(Page("", RichText("Ana said {}", quoted))))
    lines = [line for part in parts for line in part.text.splitlines()]
    assert len(lines) > 1
    assert not any(re.search(r"^#|(?<!\\)\[", line) for line in lines)


def test_buttons_and_files_that_overflow_go_on_in_further_parts():
    presses = [Press(Action.TAKE_ADVICE, 1, str(number)) for number in range(30)]
    buttons = [Button(label, press) for press in presses for label in (" ", "Again")]
    files = [File(f"{number}.txt", b"text") for number in range(21)]
    parts = to_parts(Message(Page("", ""), buttons, files))
    assert [(len(part.buttons), len(part.files)) for part in parts] == [(25, 10), (5, 10), (0, 1)]
    assert [button.press for part in parts for button in part.buttons] == presses
    assert all(part.text and all(button.label.strip() for button in part.buttons) for part in parts)


@given(st.lists(st.integers(0, 60), max_size=7), st.integers(0, 30), st.sampled_from(["", "Go", "😀" * 200]))
def test_any_screen_fits_five_rows(menu_sizes, taps, label):
    tap = Tap(label, show(), hint=label)
    screen = Screen(Page("", ""), menus=[Menu(label, [tap] * size) for size in menu_sizes], taps=[tap] * taps).fitted()
    assert len(screen.menus) + -(-len(screen.taps) // 5) <= 5
    assert len(screen.taps) == min(taps, 25)
    assert all(0 < length(tap.label) <= 80 for tap in screen.taps)
    for menu in screen.menus:
        assert 0 < len(menu.taps) <= 25
        assert all(0 < length(tap.label) <= 100 and length(tap.hint) <= 100 for tap in menu.taps)


@pytest.mark.parametrize(
    "link",
    [
        "https://example.org/d/1a_B-c_D/edit",
        "https://example.org/@some_one/~notes_",
        "http://example.org/wiki/Fleet_(navy)?a[]=1&b=x|y#top",
        "<https://example.org/a_b_c>",
        pytest.param("https://example.org/" + "a_b-" * 400, id="longer than a line"),
    ],
)
def test_a_link_arrives_as_typed(link):
    text = f"{'word ' * 185}see *this* {link} and _that_"
    parts = to_parts(Message(Page("", text, [Section("", [Line(text), Line(quote=text)])])))
    words = " ".join(part.text for part in parts).split()
    assert words.count(link) == words.count(r"\*this\*") == words.count(r"\_that\_") == 3


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("[here](https://a.example)", r"\[here](https://a.example)"),
        ("**https://a.example**", r"\*\*https://a.example \*\*"),
        ("https://a.example/[here](https://b.example)", r"https://a.example/ \[here](https://b.example)"),
        ("https://a.example<@1>", "https://a.example \\<@\u200b1>"),
        ("https://*a*", r"https://\*a\*"),
    ],
)
def test_a_link_carries_no_markup_with_it(typed, sent):
    assert escape(typed) == sent


@pytest.mark.parametrize("link", ["https://a.example", "https://.*", "steam://run"])
def test_a_link_cannot_swallow_the_backtick_that_makes_markup_harmless(link):
    code = "`x [here](https://b.example) <@1>`"
    assert inline(f"{link}{code}") == f"{escape(link)} {code}"
