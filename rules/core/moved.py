"""Keeps the imports that plug-ins were written against, such as `from rules.core.events import everyone`.

The old modules exist only at run time, so a type checker asks for the new paths or `rules.core.api`.
"""

import importlib
from collections.abc import Sequence
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import ModuleType

_CORE = "rules.core."

MOVED = {
    "assemblies": ["contract.assemblies"],
    "atlas": ["maps.atlas"],
    "attachments": ["orders.attachments"],
    "balance.measures": ["contract.measures"],
    "bargains": ["orders.bargains"],
    "catalogue_rules": ["contract.catalogue_rules", "contract.edit"],
    "changes": ["history.changes"],
    "checks": ["dice.checks"],
    "colours": ["maps.colours"],
    "contests": ["dice.contests"],
    "draft": ["orders.order"],
    "edits": ["history.edits", "history.typed_values", "contract.edit"],
    "events": ["turns.events"],
    "forms": ["orders.forms"],
    "free_orders": ["turns.free_orders"],
    "grammar": ["reading.clause", "reading.values", "wording.harmless"],
    "grid": ["contract.grid"],
    "guidance": ["reading.guidance"],
    "levels": ["orders.levels"],
    "links": ["wording.links"],
    "lookups": ["orders.lookups"],
    "map_rules": ["contract.map_rules", "contract.edit"],
    "ministers": ["orders.ministers"],
    "moderating": ["contract.moderating"],
    "names": ["wording.names"],
    "nation_words": ["history.nation_words", "contract.nation_changes"],
    "nations": ["contract.nations", "contract.nation_changes", "contract.edit"],
    "new_names": ["wording.new_names"],
    "notation": ["dice.notation"],
    "numerals": ["wording.numerals"],
    "order_sets": ["reading.order_sets"],
    "pages": ["wording.pages"],
    "paintings": ["maps.paintings"],
    "palette": ["maps.palette"],
    "paths": ["history.paths"],
    "persons": ["wording.persons"],
    "pictures": ["maps.pictures"],
    "pools": ["dice.pools"],
    "post_rulings": ["turns.post_rulings"],
    "prose": ["wording.prose"],
    "resolve": ["history.resolve"],
    "responses": ["orders.responses"],
    "ruleset": ["contract.ruleset"],
    "rulings": ["turns.rulings"],
    "scenario": ["contract.scenario"],
    "scores": ["orders.scores"],
    "simulation": ["balance.simulation"],
    "slots": ["orders.slots"],
    "stable_random": ["dice.stable_random"],
    "toml_faults": ["contract.toml_faults"],
    "topics": ["contract.topics"],
    "turn": ["turns.turn"],
    "typed_rolls": ["dice.typed_rolls"],
    "unreadable": ["orders.unreadable"],
    "upgrades": ["contract.upgrades"],
    "words": ["wording.words"],
}
"""Each module that is gone, and those that now hold its names. A module that moves or splits is added here."""

_RENAMED = {
    "draft": {"Entry": "DraftEntry"},
    "order_sets": {"Item": "OrderSetItem"},
    "paths": {"Place": "ValueAtPath"},
}
"""For a module that is gone, the names that it had and what they are now called."""


class MovedModules(Loader):
    """An import finder and loader that makes an old module out of the new ones."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name.startswith(_CORE) and name.removeprefix(_CORE) in MOVED:
            return ModuleSpec(name, self)
        return None

    def exec_module(self, module: ModuleType) -> None:
        old_module = module.__name__.removeprefix(_CORE)
        for new_module in MOVED[old_module]:
            for name, value in vars(importlib.import_module(_CORE + new_module)).items():
                if not name.startswith("_"):
                    setattr(module, name, value)
        for old_name, new_name in _RENAMED.get(old_module, {}).items():
            setattr(module, old_name, getattr(module, new_name))
