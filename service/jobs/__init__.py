"""Searches: their cache, and the queue and worker for long ones."""
