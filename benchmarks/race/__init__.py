"""Deskhand beside a LangGraph supervisor, on one scripted model."""
