import re
from itertools import accumulate
from pathlib import Path

import pytest

from rules.core.balance.simulation import simulate, started
from rules.homebrew import RULES
from rules.homebrew.formulas.functions import FUNCTIONS, SUMMARIES
from rules.homebrew.house.facts import PlaceFact
from rules.homebrew.house.parts import RuleFilePart
from rules.homebrew.house.sections.shared import FurtherEffects
from rules.homebrew.house.stats import Stat
from rules.homebrew.scenario import FactionSetup, RuleFile

DOCS = Path(__file__).parents[3] / "docs"
PAGES = ("rule-file.md", "blanks.md", "map-rules.md", "deals.md", "catalogues.md", "nations.md")
STEPS = list(accumulate(re.findall(r"```toml\n(.*?)```", (DOCS / "own-rules-tutorial.md").read_text("utf-8"), re.S)))


@pytest.mark.parametrize("text", STEPS, ids=range(1, len(STEPS) + 1))
def test_the_tutorial_is_a_playable_game_after_every_step(text):
    [played] = simulate(RULES, started(RULES, 2, 1, RULES.read_scenario(text)), 1, 1)
    assert played.outcome.state.turn == 2


def test_the_tutorial_ends_as_the_starter():
    assert RULES.read_scenario(STEPS[-1]).model_dump() == RULES.read_scenario().model_dump()


def kinds_of(base):
    return [kind for child in base.__subclasses__() for kind in (child, *kinds_of(child))]


def test_the_reference_names_every_setting_and_function():
    typed = " ".join(
        re.findall(r"`([^`]+)`", "".join((DOCS / page).read_text("utf-8") for page in PAGES).replace("```", ""))
    )
    parts = [part for part in kinds_of(RuleFilePart) if part is not RuleFile]
    assert {Stat, FurtherEffects, FactionSetup} < set(parts)
    names = {setting for part in parts for setting in part.model_fields} | set(filter(str.isalpha, FUNCTIONS))
    names |= {*SUMMARIES, *filter(None, PlaceFact)}
    assert names - set(re.findall(r"\w+", typed)) == set()


def test_the_small_game_on_a_map_comes_to_a_battle():
    [text] = re.findall(r"```toml\n(.*?)```", (DOCS / "map-rules.md").read_text("utf-8"), re.S)
    played = simulate(RULES, started(RULES, 3, 1, RULES.read_scenario(text)), 8, 1)
    assert any(event.kind == "battle" for one in played for event in one.outcome.record.events)
