"""Chooses the key points of a document, and finds the terms that its facts define."""
