version: "3.1"

# Only the gateway sends `none` (an empty line), `command` (text that begins with a slash),
# `search_ended` and `reminder_due`.
intents:
  - none
  - understood
  - not_understood
  - disagree
  - unsure
  - go_on
  - repeat
  - more
  - example
  - question
  - answer
  - quiz
  - skip
  - go_back  # Rasa keeps the name `back` for undoing a turn
  - recap
  - progress
  - known
  - show_all
  - overview
  - essentials
  - stop
  - hint
  - just_tell
  - time_limit
  - basics
  - was_right
  - simpler
  - summarize
  - everything
  - bigger_chunks
  - smaller_chunks
  - exam
  - retest
  - test_result
  - whats_changed
  - teach_missed
  - relevance
  - source
  - bad_question
  - remark
  - pleased
  - bored
  - identity
  - topics
  - review
  - remind
  - stop_reminders
  - reminder_due
  - start_over
  - teach
  - why
  - forget
  - export
  - greet
  - thanks
  - wait
  - goodbye
  - help
  - out_of_scope
  - command
  - agents
  - show
  - what_if
  - what_else
  - how_sure
  - next_step
  - news
  - cancel
  - cancel_search
  - search_progress
  - search_ended

slots:
  howcome_awaiting:
    type: categorical
    values: [feedback, answer, self_grade, offer, confirmation, topic, detail, knowledge, reaction, search]
    mappings:
      - type: custom
  howcome_detail:
    type: text
    influence_conversation: false
    mappings:
      - type: from_text
        not_intent: [why, what_if, help, agents, forget, command, search_ended, reminder_due, none]
        conditions: [active_loop: howcome_why_form]

# Asks for the agent, the step or the expectation of a why-question, until none is unclear.
forms:
  howcome_why_form:
    required_slots: [howcome_detail]

actions:
  - action_session_start
  - action_ask_howcome_detail
  - validate_howcome_why_form
  - action_howcome_none
  - action_howcome_understood
  - action_howcome_not_understood
  - action_howcome_disagree
  - action_howcome_unsure
  - action_howcome_go_on
  - action_howcome_repeat
  - action_howcome_more
  - action_howcome_example
  - action_howcome_question
  - action_howcome_answer
  - action_howcome_quiz
  - action_howcome_skip
  - action_howcome_back
  - action_howcome_recap
  - action_howcome_progress
  - action_howcome_known
  - action_howcome_show_all
  - action_howcome_overview
  - action_howcome_essentials
  - action_howcome_stop
  - action_howcome_hint
  - action_howcome_just_tell
  - action_howcome_time_limit
  - action_howcome_basics
  - action_howcome_was_right
  - action_howcome_simpler
  - action_howcome_summarize
  - action_howcome_everything
  - action_howcome_bigger_chunks
  - action_howcome_smaller_chunks
  - action_howcome_exam
  - action_howcome_retest
  - action_howcome_test_result
  - action_howcome_whats_changed
  - action_howcome_teach_missed
  - action_howcome_relevance
  - action_howcome_source
  - action_howcome_bad_question
  - action_howcome_remark
  - action_howcome_pleased
  - action_howcome_bored
  - action_howcome_identity
  - action_howcome_topics
  - action_howcome_review
  - action_howcome_remind
  - action_howcome_stop_reminders
  - action_howcome_reminder_due
  - action_howcome_start_over
  - action_howcome_teach
  - action_howcome_why
  - action_howcome_forget
  - action_howcome_greet
  - action_howcome_thanks
  - action_howcome_wait
  - action_howcome_export
  - action_howcome_goodbye
  - action_howcome_help
  - action_howcome_out_of_scope
  - action_howcome_command
  - action_howcome_accept
  - action_howcome_decline
  - action_howcome_agents
  - action_howcome_show
  - action_howcome_ask_again
  - action_howcome_what_if
  - action_howcome_rule_understood
  - action_howcome_rule_known
  - action_howcome_rule_not_known
  - action_howcome_teach_rule
  - action_howcome_say_why_again
  - action_howcome_what_else
  - action_howcome_how_sure
  - action_howcome_next_step
  - action_howcome_search_progress
  - action_howcome_cancel_search
  - action_howcome_search_ended

session_config:
  session_expiration_time: 0
  carry_over_slots_to_new_session: false
