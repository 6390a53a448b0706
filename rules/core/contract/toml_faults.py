"""Why a file is not valid TOML, with the line at fault and the cure."""

import re

from rules.core.wording.prose import shortened

_POSITION = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")

_IN_QUOTES = 'Words, formulas, dice and percentages go in straight quotes, as in `price = "2 * farms"`.'
_CURES = {
    "Invalid value": f"{_IN_QUOTES} Yes and no are `true` and `false`.",
    "Expected newline": f"{_IN_QUOTES} A number has no commas, and each setting has a line of its own.",
    "Expected '=' after a key": "A setting is written `name = value`, and a name of several words goes in quotes.",
    "Expected ']": 'A heading ends with `]`, and a name of several words goes in quotes: `[stats."Army Size"]`.',
    "Cannot overwrite a value": "That setting is given twice.",
    "Cannot declare": "That heading is there twice. One that repeats takes double brackets, as `[[steps]]` does.",
    "Cannot mutate": "That entry has been written already. Keep its settings together.",
    "Cannot redefine": "That entry has been written already. Keep its settings together.",
    "Duplicate inline table key": "That setting is given twice.",
    "Unclosed array": f"A list has commas between its entries, and ends with `]`. {_IN_QUOTES}",
    "Unclosed inline table": f"A table in braces stays on one line, with commas between its settings. {_IN_QUOTES}",
    "Invalid initial character for a key": "A table in braces stays on one line, with no comma before its end.",
    "Illegal character": 'A closing quote is missing. Text of several lines goes between triple quotes, `"""`.',
    "Unterminated string": "A closing quote is missing.",
    "Unescaped '\\'": "A backslash in quotes is written twice.",
    "Invalid statement": "A line holds a `[heading]`, a `setting = value`, or a comment that starts with `#`.",
}
"""By how tomllib's message starts."""


def toml_fault(error: ValueError, text: str) -> str:
    """One or two sentences on an error from `tomllib.loads(text)`."""
    message = str(error)
    position = _POSITION.search(message)
    cause = _POSITION.sub("", message)
    cure = next((cure for start, cure in _CURES.items() if cause.startswith(start)), f"{cause}.")
    lines = text.rstrip().split("\n")
    number = min(int(position[1]), len(lines)) if position and position[1] else len(lines)
    line = lines[number - 1].strip()
    if re.search("=\\s*\\[?[“”‘’]", line):
        cure = "TOML needs straight quotes, and this file has curly ones."
    if position is None:
        return cure
    return f"Line {number} is `{shortened(line.replace('`', ''), 80)}`. {cure}"
