"""Whole posts: what is booked is what was meant, and every piece has a fate."""

from decimal import Decimal

import pytest

from rules.core.reading.pieces import Fate
from rules.core.reading.post import pieces_of
from rules.core.reading.situation import GameSituation, Situation
from rules.core.wording.hedges import Hedge
from tests.rules.posting import Post, starter_table
from tests.rules.posts import MEANT, NOTHING


@pytest.mark.parametrize(("game", "typed", "meant"), [(game, *row) for game, rows in MEANT.items() for row in rows])
def test_what_is_meant_is_booked(game, typed, meant):
    assert Post(game, typed).booked == meant


@pytest.mark.parametrize(("game", "typed"), [(game, row) for game, rows in NOTHING.items() for row in rows])
def test_what_is_not_ordered_now_books_nothing_and_is_answered(game, typed):
    post = Post(game, typed)
    assert post.booked == []
    assert any(piece.refusal for piece in post.pieces)


def test_each_piece_of_a_post_has_its_fate_and_the_players_own_number():
    post = Post(
        "nova-terra",
        """**Orders of Aurelia, turn 1**
        Hello all!

        Economy:
        1. Raise taxes by 0.5%
        2. Fortify Highwater
        3. Spy on Corvain
        4. Give Meridia $900
        5. ~~Scrap Sentinel~~
        Total: $3

        If Corvane attacks:
        - mobilize all warships""",
    )
    assert [(piece.line, piece.number, piece.fate, piece.hedge) for piece in post.pieces] == [
        (1, "", Fate.ASIDE, None),
        (2, "", Fate.ASIDE, None),
        (4, "", Fate.ASIDE, None),
        (5, "1", Fate.BOOKED, None),
        (6, "2", Fate.PROSE, None),
        (7, "3", Fate.NEAR_MISS, None),
        (8, "4", Fate.REFUSED, None),
        (9, "5", Fate.WITHHELD, Hedge.STRUCK),
        (10, "", Fate.ASIDE, None),
        (12, "", Fate.ASIDE, None),
        (13, "", Fate.WITHHELD, Hedge.CONDITION),
    ]
    assert post.booked == ["tax 2.5%"]
    assert post.pieces[5].refusal.suggestion == "spy on Corvane"
    assert "$900" in str(post.pieces[6].refusal)


@pytest.mark.parametrize(
    ("game", "typed"),
    [
        ("star-powers", "Build no scouts"),
        ("star-powers", "Build 0 scouts"),
        ("territory", "If Corvane invades Marlow, dig in"),
        ("shiva", "Fire 5 divisions"),
        ("nova-terra", "Unreserve Sentinel"),
        ("nova-terra", "Prevent war with Corvane"),
        ("nova-terra", "Never embargo Corvain"),
        ("nova-terra", "Get rid of:\n- 2 sloops"),
    ],
)
def test_a_suggestion_is_never_the_opposite_of_what_was_typed(game, typed):
    post = Post(game, typed)
    assert post.booked == []
    answered = {piece.fate for piece in post.pieces if piece.refusal}
    assert answered
    assert answered <= {Fate.REFUSED, Fate.WITHHELD, Fate.PROSE}


@pytest.mark.parametrize(
    ("game", "typed", "standing"),
    [
        ("nova-terra", "Give Meridia $1 every turn", [True]),
        ("nova-terra", "Every turn:\n- give Meridia $1\n\nThis turn:\n- spy on Corvane", [True, False]),
        ("nova-terra", "Spy on Corvane and Meridia each turn", [True, True]),
        ("nova-terra", "lay down Sloop paying $1 a turn", [False]),
        ("nova-terra", "Give Meridia $1 every other turn", []),
        ("nova-terra", "Give Meridia $1 every turn for 3 turns", []),
    ],
)
def test_every_turn_makes_an_order_stand(game, typed, standing):
    assert [piece.standing for piece in Post(game, typed).pieces if piece.order] == standing


def test_a_purchase_is_booked_and_its_place_goes_to_the_moderator_where_the_rules_keep_none():
    post = Post("territory", "Spending:\n- 2 armies in Lyon (8 EP)\n- 1 fleet in Spring (4 EP)")
    assert post.booked == ["buy Army ×2 for 8"]
    assert [piece.line for piece in post.pieces if piece.fate is Fate.PROSE] == [2, 3]


def test_the_rest_is_what_the_orders_before_it_leave():
    post = Post("nova-terra", "Give Meridia $70 and the rest to Corvane")
    assert len(post.booked) == 2
    [left] = post.draft.left.values()
    assert 0 <= left < Decimal("0.01")


def test_a_harbour_is_dredged_to_a_depth_or_by_one():
    depth = starter_table("nova-terra")["aurelia"].cities["highwater"].depth_m
    assert Post("nova-terra", f"Dredge Highwater to {depth + 3}m").booked == ["dredge Highwater by 3 m"]
    assert Post("nova-terra", f"Dredge Highwater to {depth - 1}m").booked == []


def test_a_price_that_is_not_the_cost_is_pointed_out():
    notes = [Post("nova-terra", f"${price} - embassy with Corvane").pieces[0].note for price in (1, 40)]
    assert notes[0] == ""
    assert "$40" in notes[1]


def test_an_order_that_a_later_line_replaces_is_not_called_booked():
    post = Post("star-powers", "Research Weapons\nResearch Shields")
    assert [piece.fate for piece in post.pieces] == [Fate.REFUSED, Fate.BOOKED]


def _characters_read(post):
    table = starter_table("nova-terra")
    draft = table.draft("aurelia")
    lengths = []

    def read(line):
        lengths.append(len(line))
        return table.read(line, draft)

    list(pieces_of(post, Situation(read)))
    return sum(lengths)


@pytest.mark.parametrize("joint", ["\n", "\n\n", "; ", ". "])
def test_the_text_that_is_read_grows_in_step_with_the_post(joint):
    lines = [f"give Meridia ${n}, and spy on Corvane{joint}The tide rose {n} feet" for n in range(100, 112)]
    assert _characters_read(joint.join(lines)) < 2.3 * _characters_read(joint.join(lines[:6]))


@pytest.mark.parametrize("game", MEANT)
def test_no_line_of_a_status_page_is_booked(game):
    table = starter_table(game)
    draft = table.draft(table.state.seats[0])
    sections = [section for page in table.rules.pages(draft.view).values() for section in page(draft).sections]
    lines = {line for section in sections for line in section.lines}
    pasted = {line if isinstance(line, str) else f"- **{line.label}:** {line.text}" for line in lines}
    assert pasted
    assert [text for text in pasted if Post(game, text).booked] == []


@pytest.mark.parametrize("typed", ["End embargo on Corvane", "Cancel the trade embargo on Corvane"])
def test_ending_an_embargo_is_never_read_as_starting_one(typed):
    table = starter_table("nova-terra")
    draft = table.draft(table.state.seats[0])
    situation = GameSituation(table.rules.order_kinds(table.state.house), lambda: draft)

    def kinds_in(text):
        return [piece.order.kind for piece in pieces_of(text, situation) if piece.order]

    assert "embargo" in kinds_in("Embargo on Corvane")
    assert "embargo" not in kinds_in(typed)


@pytest.mark.parametrize(
    ("game", "typed", "suggestion"),
    [
        ("shiva", "Spending\nEducation 2", "improve Education for 2 EP"),
        ("homebrew", "Farm: 4 Gold", "buy Farm for 4"),
        ("nova-terra", "Lay down 2 sloops in Year 2", "free: Lay down 2 sloops in Year 2"),
        ("new-edo", "Security Team 1 at C2", "free: Security Team 1 at C2"),
    ],
)
def test_a_suggestion_keeps_to_what_was_typed(game, typed, suggestion):
    assert Post(game, typed).pieces[-1].refusal.suggestion == suggestion


@pytest.mark.parametrize(
    "post_of",
    [
        lambda size: (
            "If they come, we " + "fight and " * size * 5 + "win." + "".join(f"\n- hold fort {n}" for n in range(size))
        ),
        lambda size: "".join(f"If they come, we fight.\n- hold fort {n}\n" for n in range(size)),
    ],
    ids=["one long condition", "many conditions"],
)
def test_conditions_are_not_read_again_in_full_for_each_line(post_of):
    assert _characters_read(post_of(60)) < 2.3 * _characters_read(post_of(30))


def test_a_blank_line_between_items_does_not_end_what_holds_their_list_back():
    post = Post("nova-terra", "We are worried. Do NOT:\n- declare war on Corvane\n\n- spy on Corvane\n\nTax 1%")
    assert post.booked == ["tax 1%"]


@pytest.mark.parametrize("label", ["Plot 1:", "Plot 2 -", "Plot #3:"])
def test_an_action_against_someone_may_be_numbered(label):
    post = Post("roll-to-rule", f"{label} Corvane: bribe their priests")
    assert post.booked == ["plot Corvane: bribe their priests"]


def test_a_suggestion_keeps_all_of_the_players_own_words():
    [piece] = Post("roll-to-rule", "plot Corvain: pay their priests to see bad omens").pieces
    assert piece.refusal.suggestion == "plot Corvane: pay their priests to see bad omens"


@pytest.mark.parametrize(
    ("game", "typed"),
    [
        ("nova-terra", "Loan $5 from Corvane"),
        ("nova-terra", "Sail Sentinel from Lantern Bay"),
        ("territory", "Embargo by Corvane"),
    ],
)
def test_a_suggestion_never_turns_from_or_by_into_to(game, typed):
    [piece] = Post(game, typed).pieces
    assert piece.fate is Fate.REFUSED
