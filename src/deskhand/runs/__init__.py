"""Durable runs: start, follow, approve, cancel and recover them.

Start reading at `runtime.py`, the one service that the server, the terminal and the Python API call. A question comes
in through `intake.py`, waits for its turn in `admission.py`, is worked on by `worker.py`, and changes its status only
in `transitions.py`. `presentation.py` decides what each viewer sees of it.
"""
