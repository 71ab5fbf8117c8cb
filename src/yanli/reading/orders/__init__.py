"""What the owner has ordered removed or edited. This lets a call past a guard, so it rests on no classifier."""

from yanli.reading.orders.edits import edit as edit
from yanli.reading.orders.edits import follows as follows
from yanli.reading.orders.edits import is_written_down as is_written_down
from yanli.reading.orders.edits import reworks as reworks
from yanli.reading.orders.removals import removals as removals
