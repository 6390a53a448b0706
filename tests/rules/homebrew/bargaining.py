"""What the tests of deals, puppets and blocs share."""

from rules.core.contract.edit import Edit
from rules.core.dice import Secrets
from rules.core.history.edits import apply_edits
from rules.core.history.resolve import Inputs, resolve, with_computer_orders
from rules.homebrew import RULES
from tests.rules.homebrew.table import rule_file
from tests.rules.table import LoadedDice


def gold(table):
    return tuple(nation.funds["gold"] for nation in table.state.factions.values())


def sign(table, offer):
    """Avon makes the offer, and Brill accepts it."""
    table.play({"avon": offer, "brill": "accept Avon"})


def by_computer(table, orders, *seats):
    """Resolve a turn of orders that are already read, with the computer playing those seats."""
    finished = with_computer_orders(RULES, table.state, orders, seats, Secrets.from_seed("computer"))
    outcome = resolve(RULES, table.state, Inputs(finished), LoadedDice())
    table.state = outcome.state
    table.record = outcome.record


def page_text(table, faction, name):
    draft = table.draft(faction)
    return str(RULES.pages(draft.view)[name](draft))


def change(table, event):
    table.state = apply_edits(RULES, table.state, [Edit.of_nations(event)]).state


def amend(table, rules):
    """Put the game under new rules, and return the preview."""
    amendment = RULES.own_rules.amend(table.state, rule_file(rules))
    table.state = apply_edits(RULES, table.state, amendment.edits).state
    return str(amendment)
