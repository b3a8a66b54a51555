# The why-conversation.
version: "3.1"
rules:
  - rule: list the agents
    steps: [intent: agents, action: action_howcome_agents]
  - rule: show an agent
    steps: [intent: show, action: action_howcome_show]
  - rule: explain an agent
    steps: [intent: why, action: action_howcome_why]
  - rule: change a rule
    steps: [intent: what_if, action: action_howcome_what_if]

  # `action_howcome_why` starts the form when a detail is missing.
  - rule: the form has had its last detail
    condition: [active_loop: howcome_why_form]
    steps:
      - action: howcome_why_form
      - active_loop: null
      - slot_was_set: [requested_slot: null]
  - rule: what the form cannot use is asked for again
    condition: [slot_was_set: [howcome_awaiting: detail]]
    steps:
      - or: [intent: answer, intent: out_of_scope, intent: nlu_fallback, intent: unsure]
      - action: action_howcome_ask_again
  - rule: the person gives the question up
    condition: [slot_was_set: [howcome_awaiting: detail]]
    steps:
      - or: [intent: stop, intent: cancel]
      - action: action_howcome_decline

  # After "did you know ...?"
  - rule: the person knew
    condition: [slot_was_set: [howcome_awaiting: knowledge]]
    steps:
      - or: [intent: understood, intent: known]
      - action: action_howcome_rule_known
  - rule: the person did not know
    condition: [slot_was_set: [howcome_awaiting: knowledge]]
    steps:
      - or:
          - intent: not_understood
          - intent: disagree
          - intent: news
          - intent: unsure
          - intent: go_on
          - intent: none
      - action: action_howcome_rule_not_known
  - rule: the person wants the question again
    condition: [slot_was_set: [howcome_awaiting: knowledge]]
    steps: [intent: repeat, action: action_howcome_say_why_again]
  - rule: the person asks about the rule
    condition: [slot_was_set: [howcome_awaiting: knowledge]]
    steps:
      - or: [intent: more, intent: example, intent: simpler]
      - action: action_howcome_teach_rule
  - rule: the person passes over the question
    condition: [slot_was_set: [howcome_awaiting: knowledge]]
    steps: [intent: skip, action: action_howcome_what_else]

  # After an answer
  - rule: the answer is taken
    condition: [slot_was_set: [howcome_awaiting: reaction]]
    steps:
      - or: [intent: understood, intent: news, intent: none]
      - action: action_howcome_rule_understood
  - rule: the rule was known already
    condition: [slot_was_set: [howcome_awaiting: reaction]]
    steps: [intent: known, action: action_howcome_rule_known]
  - rule: the rule needs teaching
    condition: [slot_was_set: [howcome_awaiting: reaction]]
    steps:
      - or: [intent: not_understood, intent: unsure, intent: more, intent: example, intent: simpler]
      - action: action_howcome_teach_rule
  - rule: say the answer again
    condition: [slot_was_set: [howcome_awaiting: reaction]]
    steps: [intent: repeat, action: action_howcome_say_why_again]
  - rule: the person doubts the answer
    condition: [slot_was_set: [howcome_awaiting: reaction]]
    steps: [intent: disagree, action: action_howcome_how_sure]

  # Follow-ups find the last answer after a side trip too. Without one, they go to the lesson.
  - rule: another explanation
    steps: [intent: what_else, action: action_howcome_what_else]
  - rule: how sure the answer is
    steps: [intent: how_sure, action: action_howcome_how_sure]
  - rule: the same question a step later
    steps: [intent: next_step, action: action_howcome_next_step]

  # Long searches
  - rule: a search has ended
    steps: [intent: search_ended, action: action_howcome_search_ended]
  - rule: how far a search is
    steps: [intent: search_progress, action: action_howcome_search_progress]
  - rule: the person waits for a search
    condition: [slot_was_set: [howcome_awaiting: search]]
    steps:
      - or: [intent: progress, intent: understood, intent: none]
      - action: action_howcome_search_progress
  - rule: the person stops waiting
    condition: [slot_was_set: [howcome_awaiting: search]]
    steps:
      - or: [intent: stop, intent: cancel]
      - action: action_howcome_cancel_search
  - rule: cancel a search
    steps: [intent: cancel_search, action: action_howcome_cancel_search]
