"""Judges a game's balance by playing it many times, and counting what it declares in `contract/measures.py`.

| Module | Job |
|---|---|
| `simulation` | Start a game, and have the computer play every seat |
| `games` | Play one game, with scripts in some seats, and keep what the measures count |
| `report` | Add up many games |
"""
