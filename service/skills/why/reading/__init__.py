"""Reading a question against the vocabulary of the world that it is about."""
