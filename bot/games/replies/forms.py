"""Forms to fill in. A form's id holds all that its handler needs, so what is typed outlives a restart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bot.messages import Action

TEXT = "text"
LONGEST_INPUT = 4000


@dataclass(frozen=True, slots=True)
class FormField:
    """A box to type in or, with `options`, a menu of labels by value."""

    name: str
    label: str
    hint: str = ""
    filled: str = ""
    required: bool = True
    long: bool = True
    options: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Form:
    """A dialog to fill in. Its `action` and `subject` say what to do with the answers."""

    title: str
    action: Action
    subject: str
    fields: Sequence[FormField]


def text_boxes(label: str, boxes: int = 1) -> list[FormField]:
    """The fields for one long text. More boxes take more of it, since Discord caps each."""
    more = [FormField(f"{TEXT}{n}", "Continued, if you need more room", required=False) for n in range(2, boxes + 1)]
    return [FormField(TEXT, label), *more]


def whole_text(values: Mapping[str, str]) -> str:
    """What was typed into `text_boxes`."""
    return "\n".join(values[name] for name in sorted(values) if values[name])
