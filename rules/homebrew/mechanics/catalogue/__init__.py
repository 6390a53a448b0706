"""The catalogue: rows of things to buy, from a spreadsheet, the rule file or players' designs."""
