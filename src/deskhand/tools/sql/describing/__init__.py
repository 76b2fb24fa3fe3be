"""What a model is told about the tables besides their columns: sample values, size and dates, terms and examples.

Start reading at `ranking.py`, which chooses the ones that bear on a question.
"""
