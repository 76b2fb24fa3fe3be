"""The routes of Deskhand's own HTTP API, and of its console."""
