import json
import re
from pathlib import Path

import pytest

from rules.core.errors import Refused
from rules.nova_terra import RULES
from rules.nova_terra.design.typed import read_figures, write_figures
from rules.nova_terra.documents import inspect, to_order
from tests.rules.nova_terra.table import give_industry

REPORTS = Path(__file__).parent / "reports"
CRUISER, GUNBOAT = ((REPORTS / name).read_text(encoding="utf-8") for name in ("cruiser-ss3.txt", "gunboat-ss2.txt"))
FIGURES = {
    # The figure, in the cruiser's report and in the gunboat's.
    "light_t": (7412, 1104),
    "normal_t": (8640, 1260),
    "full_load_t": (9344, 1348),
    "speed_kn": (31.5, 20),
    "length_m": (170, 75),
    "beam_m": (17.5, 10),
    "draught_m": (5.6, 3.2),
    "shafts": (4, 1),
    "engine_year": (None, 1950),
    "main_gun_mm": (152, 120),
    "torpedo_length_m": (6, None),
    "ordnance_t": (8.556, None),
    "armament_t": (612, 26),
    "armour_t": (1290, None),
    "machinery_t": (1850, 112),
    "stores_t": (1228, 156),
    "misc_t": (120, 100),
    "block_coefficient": (0.514, 0.508),
    "stability": (1.14, 1.22),
    "seakeeping": (1.08, 0.93),
    "cross_sectional_strength": (0.97, 1.4),
    "composite_strength": (1.01, 1.51),
}


def restyled(text, thousands, decimal):
    """SpringSharp prints its figures in the computer's own style, but its labels always say `1.00`."""
    grouped = re.sub(r"(?<=\d),(?=\d{3})", "\0", text)
    return re.sub(r"(?<=\d)\.(?=\d)(?!00\))", decimal, grouped).replace("\0", thousands)


def metric_first(text):
    swapped = re.sub(r'([\d.]+(?:"| ft)) / ([\d.]+ mm?)\b', r"\2 / \1", text)
    return re.sub(r"(\t\(570.*\n)(.*\n)", r"\2\1", swapped)


@pytest.mark.pins("ship-design")
@pytest.mark.parametrize(
    ("report", "column", "verdict"),
    [
        (CRUISER, 0, {"name": "Heron", "springsharp": "SS3", "barbettes": 3, "price": 8.64, "build_turns": 6}),
        (GUNBOAT, 1, {"name": "Limpet", "springsharp": "SS2", "type": "warship", "flaws": ["poor seakeeping"]}),
    ],
    ids=["SS3", "SS2"],
)
def test_a_whole_report(report, column, verdict):
    expected = {key: values[column] for key, values in FIGURES.items()} | verdict
    expected |= {"truncated": False, "missing": [], "breaches": []}
    read = json.loads(json.dumps(inspect(report)))
    assert {key: read[key] for key in expected} == expected


@pytest.mark.parametrize(
    "mangle",
    [
        pytest.param(lambda text: restyled(text, ".", ","), id="16.120,5"),
        pytest.param(lambda text: restyled(text, " ", ","), id="16 120,5"),
        pytest.param(lambda text: restyled(text, "\u202f", ","), id="narrow spaces"),
        pytest.param(lambda text: restyled(text, "Â\u00a0", ","), id="spaces in the wrong encoding"),
        pytest.param(lambda text: restyled(text, "’", "."), id="Swiss"),
        pytest.param(lambda text: restyled(text, "", "."), id="ungrouped"),
        pytest.param(lambda text: " ".join(text.split()), id="one line"),
        pytest.param(lambda text: " ".join(restyled(text, " ", ",").split()), id="one line with spaced thousands"),
        pytest.param(lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n"), id="Windows, double spaced"),
        pytest.param(lambda text: re.sub(r"(?m)^([A-Z][^:\n]*:?)", r"[b][size=3]\1[/size][/b]", text), id="BBCode"),
        pytest.param(lambda text: "```\n" + re.sub(r"(?m)^\s*([A-Z][a-z]+):", r"**\1**:", text) + "```", id="bold"),
        pytest.param(lambda text: re.sub(r"(?m)^", "> ", text), id="quoted"),
        pytest.param(lambda text: text.replace("&", "&amp;").replace('"', "&quot;").replace("\n", "<br>"), id="HTML"),
        pytest.param(lambda text: text.replace('"', "”").replace(" - ", " – ").replace(" x ", " × "), id="typeset"),
        pytest.param(lambda text: text.replace("Armour", "Armor").replace("draught", "draft"), id="American"),
        pytest.param(lambda text: f"Here is my 4 shaft cruiser of 9,000 t.\n{text}\nThoughts?", id="with chatter"),
        pytest.param(metric_first, id="metric first"),
    ],
)
def test_a_mangled_report_reads_like_a_clean_one(mangle):
    assert mangle(CRUISER) != CRUISER
    assert inspect(mangle(CRUISER)) == inspect(CRUISER)


def test_imperial_figures_alone_are_converted():
    read = inspect(re.sub(r"\t\(174.*\n| / [\d.]+ mm?\b", "", CRUISER))
    assert [read[key] for key in ("length_m", "beam_m", "draught_m", "main_gun_mm")] == [170, 17.5, 5.6, 151.89]


@pytest.mark.parametrize(
    ("report", "column"),
    [(CRUISER, 0), (restyled(CRUISER, ".", ","), 0), (GUNBOAT, 1)],
    ids=["point", "comma", "space"],
)
def test_wherever_a_report_is_cut_each_figure_is_right_or_absent(report, column):
    flat = " ".join(report.split())
    cuts = [found.end() for found in re.finditer(r"\d[., ]?", flat[flat.index("light") :])]
    for cut in cuts[column::3]:
        read = inspect(flat[: flat.index("light") + cut])
        assert {key: read[key] for key, values in FIGURES.items() if read[key] not in (None, values[column])} == {}


@pytest.mark.parametrize(
    ("ending", "armour"), [("Armour: 1,290", 1290), ("Armour: 1,29", None), ("Armour: 1", None), ("Armour: 12 ", 12)]
)
def test_a_last_number_counts_only_if_it_is_surely_whole(ending, armour):
    read = inspect(CRUISER[: CRUISER.index("Armour: 1,290")] + ending + "\n")
    assert (read["armament_t"], read["armour_t"], read["truncated"]) == (612, armour, True)


@pytest.mark.parametrize(
    "text",
    ["", "tax 2%\nlay down 2 Sloop", "design Wasp: light 900 t, normal 1000 t", RULES.starter.read_text("utf-8")],
)
def test_other_text_is_no_report(text):
    assert inspect(text) is None


def test_an_illegal_design_is_still_read():
    read = inspect(CRUISER.replace("4 shafts", "6 shafts").replace("Ends:", "- Torpedo Bulkhead:"))
    assert read["normal_t"] == 8640
    assert read["breaches"] == ["it has more than 4 shafts", "it needs research into torpedo bulkheads"]


@pytest.mark.parametrize(
    ("role", "kind", "price"),
    [("Destroyer", "destroyer", 1.58), ("Submarine", "submarine", 2.52), ("Submarine Chaser", "warship", 1.26)],
)
def test_the_heading_declares_the_type(role, kind, price):
    read = inspect(GUNBOAT.replace("Gunboat", role).replace("= 20,00", "= 33,00"))
    assert (read["type"], read["price"]) == (kind, price)


def paste(draft, text):
    return draft.add(to_order(text, draft))


@pytest.mark.pins("ship-design")
def test_a_report_is_quoted_and_can_be_built_at_once(table):
    give_industry(table, "Arsenal", calibres=["533 mm torpedoes"])
    draft = table.draft("avon")
    quote = paste(draft, CRUISER)
    assert quote.meaning.startswith(
        "Heron: a warship of 8,640 t and 31.5 knots, at $8.64 and 6 turns. It can be built at Avon North."
    )
    assert draft.add(table.read("lay down Heron", draft)).meaning.startswith(
        "Lay down 1 × Heron at Avon North for $8.64"
    )


@pytest.mark.parametrize("report", [CRUISER, GUNBOAT], ids=["SS3", "SS2"])
@pytest.mark.parametrize("cut_before", ["Weight of broadside", "Complement", "Hull, fittings", "Overall surv"])
def test_a_report_sent_in_two_pieces_is_the_whole_report(table, report, cut_before):
    whole = table.draft("avon")
    pieces = table.draft("avon")
    paste(whole, report)
    first = paste(pieces, report[: report.index(cut_before)])
    assert "It still needs:" in first.warning
    with pytest.raises(Refused, match="is not finished"):
        pieces.add(table.read(f"lay down {inspect(report)['name']}", pieces))
    assert "It still needs:" not in paste(pieces, report[report.index(cut_before) :]).warning
    assert RULES.pages(whole.view)["designs"](whole) == RULES.pages(pieces.view)["designs"](pieces)


def test_what_cannot_be_filed_says_why(table):
    draft = table.draft("avon")
    with pytest.raises(Refused, match="beginning first"):
        paste(draft, CRUISER[CRUISER.index("Overall surv") :])
    with pytest.raises(Refused, match="one at a time"):
        paste(draft, CRUISER + GUNBOAT)


@pytest.mark.parametrize(("heading", "name"), [("Ger/BB_1", "Ger-BB1"), ("Sloop", "Sloop Mk 2"), ("", "Unnamed")])
def test_a_reports_name_is_made_fit_to_type(table, heading, name):
    assert to_order(GUNBOAT.replace("Limpet", heading), table.draft("avon")).name == name


def test_figures_read_back_as_they_are_written(table):
    for design in table.state.house.stock_designs.values():
        assert read_figures(write_figures(design)).model_dump() == {**design.model_dump(), "name": ""}


@pytest.mark.pins("ship-design")
@pytest.mark.parametrize(
    ("old", "new", "figure", "value"),
    [
        ("\tMachinery: 112", "\tTorpedo bulkhead: 0 tons\n\tMachinery: 112", "technology", []),
        ("\tMachinery: 112", "\tTorpedo bulkhead: 40 tons\n\tMachinery: 112", "technology", ["torpedo bulkheads"]),
        ("Seaboat quality  (Average = 1.00): 0,93", "Relative quality as seaboat: 1,20", "seakeeping", 1.2),
        ("\tWeight of broadside", '      2 - 2,95" / 75 mm QF guns\n\tWeight of broadside', "guns_mm", [120, 75]),
    ],
)
def test_the_wording_of_older_reports(old, new, figure, value):
    assert old in GUNBOAT
    assert inspect(GUNBOAT.replace(old, new))[figure] == value
