title: the exploding blocks
agent: the arm
description: >-
  A robot arm has to put green on blue, and red is in the way. Red is explosive: when it is set
  down, it goes off 30% of the time and wrecks what is under it. A wrecked block is of no more use,
  and on a wrecked table the work is over. A step costs 1.
aliases: [exploding blocks, explodingblocks, explosive blocks, explosion, bomb]
question: (pick-up red) (put-down red) (pick-up green) (stack green blue)
goal: get green onto blue

objects:
  red: [red, the red block]
  green: [green, the green block]
  blue: [blue, the blue block]
  grey: [grey, the grey block, gray]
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
  not-table-wrecked:
    fact: an explosion on the table wrecks it, and then the work is over
    without: it could go on working on a wrecked table
    subject: table-explosion
  not-wrecked:
    fact: a block that an explosion has wrecked is of no more use
    without: wrecked blocks could still be used
    subject: block-explosion
chance:
  no-exploded:
    fact: &explosive red can explode when it is set down, and wreck what is under it
    without: red never exploded
    subject: explosion
  exploded+table-wrecked:
    fact: *explosive
    event: blow up the table
    subject: explosion
  exploded+wrecked:
    fact: *explosive
    event: blow up a block
    subject: explosion

picture:
  towers: "on"
  shapes: {red: "[ red  ]", green: "[green ]", blue: "[ blue ]", grey: "[ grey ]"}
  marks: {"holding ?": " held", "wrecked ?": " wrecked"}
  lifted: holding ?
  legend: "Red is explosive. Goal: green on blue."
