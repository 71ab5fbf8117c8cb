"""Remembering: what is captured, where it is written, and what the model is shown."""
