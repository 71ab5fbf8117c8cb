"""The one reader of time.

`words` finds the words, `which_day` and `clocks` say what they mean, and `moments` makes a time of them. A series is
read by `rules` and `repeats`. `dates` reads periods that may be past, such as "last month", for a search.
"""

from yanli.reading.times.dates import asks_when
from yanli.reading.times.dates import find as days
from yanli.reading.times.moments import moment
from yanli.reading.times.repeats import repeating

__all__ = ["asks_when", "days", "moment", "repeating"]
