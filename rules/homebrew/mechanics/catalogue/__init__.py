"""The catalogue: rows of things to buy, from a sheet, the rule file or players' designs."""
