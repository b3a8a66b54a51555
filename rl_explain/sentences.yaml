# Everything that an answer says, apart from the words that a world brings with its rules.
# {agent} is "the taxi"; {action} and {way} follow "to" or "would"; {where} is "at ...".

# Small words
and: "{most} and {last}"
that: "that {fact}"
and_clause: "{most}, and {last}"
twice: "{action} twice"
times: "{action} {count} times"
counts: "zero one two three four five six seven eight nine ten"
nothing: "nothing"
one_step: "one step"
steps: "{count} steps"
at_place: "at {place}"
at_step: "at step {number}"
at_step_and_place: "at step {number} ({place})"
in_state: "when {values}"
has_value: "{feature} is {value}"
stay_stuck: "do nothing"
finish: "finish"

# Transforms
transform: "As if {belief}"
addition.fact: "{agent} is free to {action}"
addition.without: "it could not {action}"
all_outcomes.without: "it could choose how each step turns out"
reward.costs.fact: "{noun} costs {old}"
reward.costs.resized: "{noun} cost {new} instead of {old}"
reward.costs.without: "{noun} cost {new}"
reward.no_larger: "{noun} is too small to make up for the rest of your way"
reward.so_large: "{noun} is large enough to decide this"
reward.varied.fact: "{noun} counts in full"
reward.varied.resized: "{noun} weighed {factor} times as much"
reward.varied.without: "{noun} counted for nothing"
reward.pays.fact: "{noun} pays {old}"
reward.pays.resized: "{noun} paid {new} instead of {old}"
reward.pays.without: "{noun} paid {new}"
chance.without: "the chance that it would {event} were {percent}%"
discount.fact: "it cares {loss}% less about a reward for each step that it lies ahead"
discount.more: "it were more patient, and discounted each step by only {loss}%"
discount.less: "it were less patient, and discounted each step by {loss}%"
time_limit.fact: "it has {steps} to finish"
time_limit.unlimited: "it has as much time as it needs"
time_limit.without: "it had just {steps}"
exploration.fact: "it takes random steps while it learns, and has learnt to allow for them"
exploration.without: "it had learnt without random steps"

# Learners
retrained: "I checked by training it again with that change: at least {quorum} of {runs} runs did as you expected."
seed_alone: "That is down to chance in its training: with other seeds, it learns to do as you expected."
half_trained: "I had to stop its training early, so this is an agent that has not finished learning."

# What the agent does
tour.ends: "{agent} chooses to {way}. It takes {steps} to {event}."
tour.ends_luckily: "{agent} chooses to {way}. If each step goes as it most often does, it takes {steps} to {event}."
tour.ends_badly: "{agent} chooses to {way}, only to {event}."
tour.goes_round: "{agent} chooses to {way}, and from there it goes round in circles."
tour.waits_for_luck: "{agent} chooses to {way}, and keeps at it until chance takes it somewhere else."
tour.stuck: "{agent} chooses to {way}, and then has nothing left that it can do."
tour.helpless: "{agent} has nothing that it can do."
tour.question: "You could ask why it does not {way}."
tour.way_later: "{action} at step {number}"
and_so_on: "{way}, and so on"
then: "{most}, then {last}"
at_once: "{action} at once"
only_to: "{way}, and so to {event}"
choice.start: "{agent} chooses to {way}, rather than {action}."
choice.later: "{where}, {agent} chooses to {way}, rather than {action}."
choice.after_a_tie: "At step {tie}, {agent} chooses to {first}; to {yours} is as good, so that is a tie. Further along your way, {where}, it would {own}, rather than {action}."

# Verdicts
as_expected.plan: "That is just what {agent} does: it chooses to {way}."
as_expected.policy: "That is just what {agent} does, in every state that you named."
cut_short: "After {steps} it would {event}, so the rest of your plan never comes up."
equally_good: "Your way is exactly as good, so it only had to break a tie."
equally_good.later: "With the best play after each, the two are exactly as good. It goes wrong only later."
agent_suboptimal: "Your choice is really the better one: with the best play after it, it is worth {expected}. Going its own way, {agent} gets only {own}, and so loses {loss}."
agent_suboptimal.later: "No rule of its world is behind that, since it never finishes from there. Going its own way it gets only {own}, where yours, with the best play after it, is worth {expected}."
missed: "You may have missed {facts}."
would: "If {beliefs}, it would do as you expected: {way}."
only_if: "No rule of its world explains more. It would do as you expected only if {beliefs}."
would_agree: "If {beliefs}, it would do as you expected."
partly: "I can explain only part of what you expected."
would_partly: "If {beliefs}, it would agree with {share} of what you expected, but not {where}."
left_over.one: "at step {numbers}"
left_over.many: "at steps {numbers}"
left_over.states: "in the states that you listed as number {numbers}"
more: "{count} more"
unexplained: "I found no misunderstanding that would make your way the best one."
ruled_out: "I tried {count} changes to its world. Your way as a whole, from the very first step, would not be the best even if {beliefs}."
or_if: "{most}, or if {last}"
stopped: "I had to stop before I had tried everything."
unchecked: "Some changes made its world too large to check."

# What goes wrong on the expected path
your_way: "Going your way, {mishap} {where}."
as_things_are: "As things are, {mishap} {where} if it went your way."
mishap: "it would {event}"
risk: "there is a risk of {chance} that it would {event}"
impossible: "it could not {action}"
obstacle: "That is because {fact}."
lost_goal: "As things are, it could never {event} after that step."
scores: "By its real rewards, its own choice is worth {own}, and yours at best {expected}."
scores.whole: "By its real rewards, its own way is worth {own}, and yours {expected}."
longer: "Your way is simply longer: it takes {yours}, and its own takes {own}."
scores.later: "With the best play after each, its choice would be worth {best} and yours {expected}. But it goes wrong later, and gets only {own}."
not_possible: "As things are, what you expected is not possible there."

# Pictures, and examples of a rule
picture.numbers: "A number marks the step that first gets there."
picture.actual: "What it does"
picture.expected: "What you expected"
value: "Value"
valued_how: "What you expected is valued as those steps, and the best play after them."
valued_how.continued: "What you expected goes on as it would if {beliefs}, and is valued as that way really turns out, with the best play wherever chance leads off it. Had it turned to the best play after your {steps}, it would be worth {value}."
value_from: "from {noun}"
impossible_value: "impossible"
success: "Chance of success"
dead_end_noun: "being stuck"
picture.sequel.belief: "going on in that belief"
picture.sequel.best: "then at best"
picture.start: "start"
picture.policy: "Its policy"
picture.policy.key: "Its choice in each cell, and the value that it gets from there."
picture.policy.slice: "All else is as at the start."
picture.policy.worse: "A red choice is not a best one."
picture.policy.worst: "A red frame marks where it loses most."
player.lucky: "A run that ends well"
player.step: "Step {step} of {total}: {action}."
player.end: "The end of this way."
player.mishap: "Here {mishap}."
player.cell: "At {place}, it chooses to {action}, and gets {value} from there."
player.worth: "To {action} is worth {value} there, with the best play after it. Going its own way, {agent} gets {own}."
player.as_good: "To {action} is just as good there."
player.impossible: "{agent} cannot {action} there."
player.episode: "The episode with seed {seed}"
player.curves: "Click on a curve to pick a step. If one episode ends early, its steps are drawn wider."
player.curve: "{name}, from {low} to {high}"
player.ask: "To find out, ask with {flags}"
player.more: "For the rule behind that, ask with {flags}"
example.fails: "if {agent} tried to {action}, it would {event}"
example.impossible: "{agent} cannot {action}"
example.leads: "if {agent} were to {action}, it would {event}"
example.may_lead: "if {agent} were to {action}, there is a chance of {chance} that it would {event}"

# PDDL domains that bring no words. {met} and {unmet} are atoms as clauses.
or: "{most} or {last}"
pddl.title: "the {domain} problem"
pddl.description: "The problem {problem} of the domain {domain}. {costs} The goal ends the episode, and a dead end keeps paying."
pddl.unit_costs: "A step costs 1."
pddl.costs: "Each action has its own cost."
pddl.bonus: "The goal pays {amount}, or the agent would rather idle than pay its way there."
pddl.each_step: "each step"
pddl.each_action: "the action “{action}”"
pddl.reach_goal: "reach the goal"
pddl.reaching_goal: "reaching the goal"
pddl.act: "take certain actions"
pddl.quoted: "“{name}”"
pddl.the: "the {kind}"
pddl.another: "another {kind}"
pddl.thing: "thing"
pddl.at: "at"
pddl.from: "from"
pddl.to: "to"
pddl.with: "with {objects}"
pddl.requirement.fact: "it can {actions} only when {met}"
pddl.requirement.without: "it could {actions} even when {unmet}"
pddl.compound.fact: "it can {actions} only when a condition on {names} is met"
pddl.compound.without: "it could {actions} without meeting a condition on {names}"
pddl.used_up.fact: "when it chooses to {actions}, it stops being true that {met}"
pddl.used_up.without: "it stayed true that {met}"
pddl.tracked.fact: "its actions change whether {met}"
pddl.tracked.without: "nothing changed whether {met}"
pddl.always.fact: "when it chooses to {actions}, it is down to chance whether {chance}"
pddl.always.without: "it always turned out that {result}"
pddl.never.fact: "when it chooses to {actions}, it is down to chance whether {chance}"
pddl.never.without: "it never turned out that {chance}"
pddl.be.True: "is"
pddl.be.False: "is not"
pddl.have.True: "has"
pddl.have.False: "lacks"
pddl.hold.True: "holds"
pddl.hold.False: "does not hold"
pddl.atom.holds: "“{name}” {hold}"
pddl.atom.holds_for: "“{name}” {hold} for {all}"
pddl.atom.thing_is: "the {most} {be} {last}"
pddl.atom.thing_is_at: "the {most} {be} {last} {objects[0]}"
pddl.atom.it_is: "it {be} {name} {objects[0]}"
pddl.atom.it_has: "it {have} the {rest}"
pddl.atom.it_has_object: "it {have} {objects[0]}"
pddl.atom.has: "{objects[0]} {have} the {rest}"
pddl.atom.is: "{objects[0]} {be} {name}"
pddl.atom.is_placed: "{rest} {be} {first} {objects[0]}"
pddl.atom.is_at: "{objects[0]} {be} {name} {objects[1]}"
pddl.atom.is_to: "{objects[0]} {be} {name} to {objects[1]}"
pddl.prepositions: "at on in to of under above below inside near behind over beside"
pddl.verbs: "move pick put drop change load unload drive fly walk turn switch take open close push pull"
pddl.particles: "to up down off on from"
pddl.directions: "up down left right north south east west"
pddl.surfaces: "goal table floor ground home destination"
pddl.agents: "robot agent player hand arm"
pddl.relations: "connected adjacent linked attached assigned next"
pddl.states: "empty full free open shut clear ready on off done alive dead flat broken"

# Markov games
joint.have: "have {parts}"
joint.both: "both {action}"

# Worlds recovered from a Gymnasium environment
gym.go: "go {direction}"
gym.numbered_action: "take action {number}"
gym.move: "move"
gym.edge.fact: "{agent} cannot leave the map"
gym.edge.event: "bump into the edge of the map"
gym.wall.fact: "{agent} cannot pass through walls"
gym.wall.without: "there were no walls"
gym.wall.event: "hit a wall"
gym.one_wall: "wall {side} of {place}"
gym.thing_at: "{thing} at {place}"
gym.there_is: "there is a {thing}"
gym.there_were_no: "there were no {thing}"
gym.when: "when {cases}"
gym.depending: "for some values of {features}"
gym.needs.fact: "it changes nothing to {action} {when}"
gym.needs.without: "it could {action} regardless of {features}"
gym.needs.event: "try in vain to {action}"
gym.situation.fact: "in some situations it changes nothing to {action}"
gym.situation.without: "it could {action} in any situation"
gym.situation.event: "try in vain to {action}"
gym.hazard.fact: "a {hazard} ends the episode"
gym.hazard.without: "no {hazard} were in the way"
gym.hazard.event: "fall into a {hazard}"
gym.hazard.noun: "falling into a {hazard}"
gym.pitfall.fact: "falling off the {hazard} costs {cost}, and sends it back"
gym.pitfall.without: "there were no {hazard}"
gym.pitfall.event: "fall off the {hazard}"
gym.pitfall.noun: "falling off the {hazard}"
gym.slip.subject: "slipping"
gym.slip.fact: "a step can slip and go another way than it was meant"
gym.slip.without: "it never slipped"
gym.slip.event: "slip"
gym.luck.subject: "chance"
gym.luck.fact: "the same action can turn out in several ways"
gym.luck.without: "each action always had its usual outcome"
gym.luck.event: "have an unusual outcome"
gym.term_noun: "the {name}"
gym.rest_noun: "the rest of the reward"
gym.step_noun: "each step"
gym.idle_noun: "an action that does nothing"
gym.goal_noun: "ending well"
gym.varied_noun: "the reward that depends on the state"
gym.ending_noun: "another ending"
gym.bonus_noun: "the bonus of {size}"
gym.only_bonus_noun: "the bonus on the way"
gym.penalty_noun: "the penalty of {size}"
gym.not_its_table: "The environment does things that are not in its table P, so its model was learnt from samples."
gym.no_features: >-
  This environment's states are bare numbers, so I can name few of its rules. Give it a method decode,
  or list its features in a description.
gym.coverage: >-
  The model was learnt from {total} samples. In this answer, each action was tried at least {least}
  times in its state, and typically {typical} times.
gym.not_covered: >-
  The model was learnt from {total} samples, and they never tried {missing} of the steps on these ways.
  There I have assumed what the action usually does, so treat this answer with care.

# Agents that cannot be trained again
stand_in: "This agent cannot be trained again, so for the changed world an exact solver stands in for it."
diagnosis.tie: "Here it rates {count} actions alike, and chooses to {action} only because that comes first."
diagnosis.lost: "In all it gets {own} where {best} is possible, and it loses most {where}."
diagnosis.lost.in_all: "In all it gets {own} where {best} is possible."
diagnosis.sampled: "This is about its likeliest actions, which get {greedy}. If it samples them instead, it gets {sampled}."
diagnosis.sampled_here: "Sampling, it would {action} here {chance} of the time."
surprise: "{where}, it chooses to {own} rather than {tempting}, because {fact}."
at_the_start: "at the start"

# Faults that a solved model shows: the evidence, and then what to try
advice.learner: "Look at its ratings there, and try training for longer."
advice.rule: "Check what it observes there, and what it makes of that."
diagnosis.below_random.chance: "It chooses no better than at random: it takes a best action in {hits:,} of {states:,} states, and a random choice would in about {luck:,}. Check that it reads the observation in the right order, and numbers the actions as this environment does."
diagnosis.reward_loop.own: "The reward pays for going round in circles: {agent} gets {bonus} each time it chooses to {action} {where}. That adds up to {earned}, while finishing pays at most {prize}. Try paying that bonus only once, or for progress as a difference of potentials."
diagnosis.reward_loop.best: "The reward pays for going round in circles, though {agent} has not found that out: to {action} {where} pays {bonus} each time. That adds up to {earned}, while finishing pays at most {prize}. Try paying that bonus only once, or for progress as a difference of potentials."
diagnosis.early_exit.cost: "It ends the episode early, which stops the cost of its steps, {chance} of the time, most often by choosing to {action} {where}. That ending pays {pays}, while the way to the goal costs {cost} and pays at most {prize}. Try a penalty for that ending, or cheaper steps."
diagnosis.time_limit.cut_off: "The time limit of {limit} cuts it off, since its way takes about {needed}. It ends well {within} of the time, and without the limit would {unlimited} of the time. Try a longer limit, or show it the time that is left."
diagnosis.untrained.blank: "This agent has learned nothing: it rates all actions alike everywhere. Check that training ever meets a reward, and that it is the trained agent that was saved."
diagnosis.untrained.part: "It seems never to have learnt part of its world: it still rates all actions alike in {blank:,} of {states:,} states, and that is where it loses, above all {where}. Try training for longer, or starting some episodes there."
diagnosis.untrained.unexplored: "It rates all actions alike {where}, which the best way leads through, as in {blank:,} of {states:,} states. If it has never learnt that part, try more exploration or optimistic first values. If it has, check that it numbers the states as the environment does."
diagnosis.untrained.chance: "It seems untrained: it takes a best action in {hits:,} of {states:,} states, and a random choice would in about {luck:,}. Check that it is the trained agent that was saved, and that it numbers states and actions as this environment does."
diagnosis.other_discount.values: "It seems to have learnt with another discount: its values fit one of about {own}, under which its choices are the best, while I judge it at {real}. Try training with the discount that you mean, or ask me with its own."
diagnosis.other_discount.choices: "It acts as if it had another discount: its choices are the best at {own}, while I judge it at {real}. If that is meant, ask me with its own discount."
diagnosis.exploration.safer: "It looks cautious from its own exploration: if {epsilon} of its steps are random, its way gets {own} and the otherwise best way only {greedy}. On-policy learners such as SARSA allow for that. Try letting the exploration decay, or Q-learning."
diagnosis.loop.always: "It never finishes, but goes round in circles: it keeps choosing to {action} {where}. {advice}"
diagnosis.loop.often: "In {chance} of episodes it never finishes, but goes round in circles: it keeps choosing to {action} {where}. {advice}"
diagnosis.loop.slow: "It goes round in circles until chance lets it out, and so takes about {own:,} steps where {best:,} would do: it keeps choosing to {action} {where}. {advice}"

# Worlds that are run. {own} and {yours} are the two ways, or what they earn.
span: "{low} to {high}"
table.return: "Return"
table.real: "Return in real runs"
table.interval: "95% interval"
table.runs: "runs"
table.success: "Success"
table.choice: "Best value after the choice where they part"
table.own_play: "Its own value from there"
table.discounted: "Value at a discount of {discount}"
table.steps: "Steps"
table.as_it_is: "As it is"
table.if: "If {belief}"
runs.valued_how: "Undiscounted returns in the real environment. The agent takes over where your way ends."
picture.reward: "reward so far"
picture.step: "step"
picture.shot: "After step {step}, with {earned} earned. Next: {action}."
picture.last_shot: "Over after step {step}, with {earned} earned."
picture.at: "after step {step}"
picture.over: "over after step {step}"
runs.set: "set {parts}"
runs.to: "{part} to {value}"
runs.apply: "take action {value}"
runs.for: "{action} for {steps}"
runs.then_comma: ", then "
runs.to_the_end: "{action} to the end"
runs.where: "at step {step} of the episode with seed {seed}"
runs.where_first: "at the start of the episode with seed {seed}"
runs.succeed: "succeed"
runs.fail: "fail"
runs.end: "stop"
runs.ends_as: "{event} as {labels}"
runs.ends_with: "{event} with {figures}"
runs.label: "“{label}”"
runs.figure: "{name} at {value}"
runs.impact: "a sudden change in {name} from {before} to {after}"
runs.something: "something"
runs.time_is_up: "run out of time"
runs.outcome.ends: "would {event} after {steps}"
runs.outcome.runs_out: "would run out of time after {steps}"
runs.outcome.lasts: "would last all {steps}"
runs.outcome.lasts_one: "would be done after one step"
runs.overall: "Over {runs} episodes, {agent} earns {value} on average (95% interval {span})."
runs.always: "In each of {runs} episodes, {agent} earns {value}."
runs.worst: "It does worst in the episode with seed {seed}, where it earns {value}."
runs.all_succeed: "It succeeds in all of them."
runs.all_fail: "It succeeds in none."
runs.one_fails: "It fails in one of them, the episode with seed {seeds}."
runs.some_fail: "It fails in {count} of them, those with seeds {seeds}."
runs.many_fail: "It fails in {count} of them, such as those with seeds {seeds}."
runs.in_some: "in {count} it would {event}"
runs.failures: "{ways}."
runs.begins: "{where}, it chooses to {way}."
runs.event: "{event} at step {step}"
runs.achieves: "It goes on to {events}."
runs.then: "Left to itself, it {outcome}, and earn {value}."
runs.stopped: "The time ran out, so this rests on fewer runs than it should."
runs.moment: "At step {step} it chooses to {own}. To {other} instead would {effect}."
runs.moment_ends: "It would then {event}."
runs.costs: "cost it {amount}"
runs.gains: "earn it {amount} more"
runs.as_it_is: "That is for the agent as it is, without training it again."
runs.interval: "(95% interval {span})"
runs.varied.better: "If {belief}, it would earn more: {value}."
runs.varied.worse: "If {belief}, it would earn less: {value}."
runs.varied.paired: "On the same seeds, the change is {change} on average."
runs.varied.same: "If {belief}, it would earn just the same."
runs.varied.unclear: "If {belief}, there would be no clear difference: {value}."
runs.varied.switched_off: "The parameter {name} is switched off: it has an effect only with {switch}."
runs.varied.no_effect: "Changing {name} has no effect at all on what it earns in these episodes, even if {belief}. Either the agent copes with the change, or it never comes into play; I found no switch for it."
runs.varied.extremes: "These are the best and the worst of the values that I tried."
runs.varied.main_term: "Most of the change to {value} is in the term {name}: {changed} against {usual}."
runs.share_succeeds: "It succeeds in {share} of them."
runs.as_expected: "That is just what {agent} does: {where}, it chooses to {way}."
runs.choice: "{where}, {agent} chooses to {own}, rather than {yours}."
runs.forbidden: "The environment's action mask does not allow your action at step {step}."
runs.in_that_episode: "In that one episode,"
runs.as_things_are: "Without that change, the two compare as follows."
runs.both: "going its own way it {own_outcome}, and earn {own}. Your way, it {outcome}, and earn {yours}."
runs.both_last: "its own way earns {own} over the {steps}, and yours {yours}."
runs.never: "Your way, it would never {events}."
runs.again: "Over {runs} runs from that moment with other luck, it earns {own} on average and your way {yours}: {gap}."
runs.again_like: "Chance has already settled a part of the future that it cannot see{hidden}, so I compared the two ways at the {runs} most similar moments of this and other episodes. There it earns {own} on average and your way {yours}: {gap}."
runs.one_episode: "I can compare the two ways only in this one episode. It turns on later values that the agent cannot see{hidden}, so I give no verdict on the agent."
runs.near_the_end: "Your way earns more here, but not at like moments earlier in an episode. It may only profit from the end being near, which the observation does not show, so I give no verdict on the agent."
runs.moments_stopped: "The time ran out while I looked for the moments that matter most."
runs.hidden_in: " (in {names})"
runs.seeded: "The environment draws from a generator that its reset does not seed, so I seeded that for each episode."
runs.outside.actions: "the agent sends {value} as number {position} of an action, where the action space declares {range}"
runs.outside.observations: "number {position} of the observation reaches {value}, where the observation space declares {range}"
runs.worst_term: "It falls furthest behind in the term {name}: {own} against {random}."
runs.best_term: "Most of it comes from the term {name}, which pays {own}."
runs.again_unpaired: "Over {runs} runs, it earns {own} on average and your way {yours}: {gap}."
runs.gap: "yours minus its own is {span} (95% interval)"
runs.same_gap: "the difference is the same in each"
runs.main_term: "Most of the difference is in the term {name}: {own} its way, and {yours} yours."
runs.discounted: "With later rewards discounted, its own way is worth {own}, and yours {yours}."
runs.tie: "Your way is as good."
runs.narrowly: "That interval only just misses 0. I looked several times as the runs came in, so I ask for more evidence than that."
runs.too_close: "My runs cannot tell the two ways apart, so I give no reason for one over the other."
runs.better: "Your way is really the better one."
runs.slightly_worse: "Your way is only a little worse, so no rule needs to explain it."
runs.worse: "Its own way is the better one."
runs.unexplained: "I found no misunderstanding of {nouns} that would explain your way."
runs.nothing_to_change: "I found no change to its world that makes yours right."
runs.works: "If {belief}, your way would work: it {outcome}."
runs.would_be.better: "If {belief}, your way would be the better one"
runs.would_be.as_good: "If {belief}, your way would be as good as its own"
runs.would_be.near: "If {belief}, your way would be about as good"
runs.and_so: "{would}: it {outcome}."
runs.there: "With that change, yours earns {yours}, and its own {own}."
runs.there_on_average: "Over {runs} runs with that change, yours earns {yours}, and its own {own}."
runs.shown.by_runs: "That is how the two ways would compare there. I did not train the agent again."
runs.shown.confirmed: "Trained on for {steps} steps in that world, {agent} came to do as you expected in all {runs} runs, and in none without the change."
runs.shown.control_too: "That shows that your way would work there, but not that the change is why {agent} would take it: trained on for {steps} steps, it can come to do so without the change too."
runs.shown.unmoved: "That shows that your way would work there, not that {agent} would choose it: trained on for {steps} steps in that world, it did not reliably come to do so."
runs.grid: "The best way was worked out on a grid of {points} states, and run in the real environment."
runs.unrepeatable: "This environment does not repeat an episode under its seed, so no run meets just the same moment. The averages hold all the same."
runs.term: "the reward term {name}"
runs.term.more.fact: "{noun} weighs as little as it does"
runs.term.more.without: "{noun} weighed {factor} times as much"
runs.term.less.fact: "{noun} weighs as much as it does"
runs.term.less.without: "{noun} were divided by {factor}"
runs.term.absent.fact: "{noun} counts"
runs.term.absent.without: "{noun} counted for nothing"
runs.time.fact: "an episode is cut off after {steps}"
runs.time.without: "it had {steps}"
runs.noise.fact: "chance has a part in each step"
runs.noise.without: "chance always had its typical outcome"
runs.noise.noun: "chance"
runs.mask.fact: "an action mask forbids some actions"
runs.mask.without: "there were no action mask"
parameter.switched: "{setting} were set"
parameter.noun: "the {name}"
parameter.fact: "{noun} is only {old}"
parameter.fact_high: "{noun} is as much as {old}"
parameter.without: "{noun} were {new} instead of {old}"
minigrid.thing: "the {colour} {kind}"
minigrid.open: "open {thing}"
minigrid.pick_up: "pick up {thing}"
minigrid.lock.fact: "the door is locked, and opens only with its key"
minigrid.lock.without: "no door were locked"
minigrid.door.fact: "a closed door has to be opened"
minigrid.door.without: "there were no doors"
minigrid.lava.fact: "lava ends the episode"
minigrid.lava.without: "there were no lava"
minigrid.walls.fact: "it cannot pass through walls"
minigrid.walls.without: "there were no inner walls"

# What runs show to be wrong
outcome.ends: "ends the episode with a reward of {reward}"
outcome.goes_on: "has one and the same result, with a reward of {reward},"
sampled.too_close: "By the model that I learnt from samples, its own choice is worth {own} and yours {expected}, each with the best play after it. That is within the samples' error, so I cannot say that either is better."
diagnosis.hidden_state.history: >-
  The observation hides something that matters. To {action} {where} {outcome} in {here} of the tries
  on one of these ways, but in {usually} of the tries after other pasts. No model of the observations
  can be right, so I trust only runs of the real environment. Add to the observation what the
  environment or its wrappers remember, or give the agent a memory.
diagnosis.hidden_state.return: >-
  The observation leaves out {attributes}, which chance decides and the outcome depends on. A model
  of the observations promises {model} where real episodes earn {real}, so I trust only real runs.
  Add it to the observation, or give the agent a memory.
diagnosis.hidden_state.setting: >-
  The observation leaves out {attributes}, which is drawn anew for each episode and decides how it
  goes. Without it, {agent} succeeds {success} of the time. Check whether it needs to see that.
diagnosis.missing_normalization.checkpoint: >-
  This checkpoint was trained behind VecNormalize, and now gets raw observations. Unless that scaled
  only the rewards, this is not the agent that was trained. Give its statistics with --normalize.
diagnosis.time_limit.run_agent: >-
  The time limit cuts {agent} off after {limit} steps, and it would have arrived after {steps}.
  Raise the limit, or let it observe the time left.
diagnosis.time_limit.run_expected: >-
  The time limit cuts your way off after {limit} steps, and it would have arrived after {steps}.
diagnosis.loop.run: >-
  From step {step} on, {agent} is caught in a loop of length {length} until the time is up. {advice}
diagnosis.reward_loop.run: >-
  From step {step} on, {agent} goes round a loop of length {length} that pays {pay} each time, and
  never finishes. Pay that reward only once, or as a difference of potentials.
diagnosis.other_discount.run: >-
  It was trained with a discount of {discount}, and by that your way is worth {loss} less, since its
  rewards come later. Train with a higher discount if the plain sum is what you care about.
diagnosis.other_discount.fitted: >-
  It seems to have learnt with a short discount: its values along this episode fit one of about
  {discount}. By that, its own way is worth {own} and yours {yours}, since your gain comes later. Check
  the discount that it was trained with.
diagnosis.untrained.run: >-
  It does no better than random actions, which earn {random} against its {own}.{term} Train it for
  longer, and check that it gets the observations that it was trained on.
diagnosis.below_random.run: >-
  It does worse than random actions, which earn {random} against its {own}.{term} Check that it was
  made for these settings, that it reads the observation in the right order, and that it does not take
  the highest of numbers that are costs.
diagnosis.state_leak.run: >-
  An episode depends on those before it, since reset does not restore {attributes}. Played three times
  in a row with seed {seed}, {agent} earns {returns}. Unless that is meant, set it anew in reset. My
  averages are those of one environment that is used episode after episode.
diagnosis.action_scale.range: >-
  The agent gives actions from {own}, and the environment takes them from {real}. They are passed on
  unscaled. Wrap the environment in RescaleAction, as the agent expects.
diagnosis.action_scale.start: >-
  The agent's library ignores where a Discrete space starts: it sends actions from {own}, and the
  environment declares {real}. I pass them on as its predict does. Let the space start at 0, shift
  the action in step, and train again.
diagnosis.early_exit.run: >-
  It fails after about {steps} steps, sooner than random actions do, and so earns {own} against
  their {random}: steps cost, and failing stops the cost. Make failing dearer, or steps cheaper.

# What the agent looks at, how its episodes end, and how it is wired
inputs.region: "rows {top} to {bottom}, columns {left} to {right}"
inputs.region_of: "{region} of {image}"
inputs.relies: "It relies most on {name}. When one input at a time is given its values from other moments, it loses {losses}."
inputs.loss: "{loss} for {name}"
inputs.idle: "Nothing changes for {names}."
inputs.several: "{count} of the inputs"
inputs.none: "None of the inputs that I scrambled makes a clear difference to its return."
inputs.left_out: "I could scramble only {tried:,} of the {total:,} inputs that vary, beginning with those that sway its choices most."
inputs.saw: "At step {step} it saw {values}."
inputs.turn: "With {name} at {value} and the rest the same, it would have chosen {how}."
inputs.no_turn: "No change of one input, within the values that it meets, would have made it choose {how}."
inputs.as_expected: "as you expected"
inputs.as_the_other: "as the other does"
inputs.title: "Return lost when an input is scrambled"
inputs.regions_title: "The regions of its image that matter"
inputs.lost: "return lost"
tree.found: "These rules play nearly as well. Over {episodes} episodes they earn {value}, and the agent {own}."
tree.rule: "If {conditions}, {action}."
tree.always: "Always {action}."
tree.at_most: "{name} is at most {value}"
split.above: "{name} is above {value}"
split.below: "{name} is below {value}"
split.beyond: "{name} is further than {value} from 0"
endings.group: "In {count} of {total} episodes it {how}, after about {steps} steps and with a return of {value}."
endings.terminated: "comes to an end"
endings.terminated.success: "succeeds"
endings.terminated.failure: "fails"
endings.truncated: "reaches the time limit"
endings.labels: "{how} with {labels}"
endings.sign: "At the end, {condition} in {share} of these, and in {others} of the others."
endings.title: "How episodes end"
wiring.reverse: "reverse the order of its inputs"
wiring.swap: "swap {one} and {other}"
wiring.negate: "negate {what}"
wiring.multiply: "multiply {what} by {factor}"
wiring.divide: "divide {what} by {factor}"
wiring.multiply.angle: "{change}, as from radians to degrees"
wiring.divide.angle: "{change}, as from degrees to radians"
wiring.as_held: "show it “{name}” as the environment holds it, where {what} is now that times {factor}"
wiring.as_held.shifted: "show it “{name}” as the environment holds it, where {what} is now that times {factor}, plus {shift}"
wiring.add: "add {amount} to {what}"
wiring.subtract: "take {amount} from {what}"
wiring.wrap: "wrap {what} to within {half} of {centre}"
wiring.mirror: "count {what} from its other end"
wiring.transpose: "number the cells of a grid of {rows} by {columns} column by column, and not row by row"
wiring.from_fahrenheit: "convert {what} from Fahrenheit to Celsius"
wiring.from_celsius: "convert {what} from Celsius to Fahrenheit"
wiring.from_kelvin: "convert {what} from kelvins to Celsius"
wiring.map_inputs: "map its inputs from their declared range to the range {target}"
wiring.standardise: "give each input a mean of 0 and a standard deviation of 1"
wiring.observation: "its observation"
wiring.all_inputs: "all its inputs"
wiring.all_actions: "its actions"
wiring.swap_actions: "swap the actions {names}"
wiring.as: "{one} as {other}"
wiring.send: "send {pairs}"
wiring.add_one: "add 1 to the number of each action"
wiring.take_one: "take 1 from the number of each action"
wiring.map_actions: "map its actions from the range {source} to the range {target}"
wiring.unclipped: "{change}, even past their declared range"
wiring.rival: "{change} ({value})"
wiring.rivals: "It does about as well if I {changes}, so the fault may be there instead."
wiring.poor: "It earns less than it could."
wiring.doubt: >-
  That has two readings, and I cannot tell them apart: it is wired wrongly there, or its policy does not
  fit this environment and the change happens to help.
wiring.left_out: "I had time to try only {tried:,} of the ways in which it may be wired wrongly."
wiring.stopped: "The time ran out before I had checked its wiring and ranked its inputs."
diagnosis.observation_mismatch.order: >-
  {lead} If I {change}, it earns {mended} instead of {own}, over {episodes} episodes.{rivals}{doubt}
  Check whether the observation has the order that the agent was made for.
seems.observation_mismatch.order: "Its inputs seem to be in the wrong order."
diagnosis.observation_mismatch.sign: >-
  {lead} If I {change}, it earns {mended} instead of {own}, over {episodes} episodes.{rivals}{doubt}
  Check whether that input has the sign that the agent was made for.
seems.observation_mismatch.sign: "An input seems to have the wrong sign."
diagnosis.observation_mismatch.signs: >-
  {lead} If I {change}, it earns {mended} instead of {own}, over {episodes} episodes.{rivals}{doubt}
  Check the sign of its error, and whether it takes the highest of numbers where it should take the
  lowest.
seems.observation_mismatch.signs: "It seems to go for the opposite of what it should."
diagnosis.observation_mismatch.scale: >-
  It earns {mended} instead of {own} if I {change}, over {episodes} episodes.{rivals} So check first the
  units of that input, and any scaling that was applied in training. The factor is only one of a few that I tried, and proves no such fault: if the units are right, the agent's gain or its training is off.
clue.offset: >-
  It earns {mended} instead of {own} if I {change}, over {episodes} episodes.{rivals} So check first for
  an offset there: a biased sensor, a count from 1, or a normalisation that only training had. That
  proves no such fault: if the input is right, the agent's threshold, its target or its training is off.
diagnosis.observation_mismatch.units: >-
  It earns {mended} instead of {own} if I {change}, over {episodes} episodes.{rivals} If that input is a
  temperature, check its units. If not, check its scale and its offset.
diagnosis.observation_mismatch.normalization: >-
  It earns {mended} instead of {own} if I {change}, over {episodes} episodes.{rivals} So check first
  whether it was made for normalised inputs, and now gets raw ones.
diagnosis.observation_mismatch.angle: >-
  {lead} If I {change}, it earns {mended} instead of {own}, over {episodes} episodes.{rivals}{doubt} If
  that is an angle, check whether it is wrapped before the agent acts on it.
seems.observation_mismatch.angle: "An angle seems not to be wrapped."
diagnosis.observation_mismatch.model: >-
  {lead} If I {change}, its value is {mended} instead of {own}.{doubt} Check whether its policy is
  indexed as it was when it was made.
seems.observation_mismatch.model: "It seems to number the states otherwise than the environment does."
diagnosis.action_scale.model: >-
  {lead} If I {change}, its value is {mended} instead of {own}.{doubt} Check whether the agent and the
  environment number the actions alike.
seems.action_scale.model: "Its actions seem to be in the wrong order."
diagnosis.costs_as_scores.model: >-
  {lead} If I take the action that it rates lowest, its value is {mended} instead of {own}.{doubt} Check
  whether it should choose by argmin, and the sign of the reward in training.
seems.costs_as_scores.model: "Its ratings seem to be costs."
diagnosis.costs_as_scores.run: >-
  {lead} If I take the action that it rates lowest, it earns {mended} instead of {own}, over {episodes}
  episodes.{doubt} Check whether it should choose by argmin, and the sign of the reward in training.
seems.costs_as_scores.run: "Its ratings seem to be costs."
diagnosis.random_choices.run: >-
  It acts partly at random: asked again about the same observation, it gives other answers. If I take
  its usual answer, it earns {mended} instead of {own}, over {episodes} episodes. Switch off epsilon,
  action noise and dropout when you evaluate it.
diagnosis.shared_observation.run: >-
  The agent and the environment share one observation array, which is overwritten in place. If I hand
  it a copy at each step, it earns {mended} instead of {own}, over {episodes} episodes. Return a new
  array from reset and step, or copy it before the agent keeps or changes it.
diagnosis.state_leak.agent: >-
  The agent carries something over from one episode to the next. Played first and then twice later, the
  episode with seed {seed} earns {returns}. Clear its memory as each episode begins. I call its method
  reset for that, if it has one.
diagnosis.action_mask.ignored: >-
  It ignores the action mask: at {share} of its steps, it takes an action that the environment marks
  as not allowed. Apply the mask before it chooses.
diagnosis.action_mask.applied: >-
  It works only behind the action mask, since the action that it rates highest is often not allowed.
  Without the mask it earns {mended} instead of {own}, over {episodes} episodes. I applied the mask for
  all other figures here, so check that your own loop does too.
diagnosis.lag.run: >-
  It acts on old news: the effect of an action shows in its observation up to {steps} late. If {belief},
  there would be no such delay, and it would earn {mended} instead of {own}. Unless the delay is meant, remove it;
  otherwise make the agent allow for it.
diagnosis.broken_input.not_finite: >-
  The environment gives {value} as {name}, first at step {step} of the episode with seed {seed}. No
  choice that rests on that input means anything. Look for a division by zero or a missing value.
diagnosis.broken_input.stuck: >-
  The input {name} is stale. It shows “{attribute}” at the reset, and keeps that value while
  “{attribute}” changes. Unless that is meant, update it in step.
diagnosis.reward_loop.failure_pays: >-
  The reward seems to pay more for going on than for finishing: its failed episodes earn {own} until the
  time is up, and the successful ones that I saw earn {success}.{term} Check whether a reward can be
  collected again and again, and pay it only once or as a difference of potentials.
diagnosis.sparse_reward.run: >-
  I met no reward that it could learn from: every step pays {reward}, in its own episodes and in {steps}
  steps of random actions. Training has probably never reached the goal. Check that the goal can be
  reached in time, and try a shaped reward, easier starts or more exploration.
diagnosis.untrained.steps: >-
  This checkpoint was trained for only {steps} steps, which is probably too few. It earns {own}, and
  random actions earn {random}. Train it for longer, and check that the right checkpoint was saved.
diagnosis.other_reward.clipped: >-
  It seems to have learnt from clipped rewards: its values and its choices fit rewards from -1 to 1,
  while the real ones reach {largest}. Scale the rewards in training, and do not clip them.
diagnosis.other_world.choices: >-
  Nearly all its choices would be the best ones if {belief}. In this environment, {fact}. If it was made for other
  settings, train it again with these.
diagnosis.terminal_value.rating: >-
  It overrates an ending. It gives {rating} to its choice to {action} {where}, which ends the episode and
  pays {pays}. If its ratings are Q-values, check that the update adds no later value once an episode
  has terminated.
checkup.best: "I found nothing wrong with it: it does about as well as the best policy."
checkup.best_fails: >-
  It does about as well as the best policy, and yet it succeeds in only {share} of its episodes. So look
  at the environment and not at the agent: the task is that hard, or its reward does not favour success.
checkup.loses: "It loses most {where}, where it chooses to {own} and should {best}."
checkup.unused: "I never saw it choose to {actions}. If it should, check how its output becomes an action."
checkup.sound: "I found nothing wrong with it in {episodes} episodes."
checkup.clues: "My other checks found no fault."
checkup.unknown: "It may have room to improve, but my checks of its inputs, its actions and its reward found no fault."
checkup.fails: "It fails in {share} of its episodes, and I could not find out why."
checkup.figures: "It earns {own}, where random actions earn {random}."
checkup.figures_constant: "It earns {own}, where random actions earn {random}, and always choosing to {action} earns {constant}."
clue.constant: >-
  It does poorly: over {episodes} episodes it earns {own}, and simply always choosing to {action} earns
  {mended}.
clue.outlier: >-
  One of its {episodes} episodes is far worse than the rest: that with seed {seed} earns {worst}, where
  the median is {usual}.
clue.outliers: >-
  Of its {episodes} episodes, {count} are far worse than the rest: that with seed {seed} earns {worst},
  where the median is {usual}.
clue.outlier.open: "That may be bad luck, or a fault that only some episodes meet. To look at it, ask with --seed {seed}."
clue.outlier.mended: >-
  If I {change}, that episode earns {rescued}, and {episodes} new episodes earn {mended} against {own}.
  Check whether the agent needs that correction; so few bad episodes do not prove it.
clue.random: >-
  It acts partly at random: asked again about the same observation, it gives other answers. Unless that
  is meant, switch off epsilon, action noise and dropout. Its usual answer earns {mended} against {own},
  which is no clear gain over {episodes} episodes.
clue.helps: >-
  It earns {mended} instead of {own} if I {change}, over {episodes} episodes.{rivals} That may point to a
  fault there, or only to room for tuning.
clue.lag: >-
  The effect of an action shows in its observation up to {steps} late. That may be meant, but an agent
  that does not allow for such a delay overshoots.
clue.bins: >-
  Its bins may be too coarse. Of its {bins} bins for {name}, one holds {share} of its steps, so the table
  cannot tell {low} from {high}. If those need different actions, no training helps: use finer bins there.
clue.blank: "At {share} of its steps, its table rates all actions alike, as if training had never been there."
clue.dead: "Nothing ever changes {names}, always at {values}. If that should vary, the observation is not filled in."
clue.clipped: "At {share} of its steps, {name} sits at {value} and goes no further. If it is clipped, the agent cannot see how far beyond that it is."
clue.jump: "The input {name} moves in small steps, but jumps from {before} to {after} at once, as an angle or an overflowing number does. Check that the agent allows for that."
clue.unobserved: >-
  The observation leaves out {attributes}, on which the rest of an episode depends. Situations that
  differ only in that look alike to the agent. If it needs to know, add that to the observation.
clue.default: >-
  If {belief}, as it is by default, it would earn {mended} instead of {own}. If it was made for that
  setting, it does not carry over to this one.
clue.setting: >-
  If {belief}, it would nearly always succeed, and earn {mended} instead of {own}. Check whether it was
  made for that setting.
clue.saturated: "Its actions are at their limits {share} of the time. Check its gain, and the scale of its inputs and actions."
clue.paid_to_fail: >-
  It fails and is well paid for it: it earns {own} without succeeding, and random actions earn {random}.{term}
  Check whether that reward can be collected again and again.
diagnosis.observation_mismatch.statistics: >-
  From the very start, {name} is far from anything in training: it is {value}, where the training
  statistics have a mean of {mean} and a standard deviation of {deviation}. No swap or factor that I
  tried mends it. Check that input's units and offset, and that the statistics are this agent's.
diagnosis.action_scale.order: >-
  {lead} If I {change}, it earns {mended} instead of {own}, over {episodes} episodes.{rivals}{doubt}
  Check whether the agent and the environment number the actions alike.
seems.action_scale.order: "Its actions seem to be in the wrong order."
diagnosis.action_scale.sign: >-
  {lead} If I {change}, it earns {mended} instead of {own}, over {episodes} episodes.{rivals}{doubt}
  Check which direction the environment counts as positive.
seems.action_scale.sign: "Its actions seem to have the wrong sign."
diagnosis.action_scale.scale: >-
  It earns {mended} instead of {own} if I {change}, over {episodes} episodes.{rivals} So check first the
  units of its actions, and any rescaling that was applied in training. The factor is only one of a few that I tried, and proves no such fault: if the units are right, the agent's gain or its training is off.
diagnosis.observation_mismatch.as_held: >-
  {lead} If I {change}, it earns {mended} instead of {own}, over {episodes} episodes.{rivals}{doubt}
  Check the units, the sign and the offset of that input.
seems.observation_mismatch.as_held: "An input seems not to be what the agent expects."
diagnosis.action_scale.mapping: >-
  {lead} If I {change}, it earns {mended} instead of {own}, over {episodes} episodes.{rivals}{doubt}
  Check whether they were rescaled in training, and are not now.
seems.action_scale.mapping: "Its actions seem to be on the wrong scale."
diagnosis.needs_sampling.run: >-
  It does better when it draws its actions: it then earns {mended} instead of the {own} of its likeliest
  ones, over {episodes} episodes. If it drew them in training, run it with deterministic=False, or here
  with --sample.
diagnosis.constant_action.run: >-
  Whatever it sees, it chooses to {action}, and earns {own}; random actions earn {random}. Check that
  its weights are loaded and its inputs scaled, or whether the policy collapsed in training.
diagnosis.constant_action.other: >-
  Whatever it sees, it chooses to {action}, and earns {own}. Even always choosing to {other} earns
  {mended}. Check that its weights are loaded and its inputs scaled, or whether the policy collapsed
  in training.
diagnosis.reward_sign.run: >-
  The term {term} is named as a cost, but is added to the reward: it pays {paid} an episode. With its
  sign turned, the same episodes earn {mended} instead of {own}. If it is a cost, subtract it and
  train again.
diagnosis.future_leak.run: >-
  The input {name} gives away the value that {other} will have at step t + {ahead}. When it arrives that
  much later, the agent earns {mended} instead of {own}. Unless that is really known in advance, build
  the input from earlier values only, and train again.
parameter.mujoco.gravity: "gravity"
parameter.mujoco.mass: "the total mass"
parameter.mujoco.friction: "the friction"

# A comparison. {rival} is the other agent, or the same one under another setting.
versus.other: "the other agent"
versus.setting: "the same agent with {setting}"
versus.unnamed: "the other setting"
versus.terms_title: "The return by reward term"
versus.title: "The other"
versus.valued_how: "Undiscounted returns of whole episodes in the real environment, on the same seeds."
versus.same: "I found no difference between {agent} and {rival}."
versus.better: "{agent} does worse than {rival}."
versus.worse: "{agent} does better than {rival}."
versus.tie: "{agent} does just as well as {rival}."
versus.too_close: "My runs cannot tell whether {agent} does better or worse than {rival}."
versus.returns: "Over {runs} episodes with the same seeds it earns {own}, and {rival} earns {theirs}."
versus.gap: "The other's return minus its own is {span} (95% interval)."
versus.success: "It succeeds in {own} of them, and the other in {theirs}."
versus.term: "The term that adds most to the difference is {name}: {own} against {theirs}."
versus.part: "In the episode with seed {seed} they first part at step {step}: it chooses to {own}, and the other to {theirs}."
versus.never_part: "In the episode with seed {seed} they take the same actions."
versus.disagree: "Along its own episodes, the other would choose differently at {share} of the steps."
versus.sign: "They differ most when {condition}: that holds at {share} of those steps, and at {others} of the rest."
versus.overtakes: "If {belief}, the other would be the better one: over {runs} episodes it would earn {theirs}, against {own}."
versus.catches_up: "If {belief}, the other would be about as good: over {runs} episodes it would earn {theirs}, against {own}."
versus.unexplained: "No change to the environment that I tried makes the other the better one."
