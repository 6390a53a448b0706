"""Price lists, as moderators lay them out."""

import io
from decimal import Decimal

import pytest
from openpyxl import Workbook

from bot.statsheets.files import write_csv, write_xlsx
from rules.core.errors import Refused
from rules.core.history.edits import apply_edits
from rules.homebrew import RULES
from tests.rules.homebrew.shop import rows, upload

STATS = 'stats.iron = {}\nstats.income = {}\nstats.plot = { visible = "moderator" }\n'


@pytest.fixture
def table(game):
    return game(STATS)


def prices(table):
    return {name: row.get("price", {}).get("money") for name, row in rows(table).items()}


@pytest.mark.parametrize(
    ("heading", "cell", "settings"),
    [
        ("Price", "1,200", {"price": {"money": 1200}}),
        ("COST", "$1.2m", {"price": {"money": 1_200_000}}),
        ("Coût de construction", "1 200 000 €", {"price": {"money": 1_200_000}}),
        ("Preis", "1.200.000,50", {"price": {"money": Decimal("1200000.5")}}),
        ("Prix (M$)", "2,5", {"price": {"money": 2_500_000}}),
        ("Unit cost (USD)", "40k credits", {"price": {"money": 40_000}}),
        ("Cost ($000s)", "12", {"price": {"money": 12_000}}),
        ("Price in 1936", "\uff11\uff12", {"price": {"money": 12}}),
        ("Gold", "12", {"price": {"money": 12}}),
        ("Cost (iron)", "3", {"price": {"iron": 3}}),
        ("Price", "10 Gold + 2 iron", {"price": {"money": 10, "iron": 2}}),
        ("Price", "gold: 10; iron: 2", {"price": {"money": 10, "iron": 2}}),
        ("Price", "3 Forts", {"price": {"items.fort": 3}}),
        ("Price", "5 EP", {"price": {"money": 5}}),
        ("Price", "Free", {}),
        ("Price", "—", {"who": ("nobody",)}),
    ],
)
def test_prices(table, heading, cell, settings):
    upload(table, f'Name,"{heading}"\nFort,1\nMill,"{cell}"')
    assert rows(table)["Mill"] == settings


@pytest.mark.parametrize(
    ("heading", "cell", "settings"),
    [
        ("Maintenance cost", "-2/turn", {"upkeep": {"money": 2}}),
        ("Cost per turn", "2", {"upkeep": {"money": 2}}),
        ("Coût d'entretien", "2", {"upkeep": {"money": 2}}),
        ("Iron upkeep", "2", {"upkeep": {"iron": 2}}),
        ("Maint.", "2", {"upkeep": {"money": 2}}),
        ("Prod./turn", "6", {"yield": {"money": 6}}),
        ("Bld time", "3", {"turns": 3}),
        ("Construction", "3 turns", {"turns": 3}),
        ("Construction", "Brick", {"columns": {"construction": "Brick"}}),
        ("Req.", "Radar", {"needs": "Radar"}),
        ("Only for", "Avon", {"who": ("avon",)}),
        ("Income", "6", {"yield": {"money": 6}}),
        ("Iron per turn", "6", {"yield": {"iron": 6}}),
        ("Effect", "+2 income, -1 iron per turn", {"yield": {"income": 2, "iron": -1}}),
        ("Effect", "Looks splendid", {"columns": {"effect": "Looks splendid"}}),
        ("Build time (months)", "3", {"turns": 3}),
        ("Temps de construction", "3 mois", {"turns": 3}),
        ("Turns", "Instant", {}),
        ("Prérequis", "None", {}),
        ("Nation", "avon / Brill", {"who": ("avon", "brill")}),
        ("Country", "Sweden", {"columns": {"country": "Sweden"}}),
        ("Available to", "Avon and Dale", {"who": ("avon", "Dale")}),
        ("Tech required", "Radar", {"needs": "Radar"}),
        ("Iron required", "3", {"needs": "Iron 3"}),
        ("Crew required", "3", {"columns": {"crew_required": "3"}}),
        ("Max", "1", {"most": 1}),
        ("Max speed", "1,200", {"columns": {"max_speed": "1200"}}),
        ("Range", "450 km", {"columns": {"range": "450 km"}}),
        ("Limit per turn", "unlimited", {}),
        ("On the map", "✓", {"place": True}),
        ("Lifespan", "10 turns", {"lasts": 10}),
        ("Usure", "2,5 %", {"wear": Decimal("2.5")}),
        ("Sell price", "4", {"columns": {"sell_price": "4"}}),
        ("Cost (steel)", "4", {"columns": {"cost_steel": "4"}}),
        ("GM cost", "4", {"columns": {"gm_cost": "4"}}),
    ],
)
def test_other_columns(table, heading, cell, settings):
    upload(table, f'Name,"{heading}",Price\nMill,"{cell}",5')
    assert rows(table)["Mill"] == {"price": {"money": 5}, **settings}


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        pytest.param(
            "Prices of 1936\n\nLAND\nUnit,Cost\nInfantry,2\n\nSEA\nShip,Speed,Price\nSloop,3,7\nTotal,,9",
            {"Infantry": 2, "Sloop": 7},
            id="two tables under titles",
        ),
        pytest.param(
            "Unit,Cost,,Building,Cost\nInfantry,2,,Fort,9\nCavalry,4,,,",
            {"Infantry": 2, "Cavalry": 4, "Fort": 9},
            id="side by side",
        ),
        pytest.param("Unit,Infantry,Cavalry\nAttack,1,2\nCost,2,4", {"Infantry": 2, "Cavalry": 4}, id="on its side"),
        pytest.param(
            "Building,Level 1,Level 2\nFarm,5,9\nMine,7,",
            {"Farm 1": 5, "Farm 2": 9, "Mine 1": 7},
            id="a column for each level",
        ),
        pytest.param(
            "Chantier naval\nNiveau;Coût\n1;500.000\n2;1.500.000\nÉcole\nNiveau;Coût\nNiveau 1;90",
            {"Chantier naval 1": 500_000, "Chantier naval 2": 1_500_000, "École 1": 90},
            id="levels under titles",
        ),
        pytest.param(
            "type,specialisation,niveau,capacite,cout_construction\n"
            "Usine,Terrestre,1,10,5\n,,2,20,9\n,Navale,1,5,8\nBase,NA,1,3,4",
            {"Usine Terrestre 1": 5, "Usine Terrestre 2": 9, "Usine Navale 1": 8, "Base 1": 4},
            id="by type and level",
        ),
        pytest.param(
            "Name,Tier,Cost\nFarm,1,5\nFarm,2,9\nTank,3,7",
            {"Farm 1": 5, "Farm 2": 9, "Tank": 7},
            id="a level only where it is needed",
        ),
        pytest.param(
            "Nation,Unit,Cost\nAvon,Guard,5\nBrill,Guard,6", {"Guard (Avon)": 5, "Guard (Brill)": 6}, id="namesakes"
        ),
        pytest.param("| Item | Cost |\n|---|---|\n| **Fort** | 9 |", {"Fort": 9}, id="Markdown"),
        pytest.param('#,Name,Cost\n1,"🏭 Mill, steam",9', {"Mill steam": 9}, id="signs that no order could hold"),
        pytest.param("Name,Cost\nE\u0301cole,9", {"École": 9}, id="accents as a Mac saves them"),
        pytest.param("Army\nInfantry: 5 gold\nCavalry: 9", {"Infantry": 5, "Cavalry": 9}, id="a forum's list"),
        pytest.param(",Cost\nFort,9\nFort,9", {"Fort": 9}, id="no heading over the names, and a row twice"),
        pytest.param(
            "Name,Cost\nFort,9\nPrice controls,free\nGold,3",
            {"Fort": 9, "Price controls": None, "Gold": 3},
            id="names like headings",
        ),
    ],
)
def test_layouts(table, sheet, expected):
    upload(table, sheet)
    assert prices(table) == expected


@pytest.mark.parametrize(
    "headings",
    [
        "Unit,Cost,,Upkeep,Stats,\n,Gold,Iron,Iron,Attack,Speed",
        "Unit,Cost,Cost,Upkeep,Stats,Stats\nUnit,Gold,Iron,Iron,Attack,Speed",
        ",Cost,,Upkeep,Stats,\nUnit,Gold,Iron,Iron,Attack,Speed",
    ],
)
def test_two_rows_of_headings(table, headings):
    upload(table, f"{headings}\nTank,9,2,1,5,6")
    assert rows(table) == {
        "Tank": {"price": {"money": 9, "iron": 2}, "upkeep": {"iron": 1}, "columns": {"attack": "5", "speed": "6"}}
    }


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("Price", "1200"), ("Price", "$1.2bn"), ("Price", "1200 million"), ("Price (billions)", "1.2")],
)
def test_money_that_is_itself_counted_in_millions(game, heading, cell):
    table = game()
    table.house_rule(stats={"gold": {"type": "money", "unit": "${}m"}})
    upload(table, f"Name,{heading}\nFort,{cell}")
    assert prices(table) == {"Fort": 1200}


def test_worksheets_and_titles_are_categories(table):
    book = Workbook()
    book.active.title = "Navy"
    for row in (["Name", "Price"], ["Sloop", 7]):
        book.active.append(row)
    army = book.create_sheet("Army")
    for row in (["Name", "Price", "Wear"], ["Horse"], ["Lancer", 4, 0.05]):
        army.append(row)
    army["C3"].number_format = "0%"
    book.save(file := io.BytesIO())
    upload(table, file.getvalue(), "prices.xlsx")
    assert [(shelf.title, shelf.keys) for shelf in RULES.catalogue.shelves(table.view("avon"), "")] == [
        ("Navy", ["sloop"]),
        ("Horse", ["lancer"]),
    ]
    assert rows(table)["Lancer"]["wear"] == 5


def test_whatever_is_left_out_is_listed(table):
    preview = upload(table, "Name,Price\nFort,9,stray\n,4\nTotal,13\nAsk the GM for more")
    assert sorted(line.split()[0] for line in preview["Left out"]) == ["A4", "A5", "B3", "C2"]


@pytest.mark.parametrize(
    ("sheet", "causes"),
    [
        ("Name,Attack\nFort,1", ["Price"]),
        ("Name,Price", ["no rows"]),
        ("Name,Price\nFort,1.200\nMill,cheap", ["B2", "1200", "B3"]),
        ("Name;Price\nFort;1,200", ["B2", "two ways"]),
        ("Name,Price\nFort,10-20", ["B2"]),
        ("Name,Price\nFort,-4", ["B2", "yield"]),
        ("Name,Price\nFort,4 irn", ["B2", "Iron"]),
        ("Name,Price\nFort,4 gold\nMill,2 wood", ["B3", "/mod stat"]),
        ("Name,Price\n,4\n,5", ["no rows", "B2"]),
        ("Name,Price,Yield\nFort,4,+1 plot", ["C2"]),
        ("Name,Price,Turns\nFort,4,1.5", ["C2"]),
        ("Name,Price,Turns\nFort,4,2 weeks\nMill,4,1 year", ["C3", "weeks"]),
        ("Name,Price,Wear\nFort,4,0.05", ["C2", "5%"]),
        ("Name,Price\nFort,4\nFORT,5", ["A3", "A2"]),
        (f"Name,Price\n{'Long ' * 20},4", ["A2", "80"]),
        ("Name,Price\n" + "".join(f"Row {number},1\n" for number in range(2001)), ["2,000"]),
    ],
    ids=lambda value: str(value)[:40],
)
def test_refusals_name_the_cell_and_the_cause(table, sheet, causes):
    with pytest.raises(Refused) as refused:
        upload(table, sheet)
    assert [cause for cause in causes if cause not in str(refused.value)] == []


def test_a_sheet_cannot_drop_a_column_that_a_formula_uses(game):
    table = game()
    upload(table, "Name,Price,Attack\nGun,1,2")
    stat = RULES.own_rules.add_stat(table.state, {"name": "Might", "formula": "TOTAL(items, item.attack)"})
    table.state = apply_edits(RULES, table.state, stat.edits).state
    with pytest.raises(Refused, match="might"):
        upload(table, "Name,Price\nGun,2")


def test_a_game_that_already_has_a_stat_called_items(game):
    table = game("stats.items.start = 3")
    upload(table, "Name,Price\nFort,2")
    table.play({"avon": "buy Fort"})
    assert (table["avon"].numbers, table["avon"].lists) == ({"items": 3}, {"items_2": {"Fort": 1}})


@pytest.mark.parametrize("write", [write_csv, write_xlsx])
def test_the_sheet_that_is_written_reads_back_the_same(game, write):
    table = game(STATS + 'catalogue.items.Mill = { price = { gold = 2 }, who = "Avon", kind = "Old" }')
    upload(
        table,
        "Name,Cost,Upkeep,Yield,Needs,Who may,Limit,Wear,Notes,Country,Effect,Ratio,Turns\n"
        '=Fort,"1.1250 gold, 2 Mills",0.004,"-1 iron, 3 income",Mill,Dale,0,2.5%,=1+1,Sweden,Grand,1.2500,2\n'
        "Relic,,,,,,,,,,,5%,\nOld gun,3,,,,nobody,,,,,,,",
    )
    before = table.state
    preview = upload(table, write({"Catalogue": [["Title"], *RULES.catalogue.write(before)]}))
    assert (preview["Changes"], preview["Left out"], table.state) == ([], [], before)


def shown_to_players(table):
    return str(RULES.catalogue.listing(table.draft("avon"), "tank"))


@pytest.mark.parametrize("heading", ["GM's notes", "Mods only", "Secrets", "Private notes", "Moderators’ view", "MJ"])
def test_a_column_that_is_headed_as_secret_is_not_shown(table, heading):
    upload(table, f"Name,Price,Engine,{heading}\nTank,1,Diesel,Explodes")
    assert ["Diesel" in shown_to_players(table), "Explodes" in shown_to_players(table)] == [True, False]


def test_the_columns_under_a_secret_heading_are_not_shown(table):
    upload(table, "Name,Price,Engine,GM only,\n,,,Flaw,Cure\nTank,1,Diesel,Leaks,Explodes")
    assert [word in shown_to_players(table) for word in ("Diesel", "Leaks", "Explodes")] == [True, False, False]


@pytest.mark.parametrize("heading", ["Flaw", "Notes", "Effect"])
def test_a_column_that_the_workbook_hides_is_not_shown_and_a_hidden_setting_still_counts(table, heading):
    workbook = Workbook()
    file = io.BytesIO()
    workbook.active.append(["Name", "Price", "Engine", "Upkeep", heading])
    workbook.active.append(["Tank", 1, "Diesel", 2, "Explodes"])
    workbook.active.column_dimensions.group("D", "E", hidden=True)
    workbook.save(file)
    upload(table, file.getvalue(), "prices.xlsx")
    assert ["Diesel" in shown_to_players(table), "Explodes" in shown_to_players(table)] == [True, False]
    assert (list(rows(table)["Tank"]["upkeep"].values()), len(rows(table)["Tank"]["columns"])) == ([2], 2)
