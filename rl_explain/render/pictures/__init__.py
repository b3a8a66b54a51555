"""Trajectories drawn on their world, with numbered steps: as text, and as a PNG file."""
