"""Reads word-processor documents: DOCX, DOC, ODT and RTF. Start with `conversion.py`, which all four use."""
