"""The topics and agents that there are, and finding them by name."""
