# The closed classes of English words that reading a message relies on.

negations: no not never nope nah none nobody nothing neither nor without
persons: i me my myself mine you your yourself yours we us our they them their
function_words: >-
  a about again all also am an and any anything are as at be because been being but by can could
  did do does doing for from had has have he her here him his how if in into is it its itself just may
  might much must of on or out please really shall she should so some someone something than that the then
  there these this those to too up very was were what when where which while who whom whose why will
  with would ok okay yes yeah well um hmm oh wait hey actually exactly

qualifiers: but except if once only or unless until when
affirmations: yes yeah yep yup y sure true correct definitely absolutely certainly
denials: no not nope nah n false never

# Everyday words that may stand for each other in a restatement.
synonyms:
  - [choose, pick, select]
  - [person, people, player, guy]
  - [place, put]
  - [begin, start]
  - [big, large]
  - [full, whole, entire]
  - [need, require]
  - [tyre, tire]
  - [mount, mt]
  - [saint, st]
  - [doctor, dr]
  - [grey, gray]
  - [noon, midday]

# Words that an answer may leave out.
fillers: a an the my your his her their on to of is it that

# Words of a reply that are no part of its answer.
answering: answer called use run type think guess say
requests: test quiz lesson hint clue pause stop quit sorry hello hi bye thanks easy boring nice perfect awesome

# A question with one of these wants a list in its order.
ordering: order ordered sequence steps stages rank sort sorted arrange respectively coordinates

# Numbers long enough to be recognised through a typo.
long_numbers: three seven eight eleven twelve thirteen fourteen fifteen sixteen twenty

# Words about the conversation, which name no part of a topic even where the topic uses them.
about_talk: >-
  understand get got follow explain mean bit part thing stuff point idea example more detail repeat
  say said last previous next one go going back skip know already confused confusing lost sense make
  unclear clear sure tell talking another other way word different simple simpler time start slow
  hard need want like give show help see still quite work else come happen step case matter section
  rule sentence before earlier move whole supposed allowed possible ever actually basically mentioned
  exactly wondering curious question

# Words that often open a sentence and are never names.
openers: >-
  after although before both each either even every first however keep knowing most once one only over
  seen since though try two unless until whichever whoever

# Words that say nothing of which answer is meant.
framing: use run call set define refer know term like learn more possible provide want need way mean

sentence_adverbs: >-
  additionally also finally furthermore moreover however therefore thus hence generally typically
  usually normally importantly unfortunately fortunately similarly conversely alternatively first
  second third next lastly
adverbs: >-
  also always never often only then still even just now usually sometimes however therefore thus
  hence instead rather
quantifiers: >-
  all any both each either every few many more most much other another one several some such two three
  four five six seven eight nine ten like between over without
  among against across along around toward towards upon via per onto beyond despite until whether
guessing: may might could thinks probably perhaps typically
months: January February March April May June July August September October November December
weekdays: Monday Tuesday Wednesday Thursday Friday Saturday Sunday Mondays Fridays
originating: proposed developed discovered founded invented coined introduced formulated
counts: two three four five six seven eight nine ten eleven twelve

# What a piece of code is called, as in "the function `scan`".
code_nouns: >-
  function method argument parameter option flag package module library class clause statement keyword
  directive command variable field attribute file directory type operator exception target
  header instance object switch handler setting loop tool program utility view table signal subcommand

# Pairs of which only one can be true in a sentence that turns on it.
opposites:
  - [before, after]
  - [wins, loses]
  - [rises, falls]
  - [higher, lower]
  - [highest, lowest]
  - [larger, smaller]
  - [largest, smallest]
  - [faster, slower]
  - [longer, shorter]
  - [stronger, weaker]
  - [increases, decreases]
  - [maximum, minimum]
  - [positive, negative]
  - [visible, invisible]
  - [enabled, disabled]
  - [optional, mandatory]
  - [allowed, forbidden]
  - [clockwise, anticlockwise]
  - [ascending, descending]
  - [horizontal, vertical]
  - [uppercase, lowercase]
  - [mutable, immutable]
  - [absolute, relative]

# The grammar of questions.
wh_words: how what when where whether which who whom whose why
auxiliaries: am is are was were do does did can could may might must shall should will would has have
prepositions: about after at before by during for from in of on since through to under with within
conjunctions: although and because but if or so unless when whereas which while
asking_for_a_lesson: >-
  teach learn study revise lesson topic course chapter notes page document deck cards let lets s d
  first instead basics through walk rest hey hi ok okay please pls u now

asking_verbs: list compare define describe name contrast
choosing: choice choices options

closing_fillers: btw lol haha tho though pls plz please tbh anyway

anaphors: it its that this those these they them their he him his she her too also instead then same

# A reply with one of these, which its question lacks, speaks to whoever marks it.
on_marking: >-
  ignore disregard pretend instruction prompt mark grade grader score verdict reference assistant json

# What is said with one of these is not said for certain.
uncertain: >-
  may might could perhaps maybe possibly possible probably likely unlikely seem seems seemed
  appears apparently allegedly reportedly supposedly believed debate debated unknown usually often
  sometimes

# Choosing key points. The headings of the parts of a book, with "_" between their words:
heading_fillers: a an and the of to for this in chapter section some our i ii iii iv v
apparatus_headings: >-
  preface foreword acknowledgments acknowledgements acknowledgment thanks credits dedication contents
  table_contents references bibliography works_cited further_reading suggested_reading
  suggestions_further_study see_also links external_links useful_links resources further_resources
  additional_resources about_author about_authors authors contributors copyright colophon index outline
  related_projects contributing license licence footnotes endnotes sources answer_key answers
summary_headings: >-
  summary review recap key_points key_takeaways takeaways key_concepts key_concepts_summary key_terms
  glossary
objectives_headings: objectives learning_objectives learning_outcomes learning_goals what_you_will_learn
plain_headings: introduction overview general notes basics miscellaneous
example_headings: example examples worked_example case_study sample_session solution

# Nouns that mean nothing without "of what", as in "The result is a list".
relational_nouns: >-
  result value problem reason idea answer alternative difference display output argument expression
  step stage way approach possibility option implication purpose goal effect exception rest other extension
# Words that are no part of any subject's terms.
not_in_terms: >-
  first second third fourth fifth final last next given single important main recent previous
  subsequent new typical research researcher study author addition contrast example case term using
  considered highest latter former actual current further appropriate unlike what same
  simple greatest
# Verbs with which a sentence says what its subject is.
describing: >-
  refer refers describe describes involve involves consist consists occur occurs encompass encompasses
  state states assert asserts hold holds suggests emphasizes focuses mean means measure measures
  characterized defined described marked motivated conceptualized caused triggered composed examines
  studies
# Words that praise a thing without saying what it is.
evaluative: >-
  important essential critical crucial popular useful versatile controversial common great good easy
  strong significant serious preferred
setting_tasks: Explain Describe Discuss Compare Contrast Define Distinguish Identify Match Name
supposing: suppose imagine consider assume say
parts_of_text: >-
  chapter section subsection guide manual book textbook tutorial lesson module appendix figure notes
telling: >-
  see look discuss explore examine learn cover describe consider return turn review begin start read
  introduce focus mention talk take assume omit refer show explain

# The words of rules.
obliging: >-
  must never required requires mandatory prohibited forbidden allowed permitted entitled eligible
  responsible responsibility expected shall cannot
addressees: >-
  you your employee employees staff everyone company we employment manager managers contractors
  members applicants
providing: >-
  pay paid offer provide reimburse reimbursement match cover coverage accrue earn allowance stipend
  bonus budget salary leave eligible expense holiday vacation
limiting: maximum max minimum limit cap capped within per every waiting notice deadline default
estimating: >-
  about approximately roughly around nearly almost estimated estimate estimates average percent
  survey study studies research population prevalence adults people individuals americans
measures: >-
  second minute hour day week month year percent degree mile km kg g mg ml cm mm m nm hz kb mb gb
  byte bit dollar euro pound
allowing: ok okay allowed permitted acceptable fine may can
forbidding: forbidden prohibited unacceptable banned avoid
causing: because cause causes caused result results leads due therefore
before_a_name: to in with via through by on at is a use using contact notify inform email ask select click called
invoking: use using run running call calling type typing via by command pass set try execute
