"""One turn: a supervisor and its specialists write an answer to one question, and the answer is checked.

Start reading at `turn.py`, and then `state.py`. `context.py` lists the parts that a turn is made of.
Nothing here knows about HTTP or background jobs: `runs/` starts a turn, and stores its state and events.
"""
