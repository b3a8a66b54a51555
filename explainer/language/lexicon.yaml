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
  - [need, require]

# Words that an answer may leave out.
fillers: a an the my your his her their on to of is it that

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

# Words too vague to make a gap of.
vague_nouns: >-
  following same others rest end top bottom lot kind sort type number use best future above below
  default latter former whole

# The grammar of questions.
wh_words: how what when where whether which who whom whose why
auxiliaries: am is are was were do does did can could may might must shall should will would has have
prepositions: about after at before by during for from in of on since through to under with within
conjunctions: although and because but if or so unless when whereas which while
anaphors: it its that this those these they them their he him his she her too also instead then same
