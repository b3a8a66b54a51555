"""Training a learning actor again: on workers, and from a warm start."""
