"""What a world calls its actions, its agents and the things on its board."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import zip_longest

from howcome.explainer import Embed
from howcome.rl_explain import World
from howcome.rl_explain.model import State
from howcome.rl_explain.model.board import Cell
from howcome.service.skills.why.reading import matcher
from howcome.service.skills.why.reading.english import normalised, stems, unlike
from howcome.service.skills.why.reading.lexicon import Lexicon, Mention, times_in
from howcome.service.skills.why.reading.matcher import find, is_a, replaced, split, stem, without
from howcome.service.skills.why.reading.syntax import WhyQuestion, cell_in, parse

SAME_OBJECT = 0.4
RELATED = 0.5


class Vocabulary:
    def __init__(self, world: World, embed: Embed) -> None:
        self._world, self.embed = world, embed
        self._players = [name.casefold() for name in world.players]
        phrases = world.player_words or {
            name: (name, action.phrase, *world.action_words.get(name, ()))
            for name, action in world.model.named.items()
        }
        # A phrase such as "heat at full power" gets a token, so that no grammar takes it apart.
        spoken = dict.fromkeys(normalised(phrase) for said in phrases.values() for phrase in said)
        tokens = self._tokens = {it: f"a{n}" for n, it in enumerate(spoken) if find("grammar", it)}
        also = {name: [tokens.get(normalised(it), it) for it in phrases[name]] for name in phrases}
        self._actions = Lexicon({name: [*phrases[name], *also[name]] for name in phrases}, embed)
        said = self._said = {name: normalised(" ".join(phrases[name])) for name in phrases}
        idle = [name for name in said if find("idle", said[name])]
        idle += [name for name in said if not without(normalised(name), "also_idle")]
        self._idle = next(iter(idle), None)
        self._busy = " ".join(said[name] for name in said if name != self._idle).split()
        board = world.board(world.model.start)
        marks = sorted(set(board.cells.values()) - {"."}) if board else []
        self._legend = board.legend if board else {}
        self._landmarks = Lexicon({mark: [self._legend.get(mark, mark)] for mark in marks}, embed)

    def without_names(self, sentence: str, names: Iterable[str]) -> str:
        """Remove what only says which agent is meant: "the fuel taxi" asks for no fuel."""
        said = {normalised(name).removeprefix("the ") for name in (*names, self._world.agent_noun)}
        for name in sorted(filter(None, said), key=len, reverse=True):
            named = f"[the|my] [bundled] {name}~ [world|agent]"
            sentence = replaced(sentence, f"in {named}", "")
            is_a_thing = self._actions.has(name) or self._landmarks.has(name)
            if not is_a_thing and name not in self._players:
                sentence = replaced(replaced(sentence, f"on|for {named}", ""), named, "it")
        return sentence

    def parse(self, sentence: str, names: Iterable[str]) -> WhyQuestion:
        """Take a question apart, once the world has told its names, places and denials."""
        for phrase in sorted(self._tokens, key=len, reverse=True):
            sentence = replaced(sentence, f"{phrase.replace(' ', '~ ')}~", self._tokens[phrase])
        for tail in filter(None, (find("relation", phrase) for phrase in self._tokens)):
            if tail.after and not tail.after.startswith("the "):  # "keep it at full power"
                sentence = replaced(sentence, f"at|with {tail.after}", tail.after)
        sentence = self.without_names(sentence, names)
        for place, name in enumerate(self._players, 1):  # "the second taxi"
            sentence = replaced(sentence, f"the {place}st|{place}nd|{place}rd|{place}th it", name)
        for feature in self._world.model.features:
            name = normalised(feature.name)
            if name in sentence and name != "step" and feature not in self._world.place:
                sentence = replaced(sentence, f"on|in|at|with {name} #", f"with {{0}} {name} ,")
        if right := find("intensifier", sentence):  # "fire right at ...", "refuel right at ..."
            verb, leading = right.before.rpartition(" ")[2], len(self._steps(right.before))
            is_in_a_name = self._actions.has("right") and leading
            is_in_a_name = is_in_a_name and len(self._steps(f"{right.before} right")) == leading
            if not (is_in_a_name or is_a("before_a_direction", verb)):
                sentence = f"{right.before} {right.text.removeprefix('right')} {right.after}"
        stop = find("stop", sentence) if self._players or not self._idle else None
        is_denial = stop and stop.text.split()[-1] not in self._busy
        if stop and is_denial and self._steps(split("separator", stop.after)[0]):
            sentence = f"{stop.before} skip {stop.after}"
        if (locative := find("locative", sentence)) and self._steps(locative.before):
            noun = locative.after.partition(" ")[0]  # "put it down in the hall"
            if self._landmarks.has(noun) or any(step.whole for step in self._steps(noun)):
                sentence = f"{locative.before} at the {locative.after}"
        return parse(sentence, self._is_aside)

    def actions(self, phrase: str) -> list[Mention]:
        """List a mention for each step. With several agents, it fits all that others may do."""
        return list(self._joint_actions(phrase)) if self._players else self._steps(phrase)

    def unknown(self, phrase: str) -> list[str]:
        """List the words that name no action, landmark or player, and are not a question's own."""
        phrase = without(phrase, "stop", "idle", "also_idle") if self._idle else phrase
        words = (word for word in self._actions.unknown(phrase) if word not in self._players)
        return [word for word in words if self._landmarks.term(word) is None]

    def left_over(self, phrase: str, *, is_seen: bool = False) -> list[str]:
        """List the words that the phrase's actions leave unread, if those could change them."""
        left = []
        for at, said in enumerate(split("separator", without(phrase, "through"))):
            part = without(said, "sequel") if at else said
            unread = [word for word in without(part, "frame").split() if word not in self._players]
            if steps := self._steps(part):
                unread = self.foreign(self.unknown(part))
            if unread and len(steps) == 1 and len(steps[0].names) == 1:  # "fetch the customer"
                is_object = "the" in part.partition(f" {unread[-1]}")[0].split()[-2:]
                is_object = is_object and not self._world.is_move(steps[0].names[0])
                alike = unlike(unread[-1:], self._said[steps[0].names[0]], self.embed, SAME_OBJECT)
                unread = unread[:-1] + alike if is_object else unread
            is_plain = steps and all(is_seen or step.whole for step in steps)
            left += self._telling(unread, part) if is_plain else unread
        return left

    def foreign(self, words: Iterable[str]) -> list[str]:
        """Keep the words that the world does not use of itself."""
        return [word for word in words if stem(word) not in self.own_stems]

    def related(self, words: Sequence[str]) -> list[str]:
        """Keep the words that the world uses of itself, or that are near one of those."""
        apart = unlike(words, self._own_text, self.embed, RELATED)
        return [word for word in words if word not in apart]

    def cells(self, phrase: str, state: State) -> frozenset[Cell]:
        """Find the cells that a phrase names, by row and column or by what is in them."""
        if cell := cell_in(phrase):
            return frozenset({cell})
        board, found = self._world.board(state), self._landmarks.mentions(phrase)
        marks = found[0].names if found else ()
        cells = board.cells if board else {}
        return frozenset(cell for cell, mark in cells.items() if mark in marks)

    @cached_property
    def own_stems(self) -> frozenset[str]:
        """The stems of all that the world says of itself."""
        return stems(self._own_text)

    @cached_property
    def _own_text(self) -> str:
        world = self._world
        texts = [world.title, world.agent_noun, world.description, *world.aliases, *world.players]
        texts += [action.phrase for action in world.model.named.values()]
        return " ".join([*texts, *world.further_words(), *self._legend.values()])

    def _telling(self, words: Sequence[str], part: str) -> list[str]:
        """Keep what is a number, a manner or an object, or is near something of this world."""
        idle = unlike(words, f"{matcher.WORDS['manner']} {self._own_text}", self.embed, RELATED)
        for word in filter(str.isalpha, idle):
            before, _, after = (side.split() for side in f" {part} ".partition(f" {word} "))
            is_object = before[-1:] == ["the"] and after[:1] != ["it"]
            governs = "".join(after[:1]).endswith("ing")  # "forget refuelling"
            if not (is_object or governs or word.endswith("ly")):
                words = [other for other in words if other != word]
        return list(words)

    def _is_aside(self, remark: str, question: str) -> bool:
        """A remark counts if it names a moment, is a plain deed, or has the one that is asked."""
        condition = find("condition", remark)
        if condition and condition.after and not self.unknown(without(condition.after, "cell")):
            return False  # "it is at the station"
        has_deed = any(step.whole for step in self._steps(remark))
        if has_deed and (find("belief", remark) or not self._steps(question)):
            return False
        is_a_state = find("auxiliary", remark) and not (has_deed and remark.startswith("it "))
        return bool(is_a_state or without(" ".join(self.unknown(remark)), "number", "count"))

    def _joint_actions(self, phrase: str) -> Iterator[Mention]:
        plans: list[list[Mention | None]] = [[] for _ in self._players]
        unowned: list[Mention] = []
        for part in phrase.split(" then "):
            unowned += self._assign(part.split(), plans)
            longest = max(map(len, plans))
            plans = [plan + [None] * (longest - len(plan)) for plan in plans]
        joint = {name: name.split("+") for name in self._world.model.named}
        for said in zip_longest(*plans):
            names = [name for name, parts in joint.items() if _fits(parts, said)]
            if phrase.endswith(" instead") and None in said:  # The others then do otherwise.
                names = [name for name in names if len({*joint[name]}) > 1]
            yield Mention(tuple(names))
        for step in unowned:
            yield Mention(tuple(name for name, parts in joint.items() if {*parts} & {*step.names}))

    def _assign(self, words: list[str], plans: Sequence[list[Mention | None]]) -> list[Mention]:
        """Add each action to the plan of whoever is named before it. The rest is returned."""
        subjects = [at for at, word in enumerate(words) if self._acting(word)]
        unowned = self._steps(" ".join(words[: min(subjects, default=None)]))
        acting: set[int] = set()
        for at, end in zip_longest(subjects, subjects[1:]):
            acting |= self._acting(words[at])
            if steps := self._steps(" ".join(words[at + 1 : end])):
                for player in acting:
                    plans[player] += steps
                acting = set()
        for player in acting:  # "north for Red"
            plans[player] += unowned
        return [] if acting else unowned

    def _acting(self, word: str) -> set[int]:
        is_all = is_a("everyone", word)
        return {at for at, name in enumerate(self._players) if is_all or word == name}

    def _without_echo(self, phrase: str) -> str:
        """In "push it east, just push it", the last part only says the first again."""
        before, _, last = phrase.rpartition(" , ")
        if not before or find("separator", last):
            return phrase
        said, again = self._actions.mentions(before)[-1:], self._actions.mentions(last)
        is_echo = said and len(again) == 1 and {*said[0].names} < {*again[0].names}
        return before if is_echo else phrase

    def _steps(self, phrase: str) -> list[Mention]:
        """To stop doing something is to take the action that does nothing, if there is one."""
        mentions: list[Mention] = []
        for part in split("separator", self._without_echo(phrase)):
            stop = find("stop", part) or find("idle", part) or find("also_idle", part)
            is_stop = stop and stop.text.split()[-1] not in self._busy  # unlike "drop off"
            if self._idle and is_stop and not self._players:
                mentions.append(Mention((self._idle,), times=times_in(part)))
            else:
                mentions += self._actions.mentions(part)
        return [mention for mention in mentions for _ in range(mention.times)]


@lru_cache(maxsize=64)
def vocabulary_of(world: World, embed: Embed) -> Vocabulary:
    """Return a world's vocabulary, which is built once."""
    return Vocabulary(world, embed)


def _fits(parts: Sequence[str], said: Sequence[Mention | None]) -> bool:
    return all(step is None or part in step.names for part, step in zip(parts, said, strict=True))
