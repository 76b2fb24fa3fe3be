"""Check and run a query.

Start reading at `guard.py`, which parses it. `worker.py` runs it, and `rows.py` holds the result.
"""
