import pytest

from rules.core.orders.forms import form_of
from rules.shiva import ORDERS
from tests.rules.shiva.phrasebook import position


@pytest.fixture
def table():
    return position()


@pytest.mark.parametrize("kind", ORDERS, ids=lambda kind: kind.kind)
def test_each_example_reads_as_its_own_kind(table, kind):
    if kind.kind == "colony":
        del table["portugal"].colonies["ghana"]
    assert type(table.read(kind.example, table.draft("portugal"))) is kind


def test_a_form_offers_only_what_is_legal(table):
    draft = table.draft("portugal")
    offered = {
        (kind.kind, blank.name): list(blank.slot.choices(draft) or ())
        for kind in ORDERS
        for blank in form_of(kind).blanks
    }
    assert offered["religion", "level"] == [1, 3]
    assert offered["station", "place"] == ["ghana"]
    assert "seville" in offered["attack", "target"]
    assert "toledo" not in offered["attack", "target"]
    assert "Education" in offered["improve", "stat"]
    assert "Population" not in offered["improve", "stat"]
