"""Diagrams of a team or a workflow, as Mermaid, SVG or a web page.

Start reading at `drawing.py`, which builds and renders the graph. `layout.py` places its nodes for SVG.
"""
