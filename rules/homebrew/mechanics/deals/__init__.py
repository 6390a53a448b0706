"""Deals: this for that, at once or over several turns."""
