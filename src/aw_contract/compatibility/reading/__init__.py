"""Which schemas did the user name, and what do they say? Start at `sides.py`."""
