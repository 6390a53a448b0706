import io
import zipfile
from datetime import date
from decimal import Decimal
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from bot.statsheets.columns import tables_of
from bot.statsheets.files import read_grids, write_csv, write_xlsx
from bot.statsheets.reading import read_stat_sheet
from rules import nova_terra
from rules.core.balance.simulation import simulate, started
from rules.core.contract.edit import Edit
from rules.core.errors import Refused
from rules.core.history.edits import apply_edits
from rules.homebrew import RULES
from tests.rules.homebrew.table import rule_file
from tests.rules.subjects import all_subjects

WRITERS = pytest.mark.parametrize("write", [write_csv, write_xlsx])
BOOK = """
stats.roads = { rungs = ["Dirt", "Gravel", "Large"], values = [1, 2, 6] }
stats.army = { type = "list" }
stats.motto = { type = "text", start = "Onward" }
stats.farms = { min = 0 }
stats.income = { formula = "2 * farms" }
purchases.roads = { price = 3, instalments = true, add = { roads = 1 } }
projects = { price = 15 }
"""
CLEAN = 'Faction,Gold,Roads,Army,Motto\nAvon,1200.5,Gravel (1/3),"4 Pikemen, 2 Riders",Déjà vu\nBrill,-3,Large,,\n'


@cache
def world():
    return started(RULES, 3, 1, RULES.read_scenario(rule_file(BOOK)))


def read(data, state=None, rules=RULES):
    return read_stat_sheet(
        rules, state or world(), read_grids(data.encode() if isinstance(data, str) else data, "sheet")
    )


def workbook(*rows):
    book = Workbook()
    file = io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def test_a_sheet_sets_what_it_names_and_a_blank_changes_nothing():
    reading = read(CLEAN)
    assert reading.changes == [
        "Avon, Gold: 20 → 1,200.5",
        "Avon, Roads: Dirt (1) → Gravel (2) (1/3)",
        "Avon, Army: none → 4 Pikemen, 2 Riders",
        "Avon, Motto: Onward → Déjà vu",
        "Brill, Gold: 20 → -3",
        "Brill, Roads: Dirt (1) → Large (6)",
    ]
    assert reading.state.factions["avon"].lists == {"army": {"Pikemen": 4, "Riders": 2}}
    assert reading.notes == []


SEMICOLONS = (
    "Faction;Gold;Roads;Army;Motto\r\nAvon;1.200,5;Gravel (1/3);4 Pikemen, 2 Riders;Déjà vu\r\nBrill;-3;Large;;\r\n"
)


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(SEMICOLONS, id="semicolons and decimal commas"),
        pytest.param(SEMICOLONS.encode("cp1252"), id="Windows encoding"),
        pytest.param(("sep=;\r\n" + SEMICOLONS).encode("utf-8-sig"), id="declared separator"),
        pytest.param(SEMICOLONS.replace(";", "\t").encode("utf-16"), id="Excel's Unicode text"),
        pytest.param("Our stats,,\nUpdated,Monday,\n\n" + CLEAN.replace("\n", "\n,,,,\n"), id="title and blank rows"),
        pytest.param(CLEAN.replace("Faction,Gold,Roads", "NATION, gold ,ROAD").replace("Avon", "avon"), id="case"),
        pytest.param(CLEAN.replace("Faction", "").replace("Large", "6"), id="no corner, and a rung's value"),
        pytest.param(CLEAN.replace("1200.5", '"1,200.50 gold"').replace("-3", "−3"), id="units and signs"),
        pytest.param(CLEAN.replace("1200.5", "1.2005E+03"), id="scientific notation"),
        pytest.param(CLEAN.replace("4 Pikemen, 2 Riders", "Pikemen x4; Riders (2)"), id="counts last"),
        pytest.param(
            ',Avon,Brill\nGold,1200.5,-3\nRoads,Gravel (1/3),Large (6)\nArmy,"4 Pikemen, 2 Riders",\nMotto,Déjà vu,\n',
            id="a column for each nation",
        ),
        pytest.param(
            "**Avon**\nGold: 1,200.5\nRoads: gravel (1/3)\nArmy: 4 Pikemen, 2 Riders\nMotto: Déjà vu\n\n"
            "[b]Brill[/b]\nArmy:\n- Gold: -3\n- Roads: Large (6)\n",
            id="a forum post",
        ),
        pytest.param(
            workbook(
                [None, "Stats"],
                [],
                [None, "Faction", "Gold", "Roads", "Army", "Motto"],
                [None, "Avon", 1200.4 + 0.1, "Gravel (1/3)", "4 Pikemen\n2 Riders", "Déjà vu"],
                [None, "Brill", -3, "Large"],
            ),
            id="a workbook",
        ),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(data):
    reading = read(data)
    assert (reading.state, reading.notes) == (read(CLEAN).state, [])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Faction,Gold\nAvon,1.200", "B2 (Avon, Gold): 1.200 could be read two ways. Write 1200 or 1.2000."),
        ("Faction;Gold\nAvon;1,200", "B2 (Avon, Gold): 1,200 could be read two ways"),
        ('Faction,Gold\nAvon,"1,200"\nBrill,"2,5"', "B2 (Avon, Gold): 1,200 could be read two ways"),
        ("Faction,Gold\nAvon,1,200\nBrill,2", "C2: It has a value and no heading"),
        ("Faction,Gold\nAvon,lots", "B2 (Avon, Gold): “lots” is not a number."),
        ("Faction,Gold\nAvno,1\nBrill,2", "A2: There is no faction called “Avno”. Did you mean Avon?"),
        ("Faction,Glod\nAvon,1", "B1: There is no stat called “Glod”. Did you mean Gold?"),
        ("Faction,Gold\nAvon,1\nAvon,2", "B3 (Avon, Gold): B2 gives it too, differently."),
        ("Faction,Roads\nAvon,Large (2)", "Large is worth 6, not 2"),
        ("Faction,Farms\nAvon,-1", "Farms cannot be less than 0"),
        ("Faction,Army\nAvon,2.5 Riders", "needs a whole number"),
        ("Faction,Projects\nAvon,Canal", "needs its progress"),
        ('Faction,Motto\nAvon,"Onward\nBrill,Upward', "closing quote"),
        ("Faction,Gold\nRome,1", "a row for any of Avon, Brill and Cray"),
        ("", "no faction's stats"),
        (workbook(["Faction", "Gold"], ["Avon", "=1+1"]), "B2 (Avon, Gold): Its formula has no saved result"),
        (workbook(["Faction", "Motto"], ["Avon", "#REF!"]), "It shows #REF!"),
        (workbook(["Faction", "Gold"], ["Avon", date(2026, 1, 3)]), "turned it into a date"),
        (workbook(["Faction", "Gold"])[:200], "not a workbook that I can read"),
        (b"\xd0\xcf\x11\xe0 and so on", "Save it as .xlsx or .csv"),
        ("Faction,Gold\n" + "," * 600_000, "500,000 cells"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "file",
)
def test_what_is_unclear_names_its_cell(data, message):
    with pytest.raises(Refused) as refused:
        read(data)
    assert message in str(refused.value)


def test_a_zip_bomb_is_refused_unopened():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 40 * 2**20)
    with pytest.raises(Refused, match="unpacks to more than 30 MB"):
        read(file.getvalue())


def test_a_workbook_may_not_define_entities():
    source = zipfile.ZipFile(io.BytesIO(workbook(["Faction", "Gold"], ["Avon", 7])))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in source.namelist():
            part = source.read(name)
            if name.endswith("sheet1.xml"):
                part = b'<!DOCTYPE a [<!ENTITY b "7">]>' + part.replace(b"<v>7</v>", b"<v>&b;</v>")
            archive.writestr(name, part)
    with pytest.raises(Refused, match="not a workbook"):
        read(file.getvalue())


def test_what_is_left_out_or_disagrees_with_the_rules_is_said():
    reading = read('"X: stat sheet, turn 9"\nFaction,Player,Farms,Income\nAvon,Sam,4,9\nTotal,,4,9')
    assert reading.notes == [
        "The sheet is from turn 9, so it may undo what has happened since.",
        "“Player” is no stat of this game, so it was left out.",
        "“Total” is no faction of this game, so it was left out.",
        "Avon's Income is worked out by the rules: 8, not 9.",
    ]


def test_a_project_that_arrives_paid_up_gives_no_second_bonus():
    state = read('Faction,Projects\nAvon,"Canal (+2 farms, -1 gold) (6/15), Dam (+1 farms) (9/9)"').state
    projects = state.factions["avon"].projects
    assert (projects["canal"].bonus, projects["canal"].paid) == ({"farms": 2, "gold": -1}, 6)
    assert [project.finished for project in projects.values()] == [False, True]


def test_text_can_be_wiped():
    assert read("Faction,Motto\nAvon,(empty)").state.factions["avon"].texts == {"motto": ""}


@WRITERS
@pytest.mark.parametrize("subject", all_subjects(), ids=lambda subject: subject.name)
def test_every_game_s_sheet_comes_back_unchanged(subject, write):
    rules = subject.rules
    state = _played(subject)
    reading = read(write(tables_of(rules, state, "A game")), state, rules)
    assert (reading.edits, reading.notes) == ([], [])


@cache
def _played(subject):
    state = started(subject.rules, 2, 1, subject.rules.read_scenario(subject.scenario))
    return list(simulate(subject.rules, state, 3, 1))[-1].outcome.state


def test_a_built_in_game_is_edited_by_column_and_by_path():
    rules = nova_terra.RULES
    state = started(nova_terra.RULES, 2, 1)
    reading = read("Nation,Dollars,Militarism\nAurelia,$12,70\n\nPath,Value\nhouse.trade_rate,7", state, rules)
    assert reading.changes == [
        "Aurelia, Funds dollars: 0 → 12",
        "Aurelia, Culture Militarism: 45 → 70",
        "house › trade rate: 5 → 7",
    ]
    with pytest.raises(Refused, match=r"C2: .*at most 99"):
        read("Nation,Dollars,Militarism,Tax\nAurelia,12,700,3", state, rules)


@pytest.mark.parametrize("text", ["=HYPERLINK(A1)", "+1", "-1+1", "@SUM(A1)", "'=1", "#REF!"])
def test_exported_text_is_never_a_formula(text):
    state = apply_edits(RULES, world(), [Edit(path="factions.avon.texts.motto", value=f"={text}")]).state
    tables = tables_of(RULES, state, "=game")
    cells = [cell for row in load_workbook(io.BytesIO(write_xlsx(tables))).active for cell in row]
    assert {cell.data_type for cell in cells if isinstance(cell.value, str)} == {"s"}
    fields = write_csv(tables).decode("utf-8-sig").replace('"', "").replace("\r\n", ",").split(",")
    assert any(text in field for field in fields)
    assert not [field for field in fields if field.startswith(tuple("=+-@"))]
    for write in (write_csv, write_xlsx):
        assert read(write(tables)).state.factions["avon"].texts["motto"] == text


_ITEMS = st.dictionaries(st.sampled_from(["Riders", "3 Rivers", "Zone x2", "None", "St. Ives"]), st.integers(1, 5000))


@WRITERS
@settings(max_examples=30)
@given(
    gold=st.decimals(-(10**9), 10**9, places=3),
    army=_ITEMS,
    motto=st.text(st.characters(exclude_categories=("C", "Z")) | st.sampled_from(' ,;"\n'), min_size=1).map(str.strip),
)
def test_whatever_is_written_is_read_back(write, gold, army, motto):
    state = world().model_copy(deep=True)
    avon = state.factions["avon"]
    avon.funds["gold"] = Decimal(gold)
    avon.lists["army"] = army
    avon.texts["motto"] = motto or "Onward"
    assert read(write(tables_of(RULES, state, "A game"))).state == state


_SCRAPS = ["Faction", "Avon", "Gold", "Roads", "Army", "Projects", "Path,Value", "house", "turn", "Dirt", "1", "0", "x"]


@settings(max_examples=300)
@given(st.binary(max_size=40) | st.lists(st.sampled_from([*_SCRAPS, *',,,;\n\n\n":.(/) -']), max_size=25).map("".join))
def test_any_file_is_read_or_refused(data):
    for start in ("", "Faction,Gold,Roads,Army,Projects\nAvon,"):
        try:
            outcome = read(start + data if isinstance(data, str) else data).state.turn
        except Refused as refusal:
            outcome = str(refusal)
        assert outcome


def merged_workbook(ranges, *rows):
    book = load_workbook(io.BytesIO(workbook(*rows)))
    file = io.BytesIO()
    for cells in ranges.split():
        book.active.merge_cells(cells)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        pytest.param("State,Economy,\nNation,Gold,Farms\nAvon,7,1\nBrill,7,2", id="a group called State"),
        pytest.param("Nation,Economy,\n,Gold,Farms\nAvon,7,1\nBrill,7,2", id="the names' heading on the upper row"),
        pytest.param(",,State\n,Gold,Farms\nAvon,7,1\nBrill,7,2", id="no heading for the names"),
        pytest.param("State,Gold,Land\n,,Farms\nAvon,7,1\nBrill,7,2", id="headings on both rows"),
        pytest.param("Power,West,East\n,Avon,Brill\nGold,7,7\nFarms,1,2", id="groups above factions"),
        pytest.param(
            merged_workbook("B2:B3", ["Faction", "Gold", "Farms"], ["Avon", 7, 1], ["Brill", None, 2]), id="merged down"
        ),
        pytest.param(
            merged_workbook("B2:C2", ["Stat", "Avon", "Brill"], ["Gold", 7], ["Farms", 1, 2]), id="merged across"
        ),
        pytest.param(
            merged_workbook(
                "A1:C1 A2:A3 B2:C2 A4:C4 A6:A7 B6:B7 C6:C7",
                ["The realms"],
                ["Nation", "State"],
                [None, "Gold", "Farms"],
                ["The west"],
                ["Avon", 7, 1],
                ["Brill", 7, 2],
            ),
            id="a merged title, group, divider and tall row",
        ),
    ],
)
def test_group_headings_and_merged_cells_read_as_they_look(data):
    factions = read(data).state.factions
    assert [(factions[one].funds["gold"], factions[one].numbers["farms"]) for one in ("avon", "brill")] == [
        (7, 1),
        (7, 2),
    ]


@pytest.mark.parametrize(
    ("sheet", "holders"),
    [("Avon,Rome\nBrill,rome", None), ("Avon,2 Rome", None), ("Avon,Rome\nBrill,Ostia", ["avon"])],
)
def test_a_sheet_gives_a_claimed_place_one_holder(sheet, holders):
    book = 'stats.land = { type = "list", visible = "public" }\nclaims.settle = { stat = "land" }'
    state = started(RULES, 3, 1, RULES.read_scenario(rule_file(book)))
    if holders is None:
        with pytest.raises(Refused, match=r"(?i)rome"):
            read(f"Faction,Land\n{sheet}", state)
        return
    state = read(f"Faction,Land\n{sheet}", state).state
    assert [key for key, one in state.factions.items() if "Rome" in one.lists["land"]] == holders
    moved = read("Faction,Land\nBrill,Rome\nAvon,none", state).state
    assert [key for key, one in moved.factions.items() if "Rome" in one.lists["land"]] == ["brill"]
