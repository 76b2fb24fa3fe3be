"""The knowledge base: a team's documents and approved answers, and the search over them.

`sources/` lists documents, `sync/` keeps the stored ones in step with their sources, `ingest/` reads a file and
publishes it, and `index/` ranks passages. The SQL is in `store/`, and the file formats are in `readers/`. Start with
`library.py`, through which the rest of Deskhand uses all of this.
"""
