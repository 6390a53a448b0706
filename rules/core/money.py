"""Currencies, and the ledger that accounts for every change to a balance."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from rules.core.arithmetic import rounded
from rules.core.model import FactionId, Frozen
from rules.core.wording.prose import listed, number

_PLURAL_UNIT = re.compile(r"\{\} [\w ]{2,}[^\Wsuia](?<!ic)s")
"""Not `Mass`, `Status`, `Gas` or `Logistics`."""
_IRREGULAR = re.compile(r"(?:species|series|zombies|cookies|oes|[eo]aves|lves|knives|lives)$", re.IGNORECASE)
"""No rule gives the singular of `Heroes` and `Canoes` alike, so such a unit is left as it is."""


def pattern_for(pattern: str, amount: Decimal | int) -> str:
    """A currency's pattern for that amount: `{} year` for one, and `{} years` for any other."""
    if abs(amount) != 1 or not _PLURAL_UNIT.fullmatch(pattern) or _IRREGULAR.search(pattern):
        return pattern
    return re.sub(r"(?:(?<=x)|(?<=ch|sh|ss))es$|s$", "", re.sub(r"ies$", "y", pattern))


@dataclass(frozen=True, slots=True)
class Currency:
    """Anything that a faction holds a balance of: dollars, economic points, biomass."""

    id: str
    pattern: str
    """How an amount is written, such as `${}` or `{} EP`."""
    decimals: Annotated[int, Field(exclude=True)] = field(default=2, compare=False)
    """The places to which a moderator's change is rounded: 0 for what is counted whole. Ledgers do not store it."""

    def show(self, amount: Decimal | int) -> str:
        """An amount with its unit, to the cent unless that would hide it."""
        size = abs(Decimal(amount))
        cents = rounded(size, 2)
        if size and not cents:
            digits = number(size, 5)
        elif cents == cents.to_integral_value():
            digits = number(cents)
        else:
            digits = f"{cents:,f}"
        sign = "−" if amount < 0 else ""
        return sign + pattern_for(self.pattern, amount).replace("{}", digits)


Purse = Mapping[Currency, Decimal | int]


def show_purse(purse: Purse) -> str:
    return listed(currency.show(amount) for currency, amount in purse.items())


class LedgerLine(Frozen):
    """One change to a faction's balance. A payment is negative."""

    faction: FactionId
    currency: Currency
    amount: Decimal
    reason: str
