"""The only package that interprets prose. It turns words and their scene into acts, and writes nothing."""
