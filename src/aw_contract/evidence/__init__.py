"""What does each file say? A reader for each kind of file. Start at `gathering`."""
