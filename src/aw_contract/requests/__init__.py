"""What was spent? One request for each call, and whether each phase is complete.

`matching` says which lines are copies, and `ledger` merges them. Start at `recorded`, which has
`completeness` judge each phase by its `witnesses`.
"""
