"""A rule file's defaults may change between releases, and what the file itself says is still checked."""

import json
from importlib.metadata import version

import pytest

from bot.games.record.verification import summary, verify
from rules.core.errors import Refused
from rules.homebrew.house import stats
from rules.homebrew.house.book import RuleBook
from rules.homebrew.house.sections.actions import Action, ActionOutcome
from rules.homebrew.house.sections.purchases import Purchase
from rules.homebrew.scenario import RuleFile
from rules.registry import RULE_SETS
from tests.releases.test_doctored_exports import HOMEBREW, claiming, resealed

# Each after those that it holds.
MODELS = (stats.Stat, ActionOutcome, Action, Purchase, RuleBook, RuleFile)


def old_game():
    """A release's export, marked with today's revision so that it is replayed. No rule that it uses has changed."""
    game = json.loads(HOMEBREW.export("ended"))
    claiming(version("turnkeeper"), revision=RULE_SETS["homebrew"].revision)(game)
    return game


def rebuild_models():
    for model in MODELS:
        model.model_rebuild(force=True)


@pytest.mark.parametrize(
    ("model", "setting", "default"),
    [(stats.Stat, "help", "Ask."), (Purchase, "computer", "2"), (ActionOutcome, "refund", True)],
)
def test_an_old_export_replays_whole_after_a_default_changes(model, setting, default):
    archive = resealed(old_game())
    file = next(archive.snapshots()).change.scenario
    before = RULE_SETS["homebrew"].read_scenario(file).book.as_json
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(model.model_fields[setting], "default", default)
            rebuild_models()
            assert RULE_SETS["homebrew"].read_scenario(file).book.as_json != before
            said = "\n".join(summary(archive.game, verify(archive)))
    finally:
        rebuild_models()
    assert "Replayed 3 of 3 turns" in said


@pytest.mark.parametrize(
    "doctor",
    [
        pytest.param(lambda book: book["purchases"]["farm"].update(price={}), id="a price that the file gives"),
        pytest.param(lambda book: book["purchases"].update(gift=book["purchases"]["farm"]), id="a purchase it lacks"),
    ],
)
def test_a_first_state_that_contradicts_its_rule_file_fails(doctor):
    game = old_game()
    doctor(game["history"][0]["state"]["house"])
    with pytest.raises(Refused, match=r"Turn 0: state\.house\.purchases"):
        list(verify(resealed(game)))
