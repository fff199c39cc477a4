"""From what the user names to schema graphs."""
