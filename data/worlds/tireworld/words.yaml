title: Triangle Tireworld
agent: the driver
description: >-
  A driver has to get from Ashby to Dover, on roads that all run from left to right. Each drive
  ends with a flat tyre 40% of the time, and only some towns have a spare. With a flat tyre and no
  spare, the car is stuck for good. A step costs 1.
aliases: [tireworld, tire world, tyreworld, triangle tireworld, driver, car, tyre, tire]
question: (drive brook) (drive cliff) (drive dover)
goal: reach Dover

objects:
  ashby: [Ashby]
  brook: [Brook]
  cliff: [Cliff]
  dover: [Dover]
  elm: [Elm]
  fern: [Fern]
  glen: [Glen]
  holt: [Holt]
  isle: [Isle]
  juniper: [Juniper]
actions:
  drive: ["drive to {0}", "go to {0}", "{0}"]
  change-tyre: [change the tyre, change the tire, change tyre, change tire, use the spare]

requirements:
  not-flat-tyre:
    fact: the car cannot drive on a flat tyre
    without: it could drive on a flat tyre
    subject: flat-tyre
  spare-here:
    fact: only some towns have a spare tyre
    without: every town had a spare tyre
    event: find no spare tyre
  road-to:
    fact: the car has to keep to the roads, which run one way
    without: it could drive straight to any town
    event: find no road
  flat-tyre: {event: have no flat tyre to change, subject: sound-tyre}
used_up:
  spare-at:
    fact: a town has only one spare tyre
    without: spare tyres were never used up
chance:
  no-flat-tyre:
    fact: any drive can end with a flat tyre, which strands the car in a town with no spare
    without: tyres never went flat
    subject: flat-tyre
  flat-tyre:
    fact: only some drives end with a flat tyre
    without: every drive ended with a flat tyre
    event: get a flat tyre
    subject: flat-tyre

picture:
  chart: |2
                         Juniper
                       {juniper  }
                       /         \
                   Holt           Isle
                  {holt}         {isle}
                 /      \       /      \
             Elm          Fern           Glen
            {elm}        {fern}         {glen}
           /     \      /      \       /      \
     Ashby ------ Brook -------- Cliff ------- Dover
    {ashby}      {brook}        {cliff}       {dover}
  marks: {"car-at ?": C, "spare-at ?": o}
  words: {o: spare}
  caption: C is the car.
  links: road
  legend: C car; o spare tyre
