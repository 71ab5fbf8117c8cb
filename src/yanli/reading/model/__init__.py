"""A language model's reading: what is worth one, the prompt, and the check of the answer."""
