"""How a file becomes a searchable document. Start with `pipeline.py`.

`uploads.py`, `attachments.py`, `reread.py` and the package `sync` each feed files to that pipeline.
"""
