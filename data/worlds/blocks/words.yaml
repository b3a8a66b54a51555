title: the blocks world
agent: the arm
description: >-
  A robot arm has to build a tower of red on green on blue. It lifts one block at a time, and only
  a block with nothing on it. A step costs 1.
aliases: [blocks, blocks world, blocksworld, block stacking, arm, robot arm]
question: (pick-up yellow) (put-down yellow) (pick-up green) (stack green blue)
goal: finish the tower

objects:
  yellow: [yellow, the yellow block]
  red: [red, the red block]
  green: [green, the green block]
  blue: [blue, the blue block]
actions:
  pick-up: ["pick up {0}", "pick {0} up", "lift {0}", "take {0}", "grab {0}", "unstack {0}"]
  put-down: ["put {0} on the table", "put down {0}", "put {0} down", "drop {0}"]
  stack: ["stack {0} on {1}", "put {0} on {1}", "place {0} on {1}"]

requirements:
  not-buried:
    fact: a block can be lifted only when nothing is on it
    without: it could lift a block with others on top
  not-hand-full:
    fact: the arm holds only one block at a time
    without: it could hold several blocks at once
  not-top-taken:
    fact: a block has room for only one other on top
    without: two blocks could share the top of another
  holding:
    fact: the arm can set down only a block that it is holding

picture:
  towers: "on"
  shapes: {yellow: "[yellow]", red: "[ red  ]", green: "[green ]", blue: "[ blue ]"}
  marks: {"holding ?": " held"}
  lifted: holding ?
  legend: "Goal: red on green on blue."
