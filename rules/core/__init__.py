"""What every game is built from. Start with `contract/ruleset.py`, then `orders/order.py` and `turns/turn.py`.

A part imports only those below it, and import-linter checks that.

| Part | Job |
|---|---|
| `api` | The names that are promised to plug-ins |
| `reading`, `balance` | Turn what players type into orders; play many games to judge a game's balance |
| `history` | Make the next state, by a turn or by a moderator's edit |
| `contract` | `RuleSet`, which is all that a game gives the bot |
| `turns` | The `Turn` that a game's steps work on, with its events and rulings |
| `orders`, `dice`, `maps` | Order kinds and their pricing; dice that anyone can check; places and pictures |
| `state`, `money`, `instalments` | What every game's state holds |
| `wording` | Read and write words and numbers |
| `model`, `errors`, `explanations`, `arithmetic`, `seats` | Base classes, errors, rounding and limits |
| `caching` | Keep a value that has been worked out, with no lock between games |
| `moved` | Keep the imports of earlier releases working |
"""

import sys

from rules.core.moved import MovedModules

sys.meta_path.append(MovedModules())
