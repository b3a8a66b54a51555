"""Where worlds come from: bundled, from PDDL files, or from Gymnasium environments."""
