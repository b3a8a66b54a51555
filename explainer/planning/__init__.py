"""SNAPE's planner: the plan over blocks, each block's MDP, and the search in it."""
