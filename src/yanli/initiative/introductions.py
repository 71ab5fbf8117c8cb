"""For the terminal's interview."""

from yanli.reading.profile import typed as answer

__all__ = ["answer"]
