"""The basic types and helpers that every other package may import. Nothing here imports from outside `core`.

Start with `events.py` (a run as its callers see it), `evidence.py` (what tools find and answers cite), `user.py` and
`errors.py`. `text/` has the helpers for plain text, Markdown and figures.
"""
