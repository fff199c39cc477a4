"""What did the engine itself count, and for which agent? No other package knows an engine by name.

Each engine has one adapter, which turns the session's `events` and the engine's own files into
`facts`. Those files hold prompts and can be large, so only ids, names, models and counts are kept.
"""
