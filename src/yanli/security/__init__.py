"""What must hold even when the model forgets it."""
