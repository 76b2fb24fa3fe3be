"""Account for figures that no source has, but that follow from figures that one does.

A sum that somebody stated is a proof, once it has been worked out again. Start with `draft_sums.py`, for the sums that
a draft shows; `validator_sums.py` does the same for the validator's. Both use `parsing.py` and `evaluation.py`.

A step that nobody stated is never a proof, and only sends its figure to the validator. `unstated.py` guesses such steps
for amounts, and `conversions.py` for units. `calendar.py` handles steps between dates, whether stated or not.
"""
