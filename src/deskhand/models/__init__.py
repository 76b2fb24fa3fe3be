"""Chat and embedding models, hosted or embedded."""
