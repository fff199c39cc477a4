"""Who spent it? Start at `methods`."""
