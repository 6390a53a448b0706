"""Use cases. They import neither discord.py nor any particular rule set."""
