"""What authors can read of their topics, and people of themselves."""
