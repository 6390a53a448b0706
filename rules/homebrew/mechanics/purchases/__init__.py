"""What the rule file lists for sale under `[purchases]`."""
