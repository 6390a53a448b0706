import pytest

from rules.core.errors import Refused
from rules.core.orders import Offer
from rules.star_powers.mechanics.alliances import Ally
from rules.star_powers.terms import Colour, Tech


@pytest.mark.pins("contact")
@pytest.mark.parametrize("order", ["ally with Brill", "give 5 to Brill", "teach Weapons to Brill", "message Brill: hi"])
def test_diplomacy_waits_for_a_meeting_and_orbit_is_enough(table, order):
    with pytest.raises(Refused):
        table.draft("avon", order)
    table.place("avon", "sol", "scout")
    table.play({"avon": "send Scout 1 to Rigel"})
    table.play({"avon": "send Scout 1 to Sol"})
    assert "Brill" in table.quote("avon", order).meaning
    assert table.view("brill").others == {"avon": "Avon"}


@pytest.mark.pins("treasury-gift")
@pytest.mark.parametrize(
    ("reputation", "home", "earned"),
    [pytest.param(25, "rigel", 2, id="case-transfer-limit"), (-1, "rigel", 0), (25, None, 0)],
)
def test_a_gift_of_treasury(met, reputation, home, earned):
    met.fund("avon", treasury=259)
    met.fund("brill", reputation=reputation)
    met["brill"].homeworld = home
    assert "25 TP" in met.refusal("avon", "give 26 to Brill")
    assert "already covers" in met.refusal("avon", "give 5 to Brill", "give 5 to Cray")
    met.play({"avon": "give 25 to Brill"})
    assert (met.money("avon", "Gift"), met.money("brill", "Gift"), met.reputation("avon", "Gift")) == (-25, 25, earned)


@pytest.mark.pins("treasury-gift")
def test_no_gift_from_debt(met):
    met.fund("avon", treasury=-100)
    assert "0 TP" in met.refusal("avon", "give 1 to Brill")


@pytest.mark.pins("tech-gift")
@pytest.mark.parametrize(("sender", "receiver", "after", "earned"), [(4, 1, 2, 5), (2, 2, 2, 0)])
def test_case_tech_gift(met, sender, receiver, after, earned):
    met.teach("avon", weapons=sender)
    met.teach("brill", weapons=receiver)
    assert "already covers" in met.refusal("avon", "teach Weapons to Brill", "teach Industry to Cray")
    met.play({"avon": "teach Weapons to Brill"})
    assert (met["brill"].level(Tech.WEAPONS), met.reputation("avon", "Teaching")) == (after, earned)


@pytest.mark.pins("tech-gift")
def test_gifts_neither_chain_nor_stack_and_research_prices_the_next_level(met):
    for teacher in ("avon", "cray"):
        met.teach(teacher, weapons=4)
    met.teach("zorn", weapons=1)
    met.fund("brill", treasury=10_000)
    lessons = dict.fromkeys(("avon", "cray"), "teach Weapons to Brill")
    met.play({**lessons, "brill": ["teach Weapons to Zorn", "research Weapons"]})
    assert sorted(met.reputation(teacher, "Teaching") for teacher in lessons) == [0, 5]
    assert [met[one].level(Tech.WEAPONS) for one in ("brill", "zorn")] == [3, 1]
    assert met.money("brill", "Research") == -3600


@pytest.mark.pins("reputation")
def test_case_reputation_cap(met):
    met.fund("avon", reputation=48)
    met.teach("avon", weapons=2)
    met.play({"avon": "teach Weapons to Brill"})
    assert met["avon"].reputation == 50


@pytest.mark.pins("messages")
@pytest.mark.parametrize(
    ("lengths", "fits"),
    [((80, 80), True), ((160,), True), ((161,), False), ((81, 1), False), ((1, 1, 1), False)],
)
def test_a_message_is_two_lines_of_eighty(met, lengths, fits):
    text = "\n".join("x" * length for length in lengths)
    if not fits:
        assert "2 lines of 80" in met.refusal("avon", f"message Brill: {text}")
        return
    met.play({"avon": [f"message Brill: {text}", "message Zorn: hello"]})
    assert text in met.told("brill")
    assert "xx" not in met.told("cray")
    assert [event.audience.factions for event in met.events("message")] == [("brill",)]


@pytest.mark.pins("messages")
def test_a_later_message_replaces_the_earlier(met):
    draft = met.draft("avon", "message Cray: one", "message Brill: two")
    assert draft.replaced_by(met.read("tell Brill: three", draft)) == 1


@pytest.mark.pins("alliances")
@pytest.mark.parametrize(
    ("answer", "forms"),
    [("ally with Avon", True), ("accept Avon alliance", True), ("ally with Cray", False), ("decline Avon", False)],
)
def test_an_alliance_needs_both_orders_in_one_turn(met, answer, forms):
    met.play({"avon": "ally with Brill", "brill": answer})
    for one in ("avon", "brill"):
        earned = met.vp(one, "New alliance", "Alliances"), met.reputation(one, "New alliance")
        assert earned == ((10, 5) if forms else (0, 0))
    met.play({"brill": [] if forms else "ally with Avon"})
    assert (met.vp("avon", "Alliances"), met.reputation("avon", "Alliances")) == ((2, 1) if forms else (0, 0))
    assert met["avon"].allies == (["brill"] if forms else [])


@pytest.mark.pins("alliances")
@pytest.mark.parametrize("lines", [("ally with Cray", "accept Brill"), ("accept Brill", "ally with Cray")])
def test_accepting_counts_as_the_turns_one_alliance(met, lines):
    with pytest.raises(Refused, match="one alliance a turn"):
        met.draft("avon", *lines, offers=[Offer("brill", Ally(to="avon"))])


@pytest.mark.pins("alliances", "villains", "reputation")
def test_a_villain_is_a_costly_ally_and_free_to_leave(met):
    met.fund("brill", reputation=-100)
    met.play({"avon": "ally with Brill", "brill": "ally with Avon"})
    assert [met.reputation(one, "New alliance") for one in ("avon", "brill")] == [-10, 5]
    met.play()
    assert met.reputation("avon", "Villainous allies", "Alliances") == -2
    met.play({"avon": "break alliance with Brill"})
    assert (met.vp("avon", "Breaking"), met["brill"].allies) == (0, [])


@pytest.mark.pins("alliances", "vp-penalties")
@pytest.mark.parametrize(("answer", "brills_penalty"), [([], (0, 0)), (["break alliance with Avon"], (-20, -10))])
def test_only_a_breaker_pays_and_the_pair_stay_apart_for_ten_turns(table, answer, brills_penalty):
    table.ally("avon", "brill")
    table.play({"avon": "break alliance with Brill", "brill": answer})
    assert [(table.vp(one, "Breaking"), table.reputation(one, "Breaking")) for one in ("avon", "brill")] == [
        (-20, -10),
        brills_penalty,
    ]
    table.wait(9)
    assert "from turn 12" in table.refusal("brill", "ally with Avon")
    table.play()
    assert table.quote("brill", "ally with Avon")


@pytest.mark.pins("colours")
def test_own_colour_shows_to_all_and_an_override_to_one(met):
    met.play({"avon": "colour teal", "brill": "colour Avon yellow"})
    assert [met.view(one).known["avon"].colour for one in ("brill", "cray")] == [Colour.YELLOW, Colour.TEAL]
    draft = met.draft("avon")
    assert next(iter(met.rules.pages(draft.view).values()))(draft).colour == Colour.TEAL.rgb
