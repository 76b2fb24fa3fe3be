"""The tools that specialists call, with one module or package for each kind of tool in the team file.

Start reading at `base.py`, which defines `Tool` and `Toolset`. `functions.py` is a short example of a kind.
"""
