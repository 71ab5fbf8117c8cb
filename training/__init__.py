"""Text and code that make the classifiers."""
