import base64
import json

import discord
import pytest

from bot.delivery.permissions import NEEDED
from rules.registry import RULE_SETS


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run", "There is no DISCORD_TOKEN"),
        ("invite", "There is no DISCORD_TOKEN"),
        ("simulate nova-tera", "Did you mean Nova Terra?"),
        ("rules nova-terra surplas", "Did you mean Surplus?"),
        ("check missing.toml", "Cannot read missing.toml"),
    ],
)
def test_a_mistake_gets_one_line(turnkeeper, line, cause):
    code, printed = turnkeeper(line)
    assert (code, printed.count("\n")) == (1, 1)
    assert cause in printed


def test_the_invite_link_comes_from_the_token_in_dot_env(turnkeeper, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={base64.b64encode(b'1234567890').decode().rstrip('=')}.a.b\n")
    _, link = turnkeeper("invite")
    assert "client_id=1234567890" in link
    assert f"permissions={NEEDED.value}" in link
    assert not NEEDED.value & discord.Permissions(administrator=True).value


def test_a_seed_plays_the_same_game(turnkeeper):
    first, again, other = (
        json.loads(turnkeeper(f"simulate nova-terra --factions 3 --turns 4 --seed {seed} --json")[1])
        for seed in (1, 1, 2)
    )
    assert set(first) == {"turns_played", "ended", "digest", "resolve_ms", "orders", "refused"}
    assert (first["turns_played"], len(first["resolve_ms"])) == (4, 4)
    assert first["digest"] == again["digest"] != other["digest"]


def test_seeds_give_a_balance_report_on_a_rule_file(turnkeeper, tmp_path):
    (tmp_path / "game.toml").write_bytes(RULE_SETS["homebrew"].starter.read_bytes())
    line = "simulate game.toml --factions 3 --turns 3 --seeds 2"
    report = json.loads(turnkeeper(f"{line} --json")[1])
    assert (report["games"], report["mean_turns"], len(report["seats"])) == (2, 3, 3)
    assert sum(seat["wins"] for seat in report["seats"]) == pytest.approx(2)
    code, printed = turnkeeper(line)
    assert code == 0
    assert all(kind in printed for kind in [*report["orders"], *report["never_given"]])


def test_check_reads_a_scenario(turnkeeper, tmp_path):
    (tmp_path / "game.toml").write_bytes(RULE_SETS["nova-terra"].starter.read_bytes())
    assert "Aurelia" in json.loads(turnkeeper("check game.toml --json")[1])["factions"]


def test_a_demo_verifies_until_it_is_tampered_with(turnkeeper, tmp_path, seeded_secrets):
    assert turnkeeper("demo nova-terra --turns 1 --out demo")[0] == 0
    assert "types `/order add" in (tmp_path / "demo/aurelia.md").read_text(encoding="utf-8")
    assert turnkeeper("verify demo/game.json")[0] == 0
    game = json.loads((tmp_path / "demo/game.json").read_bytes())
    game["history"][-1]["state"]["factions"]["aurelia"]["funds"]["dollars"] = "9000"
    (tmp_path / "forged.json").write_text(json.dumps(game))
    code, printed = turnkeeper("verify forged.json")
    assert code == 1
    assert "aurelia.funds.dollars" in printed
