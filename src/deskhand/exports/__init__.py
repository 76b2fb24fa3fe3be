"""An answer as a file to hand over: Word, Excel, CSV or Markdown, with its tables, charts and sources.

Start with `exporter.py`, which gathers what the viewer may see. `contents.py` turns that into what a file says, and
`cells.py` decides which cells are numbers. `formats.py` lists the writers, and each format has a module of its own.
"""
