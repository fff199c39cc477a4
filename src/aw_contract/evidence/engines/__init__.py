"""What did the engine itself count, and for which agent? Start at `evidence`.

An engine's files hold prompts and can be large. They are streamed, and only ids, names, models and
counts are kept.
"""
