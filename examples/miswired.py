"""An environment with a bug for `howcome why` to find. It works with any agent for CartPole.

howcome why examples/miswired.py:cart_pole --agent examples/miswired.py:balance
"""

import gymnasium
from gymnasium.wrappers import TransformObservation


def cart_pole():
    """Make CartPole, but report the pole's angle and its angular velocity in the wrong order."""
    env = gymnasium.make("CartPole-v1")
    return TransformObservation(env, lambda seen: seen[[0, 1, 3, 2]], env.observation_space)


def balance(seen):
    """Push the cart the way that the pole is falling."""
    position, velocity, angle, angular_velocity = seen
    return int(0.3 * position + 0.6 * velocity + 10 * angle + 1.5 * angular_velocity > 0)
