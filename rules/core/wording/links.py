"""Finds web addresses in what people type, so that their punctuation is not read as anything else."""

import re

# Punctuation at the end belongs to the sentence.
_LINK = re.compile(r"https?://[^\s<>]*[^\s<>.,;:!?\"”»)]", re.IGNORECASE)


def links_in(text: str) -> list[re.Match[str]]:
    return list(_LINK.finditer(text))


def with_links_masked(text: str) -> str:
    """The text at the same length, with underscores in place of each address."""
    return _LINK.sub(lambda found: "_" * len(found[0]), text)
