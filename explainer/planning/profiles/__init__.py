"""The formulas that fill the planner: the paper's, and the adaptive ones."""
