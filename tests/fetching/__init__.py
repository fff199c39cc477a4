"""Fetching with the real gh, from a mock of GitHub. Every repository and run is made up."""
