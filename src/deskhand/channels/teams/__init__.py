"""Microsoft Teams, through its own SDK."""
