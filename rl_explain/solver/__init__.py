"""The exact solver, and the trajectories of a policy."""
