"""Processes of their own, under limits, for code that may hang, crash or take all the memory."""
