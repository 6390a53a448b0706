"""What a rule file may say. `book.py` has the whole of it, and `sections` each mechanic's part."""
