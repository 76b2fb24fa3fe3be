"""Loaded by a process whose clock is skewed. Under libfaketime, Python's own `time.sleep` fails."""

import threading
import time

time.sleep = lambda seconds: threading.Event().wait(seconds) or None
