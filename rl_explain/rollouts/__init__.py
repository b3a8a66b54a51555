"""Running an agent in its real environment: episodes, their means, and two ways side by side."""
