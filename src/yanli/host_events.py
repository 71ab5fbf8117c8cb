"""What Yanli's own adapters ask beyond the public events. None of these is in the public API or on the bridge."""
