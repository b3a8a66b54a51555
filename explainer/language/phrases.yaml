# All that the explainer says, apart from the topic's own sentences.
#
# A phrase has one wording, or lists of them by style: "brisk" ones suit a partner who keeps up,
# "gentle" ones a partner who struggles, and "any" both. {text} is a sentence of the topic's, with a
# small first letter where that is safe; {sentence} is the same as it stands.

and_clause: "{first}, and {last}"
quoted: "“{text}”"

# Moves
lead_repeat:
  brisk: ["{sentence}"]
  any: ["That is, {text}"]
  gentle: ["Put differently, {text}"]
lead_verbatim:
  any: ["Once more: {text}", "Again: {text}"]
lead_return:
  any: ["Remember, {text}", "Again, {text}"]
lead_look_again:
  any: ["Worth a second look: {sentence}", "Once more, since it matters: {sentence}"]
lead_prerequisite: "First, recall: {text}"
lead_then: "With that in mind: {text}"
lead_add:
  any: ["Note: {text}", "{sentence}"]
lead_example:
  any: ["For example, {text}", "Example: {text}"]
lead_more:
  any: ["Also, {text}", "Worth knowing: {text}"]
lead_point: "Take this point: {text}"
point_named: "On “{name}”:"
scaffold_rests_on: "It builds on this:"
scaffold_before: "Just before that, my notes say:"
scaffold_then: "With that in mind:"
scaffold_steps: "One step at a time:"
scaffold_context: "Some context may help. This part is “{block}”, and my notes also say:"
contrast: "Don't confuse it with this: {text}"
simpler_by_context: "My notes have no simpler wording, but this may help."
simpler_by_terms: "My notes have no simpler wording, but it may help to know what its terms mean."
no_simpler: "I have no simpler way to put that. Ask me about any word in it, or say “go on”."
which_word: "My notes put that in only one way. Which word or step is unclear? Ask about it, or say “go on”."
slow_down:
  any: ["One thing at a time, then."]
name_the_point:
  any: ["Let's take one point. If you meant another, name it."]
park:
  any:
    - "Let's leave that one for later."
    - "I'll set that aside for now."
    - "That may be easier once you've seen more."
    - "We can come back to that."
park_counted: "I'll set that aside too ({count} so far)."

# The plan
welcome: "Here's {title}. Tell me if I lose you, and ask anything."
welcome_excerpt: "Here's {title}, in {points}. Say “more” or “example” on any of them, and ask anything."
offer_test: "If you know some of it already, say “test me” first."
part: "Part {number}/{total}: {block}"
part_again: "**{block}**"
under_heading: "**{section}**\n{text}"
offer_comparisons: "Do you know {familiar}? If so, I can compare the two."
comparisons_yes: "Good, that will help."
comparisons_no: "No problem, you won't need it."
offer_another_way:
  any:
    - >-
      My explanations aren't getting through, and I've set {points} aside. Shall we try another
      way? {ways}
ways: "I can give you an overview, or we can take a break."
ways_shorter: "I can give you an overview, stick to the essentials, or we can take a break."
one_key_point: "one key point"
key_points: "{count} key points"
one_question: "one question"
questions: "{count} questions"
one_answer: "one answer"
answers: "{count} answers"
one_day: "one day"
days: "{count} days"
one_point: "one point"
points: "{count} points"
one_minute: "one minute"
minutes: "{count} minutes"

# Checks
lead_check:
  brisk: ["Quick check: {sentence}"]
  any: ["Your turn: {sentence}"]
  gentle: ["Try this: {sentence}"]
lead_exercise: "Exercise {number}/{total}: {sentence}"
lead_comeback:
  any: ["This one came up before: {sentence}", "Let's try this one again: {sentence}"]
have_a_go:
  any: ["Have a go, or say “I don't know” or “skip”."]
mixed_up: "“{term}” is something else: {text}"
lead_ask_again: "Back to my question: {sentence}"
lead_review: "{label}: {sentence}"
review_recall: "{label}: did you still know this?"
lead_hint: "Hint: {text}"
clue_option: "It isn't “{option}”."
clue_start: "It starts with “{start}”."
clue_opening: "It begins: “{words} …”"
clue_word: "Its key word starts with “{start}”."
clue_higher: "It's higher."
clue_lower: "It's lower."
clue_range: "It's somewhere from {low} to {high}."
no_hint: "Any more would give it away. Have a guess, or say “I don't know”."
try_again:
  any: ["Not quite; try again.", "No, but have another go.", "Not that; one more try."]
model_answer: "I can't judge that for sure. My answer is {answer}."
model_answer_below: "I can't judge that for sure. My answer is:"
had_it: "Did you have it?"
had_it_yes:
  any: ["Good.", "Noted.", "Glad to hear it."]
had_it_no:
  any: ["No problem; it will come up again soon.", "That's fine; we'll review it soon."]
overruled: "You know best what you meant. I've counted it as right, and told the author."
nothing_to_overrule: "I haven't marked your last answer wrong, so there is nothing to take back."
true_or_false: "True or false? {claim}"
option: "{letter}) {text}"
right:
  brisk: ["Right.", "Correct.", "Exactly.", "Yes, that's it."]
  any: ["That's right.", "Spot on.", "Good, that's correct.", "You've got it."]
  gentle: ["Well done, that's right.", "Yes, nicely done."]
right_answer: "Right: {answer}."
wrong:
  any:
    - "Not quite: the answer is {answer}."
    - "Actually, the answer is {answer}."
reveal:
  any: ["The answer is {answer}.", "Here's the answer: {answer}."]
reveal_kindly:
  any: ["No problem, the answer is {answer}.", "That's fine, the answer is {answer}."]
# The same four, before an answer that is too long to quote in a sentence.
right_answer_below: "Right:"
wrong_below: "Not quite. The answer is:"
reveal_below: "Here's the answer:"
reveal_kindly_below: "No problem. The answer is:"
unclear_answer:
  any:
    - "I couldn't match that to an answer; try a word or two, or say “skip”."
    - "I'm not sure how to read that, so have another go, or say “skip”."
no_more_checks: "I'll hold the questions for now; say “quiz me” when you want one."
no_questions: "I have no questions on {title}, but I can give you a recap."
what_next: "Is there anything else on {title}? You can ask a question, or have a quiz or a recap."

# Tests
quiz_all: "A test on {subject}: {questions}, with one try at each."
quiz_some: "A test on {subject}: {questions} out of my {total}, with one try at each."
subject_covered: "what we've covered"
subject_missed: "what you missed"
subject_named: "that subject"
lead_quiz: "Question {number}/{total}: {sentence}"
quiz_progress: "So far you have {right} of {asked} right, with {left} to go."
quiz_score: "Your score: {right} of {total} right ({percent}%)."
quiz_self_graded: "You graded {count} of the right ones yourself."
graded_self_graded: "Only my own grades count, so I counted as missed {answers} that you say you had."
graded_unjudged: "I counted as missed {answers} that I could not judge."
graded_left_out: "That leaves out {answers} that I could not judge."
unjudged_so_left_out: "I can't judge that for sure, so it counts neither for you nor against you."
unjudged_so_choice: "I can't judge that for sure, so here it is as a choice."
unjudged_so_another: "I can't judge that for sure, so it doesn't count. Here is another question in its place."
unjudged: "I can't judge that for sure, so it counts as missed. My answer is {answer}."
unjudged_below: "I can't judge that for sure, so it counts as missed. My answer is:"
subject_changed: "what has changed since you passed"
no_help_in_graded_test: "I can't help during this test. Answer, or say “skip” or “stop”."
overruled_in_graded_test: "I've told the author. In this test only my own grades count."
offer_teach_missed: "Shall I teach you just what you missed? That is {points}."
missed_later: "All right. Say “teach me what I missed” whenever you like."
after_quiz: "Say “go on” for the rest of the lesson, which is {points}, or “test me” for more questions."
nothing_missed: "I have no wrong answers of yours on {title} to go over. Say “test me” for a test."
revising: "Let's go over what you missed: {points}."
revised: "Now let's see whether that has stuck."
revised_untested: "That was all that you missed."

# An exam
exam_plan: "Your exam is on {day}, in {days}. Here is a plan:"
exam_today: "Your exam is today, so here is a short plan:"
exam_when: "Which day is your exam? Say it like this: “my exam is on 7 January”."
plan_today: "Today: {points} to learn"
plan_later: "{day}: say “review”, then learn {points}"
plan_up_to: "{line}, as far as “{section}”"
plan_rest: "Each day until {day}: a review, and about {count} new points"
plan_reviews: "From {day}: say “review” each day. I'll bring points back sooner as the exam nears"
plan_test: "{day}: say “test me”, and go over what you miss"
plan_test_then: "After that: say “test me”, and go over what you miss"
day_done: >-
  That's today's share of {title}, with {points} left for the days before your exam. Would you like
  to go on all the same?

# The person's questions and statements
not_covered:
  any:
    - "As far as I can find, that's not covered in my notes on {title}, and I'd rather not guess."
    - "Sorry, that's not covered in my notes on {title}, at least not in those words."
likely: "This may answer it, from my notes on {title}:"
nearest: "I can't find a clear answer to that in my notes on {title}. The nearest I have:"
no_reason: "My notes on {title} give no reason for that, and I'd rather not guess."
source: "Source: {places}"
composed: "Worded by a language model. Source: {places}"
missing: "Your answer lacks this part: “{text}”."
disputed: "You may be right; I can only go by my notes, which say:"
dispute_noted: >-
  I've noted your objection for their author. Tell me what you think is true and I'll check that
  against them, or say “go on”.
confirm:
  any: ["Yes, exactly.", "Yes, that's it.", "Yes, that's right."]
compare_claim:
  any:
    - "I can't judge that for sure, so compare it with my notes: {sentence}"
    - "It helps to say it yourself. See whether you mean the same as my notes: {sentence}"
same_figure: "That is the figure in my notes: {sentence}"
other_figure: "My notes have another figure: {sentence}"
compare_asked:
  any: ["I can't say yes or no for sure. My notes have it like this: {sentence}"]
deny_claim:
  any: ["No: {text}", "No, that's a common mix-up: {text}"]
correct_claim:
  any: ["Careful, check that against this: {text}", "Hold on, my notes say: {text}"]
unrelated: "I can't connect that with anything in {title}. Ask me a question, or say “go on”."
not_needed: "That was only background, and nothing in the lesson depends on it."
nothing_more: "That's all I have on that point."
no_example: "I have no example to add there."
no_example_but_more: "My notes have no example of that, but they do say more."
nothing_at_hand: "Which part do you mean? Name it, or ask for a recap."

# Talk about the lesson
is_essential: "I don't know what your exam will ask, but I count this among the {points} of {title} that matter most."
is_key_point: >-
  I don't know what your exam will ask. This is a key point, but not among those that matter most;
  say “just the essentials” for those alone.
is_detail: "I don't know what your exam will ask, but I count that as a detail."
is_tested: "My own test may ask about it."
from_notes: "It comes from my notes on {title}, and I have no other source."
from_notes_quoted: "I can only go by my notes on {title}, which say:"
question_dropped: "Let's drop that question. It doesn't count, and I've told the author."
question_reported: "I've told the author about that question."

# Steering
skipped:
  any: ["Skipping that.", "All right, moving on."]
known:
  any: ["Good, I'll move faster.", "Then let's not dwell on it."]
skipped_part: "Skipping “{title}”."
no_such_part: "I can't find that part in {title}. Say “overview” to see what there is."
no_such_part_so_all: "I can't find that part, so this is on all of {title}."
bigger_chunks: "Longer messages from here."
smaller_chunks: "Shorter messages from here."
bigger_chunks_limit: "These are my longest messages. To read all at once, say “show me everything”."
smaller_chunks_limit: "We're at one point at a time already. Say “simpler” if one is hard."
everything: "All of it from here, details and examples included, which makes {points}."
everything_already: "This lesson leaves nothing out, and has {points} to go."
essentials_already: "All that is left is essential, so I can't make it shorter: {points}."
essentials_of: "the essentials of {title}"
skipping_known: "I'm skipping {points} that you likely know."
lead_back: "Going back: {text}"
no_back_in_test: "A test only goes forwards. If I marked your last answer wrongly, say “I was right”."
no_further_back: "That's as far back as I can go; ask for a recap to see more."
essentials: "Just the essentials from here, which leaves {points} of the {total}."
basics: "Good, I'll skip {points} of the basics. Ask if you miss one."
time_enough: "With {time}, we can get through it all."
time_short: "With {time}, I'll stick to the {count} of {total} points left that matter most."
resume: "Back to {title}, at part {number} of {total}: {block}."
resume_again: "Back to {title}: {block}."
resume_between: "Back to {title}, where we left off."
resume_untaught: "Here's {title}. I'll leave out what you have shown that you know."
lead_resume: "We were here: {text}"
offer_recap: "Welcome back to {title}. It's been {days} days, so would you like a short recap first?"
taking_up: "Let's take up what was left open in {title}: {points}."
paused: >-
  Paused, with {covered} of {total} points covered. Say “explain {title}” to pick up where we
  left off.
paused_finished: "We had finished {title}, so there is nothing to lose by stopping here."
already_finished: >-
  We've been through {title}. I can quiz you, give a recap or start over, and you can ask me
  anything about it.

# Summaries
overview: "{title} at a glance:"
recap: "So far:"
recap_finished: "{title} in short:"
recap_nothing: "We've only just begun, so there is nothing to recap yet."
summary_line: "{title}: {text}"
outline_line: "{title} ({points})"
summary_all: "The key points of {title}:"
summary_some: "The {count} main points of {title}, out of {total}. Name a section for all of its points."
and_more: "… and {count} more"
show_all: "Here is all of {title}."
show_key_points: "Here are all the key points of {title}."
show_some: "{title} is too long for one go, so here are the next {points}."
progress: "We've covered {covered} of {total} points."
progress_part: "This is part {number} of {total}: {block}."
progress_part_again: "We're taking another look at this part: {block}."
unverified: "I haven't checked that with any answers, so say “test me” to be sure."
closing_test: "Say “test me” to see what has stuck."
closing_missed: "Say “teach me what I missed” to go over those, or “test me” for a test."
finished: "That's {title}."
standing: "Your points: {parts}."
standing_shown: "{count} answered right"
standing_self_graded: "{count} right by your own account"
standing_missed: "{count} missed"
standing_untested: "{count} told but not tested"
standing_presumed: "{count} left out as known"
standing_to_come: "{count} to come"
finished_none: "That's the end of {title}, but I didn't manage to make it clear, and I'm sorry."
finished_shown: "That's everything. Ask about any of it, or say “quiz me” to see what has stuck."
finished_key_points: "Those are the key points. Say “all of it” for the rest of the text, or “quiz me” to see what has stuck."
takeaway: "The gist: {text}"
parked_facts: "Set aside for later:"
parked_blocks: "I set {points} aside, from these parts: {blocks}."
left_out: "We left out {points}."
come_back: "Say “explain {title}” whenever you want to take those up."

# Topics made from plain notes and from other people's ontologies
introduction: "Introduction"
subsection: "{section}: {title}"
block_part: "{title} ({number} of {total})"
gap: "Which fills the gap? “{text}”"
card_front: "What goes with “{front}”?"
card_term: "What does “{front}” mean?"
card_picture: "What does the picture show?"
term_defined: "{term}: {definition}"
term_subclass: "{term} is a kind of {parent}."
term_narrower: "{term} comes under {parent}."
term_instance: "{term} is one {parent}."
term_property: "{term} is a property of {parent}."
term_listed: "{term} is one of the terms in {title}."
term_range: "The value of {term} is of the kind {range}."
term_synonym: "{term} is also called {synonym}."
term_asked: "What is {term}?"
block_main_terms: "The main terms"
block_narrower: "Kinds of {parent}"
block_properties: "Properties of {parent}"
block_other_properties: "General properties"

# Suggested replies
reply_understood: "Got it"
reply_not_understood: "Lost me"
reply_example: "Example"
reply_go_on: "Go on"
reply_familiar: "I know {familiar}"
reply_yes: "Yes"
reply_no: "No"
reply_true: "True"
reply_false: "False"
reply_does_not_know: "I don't know"
reply_hint: "Hint"
reply_was_right: "I was right"
reply_had_it: "I had it"
reply_missed_it: "I missed it"
reply_skip: "Skip"
reply_overview: "Overview"
reply_essentials: "Just the essentials"
reply_stop: "Take a break"
reply_recap: "Recap"
reply_quiz: "Test me"
reply_more: "More"
reply_teach_missed: "Teach me what I missed"
reply_retest: "Ask those again"
reply_start_over: "Start over"
