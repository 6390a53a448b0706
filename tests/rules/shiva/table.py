"""A small world to test on."""

from decimal import Decimal

from rules.core.wording.words import slug
from rules.shiva import RULES
from rules.shiva.mechanics.income import publish_stats
from rules.shiva.state import Colony, Town
from tests.rules.computer_games import new_state
from tests.rules.table import Table

HOMES = {"Avon": "Europe", "Brill": "Europe", "Cathay": "East Asia"}
SCENARIO = """
version = 1
ruleset = "shiva"
title = "Three plain nations"
house = { event_ep = 0 }

[lands]
Europe = ["Antwerp"]
"West Africa" = ["Ghana", "Benin", "Guinea", "Senegal"]
"Indian Ocean" = ["Goa", "Kilwa", "Hormuz", "Ceylon"]
"East Asia" = ["Macau"]
"Eastern North America" = ["Florida"]
""" + "".join(
    f"""
[[nations]]
name = "{name}"
home = "{home}"
faith = "{name}ism"
cities = [{", ".join(f'"{name}{ending}"' for ending in ("ton", "ford", "mouth", "wick"))}]
"""
    for name, home in HOMES.items()
)


def _plain_line(row):
    if isinstance(row, str):
        return row
    return f"{row.label}: {row.text} [{row.note}]" if row.note else f"{row.label}: {row.text}"


class ShivaTable(Table):
    def arrange(self, faction, stats=None, *, ep=None, divisions=None, posts=(), colonies=(), **fields):
        """Put a nation in a position. `colonies` are lands that it has settled, each at 2/5."""
        nation = self[faction]
        nation.stats |= stats or {}
        if ep is not None:
            nation.funds["ep"] = Decimal(ep)
        if divisions is not None:
            nation.army.standing = divisions
        for name in (*posts, *colonies):
            nation.posts[slug(name)] = Town(name=name, region=self.state.lands[slug(name)].region)
        for name in colonies:
            self.state.lands[slug(name)].owner = faction
            nation.colonies[slug(name)] = Colony(name=name, wealth=2, resources=5)
        for field, value in fields.items():
            setattr(nation, field, value)
        publish_stats(self.state)
        return nation

    def page(self, faction, name, *lines):
        """A page of `/status`, as plain lines."""
        page = self.rules.pages(self.view(faction))[name](self.draft(faction, *lines))
        rows = (line for section in page.sections for line in section.lines)
        return [page.lead, *map(_plain_line, rows)]


def plain_nations():
    """Avon and Brill in Europe and Cathay in East Asia, with the default stats, 12 EP each, and no random events."""
    table = ShivaTable(RULES, new_state(RULES, 3, SCENARIO))
    for faction in table.state.seats:
        table.arrange(faction, ep=12)
    return table
