"""Every game's phrasebook: what people type gives the order that was meant, or a question."""

from functools import cache

import pytest

from rules.core.errors import Refused
from rules.core.orders.forms import write_order
from rules.core.reading import clause
from tests.rules.subjects import all_subjects

SUBJECTS = [subject for subject in all_subjects() if subject.phrasebook]
MEANT = [pytest.param(one, *row, id=f"{one.name}: {row[0]}") for one in SUBJECTS for row in one.phrasebook.meant]
ASKED = [pytest.param(one, *row, id=f"{one.name}: {row[0]}") for one in SUBJECTS for row in one.phrasebook.asked]


@cache
def _position(subject):
    return subject.phrasebook.position()


@pytest.mark.parametrize(("subject", "typed", "meant"), MEANT)
def test_orders_as_people_type_them(subject, typed, meant):
    table = _position(subject)
    draft = table.draft(subject.phrasebook.faction)
    assert write_order(table.read(typed, draft), draft) == meant


@pytest.mark.parametrize(("subject", "typed", "message", "suggestion"), ASKED)
def test_what_is_unclear_is_asked_and_never_guessed(subject, typed, message, suggestion):
    table = _position(subject)
    with pytest.raises(Refused) as refused:
        table.read(typed, table.draft(subject.phrasebook.faction))
    assert message in str(refused.value)
    assert refused.value.suggestion == suggestion


@pytest.mark.parametrize("subject", SUBJECTS, ids=lambda subject: subject.name)
def test_no_reading_is_lost_by_searching_for_shorthand_only_in_lines_that_may_show_intent(subject, monkeypatch):
    draft = _position(subject).draft(subject.phrasebook.faction)
    kinds = subject.rules.order_kinds(draft.view.house)
    typed = [row[0] for row in subject.phrasebook.meant]
    lines = [*typed, *(line.partition(" ")[2] for line in typed)]

    def reading(line):
        try:
            return clause.read_order(line, kinds, draft, suggest=False)
        except Refused as refusal:
            return str(refusal)

    as_read = list(map(reading, lines))
    monkeypatch.setattr(clause, "may_show_intent", lambda *_: True)
    assert list(map(reading, lines)) == as_read


def test_the_phrasebooks_hold_a_hundred_orders_and_leave_out_no_game():
    assert len(MEANT) >= 100
    assert {one.rules.state_type for one in SUBJECTS} == {one.rules.state_type for one in all_subjects()}
