"""What can be told of a text without interpreting it: its vector, its values and the time zone that it names."""
