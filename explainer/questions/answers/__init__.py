"""Compares a typed answer with the right one: a file for each kind of answer."""
