"""What was spent? One request for each call, and whether each phase is complete.

Start at `gathering.read_run`. It reads a run's files into `evidence`, merges the copies of each
request in `ledger`, and has `completeness` judge each phase.
"""
