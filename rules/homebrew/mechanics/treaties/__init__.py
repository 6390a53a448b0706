"""Treaties, which need consent, and one-sided measures such as embargoes, which do not."""
