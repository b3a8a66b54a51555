"""Writes questions on key points: gaps to fill, choices among rivals, yes or no, and recall."""
