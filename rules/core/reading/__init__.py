"""Reads what players type as orders. A reading stands only if every word is used or known to be harmless.

From a whole post down to a word:

| Module | Job |
|---|---|
| `post`, `pieces` | Read a post, and give each piece of it a fate |
| `markup`, `tables`, `post_lines` | Turn forum and Discord formatting into numbered lines |
| `outline`, `headings`, `corrections` | Work out which heading, condition or later correction governs each line |
| `passages`, `sentences` | Divide a line into sentences, which may qualify one another |
| `statements`, `doubts`, `refusals` | Read a sentence under its headings, or find what stands in its way |
| `lists`, `clashes`, `placings` | Divide a sentence into orders that share words, and words for the moderator |
| `phrases`, `remarks`, `prices`, `quantities` | Account for what stands around one order, and for `all` and `2x` |
| `clause`, `search`, `shorthand`, `values` | Match the words of one order to a kind's verb and blanks |
| `plans` | Tell a plan with no colon before it from a statement of fact |
| `situation` | What the reader knows of the game and the player |

The words that change nothing, and those that hold an order back, are in `wording/harmless.py` and `wording/hedges.py`.
`guidance` builds an order from menus instead, and `order_sets` is a simpler way into `post`.
"""
