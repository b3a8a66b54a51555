"""The partner model."""
