"""Memory: the notes that a person asks a team to keep between conversations.

`notes.py` keeps them, and gives them to a turn. `tools.py` lets the supervisor add and delete them.
"""
