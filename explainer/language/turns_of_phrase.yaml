# The set phrases that reading a message relies on. They are matched word for word, after
# contractions have been opened.

# What only leads up to a message.
preambles: [
  ok, okay, "yes", yeah, right, fine, sure, got it, i see, thanks, cool, but, so, and, wait, hm, hmm,
  hmmm, oh, ah, well, sorry, basically, in other words, you mean, that means, for example,
  for instance, makes sense, can you, could you, please, tell me, tell me more, tell me about,
  tell me more about, show me, explain, remind me, remind me of, remind me about, i wonder,
  i was wondering, a question, one question, quick question, a quick question, btw, i mean, i meant,
  no i mean, no i meant, huh, you never told me, you have not told me, you never said,
  you never explained, you have not explained, you did not explain, hang on, hold on, by the way,
  one thing, side note, before that, out of interest, out of curiosity,
]
acknowledgements: [
  ok, okay, got it, i see, makes sense, that makes sense, fair enough, understood, alright, all right,
  cool, nice, good, great, "yes", yep, yeah, sure, right, clear, good to know, interesting, noted, ah, oh,
]
going_on: [next, go on, continue, carry on, keep going, moving on, move on]
rephrasing: [i mean, i meant, no i mean, no i meant]
inferring: [so, you mean, that means, in other words, basically]
tags: [right, correct, "yes", yeah, "no", is that it, is that right]
guess_openings: [
  is it, is that, is the answer, was it, was that, was the answer, could it be, would it be,
  would that be, might it be, could that be,
]
asking_why: [why, how come, how so, reason, what for]
naming_cues: [
  about, of, "on", with, to, by, for, what, how, why, who, the, understand, get, follow, explain, repeat,
]

# Replies to a question.
ignorance: [
  do not know, do not really know, do not even know, do not understand, do not really understand,
  do not get, do not really get, do not remember, do not really remember, do not follow,
  can not remember, can not recall, no idea, no clue, not a clue, not sure, unsure, dunno, idk, forget, forgot,
  forgotten, give up, tell me, lost, confused, confusing, huh,
]
nods: [
  ok, okay, k, alright, all right, understood, gotcha, got it, i see, i understand, makes sense,
  fine, good, cool, great, "yes", yeah, yep, "no", nope, sure, right, next, continue, go on,
  what, hm, hmm, hmmm, thanks,
]
hedges: [
  i think, i guess, i believe, i would say, i suppose, i reckon, of course, i am sure, maybe, perhaps,
  probably, possibly, obviously, lol, haha, uh, um, umm, uhh, erm, i am pretty sure, pretty sure,
  tbh, to be honest, ugh, just gonna guess, gonna guess, gonna say, going to guess, going to say,
  i will go with, i would go with, i will say, i want to say, my guess is, at a guess,
  idk maybe, dunno maybe, not sure but, no idea but, idk but, obv, obvs, duh,
]
second_thoughts: [wait, no wait, i mean, i meant, no actually, actually no, scratch that, make that]
addressing: [can you, could you, can we, could we, give me, quiz me, test me, teach me, show me]
missing_it: [wrong, missed, mixed, backwards, other way, forgot, did not, not quite, not really, way off]
protesting: [i was right, i had it right, what i said, what i typed]
knowing_it: [know it, know that, played it, played that, heard of it, heard of that]
other_options: [
  all, both, any, either, each, none, neither, of, the, these, those, them, above, other, others,
  previous, preceding, listed, two, three, four, answer, answers, option, options, choice, choices,
  is, are, correct, "true", right,
]

# A question with one of these wants more than another wording of what was just said.
asking_for_particulars: [how much, how many, what if]
