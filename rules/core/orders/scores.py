"""The scale on which rival readings of one line are compared.

A reading's score is the sum of these over its words. The highest is taken, and a tie is put to the player. A score only
ranks readings that account for every word, so it can never make a word count as read.

| Size | Evidence |
|---|---|
| 20 | A misspelling, which loses to any reading without one and is only ever suggested |
| 2 to 4 | The player marked the value: a unit, its lead-in word, quotation marks, a colon |
| 1 | The wording leans one way: a verb, a count, a name cut short |
| 0.5 | Word order |
| 0.25 and less | Tie-breaks between readings that are otherwise alike |

A game's own slots use the first group of names. The second is the reader's.
"""

MISSPELT = -20.0
PLAIN = 0.0
"""A value with nothing for or against it."""
LIKELY = 1.0
"""More specific than its rival, as a map with its cell is than the map alone."""
UNLIKELY = -1.0
"""A fallback, to be taken only if no other blank wants the words."""
MARKED = 2.0
"""A number with its unit, or a value after its lead-in word."""
QUOTED = 3.0
OUTRANKS_TEXT = 4.0
"""Added to a value that must not be taken for free text, even after a colon."""
WINS_A_TIE = 0.1

VERB_WORD = 1.0
TEXT_ANNOUNCED = 3.0
TEXT_UNANNOUNCED = -3.0
WRONG_LEAD_IN = -3.0
SHORTHAND = -1.0
START_OF_NAME = -1.0
MIDDLE_OF_NAME = -2.0
OUT_OF_ORDER = -0.5
WORD_OF_NEW_NAME = 0.25
WORD_OF_NAME = 0.1
BLANK_SKIPPED = -0.05
TO_THE_LETTER = 0.01
WORD_BEFORE_TEXT = -0.001
TIE = 1e-6
"""Scores that differ by less are equal."""
