"""What may have changed, field by field? Start at `positions.py`.

No verdict rests on these edits, but the bump depends on the names that only one side describes.
"""
