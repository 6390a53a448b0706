"""Suggestions for a command's option."""

from collections import Counter
from collections.abc import Mapping, Sequence

from discord import app_commands

from bot.render.parts import cut_to, width
from bot.render.suggestions import with_remark, without_remarks
from rules.core.wording.words import slug

Choices = list[app_commands.Choice[str]]

MOST_CHOICES = 25
LONGEST_CHOICE = 100
_SHORTEST_REMARK = len(" ⟨a…⟩")


def choices(options: Mapping[str, str] | Sequence[str], typed: str = "") -> Choices:
    """The options, as values or as labels by value, that contain what was typed."""
    labels = options if isinstance(options, Mapping) else {name: name for name in options}
    wanted = slug(typed)
    matching = [
        value
        for value, label in labels.items()
        if wanted in slug(f"{value} {label}") and value.strip() and width(value) <= LONGEST_CHOICE
    ]
    matching.sort(key=lambda value: not slug(labels[value]).startswith(wanted))
    uses = Counter(slug(without_remarks(labels[value])) for value in matching)
    return [
        app_commands.Choice(name=_name(value, labels[value], uses), value=value) for value in matching[:MOST_CHOICES]
    ]


def _name(value: str, label: str, uses: Counter[str]) -> str:
    """The label, cut to fit. It starts with the value if, as input, it would be cut short or could mean two things."""
    text = without_remarks(label)
    remark = label.removeprefix(text).strip(" ⟨⟩")
    if text != value and (uses[slug(text)] > 1 or not slug(text) or width(text) > LONGEST_CHOICE):
        text = value
        remark = label.removeprefix(f"{value} · ")
    room = LONGEST_CHOICE - width(text)
    return with_remark(text, cut_to(remark, room - len(" ⟨⟩"))) if room >= _SHORTEST_REMARK else text
