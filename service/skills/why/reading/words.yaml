# The words of a why-question that belong to English and to no world. matcher.py has the notation.

# Single words, by class.
words:
  auxiliary: do does did is are was were be been being has have had can could will would shall should may might must
  negation: not never
  particle: up down off
  motion: >-
    go goes going went gone move moves moving moved drive drives driving drove driven walk walks walking
    walked head heads heading headed turn turns turning turned step steps stepping stepped run runs running
    ran travel travels cross pass send press presses pressing
  # Verbs that name an action only together with another word: "get fuel", "take red".
  light_verb: >-
    <motion> get gets getting got take takes taking took taken make makes made use uses used using have
    has had having keep keeps kept carry continue start starts started begin begins choose chooses chose
    try tries tried play plays do does did doing done
  function: >-
    <auxiliary> <negation> a an the this that these those its his her their my your our some any each every
    it he she they them him i you we me there here to on onto in into of with from at by for as so if just
    simply even also again still yet now only really ever very either both neither nor all first top one way
    why how come comes what about then and or but instead rather than straight directly immediately away please
    agent bot policy better sense expect expected think thought like earth bother need needs over back time
    times next start beginning toward towards itself
  weak: <light_verb> <function> <particle>
  # The frame of a question, and verbs that add nothing to the name of an action.
  frame: >-
    <function> <light_verb> , 1 1st up down am us which who whether actually exactly maybe perhaps surely
    obviously clearly basically honestly ok okay well oh hm hmm um hey hi thanks sorry yes yeah wait anyway
    wonder~ understand~ explain~ tell~ know~ see~ ask~ mean~ meant say~ said surprise~ curious confuse~
    puzzle~ odd weird strange silly stupid dumb crazy wrong bad good best fine smart~ sensible logical
    natural obvious safe safer easier optimal seem~ look~ reason~ point purpose idea question decide~
    decision choice choose~ chosen option opt~ select~ prefer~ want~ insist~ suppose~ assume~ hope~ guess~
    ought expect~ action~ act~ plan~ behave~ behaviour behavior happen~ model network controller robot
    trained learned learnt bundled own world environment env thing direction side heck hell keep~ continue~
    start~ begin~ try~ travel~ proceed~ steer~ slide~ shove~ nudge~ shift~ apply~ activate~ engage~ ignite~
    thrust~ burn~ hit~ hold~ held figure~ reckon~ believe~ feel~ felt imagine~ let~ set~ touch~ waste~ pointless useless needless unnecessary mistake grab~ bring~ aim~ put~ place~ pick~ stick~ make~ bother~ kind sort such bit already too
  # Beside the name of a place or an action, in a moment: "once it has reached the station".
  arrival: reach~ arrive~ stand~ stood sit~ visit~ finish~ aboard board last final cell square tile
  # Beside a number that is an action.
  quantity: set~ order~ unit~ item~ torque force value amount
  supposition: >-
    <frame> say imagine chance probability odds risk rate likely often occur~ fall~ fell given give~ gave
    set~ change~ equal~ factor limit~ point~ unit~ amount value much many located placed put position
    strong high big large heavy long powerful expensive level went raise~ drop~ stood out wait~ enough
  # These change how, where or when a thing is done, and so do words that are near them in meaning.
  manner: >-
    slow fast hard gentle strong weak more less half partly almost barely later earlier sooner longer
    afterwards eventually sometimes until unless if except opposite other reverse undo backwards sideways
    diagonal around bottom left right north south no none delay postpone stop refrain resist couple few
  # Beside what a question asks the size of.
  measure: much many big large high long heavy often ever out value amount
  sequel: afterwards afterward later last finally
  whole: "#"
  number: "# #.# #.## .# -# -#.# -#.## -.# +# +#.#"
  share: "#% #.#%"
  ordinal: "#st #nd #rd #th"
  step: step move turn action timestep frame tick
  steps: steps moves turns actions timesteps frames ticks days weeks months hours periods rounds
  period: day week month hour period round
  its: the its their
  everyone: both all they everyone
  # "Right" after one of these is a direction.
  before_a_direction: <motion> not or and then the expected

# Phrases, by what they do in a sentence.
phrases:
  why: [why, how come]
  agent: [agent|robot|bot|policy|expected]
  own_agent: ["my|our [own|trained] agent|policy|model|network|bot"]
  bundled: [bundled|builtin, built in]
  episode: ["[in|of|with|for|on|during] [the] [episode] [with] episode|seed|ep [number] #"]
  cell: ["r#c#"]
  count: ["×#"]
  seconds: ["[for] <number> seconds|secs|sec|s|2nd", "for a 2nd"]
  separator: [",|then|and", followed by]
  lone_number: ["[the|at] #|<ordinal> [1]"]
  soon: [1st|straight|directly|immediately|initially]
  intensifier: [right after|before|at|when]
  locative: ["in|on the"]
  numbered_moment: ["[after|before|at|in|on|as|for|from|by|during|until] [<its>] @#|@-#"]
  relation: [after|before|when|while|at|from|until|with|during]
  moment_end:
    - ",|why|i|instead|rather|but|until"
    - how come
    - did|does|would|could not
    - it|they should|could|would
  contrast: [instead of, "[rather] than", as opposed to, "and|, not", without]
  boundary: [why|but|yet, how come, instead of, "[rather] than", as opposed to, "and|, not", without, ", i"]
  condition: [after|before|when|while|at|from|until|with|during|if|unless|suppose|imagine|without|instead]
  grammar: [after|before|when|while|at|from|until|with|during|without|but|than|not|and|then]
  fetching: [fetch~|retrieve~, "go [and] get|grab"]
  the_person: [i|me|my|we|us|our|you]
  the_agent: [it|its|they|agent|policy|model|episode~]
  preferring: [prefer~|favour~|favor~|choose~|chose|pick~]
  reason: [because|since|although|though, so that|as, so it can|could|would, in order to]
  purpose: ["to save|avoid|reach|get|pick|fetch|collect|stay|slow|brake|stabilise|stabilize|correct|balance|land|be|prevent|stop|keep"]
  belief: [expect~|thought|think|assume~|hope~|guess|should|would|could|ought|better|best|obvious|surely|sense|suppose~, what|how about]
  stop: [stop~|cut~|quit~|kill~|cease~|disable~|release~, turn~|switch~|shut~|power~ off, shut~ down]
  idle: [idle~|coast~|noop|nothing|wait~|stay~]
  also_idle: [off|no|none, no op, free fall]
  heading: ["go|goes|going|move~|head~|turn~|steer~|slide~ [to] [the] left|right|up|down"]
  nothing: [nothing|none|no|free, not cost|pay]

  through: [through|across|via|over|past|into|along|cross~]
  towards: [to|toward|towards|for]
  short_way:
    - "short~|shorter|shortest|direct|straight|quick|quicker|quickest|fast|faster|fastest [possible] way|road|route|path|cut|line|1"
    - shortcut
  long_way: ["long|longer|longest way|road|route|path [round|around]", detour|round|around]

  if: ["if|suppose|supposing|imagine|assume|assuming [that]", say that|it|the|there]
  going_on: [and|if|at|with|about|for|in|on|would]
  doing: ["it|they|agent|robot|had [had] [just] <motion>|took|taken|chose|chosen|did|done|kept|fired|pushed|picked|put|left|cut|ordered|applied|waited|refuelled|refueled|dropped|stayed|used"]
  not_an_action: [no|not|never|without|could|can|start~|begin~|began]
  consequence: [", [then] what|would|how|will|does"]
  replaced_value: [instead of, rather than]
  amount: ["<number> times", "<number>|<share>", half|halved|double|doubled|triple|tripled]
  relative: ["<number> times", more|less|higher|lower|extra, dropped|fell|down|raised|rose|up by]
  degree: ["<share>|#.#|.#|higher|lower|larger|smaller|bigger|longer|shorter"]
  less: [less|lower~|smaller|weaker|lighter|shorter|cheaper|slower|reduce~|decrease~, dropped|fell|down by]
  more: [more|higher|larger|bigger|stronger|heavier|longer|dearer|faster|increase~, raised|rose|up by]
  difference: ["by [,] [say|about|around|another|just|only|maybe]"]
  starts: [start~|begin~|began|begun|spawn~, set out|off]
  stands: [start~|begin~|began|begun|spawn~, set out|off, it were|was|stood]
  costs: [cost~|price~|penalty|penalties|penalise~|penalize~|lost|lose~|fine|fined|free]
  pays: [pay~|paid|worth|reward~|bonus|earn~|gave|give~]
  pricing: [how much|bad is|are|for]
  discount: [discount~|gamma]
  risk: [risk|chance|probability|odds]
  time_limit: ["# steps|moves|turns", time limit]
  full: [full|maximum]
  empty: [empty, had|has|with no, without any]
  # Embeddings find "more walls" as near to "no walls" as can be, so direction is read from words.
  stricter: [more|less|extra|another|additional|always|every|harder|worse|only]
  absent:
    - no|none|without|gone|remove~|vanish~|disappear~|missing
    - not|never there|exist~|around|present
    - there <auxiliary> not
    - not have a|an|any
    - taken|took away
  deed: [it|they|he|she]
  denied: [no|not|never]
  unable: [could|can not, never]
  lifting:
    - no|none|without|gone|remove~|vanish~|disappear~|not|never|nothing|false|free|off|ignore~
    - any|anywhere|anything|anytime|unlimited|infinite|endless|limitless|harmless|frictionless|regardless
    - can|could|allowed|able|matter~|issue|problem

  # What a message asks for, whichever intent the whole of it has.
  what_if: ["what|and [about|happens] if", "what would|will happen|change if", "suppose|imagine [that] it|the|there"]
  what_happens: [what happens if]
  improving: [better|faster|quicker|shorter|safer|easier|cheaper|smarter|wiser, make~ more sense]
  postponed: [later|afterwards|afterward|last, after that]
  what_else: [what else, "another|other reason~|explanation~"]
  how_sure: [how sure|certain|confident, are you sure|certain]
  turning: [show|switch~|back|return|look~|see|watch|open|load|display|view|talk|discuss|lets|go|task|game|puzzle|added|happen~|episode~, "no [,] i mean|meant"]
  sight:
    - draw~|picture~|image~|map|board|grid|plot~|chart~|graph~|diagram|animation|video|replay~|render~
    - path|route|trajectory|solution|strategy|visualise~|visualize~|demo|demonstrate~|example|glance|peek
    - another|other|different|same|current|whole|full|typical|quick|where|solve~|work~|describe~
  repeating: [repeat~|rephrase~|answer|explanation|sentence|part|once|more|through|slowly|pardon|options|choices]
  correcting: [i mean|meant]
  agreeing: ["yes|yeah|yep|yup"]
  denying: ["no|nope|nah"]
  and_with: ["and|about with", "what|how about [with]"]
  next_step: ["1|a <step>|<period> later|further|on", "the next <step>|<period>", "the <step>|<period> after [that]"]
  previous_step: ["1|a|the <step>|<period> before|earlier", "the previous <step>|<period>", "[just] before that", just before]
  same_again: ["[the] same [thing|question|again]"]
  adding: [and|or|but|then|plus]
  two_agents: [compare~|comparison|versus|vs|against, better|worse than, difference between, differ~ from]
  asking_value: [what|which|how]
  the_figure: ["the|that|this <number>|<share>"]
  pointing: [that|then|still|now|mine, my way|route|plan]
  throughout: [always|nonstop|constantly|continuously, all the time, the whole|entire time, at every step]
  unchanged: [still]
  here: [here|there]
  showing_a_number: ["show|open|see [me] [number] #"]
  upward: [up|rose|rise~|raise~|grew|grow~|jump~|boost~]
  downward: [down|fell|fall~|drop~|cut]
  sooner: [earlier|sooner, in time]
  way: [route|road|path|way|shortcut|detour]
  question_word: [what|which|how|where|when|who|why]
  inverted: ["what|which|how|where|when|why [<measure>] <auxiliary> it|they|the|my|i"]

  search: [search~|job~|1]
  all_searches: [all|both|every|everything|searches]
  first_search: [1st|older|oldest|earlier|earliest, search|job|number 1]
  second_search: [2nd|2]
  last_search: [last|latest|newer|newest|later|recent]
  cancelling: [cancel~|cancle|stop~|abort|quit|end|kill|drop|forget|scrap|search~|job~|give|call|off|explanation|more|most|running, never mind, do not search]

# Other ways to say a thing, in the order in which they are replaced. {0} is the first number.
rewrites:
  spelling:
    held: hold
    thru: through
    sold: sell
    bought: buy
    ate: eat
    neither: not
    nor: or
    "half [of] the time": 50% of the time
    twice: 2 times
    thrice: 3 times
    "<number> percent": "{0}%"
    "minus|negative #|#.#": "-{0}"
    northward|northwards: north
    southward|southwards: south
    eastward|eastwards: east
    westward|westwards: west
    upward|upwards: up
    downward|downwards: down
    leftward|leftwards: left
    rightward|rightwards: right
    "what would|will happen|change with": what if it had
    "what would|will happen|change without": what if there were no
    what happens when: what happens if
    y not: why not
    "what [is] stop~|keep~|kept|prevent~ it|them from": why not
    y did: why did
    y does: why does
    cut~ across|through: go through
    turn~ off to|onto|toward|towards: go to
  cells:
    "row # [,|and] column|col #": r{0}c{1}
    "column|col # [,|and|of] row #": r{1}c{0}
    "cell|square|position|tile # [,] #": r{0}c{1}
    "at|in|on # [,] #": at r{0}c{1}
    "from # [,] #": from r{0}c{1}
    "to # [,] #": to r{0}c{1}
    "via|through # [,] #": through r{0}c{1}
  amounts:
    "free|nothing": "0"
  measures:
    long|longer|shorter: length
    heavy|heavier|lighter: mass
    expensive|cheap|cheaper|dearer|pricier: cost
  rewards:
    move~|turn~|action~: step
  idioms:
    get~|grab~|fetch~|collect~ her|him: pick up
    after that: then
    had|have left the: leave the
    turn~ around|round|back and|then: ""
    why no: why not
    all|that right: ""
    end|ends|ended|give|gave|so up: ""
    at all|least: ""
    on earth: ""
    so much|often: ""
    "right|straight away|now": immediately
    right to the: to the
    right into|through: through
    away from: not towards
    "step|steps|walk|walks on|onto": go into
    "at|from|in [the] [very] start|beginning|outset": immediately
    at once|1st: immediately
    to start|begin with: immediately
    start~|begin~ by|with|off: immediately
    in the 1st place: ""
    bother~|go|thrust~|push~|stick~ with: use
    "at|in|on|from that|this step|point|moment|time|state|episode|spot|position": ""
    "at|in|on the same step|point|moment|episode": ""
    "from there|here": ""
    "starting at|in|from|on r#c#": at starting r{0}c{1}
    go in: go into
    standing|being at|in|on: at
    stand~|sit~|stay~|keep~|remain~ still|put: wait
    next|close to: beside
    "what [is] wrong|bad with|about": why not
    "be|is|it|seems|looks [much] closer|nearer|faster|quicker|shorter|cheaper": is better
    once|having: after
    as soon as: after
    "in|on r#c#": at r{0}c{1}
    ", in|on": ", at"
  # @3 is step 3, and @-1 the last step.
  steps:
    "[at] around|about <step> #": at step {0}
    "at t #": at step {0}
    time step: step
    opening <step>: 1st step
    time steps: steps
    "[from|between|in|during|for|over|at|on] <steps>|<step>|<period> # [to|until|till|through|and] [<step>|<period>] #": "@{0} until @{1}"
    "from # to|until|till #": "@{0} until @{1}"
    "<ordinal> [to|from] last <step>": "@-{0}"
    "penultimate <step>": "@-2"
    "next to last <step>": "@-2"
    "# <steps>|<step> before|from the end": "@-{0}"
    "after [<its>] 1st # <steps>": after @{1}
    "after [<its>] # <steps>|<step>": after @{0}
    "[for|in|during|over] <its> 1st # <steps>": "@1 until @{1}"
    "[for|in|during|over] <its> last|final # <steps>": "@-{0} ×{0}"
    "# <steps> in ,": "after @{0} ,"
    "# [more] times|cells|squares|tiles|spaces|<steps> [in] [a] [row]": ×{0}
    "[the] step|turn|timestep|frame|tick|<period> [number] #": "@{0}"
    "at|on|in|what|is|was|about|explain move #": "@{0}"
    "after move #": after @{0}
    "[very] <ordinal> <step>|<period>": "@{0}"
    "[very] last|final <step>|<period>": "@-1"
    "[all] [the] [way] to|until|till the [very] end [of] [the] [episode]": until @-1
    "the [very] end [of] [the] [episode]": "@-1"
    "for the rest [of] [the] [episode|run|way]": until @-1
    "from @# on|onward|onwards": "@{0} until @-1"
    "[up] to|till|through @#": until @{0}
    till: until
    throughout|always|forever|constantly: immediately until @-1
    "[at|on] every step|time|<period>": immediately until @-1
    all the time|way: immediately until @-1
    "[for] the whole|entire time|way|episode": immediately until @-1
  denials:
    avoid~|dodge~: not through
    "around|round the": not through the
    "[stay~|steer~|keep~] clear of": not through
    skip~|omit~|forgo~|ignore~|refuse~|fail~|prevent~: not
    "stopped|stops|keeps|kept it|them": not
    leave out: not
    no sense: not sense
    worse: not better
