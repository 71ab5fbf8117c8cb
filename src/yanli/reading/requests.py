"""What the owner asked for, as far as the agent's conduct is judged by it."""
