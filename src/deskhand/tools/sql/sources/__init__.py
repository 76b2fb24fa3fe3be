"""The sources of a specialist's tables, and what is left out of them. Start reading at `databases.py` or `files.py`."""
