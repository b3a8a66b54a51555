"""Planning problems in PDDL and PPDDL as worlds. plado parses them, and we ground them."""
