"""The rule set contract, and whatever two games share. `contract/ruleset.py` is the place to start reading."""

import sys

from rules.core.moved import MovedModules

sys.meta_path.append(MovedModules())
