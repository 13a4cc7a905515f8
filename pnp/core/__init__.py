"""The vocabulary that every stage shares. It depends on no stage."""

import time

STARTED = time.time_ns()  # before any of the engine is imported
