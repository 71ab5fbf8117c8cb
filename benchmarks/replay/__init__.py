"""Real transcripts, played through the host adapters. Start reading at `__main__.py`."""
