"""The first release kept the braces in a `set` text. Those that hold no formula are still kept."""

import json

from typer.testing import CliRunner

from bot.cli import app
from bot.games.storage.stored import read_state
from rules.homebrew import RULES
from rules.homebrew.editing.amendment import write_rules
from tests.releases.test_doctored_exports import HOMEBREW
from tests.rules.homebrew.table import rule_file
from tests.rules.table import Table


def test_a_stored_game_keeps_the_words_and_its_rules_can_be_read_again():
    snapshot = json.loads(HOMEBREW.export("open"))["history"][-1]
    house = snapshot["state"]["house"]
    house["stats"]["throne"] = {"name": "Throne", "type": "text"}
    house["steps"][0]["set"] = {"throne": "{vacant}"}
    table = Table(RULES, read_state(RULES, snapshot["version"], json.dumps(snapshot["state"])))
    table.play()
    assert table["aurelia"].texts["throne"] == "{vacant}"
    assert RULES.read_scenario(write_rules(table.state)).book.steps[0].set == {"throne": "{vacant}"}


def test_check_passes_the_file_with_a_warning(tmp_path):
    file = tmp_path / "rules.toml"
    file.write_text(rule_file('stats.throne.type = "text"\npurchases.coup.set.throne = "{vacant}"'), encoding="utf-8")
    result = CliRunner().invoke(app, ["check", str(file), "--json"])
    [warning] = json.loads(result.stdout)["warnings"]
    assert warning.startswith("purchases.coup.set.throne")
