import re
from pathlib import Path

import pytest

from bot.render.reference import reference_pages

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def test_the_games_pages_say_what_the_code_says():
    written = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "docs/games").iterdir()}
    stale = [name for name, page in reference_pages().items() if written.get(name) != page]
    assert not stale, "run `make docs`"


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(link, page):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    return target.exists() and (not anchor or anchor in anchors_of(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    without_code = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:)([^)]+)", without_code)
    assert [link for link in links if not leads_somewhere(link, page)] == []


def test_the_files_that_the_manual_names_exist():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    named = set(re.findall(r"`((?:benchmarks|bot|cogs|rules|scripts|tests)/[\w/.]+)`", manual))
    made_by_contributors = {path for path in named if "festivals" in path or "turn_name" in path}
    assert "bot/limits.py" in named
    assert [path for path in named - made_by_contributors if not (ROOT / path).exists()] == []


def command_in(words, groups):
    """Up to the first word that is not a group's."""
    names = [" ".join(words[:length]) for length in range(1, len(words) + 1)]
    return next((name for name in names if name not in groups), names[-1])


async def test_the_manual_names_every_command_and_no_other(server):
    commands = {command.qualified_name for command in server.bot.tree.walk_commands() if hasattr(command, "callback")}
    groups = {command.qualified_name for command in server.bot.tree.walk_commands()} - commands
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    named = {command_in(words.split(), groups) for words in re.findall(r"`/([a-z]+(?: [a-z]+)*)[ `]", manual)}
    assert commands - named == set()
    assert {name for name in named - commands - groups if name.split()[0] in groups} == set()
