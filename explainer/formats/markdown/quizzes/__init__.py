"""Finds a document's own exercises, however they are set, and takes them out of its text."""
