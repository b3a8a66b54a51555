"""What is remembered of each person, and where it is stored."""
