"""A catalogue as a moderator's spreadsheet: read however it is laid out, and written back."""
