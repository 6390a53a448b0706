"""What each mechanic's part of a rule file may say."""
