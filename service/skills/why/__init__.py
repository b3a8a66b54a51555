"""The why-conversation: find the rule that this person is missing, teach it, and remember."""
