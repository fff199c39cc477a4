"""Who spent it? One module for each kind of evidence. Start at `claims`, then `resolving`."""
