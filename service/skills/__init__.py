"""What the bot can do with a message."""
