"""Acting unasked: the heartbeat, jobs, commitments, patterns, ideas and onboarding."""
