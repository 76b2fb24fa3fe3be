"""Where documents come from. Each kind of source is one module."""
