"""A team or a workflow, drawn as Mermaid, SVG or a web page."""
