title: the rearrangement task
agent: the robot
description: >-
  A household robot has to swap the lamp in the kitchen with the vase in the study. It carries one
  thing at a time, and the shelf in each room holds only one. A step costs 1.
aliases: [rearrangement, rearranging, household robot, tidying, lamp, vase]
question: (pick-up lamp) (go hall) (go study) (put-down lamp) (pick-up vase)
goal: swap the lamp and the vase

objects:
  kitchen: [the kitchen, kitchen]
  hall: [the hall, hall]
  study: [the study, study]
  lamp: [the lamp, lamp]
  vase: [the vase, vase]
actions:
  go: ["go to {0}", "{0}"]
  pick-up: ["pick up {0}", "pick {0} up", "take {0}", "grab {0}", "fetch {0}"]
  put-down: ["put down {0}", "put {0} down", "drop {0}", "place {0}", "leave {0}"]

requirements:
  not-shelf-taken:
    fact: the shelf in each room holds only one thing
    without: a shelf could hold both things
    event: find the shelf taken
  not-hands-full:
    fact: the robot carries only one thing at a time
    without: it could carry both things at once
    event: have its hands full
  door-to:
    fact: the only way between the kitchen and the study is through the hall
    without: a door joined the kitchen and the study
    event: find no door
  within-reach:
    fact: the robot can pick up a thing only in the room where it is
    without: it could reach things in other rooms
  carrying:
    fact: the robot can put down only what it carries

picture:
  chart: |
    +-- kitchen ---+---- hall ----+--- study ----+
    |{kitchen     } {hall        } {study       }|
    +--------------+--------------+--------------+
  marks:
    "robot-in ?": R
    "carried-in lamp ?": +lamp
    "carried-in vase ?": +vase
    "in lamp ?": lamp
    "in vase ?": vase
  words: {+lamp: lamp (held), +vase: vase (held)}
  links: door
  both_ways: true
  empty: ""
  legend: "R robot. Goal: the lamp in the study, the vase in the kitchen."
