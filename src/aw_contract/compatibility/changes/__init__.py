"""Lists what changed, field by field. Verdicts never rest on this list."""
