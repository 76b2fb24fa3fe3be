"""Background work, and the only package that imports DBOS.

A feature says what is to be done by declaring a `Job` or a `Chore`: start reading at `kinds.py`. `runner.py` has that
work done, on DBOS's queues in a server, and directly in a command. `engine.py` is the door to DBOS, `heartbeat.py`
tells the other replicas that this one is alive, and `loops.py` repeats what each process must do for itself.
"""
