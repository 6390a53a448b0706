"""Kept for plug-ins: three released forms of `FilteredName`, each with its own positional arguments.

Turnkeeper's own games use `FilteredName`, which does all that these do.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from rules.core.orders.filtered_name import FilteredName
from rules.core.orders.order import Draft
from rules.core.orders.slots import Options


@dataclass(frozen=True, eq=False)
class Shortlist(FilteredName):
    """A `FilteredName` that takes `sensible` by position."""

    sensible: Callable[[Draft[Any], Any], bool] = lambda draft, value: True


@dataclass(frozen=True, eq=False)
class Eligible(FilteredName):
    """A `FilteredName` that must have an `obstacle`."""

    obstacle: Callable[[Draft[Any], Any], str] = field(kw_only=True)


@dataclass(frozen=True, eq=False)
class Lookup(FilteredName):
    """A `FilteredName` that takes `also_reads` and `is_on_offer` by position."""

    also_reads: Callable[[Draft[Any]], Options] = lambda _: {}
    is_on_offer: Callable[[Draft[Any], Any], bool] = lambda draft, value: False
