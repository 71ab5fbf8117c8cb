"""OpenClaw: the plugin, the adapter behind it, and their installer."""
