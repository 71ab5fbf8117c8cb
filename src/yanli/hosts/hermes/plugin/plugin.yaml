name: yanli
description: Long-term memory, guards, reply checks and reminders.
