"""Agents that were trained elsewhere: tables, checkpoints and Python callables."""
