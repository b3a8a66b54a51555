"""From a message to the skill that takes it."""
