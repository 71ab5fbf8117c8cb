"""Good conduct: not giving up, verifying before reporting, healing, and improving within limits."""
