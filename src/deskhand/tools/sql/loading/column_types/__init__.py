"""Infer whether a column of text holds numbers, dates or booleans. Start reading at `inference.py`."""
