# What the bot says outside the two engines. {names} are filled in by str.format.

greeting: >-
  Hello! I teach at your pace, and I can tell you why an agent did something you didn't expect.
  Try "explain Quarto" or "why didn't the taxi go north?". Say "help" for more.
greeting_topic: 'Hello! I teach at your pace. Try "explain {topic}", or say "help" for more.'
greeting_no_topic: Hello! The topics here are private. If you have an invitation, open its link.
owner_only: This is the owner's studio. Open the link that "howcome serve" or "howcome invite owner" prints.
welcome_back: Welcome back! We have covered {covered} of the {total} points of {topic}.
help: |-
  I can teach you {topics}: say "explain" and the name. Then answer in your own words, or just say "go on".
  - Tell me how it's going: "ok", "huh?", "not sure", or the point as you understood it.
  - Ask for "an example", "more detail" or "that again", or ask any question.
  - At a question, ask for "a hint", or say "just tell me" or "I was right".
  - Test yourself: "test me", "10 questions on chapter 2", "the ones I got wrong".
  - Change the plan: "just the essentials", "all of it", "bigger chunks", "I have five minutes", "my exam is on the 7th".
  - Steer: "skip", "back", "go to chapter 3", "I know this already", "summarize it", "overview", "how am I doing?", "show me everything", "stop", "start over".
  Come back and say "review" to go over what is fading. On Slack and Telegram, say "remind me to review".
help_agents: I can also explain agents. Ask "what agents do you have?".
help_taxi: |-
  I can also explain agents. Ask "what agents do you have?", "show me the taxi" or "why didn't the taxi go north?". After an answer, try "I knew that", "how sure are you?" or "what if there were no walls?".
help_memory: I remember what you have learned until you say "forget me". I understand English only.
take_your_time: "Take your time."
welcome: You're welcome!
welcome_briefly: You're welcome!
welcome_in_lesson: You're welcome! Say "go on" when you're ready.
goodbye: Goodbye, and come back any time!
goodbye_in_lesson: Goodbye! I have kept your place in {topic}.

identity: >-
  I'm howcome, a program that teaches from the notes it is given, and explains what agents do. What I
  teach comes from those notes; "help" says what you can ask.
noted: Fair enough.
glad: Good to hear.
question_still_open: Answer my question when you're ready.
bored: >-
  Let's change the pace, then. Say "test me" to see what you can skip, "just the essentials" for the
  short version, or "no more questions" to only read.

off_topic: I didn't follow that. I can teach a topic or explain what an agent did; "help" says more.
offer_topic: Would you like the lesson on {topic}?
offer_covering_topic: That comes up in {topic}. Would you like the lesson on it?
off_topic_in_lesson: >-
  I didn't follow that, so we're still where we were. Tell me if the last point was clear, ask me
  about it, or say "help".
no_commands: >-
  I have no slash commands by that name, so nothing has changed. Plain words will do, such as "help".
too_long: >-
  That message has {length:,} characters, and I can take {limit:,}. Nothing has changed: could you
  put it more briefly?
unknown_topic: I have no lesson on that. I can teach {topics}, and the rules of any agent's world.
no_topic_covers: That's not covered in any of my topics, as far as I can find. Say "help" to see what they are.
from_topic: "From my notes on {topic}:\n\n{answer}"
no_lesson: We're not in a lesson just now. What would you like to do?
topics: I can teach you {topics}. Say "explain" and the name.
which_topic: Which topic do you mean? I have {topics}.
no_lesson_ok: Good. What would you like to do next?
rule_lesson_ended: All right, we'll leave that rule.
nothing_to_stop: All right. No lesson is running.
paused: 'We have paused {topic}. Say "go on" whenever you like.'

offer_resume: Shall we go on with {topic}?
offer_start_over: Start {topic} again from the beginning? Your progress in it would be cleared.
offer_forget: Delete your lessons and all that I have learned about you? This can't be undone.
export: |-
  This is what I believe about you:

  ```json
  {data}
  ```

  For the whole record with your lessons, use the download in the web page's panel, or run `howcome partner export`.
forgotten: Done. I have forgotten you.
declined: All right, nothing has changed.

# Assignments
greeting_assigned: Hello! I teach at your pace, and you can ask me questions at any time.
assigned: "You are asked to pass the test on {topic}, with {mark}% or more."
assigned_by: "You are asked to pass the test on {topic} by {due}, with {mark}% or more."
assigned_changed: '{topic} has changed since you passed it. Ask "what changed?" to see how. The next test asks just what is new.'
owner_sees: >-
  The person who assigned it sees whether you have begun, and your tests' scores and dates. They see
  which questions people miss, but not your words.
test_counts: "This test counts, and the pass mark is {mark}%. There are no hints, and only my own grades count."
test_passed: "You have passed the test on {topic}."
test_failed: 'That is below the pass mark of {mark}%. Say "test me on {topic}" to try again.'
update_failed: >-
  That is below the pass mark of {mark}%. Your earlier pass stands, but the changes are still to be
  passed. Ask "what changed?" to see them, or say "test me on {topic}" to try again.
result_none: "You haven't finished a test on {topic} yet."
result_passed: "You have passed the test on {topic}, with {score}%."
result_failed: "You haven't passed {topic} yet: your last test came to {score}%."
result_update_failed: "Your test on the changes came to {score}%, which is not enough."
nothing_assigned: No topic is assigned to you, so I have no test result of yours.
no_pass_to_compare: "I list changes since a pass of an assigned test, and you have none on {topic}."
no_changes: "I have no new or changed key point of {topic} since you passed it."
changes: "These points of {topic} are new or different since you passed it:"
more_changes: "And {count} more."
test_outdated: '{topic} changed during the test, so it does not count. Say "test me on {topic}" for a new one.'
button_test: Test me on {topic}
button_send_words: Send my words to the author
words_sent: I've passed that on, without your name.

# Reviews
welcome_back_to_review: Welcome back!
due: "{count} facts of {topics} are due for review."
due_one: One fact of {topics} is due for review.
next_review: The next review is due in {days} days.
next_review_soon: The next review is due in a day or so.
nothing_due_so_recap: Nothing is due for review yet, so here is a recap.
nothing_to_review: There is nothing to review yet. Facts come up for review some days after a lesson.
review_label: "{number}/{total}, {topic}"
review_over: That's the review.
review_score: You remembered {right} of {total}.
reminder: "{due} It takes a few minutes. Shall we?"
reminders_on: I'll write here when a review is due, at most once a day. Say "stop reminders" to end that.
reminders_off: All right, no reminders. Say "review" whenever you like.
cannot_remind: I can send reminders only on Slack and Telegram. Here, I'll say what is due when you come back.

# Agents
agents: I can show and explain {agents}. Say "show me" and a name.
no_agents: I have no agents to show you.
no_such_agent: I can't tell which agent you mean.
cannot_load: I can't work with that agent just now. Its code has failed, or needed more time or memory than I may give it. The log of my action server says more.
agent_slow: That agent is slow to answer. Please ask again in a minute, with its name. We can talk of other things meanwhile.
agents_busy: Many people are asking about agents just now. Please ask again in a moment.
cannot_tell: I can't tell that. I can say why it does something, how it fares, or what a change to its world would do.
aim_is: "Its aim is to {goal}."
from_description: "Its description says: {sentence}"
parameter_is: "{noun} is {value}."
reward_pays: "{noun} pays {value}."
reward_costs: "{noun} costs {value}."
start_is: Its {feature} is {value} at the start.
run_lasts: The run that I show lasts until step {steps}.
optimum_unknown: I can't tell what the best policy would earn, since I only run its world.
action_space_is: Its actions come from the space {space}.
gap_of_what: I have no way of yours to set beside its own. Ask me first why it didn't do something.
gap_behind: Its choice is worth {own} and yours {yours}, so yours is behind by {gap}.
gap_ahead: Its choice is worth {own} and yours {yours}, so yours is ahead by {gap}.
gap_none: Its choice and yours are both worth {own}.
whole_gap_behind: Its way is worth {own} and your whole plan {yours}, so yours is behind by {gap}.
whole_gap_ahead: Its way is worth {own} and your whole plan {yours}, so yours is ahead by {gap}.
whole_gap_none: Its way and your whole plan are both worth {own}.
gap_impossible: Its choice is worth {own}, and yours cannot be made at all.
discount_is: Its discount is {value:g}, so a reward counts that much of itself for each step that it lies ahead.
no_discount: A discount makes later rewards count less. I use none here, and compare its episodes by the plain sum of their rewards.
figures_of_model: What a choice is worth is the sum of the rewards from there on, on average, with later ones discounted. Costs count as negative, so a way that may end badly can be worth far below 0.
figures_of_runs: What it earns is the sum of an episode's rewards, with costs as negative. A 95% interval says where the average of very many episodes is likely to lie. A seed is the number that fixes the random draws of one episode. With “other luck”, I replay the episode up to that step, and draw what comes after it anew.
of_odds: likely, often, risky or chance
usual_goal: reach the goal, arrive or get there
worst_episode: Of the {runs} episodes that I ran, the worst is episode {seed}, where it earns {value}.
best_episode: Of the {runs} episodes that I ran, the best is episode {seed}, where it earns {value}.
episodes_alike: It earns {value} in each of the {runs} episodes that I ran.
best_constant: Of the single actions that I tried at every step, the best is to {action}, which earns {value}.
against_random: It earns {own} on average (95% interval {own_span}), and random actions earn {random} ({span}).
always: If it always chose to {action}, it would earn {value} on average over {runs} episodes (95% interval {span}), against {own} now.
random_better: It does better than random actions.
random_worse: It does worse than random actions.
random_unclear: I see no clear difference from random actions.
inputs_unknown: I can't tell what it looks at. I rank inputs only for an agent that I run on its observations, and only as time allows.
has_a_fault: My checks point to a likely cause, if you ask what is wrong with it.
no_fault: My checks found no fault that I can name.
compared_with: The other agent here is {other}.
not_comparable: I can't compare it with {other}, since the two do not act in the same Gymnasium environment.
random_not_run: I can't tell, since I have not run random actions in its world.
offer_rules: Its world's rules may help. Shall I take you through them?
success: It succeeds {chance:.0%} of the time.
success_and_failure: It succeeds {chance:.0%} of the time, and otherwise fails or runs out of time.
at_the_start: At the start, {clause}.
starts_at: It starts at {place}.
count_is: "At the start, {count} cells are marked “{noun}”: {places}."
only_one_is: At the start, the only cell marked “{noun}” is at {places}.
chance_is: The chance that it will {event} is {chance:.0%} at a step where that can happen.
cell_is: row {row}, column {column}
no_time_limit: It has no time limit.
time_limit_is: It has at most {steps} steps.
range_is: It can be from {low} to {high}.
actions_are: Its actions are to {actions}.
value_is: Its way is worth {value} on average, with later rewards discounted.
optimal: No other way is worth more on average, since I solved its world exactly.
not_optimal: It could do better. Its way is worth {value}, and the best one {best}.
episodes_last: An episode lasts {steps} steps on average.
nearest: "I can't tell that for sure. The nearest that I know: {text}"
nearest_question: I'm not sure that I follow, so I answer the nearest question, “{question}”
not_for_an_agent: I didn't follow that. I can say why {agent} does something, how it fares, or what a change would do.
no_chores: I never train or edit it, and know nothing of its training. I can look for what is wrong with it, or try a change to its world. A new version can be registered with `howcome agent add --replace`.
what_i_know: "This is what I know about that: {text}"
about_place: "About {agent}, starting at {place}: {text}"
way_what_if: What it would do
anything_more: All right. Ask me anything else about {agent}, such as why it did something or what a change would do.
aim_is_reward: Nothing describes its aim to me, so I judge it by the reward that its environment pays.
origin_solver: It is neither trained nor written by hand. I solve its world, and it always follows the best policy that I find, with no exploring and no learning.
origin_code: It is a function that was registered with its environment. I call it at each step, and never train it.
origin_file: It is a trained agent that was registered from a file. I run it as it is, and I don't know how it was trained.
policy_of_solver: I solve its world exactly, and in each state it takes the action that is worth most in the long run.
sees_the_state: "It sees the whole state of its world: {names}."
observes: It observes {names}.
rule_found: "These rules make {share}% of its choices in the {runs} episodes that I watched:"
habit_unplaced: For one choice, name its step. Here is how it chooses in general.
no_simple_rule: I found no few thresholds that give its choices.
rules_are: These are the rules of its world.
rules_are_code: Its other rules are in its environment's code, which I only run.
parameters_are: These are the numbers of its environment that I can change.
changes_are: I can change its start, its rewards, its chances and its discount, or ask what it would do if {changes}.
rewards_are: These are all the rewards of its world.
reward_is_code: Its environment's code works out the reward, so I tell what the runs show.
reward_of_episode: An episode pays {value} on average.
reward_of_each_step: In episode {seed}, every step pays {low}.
reward_of_step: In episode {seed}, one step pays from {low} to {high}.
no_episodes: I solve its world and keep no single runs of it.
picture_of_board: "The picture is a map of its world, and a number marks the step that first gets to a cell. Its letters are: {key}."
picture_walls: A line between two cells is a wall.
picture_of_states: The picture shows how its world stands, and lists the steps of each way.
picture_of_runs: The picture follows one episode step by step, and the table beside it gives averages over many.

# An agent's run
values_are: "{where}, the state is worth {value} with the best play. Each action's Q-value, with the best play after it, is {values}."
action_is_worth: "{value} to {action}"
values_unknown: I only run it, and read no values out of it. To see what another action would earn, ask why it does not take that one at some step.
states_are: It can reach {count:,} states before an episode ends.
step_does: At step {step}, {agent} chooses to {action}.
step_sees: At step {step}, with {values}, {agent} chooses to {action}.
step_gives: That step pays {reward}, and leaves {values}.
series_at: "{name} at {value}"
step_in_model: "{where}, {agent} chooses to {action}."
feature_is: its {feature} is {value}
before_the_step: Before that step, {clauses}.
step_leads: That takes it to {place}.
step_may_lead: One likely outcome takes it to {place}.
step_is_last: That is its last step.
ends_so: "This is how episode {seed} ends:"
moment_unknown: I couldn't find that moment, so here is the whole run.
route_is: "{agent} chooses to {way}. That is {steps} steps."
route_is_likeliest: if each step goes as it most often does, {agent} chooses to {way}. That is {steps} steps.
episode_goes: "In episode {seed} it chooses to {stretches}."
stretch: "{action} at steps {first} to {last}"
stretch_of_one: "{action} at step {first}"
and_so_on: and so on
in_episode: in episode {seed}
on_its_run: on the run that I show
does_at: "{run}, it chooses to {action} {count} times, at steps {steps}."
does_once: "{run}, it chooses to {action} once, at step {steps}."
does_not: "{run}, it never chooses to {action}."
from_to: "{first} to {last}"
others: others
used_in: It chooses to {action} in {used} of the {runs} episodes that I watched, at {steps} of their {total:,} steps.
used_in_none: It never chooses to {action} in the {runs} episodes that I watched.
as_far_as_seen: "Its rule for that, as far as I have seen:"
shares_are: Over {runs} episodes, it chooses to {shares}.
share_of: "{action} at {share:.0%} of the steps"
series_goes: In episode {seed}, {name} starts at {start}, ends at {end} and averages {mean}. Its lowest is {low}, and its highest {high}.
series_ranges: Over {runs} episodes it ranges from {low} to {high}.
at_the_end: at the end
feature_goes: Its {feature} starts at {start} and ends at {end}. Its lowest is {low}, and its highest {high}.

# An answer in plain words, and what its figures are
short_its: In short, its own choice is the better one.
short_yours: In short, you are right, and your way is the better one.
short_close: In short, my runs cannot tell which way is better.
short_tie: In short, both ways are equally good.
short_same: In short, you and it agree. It does just what you expected, so there is nothing to compare.
gain_is_clear: On the same seeds, the change in score is {span} (95% interval), so it is more than noise.
gain_is_unclear: On the same seeds, the change in score is {span} (95% interval), so it may be noise.
as_it_is: as things are
brief_runs: "{case}, an average episode lasts {steps} steps, and its rewards add up to {value}."
brief_failures: It fails in {failed} of the {runs} episodes that I ran.
short_by_runs: At step {step} it chooses to {action}, and I tried having it {wanted} instead. An episode then earns {yours} on average, against {own} its own way.
gap_in_success: Its way succeeds {own:.0%} of the time, and yours {yours:.0%}.
what_if_plainly: I changed its world as you said, and worked out its best way again. These are the rules as they really are.
in_short: in short
what_if_by_runs: I ran the same agent again with that one number changed.
rules_plainly: Its rules may make that clearer.
figure_is: "{figure} is {text}"
figure_in: 'That is from this sentence: "{sentence}"'
figure_unknown: I don't find {figure} among the figures of my last answers.
whose_own: for its own way
whose_yours: for your way
whose_usual: for the agent in its world as it is
whose_if: if {belief}
figure_value: the total reward to expect, {whose}, with costs counted as negative.
later_counts_less: Each step further ahead counts {less:.0%} less.
way_has_steps: That way has {steps} steps.
figure_choice: the total reward to expect from step {step} on, {whose}.
figure_whole_gap: the difference between what its way is worth, {own}, and what your whole plan is, {yours}.
figure_gap: the difference between what its choice is worth, {own}, and what yours is, {yours}.
figure_success: the chance of ending well, {whose}. I work it out from the chances of each step.
figure_mean: the score of an average episode, {whose}. I added up the rewards of each of {runs} runs, and took the mean.
figure_runs: the number of episodes that I ran for that average. The more there are, the narrower is its interval.
figure_successes: the share of my runs that ended well, {whose}.
figure_return: the sum of the rewards of one episode, {whose}.
made_of: it is made of {terms}.
term_is: "{value} from {name}"
unnamed_terms: rewards that its environment does not name
figure_rest: the part of the total reward that its environment does not name, {whose}.
figure_term: the part of the total reward that comes from {name}, {whose}.
figure_interval: one end of the 95% interval around the mean of {mean}. Episodes differ by luck, so the mean of very many is likely to lie from {span}.
figure_gain: one end of the 95% interval of your way's score minus its own, {span}. Above 0 your way is ahead, and below 0 it is behind.
figure_episode: the sum of the rewards of the {steps} steps of episode {seed}, {whose}. The last step pays {last}.
figure_of_seed: the sum of the rewards of episode {seed}.
figure_moment: by how much the episode's score changes if I replace its choice to {action} at step {step}, and then let it go on by itself.
figure_input: how much less it earns in an episode if I feed it {name} from other moments in place of the true value. The more it loses, the more it relies on that input.
figure_ending: the mean score of the {runs} episodes in which it {how}.
figure_random: the mean score of episodes in which every action is drawn at random.
figure_constant: the mean score of episodes in which it is made to {action} at every step.

# Questions by which the sentences of an agent's fact sheet are found
asks_event: What happens if it should {event}?
asks_chance: How likely is it, and what is the chance or probability?
asks_risk: What is the chance that it will {event}?
asks_feature: |-
  How much {feature} does it start with?
  What is the most {feature} that it can hold?
asks_where: Where is the {feature}?
asks_count: |-
  How many of {noun} are there?
  Where is each {noun}?
asks_time_limit: Is there a time limit?
asks_value: |-
  What total reward does it get?
  What is its expected return?
asks_success: |-
  How often does it succeed?
  Does it ever fail?
  Does it always make it?
  How often does it make it?
  How reliable is it?

# Making a why-question clear
which_agent: Which agent do you mean?
which_step: Which step do you mean?
which_action: At step {step}, {agent} chooses to {action}. What did you expect instead?
not_placed: I couldn't place {words}.
span_unclear: I couldn't tell up to which step you mean that.
counts_steps: I count in steps, not seconds. The choices below go by the environment's frame rate.
several_actions: That fits more than one of its actions.
does_often: "{agent} chooses to {action} more than once."
does_never: "{agent} never chooses to {action} on this run."
no_such_step: There is no such step, since {agent} is done after step {steps}.
not_a_detail: I couldn't place that. Pick one of these, or say "never mind".

# Answering it
about: "About {agent}: {text}"
about_episode: "About {agent}, in episode {seed}: {text}"
read_as: I take it that you expected it to {way}, {where}.
read_as_instead: I take it that you did not expect it to {action} {where}, so I compare that with a choice to {way}.
read_as_mistaken: It does not {way} {where}, but chooses to {action}. I compare those two.
read_as_either: I take it that you expected it to {ways}, {where}. The better of those is to {way}.
at_start: from the start
at_step: at step {step}
from_place: starting at {place}
clicked: In {agent}, {moment}, why not {action}?
from_that_step: I take its way up to step {step} as given.
as_the_usual_way: No rule explains that step alone, so I take it as part of a plan to {way}.
several_reasons: More than one thing could explain that.
did_you_know: Did you know that {fact}?
then_this: Then here is the likeliest reason.
or_this: There is another possibility.
known_so_not: You already know that {facts}, so the reason may lie elsewhere.
known_but_only: You have shown that you know the rule behind this, but I find no better reason.
briefly: "The reason is that {facts}. You expected it to act {beliefs}."
no_other_explanation: I found no other explanation as simple as that.
rule_noted: Good, I'll take that rule as known from now on.
inquiry_gone: I no longer have that answer at hand. Please ask the question again.
sure_of_what_if: I worked that what-if out exactly from its changed world, so it is as sure as the rules of that world.
sure_of_what_if_by_runs: I measured that what-if in real episodes, so where chance has a part, its figures are as sure as their intervals.
sure_of_model: I work that out exactly from the rules of its world, so it is as sure as those.
sure_of_runs: I measured that in real episodes of its environment. Where chance has a part, an average is as sure as its 95% interval.
as_for_the_answer: "As for my answer before that:"
sure_of_choice: I'm sure of what it does and what each choice is worth, since I worked both out from its world.
sure_tried: I tried {nodes:,} changes to that world.
sure_stopped: I tried {nodes:,} changes to that world, but could not try them all.
sure_only: Only one fits, though I can't know that it is what you had in mind.
sure_several: "Of those, {count} fit, and I put first what you are likeliest to have missed. That part is a guess."

# What if
what_if_other: if {belief}, {agent} would {way}.
what_if_best: if {belief}, the best way would be to {way}. I worked that out exactly, without training the agent again.
what_if_same: if {belief}, {agent} would do just the same as now, and {way}.
way_goes_on: "{way}, and keep at that unless chance takes it somewhere else"
length_changes: That is {changed} steps instead of {usual}.
success_changes: It would succeed {changed:.0%} of the time instead of {usual:.0%}.
other_threshold: With its threshold on {name} at {new} instead of {old}, it would earn {changed} on average over {runs} episodes (95% interval {span}), against {usual} now.
copy_of_its_rules: "I left its code alone, and ran a copy of the rules that I have seen it follow:"
better_threshold: I tried moving each of its thresholds, and checked the best move on new episodes.
no_better_threshold: I tried moving each of its thresholds, and found no move that clearly earns more.
no_threshold: I can change only its environment, or a threshold if a few rules make all its choices.
some_discount: its discount were 1%
tips_at: It keeps its way if {kept}. But if {belief}, the best way would be to {way}.
never_tips: I found no value at which it leaves its way, from the case that {lowest} to the case that {highest}.
tips_on_what: Ask me first for one value, as in "what if a step cost 5?". Then I can look for the value at which its way changes.
worth_changes: Its way would be worth {changed} instead of {usual}.
what_if_too_large: If {belief}, its world would be too large for me to work out in passing.
what_if_unknown: I find no such change to its world. These are the nearest that I can make.
what_if_rule: "Its world has a rule for that: {fact}."
what_if_of_what: I couldn't tell what that amount belongs to. Please name it, or pick one of these.
what_if_nothing: I can't make that change, and I know of no rule of its world that I could lift.
other_start: its {feature} were {value} at the start
other_place: it started at {place}
other_past: it started just after choosing to {action}
other_discount: its discount were {value:g}
none_of: there were no {things}

# Long searches
searching: That takes a longer search. I'll tell you as soon as I have the answer, and we can talk meanwhile.
search_starting: The search is about to start.
search_progress: I'm still searching, and have tried {nodes:,} changes to its world so far.
search_done: I have finished the search on {agent}.
search_done_meanwhile: Back to what I asked you.
search_cancelled_one: All right, I have stopped the search on {agent}. The other one goes on.
search_failed: I couldn't finish that search. Its world may be too large or have changed, or I was interrupted too often. Nothing else is lost.
search_cancelled: All right, I have stopped searching.
which_search: Which search shall I stop?
not_that_search: I'm running no such search. Shall I stop another?
no_search: No search is running.
too_many_searches: That takes a longer search too, and I run at most {limit} for you at a time. Please ask again when one has ended.

# A world's rules as a lesson
title_one_rule: the rule behind that answer
title_some_rules: the rules behind that answer
block_task: The task
block_rules: The rules
block_numbers: Costs and rewards
task: This is the world in which {agent} acts.
rule_reworded: You may have reasoned as if {belief}. But {fact}, and its choice allows for that.
rule_example: "{where}, {what}."
in_the_picture: in the position shown
puzzle: "{where}, what will {agent} do?"

failed: Something went wrong on my side, and I couldn't answer. Nothing is lost, so please try again.
restarted: A part of me had stopped, so I restarted it. Nothing was lost.
down: A part of me has stopped and is not back yet. Nothing is lost, so please try again in a minute.
no_store: I can't reach my memory just now, so I couldn't answer. Please try again in a moment.
unsure: I can't reach my memory just now, so I can't tell whether that has counted. Please send the same again in a moment; it won't count twice.
unsure_change: I can't reach my memory just now, so I can't tell whether that was done. Please try again in a moment.
withdrawn: You asked me to forget you while this message was waiting, so I have dropped it too.
busy: I'm talking with too many people just now. Please send that again in a moment.
too_fast: That is more than I take from one person at a time. Please wait {seconds} s.
too_many_visitors: Too many new visitors have come from your address. Please wait {seconds} s.
too_many_windows: This chat is open in {limit} windows already. Please close one.
signed_in: You are signed in as {name}. Say "help" to see what I can teach you.
invitation_invalid: That invitation has been used or has expired. Please ask for a new one.
sign_in_failed: You were not signed in. Please try again.
sign_in_unavailable: I can't reach the sign-in service just now. Please try again later.
sign_in_unverified: That account has no verified email address, so I can't let it in.
sign_in_other_domain: That account is not one of this organisation's. Please sign in with your work account.
sign_in_revoked: That account is no longer let in. Please ask for an invitation.
sign_in_name_taken: That address belongs to an invitation or to another account. Open your invitation's link first, or ask for one.
old_button: That button belongs to an earlier message, so nothing has changed.

button_teach: Explain {topic}
button_resume: Continue {topic}
button_review: Review
button_stop_reminders: Stop reminders
button_why: Why didn't the taxi go north?
button_start_over: Yes, start over
button_forget: Yes, forget me
button_no: No, keep it
button_show: Show me {agent}
button_rules: Explain {agent}
button_why_not: Why not {way}?
button_why_not_at: "{where}, why not {way}?"
button_episode: Show me {agent} in episode {seed}
of_episode: at step {step} of episode {seed}
set_to: "{noun} were {value:g}"
halved: "{noun} were halved"
doubled: "{noun} were doubled"
sure_by_runs: I measured both ways in its real environment, so where chance has a part, the figures are as sure as their intervals.
no_rules: I can't teach the rules of its world, since I only run it. Ask me why it didn't do something at some step, or what if one of its numbers were different.
one_at_a_time: I can change only one of its numbers at a time. Which shall it be?
what_if_refused: Its environment has that value already, or cannot be built with it.
button_what_if: What if {belief}?
button_why_there: Why does it do that?
button_agents: What agents do you have?
button_then: What happens next?
button_step: Step {step}
button_knew: Yes, I knew
button_news: No, I didn't
button_got_it: Got it
button_i_knew: I knew that
button_teach_rule: I don't understand
button_what_else: What else could it be?
button_next_step: And the next step?
button_search_progress: How is the search going?
button_cancel: Cancel the search
button_search: "Search {number}: {agent}"
button_all_searches: Both

# Slack and Telegram
not_text: I can only read text, so nothing has changed. Could you put that into words?
not_your_button: That button is for someone else. Write to me, and you get a conversation of your own.
chosen: "✓ {title}"
picture_title: Picture
no_picture: (There is a picture here that I couldn't send.)
command_explain: Learn a topic, by its name
command_why: Ask why an agent did something
command_quiz: Test what you have learned
command_progress: See how far you are
command_stop: Pause the lesson
command_help: See what I can do
# What a person is taken to have said with a command, or with the bot's name alone.
as_if_greeting: hello
as_if_explain: explain
as_if_explain_alone: help
as_if_why: why
as_if_why_alone: what agents do you have?
as_if_quiz: quiz me
as_if_progress: how am I doing?
as_if_stop: stop
as_if_help: help

terminal_hint: type a reply · Tab suggests · Ctrl-D leaves
terminal_starting: starting · you can type already
terminal_waiting: Starting Rasa and the action server
terminal_searching: searching · {nodes:,} changes tried · say "cancel the search" to stop
terminal_left: Goodbye! Your progress is saved.
