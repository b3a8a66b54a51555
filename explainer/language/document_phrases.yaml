# What is said around a document's own words: in its exercises, and in answers that quote it.

true_or_false: "True or false? {statement}"
several_options: "{task}\n\nName every option that is right."
term_for: "Which term is this? “{definition}”"
solved: "{task} {answer}"
both_options: "{first} and {last}"

under_heading: "Under “{heading}”:\n{text}"
not_defined: "I can't find a definition of “{term}” in my notes on {title}, so I can't compare the two."
only_used: "I can't find a definition of “{term}” in my notes on {title}. This is where it comes up:"
