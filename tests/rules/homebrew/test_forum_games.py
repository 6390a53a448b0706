"""UKNES2 and Imperium Offtopicum IV as rule files, with posts in the style of their forums."""

import pytest

from rules.core.balance.simulation import started
from rules.core.orders.forms import write_order
from rules.core.reading.pieces import Fate
from rules.core.reading.post import read_post
from rules.homebrew import RULES
from tests.rules.homebrew.table import EXAMPLES
from tests.rules.table import Table

FRANCE = """**Orders of the French Republic, 1800**

The First Consul has no patience for delay. The Rhine is our natural frontier and we mean to have it.

Spending (15c):
- 3 armies in Paris (9c)
- 1 fleet in the Channel (5c)
- bank the rest

Movement:
- 2 armies Paris -> Burgundy
- Take Alsace with 1 army. If Prussia is there in greater force, fall back.

Diplomacy: we offer Spain a secret pact. Tell the Pope we mean him no harm (we do)."""
AUSTRIA = """Spending: 4 armies (12c), save 3c
Move 2 armies from Vienna to Bohemia
occupy Bavaria
If Prussia attacks Bohemia, hold at all costs and call on Russia."""
RUSSIA = """The Tsar, having dreamed badly, orders the army west.
recruit five armies
All armies march from Moscow to Ukraine.
Annex Poland and Lithuania."""
SPAIN = """buy 2 fleets, 1 army
We will spend 2c bribing officers in the Lisbon garrison so that they open the gates next year."""


def seated(name, seats):
    [path] = (path for path in EXAMPLES if path.stem == name)
    return Table(RULES, started(RULES, seats, 1, RULES.read_scenario(path.read_text(encoding="utf-8"))))


@pytest.mark.parametrize(
    ("faction", "post", "booked", "for_the_moderator"),
    [
        (
            "france",
            FRANCE,
            [
                "raise Army ×3 in Paris for 9",
                "raise Fleet ×1 in Channel for 5",
                "move 2 armies from Paris to Burgundy",
                "move 1 army to Alsace",
                "propose secret pact to Spain",
            ],
            3,
        ),
        ("austria", AUSTRIA, ["raise Army ×4 for 12", "move 2 armies from Vienna to Bohemia", "move to Bavaria"], 1),
        (
            "russia",
            RUSSIA,
            ["raise Army ×5", "move all armies from Moscow to Ukraine", "move to Poland", "move to Lithuania"],
            1,
        ),
        ("spain", SPAIN, ["raise Fleet ×2", "raise Army ×1"], 1),
    ],
    ids=["france", "austria", "russia", "spain"],
)
def test_a_post_goes_in_whole(faction, post, booked, for_the_moderator):
    table = seated("uknes2", 8)
    draft = table.draft(faction)
    pieces = read_post(post, RULES.order_kinds(table.state.house), lambda: draft, lambda order, _: draft.add(order))
    assert [write_order(order, draft) for order in draft.orders] == booked
    assert [piece.text for piece in pieces if piece.fate is Fate.REFUSED or piece.note] == []
    assert sum(piece.fate in (Fate.PROSE, Fate.WITHHELD) for piece in pieces) == for_the_moderator


def test_uknes2_pays_for_provinces_capitals_and_centres():
    table = seated("uknes2", 8)
    table["france"].funds["credits"] += 13
    assert "capital or a manufacturing centre" in table.refusal("france", "raise army in Anjou")
    table.play({"france": ["build manufacturing centre in Anjou", "raise army in Anjou", "take Burgundy"]})
    assert table["france"].funds["credits"] == 0 + (5 + 5 + 3 * 3) - 4


@pytest.mark.parametrize(
    ("claims", "cost"),
    [
        pytest.param(["France", "Germany", "Poland"], 3, id="joined"),
        pytest.param(["Germany", "Jutland"], 1.5, id="tiny"),
        pytest.param(["Libya", "Sahara"], 4, id="huge"),
        pytest.param(["France", "Peru"], 3, id="detached"),
    ],
)
def test_imperium_counts_claims(claims, cost):
    table = seated("imperium", 2)
    assert table.cost(table.state.seats[0], *(f"claim {place}" for place in claims)) == cost


def test_imperium_makes_the_first_claim_a_capital_and_waives_the_surcharge_for_a_colony_of_twelve():
    table = seated("imperium", 2)
    faction = table.state.seats[0]
    table.play({faction: ["claim Spain", "claim France", "claim Germany", "claim Italy"]})
    board = table.state.board()
    assert (board.name(board.capital(faction)), table[faction].funds["claims"]) == ("Spain", 5)
    geography = board.geography
    nearest_first = geography.distances([geography.find("Chile")], through=lambda place: place in geography.land)
    *colony, twelfth, beyond = list(nearest_first)[:13]
    for place in colony:
        board.give(place, faction)
    doubled = table.cost(faction, f"claim {beyond}")
    board.give(twelfth, faction)
    assert table.cost(faction, f"claim {beyond}") == doubled / 2
