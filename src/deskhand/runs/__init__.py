"""Durable runs: start, follow, approve, cancel, recover."""
