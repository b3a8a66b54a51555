"""What `player.js` plays: each way frame by frame, the policy, and what can be asked about them.

All markup is SVG. The caller says what asking means: a chat sends a question, and a report, which
has nobody to ask, shows an answer that was worked out beforehand.
"""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass

from howcome.rl_explain.model.world import World
from howcome.rl_explain.observer.paths import changed_parts
from howcome.rl_explain.observer.survey import Decision, Survey
from howcome.rl_explain.phrases import number, paragraph, say
from howcome.rl_explain.render.pictures import trail
from howcome.rl_explain.render.pictures.policy import PolicyMap
from howcome.rl_explain.render.pictures.scene import CELL, COLOURS, Scene, middle_of, scene_of
from howcome.rl_explain.render.pictures.svg import Point
from howcome.rl_explain.render.pictures.trace import Trace

MAX_OPTIONS = 60

Ask = Callable[[Decision, int | None, str], str]
"""What to send for another action at a step of the agent's, from 1; with None, in a cell.

Empty if it cannot be asked.
"""


@dataclass(frozen=True)
class Option:
    phrase: str
    sends: str


@dataclass(frozen=True)
class Frame:
    """`ground` is a place in the view's `grounds`. `trail` is the step that led to it.

    A click near one of its `points` goes to it.
    """

    status: str
    ground: int
    points: Sequence[Point]
    options: Sequence[Option] = ()
    trail: str = ""
    top: str = ""


@dataclass(frozen=True)
class View:
    """Its frames are steps, one after another; or else the cells of a policy."""

    title: str
    width: float
    height: float
    grounds: Sequence[str]
    frames: Sequence[Frame]
    caption: str
    is_episode: bool = True
    cell: float = CELL


@dataclass(frozen=True)
class Player:
    survey: Survey
    ask: Ask

    def data(self, traces: Sequence[Trace], policy: PolicyMap | None) -> list[dict[str, object]]:
        """For JSON. The first trace is the agent's own."""
        own, *others = traces
        asked = [self._options(step, n) for n, step in enumerate(self.survey.steps, 1)]
        views = [self._episode(own, COLOURS[0], asked), *self._lucky()]
        views += [self._episode(other, COLOURS[1], ()) for other in others]
        return list(map(asdict, [*views, *([self._policy(policy)] if policy else [])]))

    @property
    def _world(self) -> World:
        return self.survey.world

    def _episode(self, trace: Trace, colour: str, options: Sequence[Sequence[Option]]) -> View:
        scenes = [scene_of(self._world, state, trace.without) for state in trace.states]
        grounds = list(dict.fromkeys(scene.ground.markup for scene in scenes))
        trails = ["", *trail.arrows(trace, scenes, colour)]
        frames = []
        for done, scene in enumerate(scenes):
            is_last = done == len(trace.phrases)
            cross = trail.cross(scene) if is_last and trace.mishap else ""
            frames.append(
                Frame(
                    _status(trace, done, scene),
                    grounds.index(scene.ground.markup),
                    [mover.point for mover in scene.movers.values()],
                    options[done] if done < len(options) and not is_last else (),
                    trails[done],
                    scene.drawn_movers(colour) + cross,
                )
            )
        width = max(scene.ground.width for scene in scenes)
        height = max(scene.ground.height for scene in scenes)
        return View(trace.title, width, height, grounds, frames, scenes[0].key)

    def _lucky(self) -> list[View]:
        if self.survey.lucky is None:
            return []
        decisions, end = self.survey.lucky
        phrases = tuple(self._phrase(decision.action) for decision in decisions)
        states = (*(decision.state for decision in decisions), end)
        trace = Trace(say("player.lucky"), phrases, states, first=self._world.steps_before + 1)
        in_cells = {decision.state for decision in self.survey.cells.values()}
        asked = [
            self._options(decision, None) if decision.state in in_cells else ()
            for decision in decisions
        ]
        return [self._episode(trace, COLOURS[0], asked)]

    def _policy(self, policy: PolicyMap) -> View:
        drawing, frames = policy.draw(), []
        for cell, decision in sorted(policy.cells.items()):
            status = say(
                "player.cell",
                place=self._world.locate(decision.state),
                action=self._phrase(decision.action),
                value=number(decision.value),
            )
            frames.append(Frame(status, 0, [middle_of(cell)], self._options(decision, None)))
        size = drawing.width, drawing.height
        return View(say("picture.policy"), *size, [drawing.markup], frames, policy.caption, False)

    def _options(self, decision: Decision, step: int | None) -> list[Option]:
        """Those that can be chosen come first. Of several agents, just one acts otherwise."""
        names = [name for name in self._world.model.named if name != decision.action]
        if self._world.players:
            names = [name for name in names if changed_parts(name, decision.action) == 1]
        names.sort(key=lambda name: name not in decision.options)
        sent = {name: self.ask(decision, step, name) for name in names[:MAX_OPTIONS]}
        return [Option(self._phrase(name), sends) for name, sends in sent.items() if sends]

    def _phrase(self, name: str) -> str:
        return self._world.model.named[name].phrase


def _status(trace: Trace, done: int, scene: Scene) -> str:
    total = len(trace.phrases)
    if done == total:
        ending = say("player.mishap", mishap=trace.mishap) if trace.mishap else say("player.end")
        return paragraph(ending, scene.caption)
    action = trace.phrases[done] + (f" ({trace.sequel})" if done >= trace.given else "")
    numbers = {"step": trace.first + done, "total": trace.first + total - 1}
    return paragraph(say("player.step", action=action, **numbers), scene.caption)
