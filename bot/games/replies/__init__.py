"""Replies that are more than a message: screens to tap, and forms to fill in."""
