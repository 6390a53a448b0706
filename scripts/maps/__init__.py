"""Makes the maps that ship in rules/homebrew/atlases."""
