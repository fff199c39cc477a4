"""How does a report look as text, Markdown, CSV or annotations? Start at `tables`."""
