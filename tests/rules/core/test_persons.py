from dataclasses import replace

import pytest

from bot.render.dice import show_dice
from rules.core.balance.simulation import started
from rules.core.contract.edit import Edit
from rules.core.dice import Dice, Secrets
from rules.core.dice.checks import at_least
from rules.core.history.changes import Resolved, Verdict
from rules.core.history.resolve import copy_of
from rules.core.orders import Filed
from rules.core.turns.events import everyone
from rules.core.turns.free_orders import FreeOrder
from rules.core.turns.rulings import Ruling
from rules.core.turns.turn import Record
from rules.core.wording.persons import Who, as_read_by, their, together
from rules.shiva import RULES

AVON = Who("avon", "Avon")
BRILL = Who("brill", "brill {0}")


@pytest.mark.parametrize(
    ("text", "to_others", "to_avon"),
    [
        (f"{AVON} laid down Lion.", "Avon laid down Lion.", "You laid down Lion."),
        (f"{BRILL} beat {AVON}.", "brill {0} beat Avon.", "brill {0} beat you."),
        (f"{AVON.has} paid {AVON.its} debt.", "Avon has paid its debt.", "You have paid your debt."),
        (f"It rained. {AVON.whose} hay rotted.", "It rained. Avon's hay rotted.", "It rained. Your hay rotted."),
        (f"{AVON.was} hit, and {AVON.is_} hurt.", "Avon was hit, and Avon is hurt.", "You were hit, and you are hurt."),
        (f"{together([BRILL, AVON])} met.", "brill {0} and Avon met.", "You and brill {0} met."),
        (f"{their([BRILL, AVON])} guns fired.", "brill {0} and Avon's guns fired.", "Your guns fired."),
        (BRILL.either(f"It hit {AVON}.", "you hit."), "It hit Avon.", "It hit you."),
    ],
    ids=lambda text: ascii(text)[:30],
)
def test_a_sentence_reads_one_way_to_a_faction_and_another_to_the_rest(text, to_others, to_avon):
    assert [as_read_by(text, reader) for reader in (None, "cray", "avon")] == [to_others, to_others, to_avon]


def test_no_order_with_a_fork_in_it_can_be_filed():
    assert Filed.of(FreeOrder(text="Avon sails")).model_dump_json()
    with pytest.raises(ValueError, match="surrogate"):
        Filed.of(FreeOrder(text=f"{AVON} sails")).model_dump_json()


@pytest.mark.parametrize("length", range(10, 20))
def test_a_fork_that_is_cut_short_leaves_the_name(length):
    assert as_read_by(f"Hail {AVON}"[:length], None) == "Hail Avon"


def name_portugal_everywhere(turn):
    who = turn.who("portugal")
    turn.state.factions["portugal"].cities["porto"].name = f"Port of {who}"
    roll = turn.dice.roll("heave", 1).judged(f"{who.whose} heave", at_least(1, f"{who} holds", "slips"), {f"{who}": 1})
    turn.ask(Ruling(key="heave", question=f"{who}?", audience=everyone(), default="", quote=f"{who}", rolls=(roll,)))
    turn.tell(everyone("portugal"), "heave", f"{who}", f"{who} held.", rolls=[roll], quote=f"{who.whose} cry")


@pytest.mark.parametrize("effects", [[], [Edit(path="factions.portugal.population", value="9")]])
def test_a_turn_can_be_stored_wherever_its_rules_name_a_faction(effects):
    rules = replace(RULES, steps=(name_portugal_everywhere,))
    state = started(RULES, 2, 1)
    change = Resolved(orders={}, answers={"heave": Verdict(value="", effects=effects)})
    outcome = change.apply(rules, state, Dice(Secrets.from_seed("1")))
    record = Record.model_validate_json(outcome.record.model_dump_json())
    portugal = copy_of(outcome.state).factions["portugal"]
    event = record.events[0]
    assert portugal.cities["porto"].name == "Port of Portugal"
    assert (portugal.population == 9) == bool(effects)
    assert (event.section, event.quote, record.rulings[0].quote) == ("Portugal", "Portugal's cry", "Portugal")
    assert event.told_to("portugal").text == "You held."
    assert show_dice(event.rolls) == "🎲 Portugal's heave, d1: 1 + 1 (Portugal) = 2 → Portugal holds (1 or more)"
