"""The table of nations: the figures that everyone may know, the leader first."""

from decimal import Decimal

from rules.core.contract.ruleset import AnyRuleSet, AnyState, Figures
from rules.core.wording.pages import Line, Section
from rules.core.wording.prose import count, number

_TITLE = "The nations"
_MOST_BRIEF_FIGURES = 3
_MOST_BRIEF_NATIONS = 10
_WHOLE_FROM = 1000


def table_figures(rules: AnyRuleSet, state: AnyState) -> Figures:
    figures = (rules.nations_table or rules.public_figures)(state)
    return {title: values for title, values in figures.items() if values}


def nations_table(figures: Figures, *, brief: bool = False) -> Section:
    """The table, ranked by the first figure. It has no lines in a game that makes no figure public."""
    titles = list(figures)[: _MOST_BRIEF_FIGURES if brief else None]
    first = figures[titles[0]] if titles else {}
    names = sorted(first, key=lambda name: (-first[name], name))
    lines = [
        Line(" · ".join(f"{title} {_short(figures[title][name])}" for title in titles if name in figures[title]), name)
        for name in names[: _MOST_BRIEF_NATIONS if brief else None]
    ]
    if others := len(names) - len(lines):
        lines.append(Line(note=f"And {count(others, 'other')}."))
    return Section(_TITLE, lines)


def _short(value: Decimal | int) -> str:
    return number(value, 0 if abs(Decimal(value)) >= _WHOLE_FROM else 2)
