"""What did earlier runs cost? The database, and fetching from GitHub. Start at `collecting`."""
