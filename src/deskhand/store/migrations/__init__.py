"""Alembic revisions. They are append-only: a released one is never edited."""
