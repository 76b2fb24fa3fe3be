"""Hand a conversation from the team to a member of staff, and back. Start reading at `desk.py`."""
