"""The search index: keywords and vectors, and one ranking made from both."""
