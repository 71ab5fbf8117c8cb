"""Everything on disk: the journal with its index, and our sections of Markdown files. All SQL is here."""
