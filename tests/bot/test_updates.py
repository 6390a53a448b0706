"""Reading a moderator's update, and cutting it into messages."""

import struct
from base64 import b64encode
from functools import partial
from io import BytesIO
from random import Random
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from PIL import Image

from bot import limits
from bot.games.desk.audiences import read_audience
from bot.messages import File
from bot.render.parts import LONGEST_PART, to_parts, width
from bot.render.updates import Passage, PassageKind, note, update_messages
from bot.updates.pictures import to_keep
from bot.updates.reading import read_update, written_out
from bot.updates.uploads import is_awaited, unpacked, with_pictures
from rules.core.errors import Refused
from rules.core.turns.events import everyone, only

SEATS = {"avon": "Avon", "brill": "Brill", "cote": "Côte and Sea"}
SENTENCE = "The fleet left harbour before dawn, and nobody saw it go."
WRAPPED = "The fleet left harbour before dawn, and nobody on the quay could\nsay where it was bound."


def read(text):
    return read_update(text, partial(read_audience, SEATS))


def picture(colour="red", kind="PNG"):
    saved = BytesIO()
    Image.new("RGB", (20, 20), colour).save(saved, kind)
    return saved.getvalue()


def zipped(files, method=ZIP_DEFLATED):
    saved = BytesIO()
    with ZipFile(saved, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return saved.getvalue()


def taken(*files):
    upload = unpacked([File(*file) for file in files])
    return with_pictures(read(upload.text), upload.pictures)


def sent(text):
    messages = update_messages("Update", read(text), lambda passage: note("insert"))
    return [part.text for message in messages for part in to_parts(message)]


MARKDOWN = {
    "headings": ("# One\n\nTwo\n---\n\n##### Five", ["# One", "## Two", "### Five"]),
    "emphasis": ("*a* **b** _c_ ~~d~~ `e` ||f||", ["*a* **b** _c_ ~~d~~ `e` ||f||"]),
    "links": (
        "[a](https://x.example/a_b) [b][1]\n\n[1]: https://x.example",
        ["[a](https://x.example/a_b) [b](https://x.example)"],
    ),
    "sums": ("3*4 days and 5*6 men", ["3\\*4 days and 5\\*6 men"]),
    "a break in HTML": ("a<br>b\n\nx | y\n-|-\nc | d<br/>e", ["a\nb", "- **c:** y d e"]),
    "a bare link": ("See https://x.example/a_b_c now", ["See https://x.example/a_b_c now"]),
    "a link to a file": ("[the notes](notes.md)", ["the notes"]),
    "a picture on the web": ("![Port](https://x.example/p.png)", ["[Port](https://x.example/p.png)"]),
    "an editor's line breaks": (WRAPPED, [WRAPPED.replace("\n", " ")]),
    "a poet's line breaks": ("Roses\nare red", ["Roses\nare red"]),
    "a space after a line": (f"{SENTENCE} \n{SENTENCE}", [f"{SENTENCE}\n{SENTENCE}"]),
    "indented prose": ("\tFirst.\n\n    Second.", ["First.", "Second."]),
    "lists": ("* a\n    * b\n\n3) c\n4) d", ["- a\n  - b", "3. c\n4. d"]),
    "a word processor's bullets": ("•\ta\n•\tb", ["- a\n- b"]),
    "a quotation": ("> a\n>\n> b", ["> a\n> \n> b"]),
    "a table": ("Nation | Gold\n-|-\nAvon | 5", ["- **Avon:** Gold 5"]),
    "a break": ("a\n\n* * *\n\nb", ["a", "⁂", "b"]),
    "a break of tildes": ("a\n~~~\nb\n\n~~~ Two ~~~", ["a", "⁂", "b", "\\~\\~\\~ Two \\~\\~\\~"]),
    "a speaker in brackets": ("[King]: Never.\n\n[//]: # (a note)", ["\\[King]: Never."]),
    "stars that are not emphasis": ("3 * 4 \\*x\\*", ["3 \\* 4 \\*x\\*"]),
    "mentions": ("@everyone <@12> <@&3>", ["@\u200beveryone \\<@\u200b12> \\<@\u200b&3>"]),
    "the author's notes": ("---\ntags: spy\n---\na <!-- Brill lies\n--> b", ["a\nb"]),
    "braces in a sentence": ("a {sic} `{map}`", ["a {sic} `{map}`"]),
    "braces in a quotation": ("> {to: Avon} {map}", ["> {to: Avon} {map}"]),
    "braces in code": ("```\n{map}\n\nx\n```", ["```\n{map}\n\nx\n```"]),
}


@pytest.mark.parametrize(("text", "blocks"), MARKDOWN.values(), ids=MARKDOWN)
def test_markdown_becomes_what_discord_shows_and_can_be_edited_again(text, blocks):
    passages = read(text)
    assert [passage.body for passage in passages] == blocks
    assert read("\n\n".join(written_out(passages, SEATS.get))) == passages


@pytest.mark.parametrize(
    ("opening", "readers"),
    [
        ("{to: Avon}\n", only("avon")),
        ("{TO avon and brill}\n", only("avon", "brill")),
        ("{only for Avon, Côte and Sea} ", only("avon", "cote")),
        ("{ for Avon only }\n", only("avon")),
        ("## {secret: Brill}\n", only("brill")),
        ("**\\{to: Brill\\}**\n", only("brill")),
        ("{{to: Brill}}\n", only("brill")),
        ("\uff5bto: Brill\uff5d\n", only("brill")),
    ],
)
def test_a_part_is_for_the_factions_that_it_names(opening, readers):
    passages = read(f"Open.\n{opening}Hidden.\n{{end}}\nOpen again.")
    assert [(one.body, one.audience) for one in passages] == [
        ("Open.", everyone()),
        ("Hidden.", readers),
        ("Open again.", everyone()),
    ]
    assert read("\n\n".join(written_out(passages, SEATS.get))) == passages


@pytest.mark.parametrize("above", ["~~~", "````\n```\n````", "- ```\n  x\n  ```", "> ```", "> <!-- a note -->"])
def test_nothing_above_a_private_part_makes_it_public(above):
    last = read(f"Open.\n\n{above}\n\n{{to: Avon}}\nHidden.")[-1]
    assert (last.body, last.audience) == ("Hidden.", only("avon"))


def test_a_faction_may_be_called_all():
    assert read_audience({"all": "All"}, "all") == only("all")
    assert read_audience(SEATS, "all") == everyone()


@pytest.mark.parametrize(
    "line",
    [
        *("{to: Avno}", "{to:}", "{too: Avon}", "{Avon}", "{to: Avon", "[to: Avon]", "{mpa}", "{Avon only} Hidden."),
        *("<!-- Brill lies", "> <!--\n\n{to: Avon}\n> -->"),
    ],
)
def test_a_doubtful_directive_is_refused_by_its_line(line):
    with pytest.raises(Refused, match="Line 3"):
        read(f"Open.\n\n{line}\nHidden.")


def test_a_private_part_in_code_that_was_left_open_is_refused():
    with pytest.raises(Refused, match=r"Line 4 .* line 2"):
        read("Open.\n```\ncode\n{to: Avon}\nHidden.")


def test_the_map_and_the_table_go_where_they_are_put():
    kinds = [passage.kind.name for passage in read("**Here** {Map} and\n{stats}\nthere")]
    assert kinds == ["TEXT", "MAP", "TEXT", "STATS", "TEXT"]


PNG = picture()
PLACED = {
    "beside it": [("u.md", b"a\n\n![Port](img/port%20one.png)\n\nb"), ("port_one.png", PNG)],
    "with a space": [("u.md", b"a\n\n![Port](C:\\art\\Port One.jpg)\n\nb"), ("port_one.png", PNG)],
    "in plain text": [("u.txt", b"a\n{picture: port.png}\nb"), ("port.png", PNG)],
    "as a wiki has it": [("u.md", b"a\n\n![[port.png|300]]\n\nb"), ("port.png", PNG)],
    "in a zip": [("u.zip", zipped({"u/u.md": "a ![](i/p.png)\n\nb", "u/i/p.png": PNG, "__MACOSX/u/._u.md": "x"}))],
    "inside it": [("u.md", b"a\n\n![][i]\n\nb\n\n[i]: <data:image/png;base64," + b64encode(PNG) + b">")],
}


@pytest.mark.parametrize("files", PLACED.values(), ids=PLACED)
def test_a_picture_goes_where_the_text_asks_for_it(files):
    passages, [kept] = taken(*files)
    assert [passage.body for passage in passages] == ["a", kept.name, "b"]
    assert kept.data == PNG


def test_a_picture_that_is_not_asked_for_goes_last_and_one_that_has_not_come_is_awaited():
    passages, [kept] = taken(("u.md", b"![](lost.png)\n{to: Avon}\na"), ("extra.png", PNG))
    assert list(map(is_awaited, passages)) == [True, False, False]
    assert (passages[-1].kind, passages[-1].body, passages[-1].audience) == (
        PassageKind.PICTURE,
        kept.name,
        only("avon"),
    )


def test_pictures_of_one_name_are_told_apart_by_their_folders():
    text = "![](./all/map.png)\n{to: Avon}\n![](avon/map.png)"
    secret = picture("blue")
    passages, kept = taken(("u.zip", zipped({"u/u.md": text, "u/all/map.png": PNG, "u/avon/map.png": secret})))
    data = {file.name: file.data for file in kept}
    assert [(one.audience, data[one.body]) for one in passages] == [(everyone(), PNG), (only("avon"), secret)]


def test_a_private_picture_counts_once_for_each_faction():
    maps = [Passage(only(*map(str, range(60))), PassageKind.MAP)] * 3
    assert with_pictures(maps[:2], []) == (maps[:2], [])
    with pytest.raises(Refused, match="180 copies"):
        with_pictures(maps, [])


def test_a_large_picture_is_scaled_down():
    saved = BytesIO()
    Image.new("RGB", (5120, 100), "red").save(saved, "BMP")
    assert Image.open(BytesIO(to_keep(File("wide.bmp", saved.getvalue())).data)).size == (2560, 50)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ([("u.docx", zipped({"word/document.xml": "<a/>", "word/media/a.png": PNG}))], "u.docx has no Markdown"),
        ([("u.pdf", b"%PDF-1.7")], "u.pdf is not plain text"),
        ([("u.zip", zipped({"u.md": "a"})[:30])], "u.zip is damaged"),
        ([("u.md", b"a"), ("v.md", b"b")], "one text"),
        ([("u.md", b"a"), ("p.png", PNG[:50])], "p.png is damaged"),
        ([("u.md", b"a" * (limits.UPDATE_CHARACTERS + 1))], "100,001"),
        ([("u.md", b"{map}\n" * (limits.UPDATE_PICTURES + 1))], "30 pictures"),
        ([("u.md", b"{stats}\n" * (limits.UPDATE_PICTURES + 1))], "tables of nations"),
        ([("u.md", b"{to: Avon} a {end} b\n" * limits.UPDATE_PARTS)], "200 parts"),
        ([("u.md", b"a|" + b"heading" * 1000 + b"\n-|-\n" + b"a|b\n" * 30)], "written out"),
        ([("u.zip", zipped({"u.md": "a" * 9999}).replace(struct.pack("<I", 9999), struct.pack("<I", 9)))], "damaged"),
        ([("u.zip", zipped({"u.md": "a"}, ZIP_BZIP2))], "Deflate"),
        ([("u.md", b"![](image.png)"), ("image.png", PNG), ("image.png", picture("blue"))], "could be image.png"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_will_not_do_is_refused_with_the_cause(files, cause):
    with pytest.raises(Refused, match=cause):
        taken(*files)


@pytest.mark.parametrize("seed", range(10))
def test_messages_break_only_between_paragraphs_and_never_after_a_heading(seed):
    random = Random(seed)
    paragraphs = [f"P{n} {'The 🌊 rose. ' * random.randint(1, 150)}End." for n in range(20)]
    blocks = [f"## Part {n}\n{one}" if random.random() < 0.4 else one for n, one in enumerate(paragraphs)]
    texts = sent("\n\n".join(blocks))
    assert len(texts) > 2
    assert max(map(width, texts)) <= LONGEST_PART
    assert [block for text in texts for block in text.split("\n\n")] == blocks


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        pytest.param("It rained all day. " * 600, "day.", id="one paragraph, between sentences"),
        pytest.param("It rained. Then it stopped.\n" * 400, "stopped.", id="no blank lines, between lines"),
        pytest.param("> " + "It rained all day. " * 600, "day.", id="a quotation"),
        pytest.param("```\n" + "rain 1\n" * 1500 + "```", "```", id="code"),
        pytest.param("🌊" * 5000, "🌊", id="no seam at all"),
    ],
)
def test_a_block_that_is_too_long_for_a_message_is_cut_at_its_best_seam(text, ending):
    texts = sent(text)
    assert len(texts) > 2
    assert all(one.endswith(ending) and one.startswith(text[:2]) and width(one) <= LONGEST_PART for one in texts)
    assert sum(one.count("rain") + one.count("🌊") for one in texts) == text.count("rain") + text.count("🌊")


def test_a_sentence_that_ends_in_the_map_leaves_no_lone_stop():
    assert [(one.kind, one.body) for one in read("See {map}. Then {stats}.")] == [
        (PassageKind.TEXT, "See"),
        (PassageKind.MAP, ""),
        (PassageKind.TEXT, "Then"),
        (PassageKind.STATS, ""),
    ]
