"""Is there a value that these schemas accept and those reject? Start at `search.py`."""
