"""How does it add up? The entry points are `audit`, `logs` and `compare`.

Each starts from `run`, which labels one run's requests and adds them up.
"""
