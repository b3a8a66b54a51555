"""Getting each person's messages to the gateway in order, and the replies back."""
