"""Leagues and assemblies of many factions, and their votes."""
