"""What stands on an order sheet for a stored order that today's rules cannot read."""

from typing import Annotated, Any

from rules.core.errors import Refused
from rules.core.orders.order import Draft, Filed, Order, Quote
from rules.core.orders.slots import Text
from rules.core.wording.prose import shortened


class UnreadableOrder(Order):
    """It is always refused, so it costs nothing, and it can be cancelled like any other."""

    kind = "unreadable"
    form = "outdated: {text}"
    example = "outdated: pull"

    text: Annotated[str, Text("order")]

    @classmethod
    def standing_for(cls, filed: Filed) -> Order:
        """The order that takes the place of a stored one, and shows what that said."""
        words = [filed.kind, *(f"{name} {value}" for name, value in filed.fields.items() if value not in (None, ""))]
        return cls(text=shortened(", ".join(words), 300)).read_from(filed)

    @classmethod
    def repeatable(cls) -> bool:
        return False

    def check(self, draft: Draft[Any]) -> Quote:
        raise Refused("The rules have changed since this order was given, and no longer have it. Give it afresh.")
