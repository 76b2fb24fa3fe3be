"""The declarations of the tables, by subject. Only `store/` may import them; start with `runs.py`."""
