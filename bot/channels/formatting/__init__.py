"""How formulas, button titles and whole messages are shown on each channel."""
