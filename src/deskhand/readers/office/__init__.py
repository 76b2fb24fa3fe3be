"""What the readers of documents, presentations and workbooks share, for both Office and OpenDocument files.

Start with `archive.py`, which opens a zipped document and reads its XML parts. The other modules read charts, DrawingML
text, OpenDocument styles and the binary formats of Office 2003.
"""
