"""Order kinds, their blanks and text forms, and the draft on which a faction's orders are priced."""

from rules.core.orders.order import Draft, DraftEntry, Filed, Offer, Order, Projection, Proposal, Quote, Route

__all__ = ["Draft", "DraftEntry", "Filed", "Offer", "Order", "Projection", "Proposal", "Quote", "Route"]
