# Lessons, offers and small talk. A rule with a condition beats the plain rule for the same intent.
version: "3.1"
rules:
  - rule: an empty line is no feedback
    steps: [intent: none, action: action_howcome_none]
  - rule: the person follows
    steps: [intent: understood, action: action_howcome_understood]
  - rule: the person is lost
    steps: [intent: not_understood, action: action_howcome_not_understood]
  - rule: the person says that it is wrong
    steps: [intent: disagree, action: action_howcome_disagree]
  - rule: the person half follows
    steps: [intent: unsure, action: action_howcome_unsure]
  - rule: go on
    steps: [intent: go_on, action: action_howcome_go_on]
  - rule: say it again
    steps: [intent: repeat, action: action_howcome_repeat]
  - rule: give more detail
    steps: [intent: more, action: action_howcome_more]
  - rule: give an example
    steps: [intent: example, action: action_howcome_example]
  - rule: answer a question on the topic
    steps: [intent: question, action: action_howcome_question]
  - rule: the person puts it in their own words
    steps: [intent: answer, action: action_howcome_answer]
  - rule: ask questions
    steps: [intent: quiz, action: action_howcome_quiz]
  - rule: skip ahead
    steps: [intent: skip, action: action_howcome_skip]
  - rule: go back
    steps: [intent: go_back, action: action_howcome_back]
  - rule: sum up
    steps: [intent: recap, action: action_howcome_recap]
  - rule: say where the lesson stands
    steps: [intent: progress, action: action_howcome_progress]
  - rule: the person knows it already
    steps: [intent: known, action: action_howcome_known]
  - rule: show the whole topic
    steps: [intent: show_all, action: action_howcome_show_all]
  - rule: outline the topic
    steps: [intent: overview, action: action_howcome_overview]
  - rule: teach only the essentials
    steps: [intent: essentials, action: action_howcome_essentials]
  - rule: give a hint
    steps: [intent: hint, action: action_howcome_hint]
  - rule: give the answer and ask no more
    steps: [intent: just_tell, action: action_howcome_just_tell]
  - rule: fit the lesson into the time
    steps: [intent: time_limit, action: action_howcome_time_limit]
  - rule: leave out the basics
    steps: [intent: basics, action: action_howcome_basics]
  - rule: the person overrules a grade
    steps: [intent: was_right, action: action_howcome_was_right]
  - rule: say it more simply
    steps: [intent: simpler, action: action_howcome_simpler]
  - rule: list the key points
    steps: [intent: summarize, action: action_howcome_summarize]
  - rule: teach every fact
    steps: [intent: everything, action: action_howcome_everything]
  - rule: make the messages longer
    steps: [intent: bigger_chunks, action: action_howcome_bigger_chunks]
  - rule: make the messages shorter
    steps: [intent: smaller_chunks, action: action_howcome_smaller_chunks]
  - rule: plan the days before an exam
    steps: [intent: exam, action: action_howcome_exam]
  - rule: ask again what was missed
    steps: [intent: retest, action: action_howcome_retest]
  - rule: give the result of an assigned test
    steps: [intent: test_result, action: action_howcome_test_result]
  - rule: say what a new edition has changed
    steps: [intent: whats_changed, action: action_howcome_whats_changed]
  - rule: teach what was missed
    steps: [intent: teach_missed, action: action_howcome_teach_missed]
  - rule: say how much a point matters
    steps: [intent: relevance, action: action_howcome_relevance]
  - rule: say where a point comes from
    steps: [intent: source, action: action_howcome_source]
  - rule: drop a question that is unfair or unclear
    steps: [intent: bad_question, action: action_howcome_bad_question]
  - rule: nod at a remark
    steps: [intent: remark, action: action_howcome_remark]
  - rule: the person is pleased
    steps: [intent: pleased, action: action_howcome_pleased]
  - rule: the person is bored
    steps: [intent: bored, action: action_howcome_bored]
  - rule: say what the bot is
    steps: [intent: identity, action: action_howcome_identity]
  - rule: list the topics
    steps: [intent: topics, action: action_howcome_topics]
  - rule: review what is due
    steps: [intent: review, action: action_howcome_review]
  - rule: start reminders
    steps: [intent: remind, action: action_howcome_remind]
  - rule: stop reminders
    steps: [intent: stop_reminders, action: action_howcome_stop_reminders]
  - rule: a reminder is due
    steps: [intent: reminder_due, action: action_howcome_reminder_due]
  - rule: pause the lesson
    steps: [intent: stop, action: action_howcome_stop]
  - rule: offer to start over
    steps: [intent: start_over, action: action_howcome_start_over]
  - rule: start or resume a topic
    steps: [intent: teach, action: action_howcome_teach]
  - rule: offer to forget the person
    steps: [intent: forget, action: action_howcome_forget]
  - rule: give the person their data
    steps: [intent: export, action: action_howcome_export]
  - rule: greet
    steps: [intent: greet, action: action_howcome_greet]
  - rule: wait for the person
    steps: [intent: wait, action: action_howcome_wait]
  - rule: accept thanks
    steps: [intent: thanks, action: action_howcome_thanks]
  - rule: say goodbye
    steps: [intent: goodbye, action: action_howcome_goodbye]
  - rule: say what the bot can do
    steps: [intent: help, action: action_howcome_help]
  - rule: a typed slash command is not obeyed
    steps: [intent: command, action: action_howcome_command]

  - rule: what is off-topic or unclear changes nothing
    steps:
      - or: [intent: out_of_scope, intent: nlu_fallback]
      - action: action_howcome_out_of_scope

  - rule: while a question of the bot's is open, a reaction is an answer to it
    condition: [slot_was_set: [howcome_awaiting: answer]]
    steps:
      - or:
          - intent: understood
          - intent: out_of_scope
          - intent: nlu_fallback
      - action: action_howcome_answer

  - rule: never mind turns down what the lesson has offered, and does not stop it
    condition: [slot_was_set: [howcome_awaiting: offer]]
    steps: [intent: cancel, action: action_howcome_not_understood]

  - rule: never mind passes over a grade that the person was to give
    condition: [slot_was_set: [howcome_awaiting: self_grade]]
    steps: [intent: cancel, action: action_howcome_go_on]

  - rule: never mind ends the choice of a topic
    condition: [slot_was_set: [howcome_awaiting: topic]]
    steps: [intent: cancel, action: action_howcome_decline]

  - rule: yes to an offer
    condition: [slot_was_set: [howcome_awaiting: confirmation]]
    steps: [intent: understood, action: action_howcome_accept]

  - rule: no to an offer
    condition: [slot_was_set: [howcome_awaiting: confirmation]]
    steps:
      - or: [intent: not_understood, intent: disagree, intent: cancel]
      - action: action_howcome_decline

  # What the follow-ups to a why-answer mean in a lesson.
  - rule: news is understood
    steps: [intent: news, action: action_howcome_understood]
  - rule: cancel stops
    steps: [intent: cancel, action: action_howcome_stop]
