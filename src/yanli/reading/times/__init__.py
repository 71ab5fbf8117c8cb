"""The one reader of time."""

from yanli.reading.times.dates import asks_when
from yanli.reading.times.dates import find as days
from yanli.reading.times.moments import moment
from yanli.reading.times.repeats import repeating

__all__ = ["asks_when", "days", "moment", "repeating"]
