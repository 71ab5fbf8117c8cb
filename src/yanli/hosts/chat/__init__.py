"""Yanli's own agent. `agent` is the loop, and `terminal` and `unattended` are its two callers."""
