"""A model, with what it takes to talk about it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from howcome.rl_explain.model import Feature, Model, State
from howcome.rl_explain.model.board import Board
from howcome.rl_explain.model.diagram import Diagram
from howcome.rl_explain.model.env_mapping import EnvMapping


@dataclass(frozen=True, eq=False, kw_only=True)
class World:
    """A world in which an agent can be questioned.

    Attributes:
        title: As in a sentence: "the fuel taxi".
        agent_noun: As in a sentence, and singular: "the taxi".
        aliases: Words that people use for the world.
        action_words: For an action's name, the phrases that people use for it.
        players: The names of the agents, if several act at once.
        player_words: Then, the phrases for each action of one of them.
        question: A plan that people expect and the agent does not follow.
        place: The features that say where the agent is, if some do.
        picture: Draws a state as text, as a diagram, or as a board, on which paths can be drawn.
        origin: The environment that the model was recovered from, if it was.
        usual_start: Its own first state, if it is asked about from another.
        steps_before: The steps that have led to its first state, from which the others count on.
    """

    name: str
    model: Model
    title: str = "this world"
    agent_noun: str = "the agent"
    description: str = ""
    aliases: tuple[str, ...] = ()
    action_words: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    players: tuple[str, ...] = ()
    player_words: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    question: str = ""
    place: tuple[Feature, ...] = ()
    picture: Callable[[State], Board | Diagram | str] | None = None
    origin: EnvMapping | None = None
    usual_start: State | None = None
    steps_before: int = 0

    def draw(self, state: State | None = None) -> str:
        """A state as text; by default the start."""
        state = self.model.start if state is None else state
        if self.picture:
            return str(self.picture(state))
        return "\n".join(
            f"{feature.name}: {feature.read(state)}" for feature in self.model.features
        )

    def further_words(self) -> list[str]:
        """List what else the world says of itself, beyond its fields and its named actions."""
        return []

    def board(self, state: State) -> Board | None:
        """The state as a board, if the world is drawn as one."""
        picture = self.picture(state) if self.picture else None
        return picture if isinstance(picture, Board) else None

    def is_move(self, action: str) -> bool:
        """Whether the action of that name changes where the agent is."""
        outcomes = self.model.named[action].outcomes if action in self.model.named else ()
        return any(
            effect.feature in self.place for outcome in outcomes for effect in outcome.effects
        )

    def locate(self, state: State) -> str:
        """Where the agent is: "row 4, column 0". Empty in a world without places."""
        words = (
            feature.clauses[state[feature.index]]
            if feature.clauses
            else f"{feature.name} {feature.read(state)}"
            for feature in self.place
        )
        return ", ".join(filter(None, words))
