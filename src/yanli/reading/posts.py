"""What a post to a group gives away."""
