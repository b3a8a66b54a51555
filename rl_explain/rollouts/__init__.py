"""The engine for a world that is run: the real agent acts in the real environment."""
