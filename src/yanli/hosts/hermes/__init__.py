"""Hermes Agent: its plugin, and the installer that puts it in place."""
