"""Reading the hosts' own transcripts, which are never changed, and storing them as old history."""
