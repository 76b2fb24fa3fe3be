"""Schedules: questions that a server asks again for a person at set times.

Start reading at `book.py`, which makes, lists and deletes them. `firing.py` starts a run when one is due, at a time
from `timing.py`, and with the rights that `owners.py` finds on the day. `tools.py` has the supervisor's tools.
"""
