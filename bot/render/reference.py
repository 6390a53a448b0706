"""A game's page in the manual, written from its own declarations. `make docs` runs this module."""

import sys
from collections.abc import Iterator
from pathlib import Path

from bot.render.orders import by_heading
from rules.core.balance.simulation import started
from rules.core.contract.ruleset import AnyRuleSet
from rules.core.contract.scenario import FEWEST_SEATS
from rules.core.orders.forms import form_of
from rules.registry import RULE_SETS

# Its rules are whatever file a moderator brings, and docs/rule-file.md is its reference.
_WITHOUT_A_PAGE = {"homebrew", "realms-earth"}


def reference_pages() -> dict[str, str]:
    """Each game's page, by file name."""
    return {f"{key}.md": "\n".join(_lines(rules)) for key, rules in RULE_SETS.items() if key not in _WITHOUT_A_PAGE}


def _lines(rules: AnyRuleSet) -> Iterator[str]:
    scenario = rules.read_scenario()
    house = started(rules, FEWEST_SEATS, 0, scenario).house
    yield from ("<!-- Written by `make docs`. Edit the game, not this page. -->", f"# {rules.title}", "")
    yield from (f"{rules.summary} {rules.credit}", "")
    yield from (f"Start it with `/game create ruleset: {rules.id}`. The starter scenario is *{scenario.title}*.", "")
    for heading, kinds in by_heading(rules.order_kinds(house)).items():
        yield from (f"## {heading}", "", "| Form | What it does | Example |", "|---|---|---|")
        for kind in kinds:
            cells = (f"`{form_of(kind).usage}`", kind.help(), f"`{kind.example}`")
            row = " | ".join(cell.replace("|", "&#124;") for cell in cells)
            yield f"| {row} |"
        yield ""
    yield from ("## Rules", "", "These are the starter's figures; `/rules` states those of the game in play.")
    yield from (f"`turnkeeper rules {rules.id} TOPIC` also shows anything that is kept from players.", "")
    for topic in rules.topics(house):
        if topic.rule or topic.ours:
            yield from (f"### {topic.title} (`{topic.id}`)", "")
            ours = f"**Turnkeeper's default.** {topic.ours}" if topic.ours else ""
            for text in filter(None, (topic.rule, ours)):
                # Between two of them, GitHub would set the text as mathematics.
                yield from ("<br>\n".join(text.replace("$", "\\$").splitlines()), "")


if __name__ == "__main__":
    for name, page in reference_pages().items():
        (Path(sys.argv[1]) / name).write_text(page, encoding="utf-8")
