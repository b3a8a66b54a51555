"""The optional language model: its client, what it is asked, and what it is fit for."""
