"""Finding what a text is about, and what answers it."""
