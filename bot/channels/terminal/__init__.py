"""The chat on standard input and output: at a prompt, or as JSON lines."""
