# The wordings of the questions that are written for key points.

in_context: "{context}: {text}"
what_is: "What is {term}?"
what_are: "What are {term}?"
what_means: "What does “{term}” mean?"
what_does: "What does {code} do?"
why: "Why is this so? “{text}”"
yes_or_no: "Yes or no: {question}?"
yes_or_no_in_context: "{context}. Yes or no: {question}?"
is_allowed: "is this allowed? “{text}”"
should_you: "should you {action}"
answer_yes: "yes"
answer_no: "no"
