"""Keeping stored documents in step with the sources in the team file.

Start with `team_sources.py`, which decides when a source is synced. `one_pass.py` does one sync.
"""
