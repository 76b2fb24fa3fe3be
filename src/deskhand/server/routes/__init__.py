"""The routes of Deskhand's own HTTP API and of its console, with one module for each resource.

Start with `runs.py`, where a question comes in. A route's docstring is shown to API users in `/docs`.
"""
