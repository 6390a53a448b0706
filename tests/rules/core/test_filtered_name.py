"""What a `FilteredName` offers, reads and refuses, and that the three released kinds of `Name` agree."""

import pytest

from rules.core.api import Eligible, FilteredName, Lookup, Refused, Shortlist
from rules.core.reading.values import read_value


def ports(draft):
    return {"avon": "Avon", "brill": "Brill"}


def inland(draft):
    return {"cray": "Cray"}


def is_near(draft, port):
    return port == "avon"


def ice(draft, port):
    return "Frozen." if port == "brill" else ""


def accepts(slot, value):
    try:
        slot.verify(value, None)
    except Refused:
        return False
    return True


@pytest.mark.parametrize(
    ("slot", "offered", "accepted"),
    [
        (FilteredName("port", ports), ["avon", "brill"], ["avon", "brill"]),
        (FilteredName("port", ports, sensible=is_near), ["avon"], ["avon", "brill"]),
        (Shortlist("port", ports, {}, is_near), ["avon"], ["avon", "brill"]),
        (FilteredName("port", ports, obstacle=ice), ["avon"], ["avon"]),
        (Eligible("port", ports, obstacle=ice), ["avon"], ["avon"]),
        (FilteredName("port", ports, also_reads=inland), ["avon", "brill"], ["avon", "brill"]),
        (Lookup("port", ports, {}, inland), ["avon", "brill"], ["avon", "brill"]),
        (Lookup("port", ports, {}, inland, lambda draft, port: True), ["avon", "brill"], ["avon", "brill", "cray"]),
    ],
)
def test_what_is_offered_and_what_is_accepted(slot, offered, accepted):
    assert list(slot.choices(None)) == offered
    assert [value for value in ("avon", "brill", "cray") if accepts(slot, value)] == accepted
    assert read_value("Brill", slot, None) == "brill"


@pytest.mark.parametrize("kind", [FilteredName, Lookup])
def test_what_is_only_also_read_is_read_and_written_by_name(kind):
    slot = kind("port", ports, also_reads=inland)
    assert slot.write(read_value("cray", slot, None), None) == "Cray"
    with pytest.raises(Refused):
        read_value("cray", kind("port", ports), None)


def test_an_obstacle_is_the_refusal_even_after_a_quick_yes():
    slot = FilteredName("port", ports, obstacle=ice, is_on_offer=lambda draft, port: True)
    with pytest.raises(Refused, match="Frozen"):
        slot.verify("brill", None)
