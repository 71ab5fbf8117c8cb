"""The one reader of time."""

from yanli.reading.times.dates import find as days

__all__ = ["days"]
