"""The review page: what Yanli remembers, showed, stopped and asks, in a browser on this machine."""
