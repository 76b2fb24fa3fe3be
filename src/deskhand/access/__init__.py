"""The one policy on who may see a thing, and on what may leave. Routes, channels, history and tools all ask it.

Start with `reading.py`, which says who may read what.
"""
