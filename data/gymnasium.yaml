# Names for Gymnasium's own environments, by class. Each entry is a description like a user's.
# One that is `inherited` holds for the subclasses too.

gymnasium.envs.toy_text.frozen_lake.FrozenLakeEnv:
  agent: the walker
  description: A walker crosses a frozen lake to reach the goal. A hole ends the walk.
  actions: [left, down, right, up]
  hazard: hole

gymnasium.envs.toy_text.cliffwalking.CliffWalkingEnv:
  agent: the walker
  description: A walker follows a cliff to the goal. A fall costs 100 and sends it back to the start.
  actions: [up, right, down, left]
  hazard: cliff

gymnasium.envs.toy_text.taxi.TaxiEnv:
  agent: the taxi
  description: A taxi fetches a passenger from one stop and drives them to another, around walls.
  actions:
    south: drive south
    north: drive north
    east: drive east
    west: drive west
    pickup: pick up the passenger
    dropoff: drop off the passenger
  features:
    row: 5
    column: 5
    passenger: [R, G, Y, B, aboard]
    destination: [R, G, Y, B]
  goal: deliver the passenger
  marks: {R: [0, 0], G: [0, 4], Y: [4, 0], B: [4, 3]}
  unmodelled:
    fickle_passenger: >-
      The passenger's changes of mind are not in the environment's table, so this answer leaves
      them out.

gymnasium.envs.toy_text.blackjack.BlackjackEnv:
  agent: the player
  description: A player draws cards to come closer to 21 than the dealer, without going over.
  actions: [stick, hit]
  features: [sum, dealer, ace]
  goal: win

gymnasium.envs.classic_control.mountain_car.MountainCarEnv:
  agent: the car
  description: A car in a valley has to reach the flag on the right hill.
  actions: {left: push left, coast: coast, right: push right}
  features: [position, velocity]
  goal: reach the flag
  parameters:
    force: the engine's force
    gravity: the pull of gravity on the slope
    max_speed: the top speed
    goal_position: the position of the flag

gymnasium.envs.classic_control.cartpole.CartPoleEnv:
  agent: the cart
  description: A cart balances a pole for as long as it can.
  actions: {left: push left, right: push right}
  features: [position, velocity, angle, spin]
  failure: drop the pole or leave the track
  parameters:
    force_mag: the force of a push
    gravity: gravity
    length: the length of the pole
    masspole: the mass of the pole
    masscart: the mass of the cart

gymnasium.envs.classic_control.continuous_mountain_car.Continuous_MountainCarEnv:
  agent: the car
  description: A car in a valley has to reach the flag on the right hill, with little effort.
  actions: [the throttle]
  features: [position, velocity]
  goal: reach the flag
  parameters:
    power: the engine's power
    max_speed: the top speed
    goal_position: the position of the flag

gymnasium.envs.classic_control.pendulum.PendulumEnv:
  agent: the motor
  description: A weak motor swings a pendulum up and holds it there.
  actions: [the torque]
  features: [height, side, spin]
  parameters:
    g: gravity
    m: the mass of the pendulum
    l: the length of the pendulum

gymnasium.envs.classic_control.acrobot.AcrobotEnv:
  agent: the acrobot
  description: A motor between two hanging links swings the free end above a line.
  actions: {minus: turn the joint one way, coast: coast, plus: turn the joint the other way}
  features: [cos1, sin1, cos2, sin2, spin1, spin2]
  goal: swing above the line
  parameters:
    LINK_MASS_1: the mass of the upper link
    LINK_MASS_2: the mass of the lower link
    LINK_LENGTH_1: the length of the upper link
    LINK_MOI: the links' moment of inertia

gymnasium.envs.box2d.lunar_lander.LunarLander:
  agent: the lander
  description: A lander with three engines has to come to rest between two flags.
  actions:
    idle: leave the engines off
    left: fire the left engine
    main: fire the main engine
    right: fire the right engine
  features: [x, height, drift, climb, angle, spin]
  goal: come to rest
  failure: crash or fly off
  parameters:
    gravity: gravity
    wind_power: the wind's power
    turbulence_power: the turbulence

minigrid.minigrid_env.MiniGridEnv:
  inherited: true
  actions:
    left: turn left
    right: turn right
    forward: go forward
    pickup: pick up what is ahead
    drop: drop what it holds
    toggle: open or toggle what is ahead
    done: do nothing
  goal: complete its mission
  failure: fail its mission
