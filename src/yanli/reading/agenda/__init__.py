"""What is coming, what has moved or is off, and questions about it."""
