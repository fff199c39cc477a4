"""Finds a small value that a combination of schemas accepts, or shows that there is none."""
