"""Agents that were built elsewhere, used as tools or as whole specialists."""
