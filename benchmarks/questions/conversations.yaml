# Questions as people put them in the middle of a lesson, model-written and model-labelled. A key
# is the path of a page in ../key_points/pages.yaml, or the title of a section of the textbook, and
# belongs to the same half as there. A covered question lists pieces of text, any of which makes a
# reply right.
benefits/help_to_buy_tech.md:
  covered:
    whats the most i can get?: ["£2,000", "£2000"]
    ok cool. do i pay interest on it?: [interest free]
    hmm and if i quit halfway through?: [outstanding amount]
    what if someone nicks my phone: [separate insurance, will not stop]
    how long till it gets approved btw: [every Friday, one week]
    can i get a sofa with this lol: [Ikea]
    is it mine or the companys: [wholly own]
    i changed my mind, can i back out?: [right to withdraw, wish to cancel]
    where do i find my payroll number: [Employee ID]
    does the voucher expire: [two years]
    my credit score is terrible, is that a problem?: [no credit checks]
    the laptop i want is 2400. can i top it up myself?: [pay for the rest]
    when do they start taking the money: [18th]
    got it, which shops can i use: [Currys, Ikea]
    can i buy a few things rather than one: [few smaller products]
    i dropped it and the screen cracked, is that covered: [caused by accident, separate insurance]
  not_covered:
    - can contractors use this too?
    - do they deliver to ireland
    - ok and how much holiday do i get?
    - is there a cycle to work thing as well
5_People/benefits.md:
  covered:
    can i use it for the gym?: [gym memberships]
    nice. how much do i get a month?: ["€160"]
    what if i dont spend it all: [compound]
    could i buy a scooter with it: [e-scooter]
    how many days off do i get: [22 days]
    my kid is ill, can i stay home?: [ill child]
    when do i need a sick note: [doctor's note]
    do leftover days roll over: [carried over]
    right, so how do i actually book time off: [Planned Absences]
    what about when my grandma dies: [Death in the family]
    im having a baby in june, how long can i be off?: [100 days]
    is that full pay?: ["80%"]
    do i get extra for speaking at a conference: [Bonus 50%]
    does travel time count as work: [Transport to conferences]
    do i have to write something afterwards: [write a report]
    what happens if i run out of vacation: [they will be unpaid]
    is christmas off? how do bank holidays work: [one public holiday]
  not_covered:
    - is there a pension
    - do we get stock options?
    - ok thanks. whats the notice period?
    - can i bring my dog to the meetup
4_Marketing-Support/support.md:
  covered:
    how fast do i have to answer people: [one work day]
    can i take someone elses ticket?: [assigned to other agents]
    are emojis ok: [smilies]
    what if the customer is rude to me: [Keep calm]
    why shouldnt i say you?: [feel stupid]
    i have no idea how to answer one, what do i do: [re-assign, Dejan]
    can i just dm a colleague about it: [pinging coworkers]
    someone in chat wants their email changed. do i do it?: [log into their account, do it themselves]
    what happens to chats nobody picks up: [Missed live chat, remain unassigned]
    how do i check its really them: [verification process]
    ok. where are the canned responses: [Prepared replies, text icon, Saved Replies]
    does replying close the ticket?: [automatically close]
    how do i merge two tickets: [merging tickets]
    how should i sign off: [any other questions]
  not_covered:
    - do i have to work weekends
    - can i give refunds myself? whats the limit
    - is there phone support
    - what language do we answer in?
people-operations/salary-and-leave/README.md:
  covered:
    do i get paid overtime: [NOT be paid, not be taken into account]
    can i do less this week and make it up next week?: [one week to the next]
    what if i leave the tracker running over lunch: [idle]
    how early do i need to ask for a day off: [3 working days]
    hm ok, what if something urgent comes up?: [same day of the emergency, emergency leave]
    my doctor writes in spanish, is that ok: [notarised translation]
    can i take just the afternoon off: [partial leave]
    will i still have my job after having a baby: [same exact role]
    i forgot the standup once, what happens: [half of your pay-check]
    can i work nights?: [night owl]
    wheres the office: [don't have an office]
    why do they hold back 250 dollars: [prevent people from leaving]
    how much notice if i resign: [30 days]
    how much paid time off do i get: ["10%", 16 hours]
  not_covered:
    - what day is payday
    - is there health insurance?
    - makes sense. do i get a laptop
    - do dads get any leave
src/templates/generation.md:
  covered:
    how do i get it to ask me both ways round: [both directions, and reversed card]
    what if i only want that for a few words?: [optional reversed, Add Reverse, only some]
    why cant i delete just one card: [being recreated]
    ok so how do i get rid of the blank ones: [Empty Cards]
    what does the caret do: [FieldName is empty]
    my card has nothing on the back. why?: [only looks at the front, blank back side]
    can i put cloze in a normal note: [can not be used with a regular]
    how many cards does a cloze note make: [each separate number]
    can i show a different hint for each cloze: [hint1, Hint1]
    does it delete cards automatically when i clear a field: [not delete them immediately]
    how do i require two fields: [require both fields]
    will the y show up on my card?: [never be displayed]
  not_covered:
    - how do i add audio
    - can i change the font size?
    - got it. how do i share a deck with a friend
src/sync-server.md:
  covered:
    is it safe to open it to the internet?: [unencrypted]
    where does it keep my stuff: ["~/.syncserver"]
    can my wife have her own account: [SYNC_USER2]
    i dont want my password in plain text. can i avoid that?: [hashed passwords]
    how do i change the port: [SYNC_PORT]
    my iphone cant connect, any idea: [iOS settings, TLS 1.2]
    what python do i need: [3.9]
    can i just copy my files over: [not manually copy]
    my collection is huge, is there a size limit: [MAX_SYNC_PAYLOAD_MEGS, limit on uploads]
    why does it still say ankiweb: [use the term]
    ok cool, is there a docker image?: [Dockerfile]
    will it break when i update the app: [stop working]
    does it have an api: [AnkiConnect, REST API]
    where do i type in my login: [AnkiWeb account]
  not_covered:
    - how much ram does it need
    - how do i back it up?
    - will it run on a raspberry pi
    - how do i make it start on boot
README.md:
  covered:
    wait how much salt goes in?: ["2.00%", grams of salt]
    which flour should i buy: [high protein, Bread flour]
    why is the bran left out?: [too much fiber]
    how do I stop them drying out?: [kitchen towel]
    its freezing in my flat, does that matter: [double amount of yeast, degrees change]
    what if i put in loads of yeast: [too much yeast, way too fast]
    how long do i knead for: [around 5 minutes]
    how do i know its risen enough: ["50%"]
    can i keep it till tomorrow: [fridge]
    it keeps springing back, what do i do: [increase this duration]
    how thin should the middle be: [2mm]
    i dont have a stone. is a tray ok?: [tray is also fine]
    ok and how hot?: [maximum temperature, very hot, "450"]
    what does the gluten actually do: [stretch the dough, trapped inside]
    the surface ripped, now what: [another 15 minutes]
  not_covered:
    - what sauce should i use
    - can i freeze it?
    - can i use a stand mixer instead
    - how many calories is one
What Is Psychology?:
  covered:
    so is it a natural science or a social one?: [also a social science, natural science]
    why cant you test if the bird is happy: [no way to measure]
    how do they study the mind if they cant see it: [indirectly]
    who did this stuff before psychologists: [philosophy]
    when did it become its own thing: [late 1800s]
    any famous people who studied it?: [Zuckerberg]
    ok. whats the point of taking it: [critical thinking, helping others, valuable]
    how common is it as a major: [6 percent, most popular]
    why do they publish the results: [replicate]
    remind me what empirical means: [based on observation, measurable data]
  not_covered:
    - who was freud
    - how much do psychologists earn?
    - whats the difference between that and psychiatry
Waves and Wavelengths:
  covered:
    what makes a sound high or low: [pitch]
    can dogs hear more than us?: ["45000"]
    huh neat. can any animals see uv?: [honeybees]
    are my headphones going to make me deaf: [earbuds, maximum volume]
    at what point does it hurt: [threshold for pain]
    why do a piano and a violin sound different: [timbre, Timbre]
    which colour has the longest waves: [red is associated]
    what decides how bright it looks: [brightness]
    how loud is normal talking: [60 dB]
    is there a trick to remember the colours: [ROYGBIV]
    so longer wave means lower frequency? or higher: [lower frequencies]
    how small is a nm: [one billionth]
  not_covered:
    - how fast does sound travel
    - why is the sky blue?
    - how does the eardrum work
Employment Policies/Working Remotely.md:
  covered:
    can i go fully remote?: [fully remote employee, one week out of]
    i want to work from my parents for a week. do i need permission?: [manager's approval, additional guidelines]
    how far ahead do i ask: [two weeks, 7 days]
    ok, and how do i tell everyone else: ["#office", 7 days]
    will they pay for a desk somewhere: ["$10/day"]
    can my boss say no: [veto, revoke]
    what counts as extended: [longer than 2 days, more than two consecutive]
    can i knock off early when im at home: [not shorter]
    what do i need to sort out before i go: [wi-fi, plan & prepare, prepared with a plan]
    do i have to do anything when i get back?: [retrospective, debriefing]
    can they take it away from me: [revoke]
    whats the downside supposed to be: [ones of communication]
    what about people in the office, do they have to do anything: [reasonably accommodate]
    where do i bring up problems with it: ["1:1s", voice concerns]
    does it need to be in my calendar: [Update your calendar]
  not_covered:
    - do they pay for my internet at home?
    - do i need a vpn
    - got it. what about taxes if im abroad
    - can i take my monitor home
http/redirects.md:
  covered:
    does curl follow them automatically?: [does not follow]
    how do i turn that on: [--location]
    what stops it going round in circles: [30 redirects, endless loops]
    can i raise the limit: [--max-redirs]
    my post turned into a get, why?: [historical reasons, changing the method, sends a GET]
    ok so which code keeps the post: ["307", "308"]
    will it leak my password to the other site: [limits what it sends, location-trusted]
    what about meta refresh: [never parses HTML, meta]
    does curl remember permanent ones: [does not remember]
    is it any different in http2?: [same way in HTTP/2]
    how does the client know where to go: ["Location:"]
    is 308 safe with old browsers: [older clients]
    im using the library not the cli. whats the option there?: [CURLOPT_POSTREDIR]
    whats 303 for then: [indirect response, similar to 302]
    how old is this feature: ["1996"]
  not_covered:
    - what does 404 mean
    - how do i set a timeout?
    - are redirects bad for seo
    - how do i set one up in nginx
libcurl-http/cookies.md:
  covered:
    are they on by default?: [need to be enabled]
    how do i save them to disk: [CURLOPT_COOKIEJAR]
    when does the file actually get written: [curl_easy_cleanup, FLUSH]
    i dont have a file yet. how do i turn it on anyway?: [non-existing filename]
    can i load more than one file: [multiple times]
    i just want to send one cookie, whats the easy way: ["`CURLOPT_COOKIE`", name=daniel]
    how do i clear them all: [Wipe the entire]
    what if theres already one with that name: [overwrite]
    ok. how do i list whats in there: [CURLINFO_COOKIELIST]
    do i need to free that?: [curl_slist_free_all]
    can i put comments in the file: [treated as comments]
    is it commas or tabs: [TAB, Tab separates]
    whats a session cookie: [without expiry date]
    how many columns are there: [seven]
  not_covered:
    - is it thread safe
    - does it support samesite?
    - how big can a cookie be
    - how do i do this in python
Sleep and Why We Sleep:
  covered:
    do all animals sleep?: [never sleep]
    can you die from not sleeping: [die after two weeks]
    is it bad to pull an all nighter before the exam: [cramming]
    which part of the brain does dreaming sleep: [pons]
    wheres the body clock: [SCN]
    ok. where does melatonin come from: [pineal gland]
    so do we actually know why we sleep: [not the case, no single]
    is there any evidence for the energy saving idea?: [little research, negative correlation]
    how do they measure it: [EEG]
    how many years of my life is that: [25 years]
    does it make you more creative: [creative thinking]
    why would being asleep keep you safe: [safe areas, reduce attention]
    do you grow in your sleep lol: [growth hormone]
  not_covered:
    - how many hours should a teenager get
    - what causes snoring?
    - does coffee keep you up
Other States of Consciousness:
  covered:
    does it work on everyone?: [moderately hypnotizable]
    could it help me quit smoking: [smoking cessation]
    how do they put you under: [four parts, focus on one thing]
    are they just faking it: [social role, social expectations]
    what was the ice thing about: [ice water]
    why dont people trust it: [popular media]
    hm. can it make my memory better?: [very modest]
    do i need a teacher to meditate: [meditation alone, some training]
    where does meditation come from: [religious practices]
    is it good for your heart: [blood pressure]
    does anything change in the brain: [global changes]
    whats the mindful kind: [internal process]
  not_covered:
    - who invented hypnosis
    - how long should i meditate each day?
    - can you get stuck in a trance
