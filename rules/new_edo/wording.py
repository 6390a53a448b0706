"""How structures and units are put into words."""

from collections import Counter
from collections.abc import Iterable

from rules.core.wording.prose import indefinite, listed
from rules.new_edo.terms import Building, UnitKind


def tally(names: Iterable[str]) -> str:
    """The names, each with its number or its article, in an order that tells nothing."""
    counts = sorted(Counter(names).items())
    return listed(_with_article(name) if many == 1 else f"{many} × {name}" for name, many in counts)


def _with_article(name: str) -> str:
    if name in (UnitKind.INFANTRY, UnitKind.ARMOUR, UnitKind.MARINES, Building.DEEP_COVER):
        return name
    return f"an {name}" if name.startswith(("SMC", "SCA", "RPV", "HSD")) else indefinite(name)
