"""Reading Chinese and English: meaning, labels, values, dates and times."""
