"""What is wrong with an agent or a world, and what is worth asking about it."""
