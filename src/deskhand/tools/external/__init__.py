"""Agents that were built with other frameworks, each of which does a specialist's whole task.

Start reading at `assignment.py`, which defines what they are given and what they return.
"""
