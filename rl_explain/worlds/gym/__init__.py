"""Worlds from Gymnasium environments: read from their table, sampled, or discretised."""
