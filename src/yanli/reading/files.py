"""What the owner's own checklists and trackers list."""
