"""The check behind every reader: the words that a file shows, against those of its topic."""
