"""Order kinds, their blanks and text forms, and the draft on which a faction's orders are priced."""

from rules.core.orders.order import Filed, Offer, Order, Proposal, Quote, Route

__all__ = ["Filed", "Offer", "Order", "Proposal", "Quote", "Route"]
