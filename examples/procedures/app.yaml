# Templates spell out the usual commands, which are then heard best. Examples and patterns teach
# the interpreter the rest, and rejects show it the talk that is meant for someone else.
language: en
lists:
  step: {range: [1, 99.9], step: 0.1}
  start: {1: [the beginning, the very beginning, the top, the start]}
  which: {next: [following, upcoming], previous: [preceding, prior], last: [final, very last]}
  end: {last: [last step, final step, very last step, last one, final one, end, very end]}
  value: {type: decimal}
  level: {range: [0, 100]}
  note: {type: text}
  procedure:  # replaced at run time by the titles of the user's files
    pancakes: [pancake]
    bread: []
    tomato soup: []
    bike check: []
    water sampling: []
    filter change: []
  short_title:  # replaced by some words of each title
    tomato soup: [soup]
    bike check: [bike]
  supply: [flour, eggs, milk, butter, salt, water, yeast, sugar, oil]  # by the open file's words
  first: {1: [first]}
  last: [last]
  topic:
    navigation: [navigating, moving around, getting around, moving between steps]
    notes: [voice notes, a note, a voice note, note]
    alarms: [timers, a timer, an alarm, alarms and timers, timers and alarms, reminders, timer, alarm]
    values: [a value, readings, a reading]
    volume: []
    challenge verify: [challenge and verify]
  move:
    correction:
      - "no"
      - no no
      - nope
      - sorry
      - oops
      - I said
      - I meant
      - I mean
      - I asked for
      - I meant to say
      - what I said was
      - what I meant was
      - no I said
      - no I meant
      - no I mean
      - no I wanted
      - no I asked for
      - no I meant to say
      - no no I said
      - no no I meant
      - no sorry
      - no wait
      - nope I said
      - sorry I said
      - sorry I meant
      - sorry I mean
      - sorry I meant to say
      - oops I meant
      - actually I meant
      - that's wrong
      - that's not right
      - that's not what I said
      - you misheard
      - you misheard me
      - I misspoke
      - my mistake
      - my bad

rules:
  well: (okay|all right|alright|right|so|now|and|well|oh|hey|good|great|yeah|wait|hang on|actually)
  request: >-
    ((can|could|would|will) you|(can|could) (we|I)|let's|let me|go ahead and
    |(I'd|I would) like [you] to|I (want|need) [you] to)
  hi: "[<well>] [<well>]"
  ask: "<hi> [<request>] [please|just]"
  fix: "[oh] {move} [I said|I meant] [<request>] [please]"
  do: (<ask>|<fix>)
  tell: "(<ask> (tell|remind|show) me|<hi> do you know)"
  bye: "[now|for me] [please|thanks|thank you]"
  one: (step|one|item|instruction)
  step: "((step|item) [number] {step}|the {ordinal:step} (step|one|item))"
  here: "((this|that|the [current]) <one>|this|that|it)"
  on: "(on|to|for|from|at|in|about) (<step>|(this|that|the current) (step|one))"
  go: "((go|move|jump|skip|head|get) [back|on|ahead|forward|over|straight|down]|take (me|us) [back]|bring me [back]|return|proceed|switch|advance|continue|back [up]|on)"
  hear: (read|read out|read back|read me|play|play back|play me|replay|hear|listen to)
  a_note: "[a|a new|a quick|another] [voice] (note|memo)"
  the_note: "[the|my|that|this] [last|latest|most recent] [voice] (note[s]|memo)"
  notes: "[voice] (notes|memos)"
  alarm: (timer|alarm|reminder|countdown)
  alarms: "(timers|alarms|reminders|timers and alarms|alarms and timers)"
  set: (set|set up|start|put on|add|create|make|give me|need|I need|I'd like|I want|have|get)
  remind: (remind me|wake me [up]|alert me|ping me|buzz me|tell me|let me know|notify me)
  reading: "(value|reading|temperature|pressure|weight|voltage|measurement|result|number)"
  amount: "{value} [degrees [celsius|fahrenheit]|volt[s]|gram[s]|percent|bar|millimeters|pound[s]]"
  volume: "([the|your] (volume|sound)|your voice)"
  bit: (a bit|a little|a little bit|a notch|a touch|slightly|some|a lot|much)
  mode: "[the] challenge [and] verify [mode]"
  recipe: (procedure|recipe|checklist)
  recipes: (procedures|recipes|checklists)
  named: "({procedure}|{short_title:procedure})"
  title: "[the|my] ({procedure} [one]|<named> <recipe>|<recipe> for [the] <named>)"
  need: "((do|will|would) (I|we) need|is needed|are needed|does (it|this|the <recipe>) (need|take|call for))"

intents:
  next:
    templates:
      - "<do> [<go> to|read [me]|(give|tell) me|do|hear|have|I'm ready for|ready for] [the] ((next|following) [<one>]|<one> after (this|that) [one]) <bye>"
      - "<do> (continue|proceed|advance|resume|onward[s]|forward|go ahead|(go|move|carry|press) on|moving on|keep (going|reading|moving)|(go|move) (forward|ahead) [(a|one) [step]]|(one step forward|forward one [step])) <bye>"
      - "<hi> [I'm|we're|that's|it's|all|<here> is|<here>|step] (done|finished|complete[d]|checked|verified|all set) [with <here>] [next [step]|what's next|move on|go on|go ahead|continue]"
      - "<hi> (check|[I|I've|we've] (did|done|finished|completed|checked) <here>|got it) [next [step]|what's next]"
      - "<hi> (what's|what is|what comes) (next|the next <one>|after (this|that)) <bye>"
      - "<hi> (what (next|now)|(then|now) what|what (do|should) (I|we) do (next|now))"
    examples:
      - right, what's the next step then
      - good, that one's done
      - it's all mixed, what do I do now
      - I'm finished here, so continue
      - we can move on now
      - fine, keep going please
      - that's checked, go on
      - okay that's finished, let's move along
      - I'm ready for whatever comes next
      - the onions are in, next step
      - I've done that one, carry on
      - mark this step as done
      - on to the next thing
      - what happens after that
      - "[no I said](move) next"
    patterns:
      - "^ next $"
      - form: "go|move|carry(particle=on)"
      - "^ next step|one|please"
      - "!the next step|please $"
      - "what's next $"
      - "what's|to the next step"
      - "move|carry on $"
  previous:
    templates:
      - "<do> [<go> to|read [me]|give me] ([the] (previous|prior|preceding) [<one>]|the <one> before [this|that] [one]) <bye>"
      - "<do> ([go|move|step|jump|skip|take (me|us)] (back [up]|backward[s]) [[by] (a|one) [step]]|(one|a) step back) <bye>"
      - "<hi> what (was|came|comes) (before [this|that] [one|step]|the previous <one>|the <one> before [this|that] [one]) [again]"
    examples:
      - oh, go back to the previous step for me
      - what was the one before this again
      - sorry to be slow, take it back a step
      - I want to see the step we just did
      - hold on, I missed something, go back
      - rewind one step
      - I need the step before this one again
      - we went too far, back one
      - "[sorry I meant](move) the previous one"
    patterns:
      - "^ back $"
      - "go back $"
      - "^ go back a|one|please|i"
      - "back a|one step"
  repeat:
    templates:
      - "<ask> (repeat [<here>|yourself|what you [just] said] [again]|[(say|read|repeat|hear) [me] [<here>]] (again|one more time|once more|once again)|(reread|read [me]) <here>) <bye>"
      - "<hi> [sorry] (what was that [again]|what did you [just] say|come again|pardon [me]|[say] what|huh|what does (this|the current) step say)"
      - "<hi> [sorry|huh] I (missed|(didn't|did not|couldn't) [quite] (hear|catch|get|understand)) (that|you|it|what you said)"
    examples:
      - please repeat that last bit
      - could I hear the instruction once more
      - what did you say just then
      - it's noisy here, read the step again
      - sorry, the tap was running, say that again
      - I wasn't listening, could you repeat it
      - I didn't catch the last part
      - run that by me again
      - go over that step once more
      - what was I supposed to do again
    patterns:
      - form: "say|read(again)"
      - "say|read that|it|this again"
      - "repeat that|it|this"
  whereAreWe:
    templates:
      - "<hi> where (are we|am I|were we|was I|did (we|I) (leave off|get [up] to|stop)) [at|up to] [now|right now|again|in the <recipe>]"
      - "<hi> (what|which) (step [number]|number) (is (this|it)|(are we|am I|were we|was I) (on|at|up to|doing)) [now|right now|again]"
      - "<hi> (how far [along|in|through] (are we|am I|have (we|I) (got|gotten|come))|how many [more] steps (are left|are there|to go|do (we|I) have left)|[what's|what is] [the|our|my] (current step [number]|step number|progress|position|place) [in the <recipe>])"
      - "<tell> (where (we are|I am|we were)|(what|which) step ((we're|I'm|we are|I am) (on|at)|this is)|the [current] step number|the current step|how far along (we are|I am)) <bye>"
    examples:
      - hang on, what step number is this
      - remind me which step we've reached
      - I got distracted, where was I
      - I've lost my place, which step is this
      - I'm lost, where are we in the recipe
      - how much of the procedure is left
      - are we nearly at the end
      - give me a progress update
    patterns:
      - "where are|were we $"
      - "^ where are|were we !going"
      - "what|which step are|am|is|were"
  goTo:
    templates:
      - "<do> [<go> to|do|start [again|over] (at|from|with|on)|(continue|resume|pick up) (at|from|with)|I (want|need)|make (it|that)] <step> [again|instead] <bye>"
      - "<do> (<go> to|start [again|over] (at|from)|take it from) ({start:step}|[the] {end:which}) [of the <recipe>] <bye>"
      - "<do> (<go> to [number] {step}|[the] {end:which}) <bye>"
    examples:
      - okay then, go to step [three](step) for me
      - I'd like to jump straight to step [fifteen](step)
      - let's head back to step [two](step) for a second
      - skip forward to step [eight](step) if you would
      - we need step [eleven](step) now
      - "[no I said](move) step [four](step), not step five"
      - "[no](move), not step nine, step [five](step)"
      - "[sorry I meant](move) step [two point one](step), not three point one"
      - I think we should be on step [twelve](step)
      - we've done all that, so jump to step [nine](step)
      - let's pick it up at step [six](step)
      - navigate to step [five point three](step)
      - fast forward to the [tenth](step:ordinal) step
      - rewind to [the beginning](step:start)
      - hop over to the [final step](which:end)
      - "[no I said](move) step [seven](step), not eleven"
    slots: {step: optional, which: optional}
    patterns:
      - "go|jump|move|skip ... to step {step}"
      - words: "^ no|sorry i said|meant ... step {step}"
        slots: {move: correction}
  preview:
    templates:
      - "<do> (preview [of]|[(give me|get|have|take|I'd like|I want)] a [quick|sneak] (preview of|peek at|look at)|peek [ahead] at|look [ahead|back] (at|to)) (<step>|[the] {which} [<one>]) <bye>"
      - "<do> (read [out|me|me out|ahead to]|hear|tell me [about]|show me) (<step>|the {end:which}) [out|to me] [without (moving|going there)] <bye>"
      - "<do> (read|tell|show) [me] the {which} <one> without (moving|going there) <bye>"
      - "<hi> (what does (<step>|the {which} <one>) (say|involve)|(what's|what is|what was) [in] (<step>|the {end:which}) [about|again]|what (happens|do (I|we) do) (in|at|on) (<step>|the {end:which}))"
      - "<tell> what (<step>|the {end:which}) (says|is) <bye>"
      - "<hi> (what's|what is|what was|what comes|what (do|should) (I|we) do) ({first:step}|the {first:step} thing [to do]|{last:which})"
    examples:
      - before I go on, preview step [six](step)
      - tell me what step [nine](step) is going to be
      - can I get a quick peek at the [last](which) step
      - what will I have to do in step [five](step)
      - without moving, what's in step [seven](step)
      - just read me step [four point two](step), but stay here
      - let me sneak a look at the [next](which) step
      - I'm curious what step [ten](step) says
      - what's coming up in step [eight](step)
      - remind me what the [second](step:ordinal) step was
      - "[no I said](move) preview step [three](step)"
    patterns:
      - "preview|peek"
  skip:
    templates:
      - "<ask> [we can|we'll|I'll] (skip [over|past] [<here>|<step>]|(leave out|omit|bypass|pass over|ignore) (<here>|<step>)|leave (<here>|<step>) out) [for now] <bye>"
    examples:
      - oh, let's just skip this step
      - we can skip over that one
      - skip step [four](step), it's already done
      - pass on this step
      - we don't need this one, skip it
      - I'm going to skip step [seven](step) today
      - this doesn't apply, so leave it out
      - mark step [three](step) as skipped
      - I'm skipping this part
    patterns:
      - "skip this|that step|one"
      - "skip step {step}"
  listSkipped:
    templates:
      - "<hi> (what|which|how many) [steps|ones] ((did|have) (we|I)|were|was|got|have been) (skip|skipped|leave out|left out|miss|missed) [over] [so far]"
      - "<ask> [list|read [me|out|back]|tell me|show [me]|give me|what are] [all] [the|my] (skipped (steps|ones|items)|steps [that] (we|I) (skipped|left out)) <bye>"
      - "<hi> ((did|have) (we|I) (skip|skipped|miss|missed) (anything|any [steps])|are there any skipped steps)"
      - "<tell> (what|which) [steps|ones] (we|I|we've|I've|were) (skipped|left out) <bye>"
    examples:
      - remind me which steps we skipped
      - read me the list of skipped steps
      - what have I left out so far
      - before we finish, was anything skipped
      - go through the steps that I left out
      - is there anything we passed over
  "yes":
    templates:
      - "[oh|okay] (yes|yeah|yep|yup|sure|correct|affirmative|absolutely|definitely|certainly|of course|uh huh|that's (right|correct)|it is|I (did|do|have)) [it (is|does|has|was)|I (did|do|have|am)|they are|we (do|did|have)|that's (right|correct|it|fine)|go ahead|do (it|that)|I'm sure|please [do]|thanks|thank you]"
    examples:
      - yes, that's what I want
      - yep, all good
      - that's right, it is
      - yeah, I think so
      - yes, it looks that way
      - sure thing
      - that is true
  "no":
    templates:
      - "[oh] (no|nope|nah|negative|no way|not (yet|really|at all)|(definitely|absolutely|certainly) not|I don't think so) [it (isn't|doesn't|hasn't|wasn't|is not)|it's not|I (didn't|don't|haven't)|I'm not|they aren't|they're not|we (don't|didn't|haven't)|not (yet|really|now)|don't [do that]|I don't think so|thanks|thank you]"
    examples:
      - no, it's not that
      - no, I haven't done that
      - nope, it isn't
      - no, it doesn't look like it
      - I'm afraid not
      - that's incorrect
      - nope, not this time
  recordValue:
    templates:
      - "<do> [record|log|enter|put [down|in]|write down|note [down]|save|store|mark down] [[a|the] <reading> [of|as]|it as|that as] <amount> <bye>"
      - "(<hi>|<fix>) ([the|my] <reading> [is|was|reads]|it's|that's|it (is|was|reads|says|shows|weighs|measures)|I (got|get|have|measured|read)|I'm (getting|reading|seeing)|the (gauge|meter|scale|thermometer|display) (reads|says|shows)) [about] <amount>"
      - "<do> (set the <reading> to|make (it|that)) <amount> <bye>"
    examples:
      - okay, the reading here is [thirty seven](value)
      - please log a value of [six point five](value)
      - the temperature is showing [seventy two](value) degrees
      - enter [nine](value) as the value
      - "[no I said](move) [fifteen](value), not fifty"
      - "[no](move), not sixty, [sixteen](value)"
      - let me look, the pressure is [two point four](value) bar
      - it came out at [three hundred twelve](value) grams
      - looks like [minus four](value) degrees
      - we're at [twelve point six](value) volts
      - jot down [eighty eight](value) for this one
    slots: {value: required}
    ask: {value: "What is the value?"}
  readValue:
    templates:
      - "<ask> (<hear>|tell me|give me|repeat|remind me of) (the|my|that) [last|latest|recorded] <reading>[s] [back] [(I|we) (recorded|entered|logged)] [<on>] <bye>"
      - "<hi> what (was|is|were) (the|my|that) [last|latest|recorded] <reading>[s] [(I|we) (recorded|entered|logged|gave [you])] [<on>] [again]"
      - "<hi> what [<reading>] (did (I|we|you) (record|enter|log|put [down]|measure|get|write down)|was (recorded|logged|entered)) [<on>]"
    examples:
      - read me back the last value again
      - what reading did we get on step [six](step)
      - what was it that I just recorded
      - what's the value we have for step [four](step)
      - remind me what I logged on step [two](step)
      - I forgot the number, read it back to me
      - check the recorded reading
  listSupplies:
    templates:
      - "<hi> (what [else|ingredients|tools|supplies|parts] <need> [for (this|it|that)] [again]|what's in (it|this)|what are the (ingredients|tools|supplies))"
      - "<ask> [list|read [me|out]|tell me|give me|repeat] [the] (ingredients|ingredient list|tools|supplies) [again] <bye>"
      - "<tell> what (I|we) need <bye>"
    examples:
      - what goes into this recipe
      - what should I get out before I start
      - run through the ingredients again
  amountOf:
    templates:
      - "<hi> how (much|many) [of the] {supply} [<need>|(do|should) (I|we) (use|add|put in)|goes in|go in|(was|is) (it|that)] [again] <bye>"
      - "<tell> how (much|many) {supply} [(I|we) need|to (use|add)] <bye>"
      - "<hi> (what's|what is|what was) the (amount|quantity) of {supply} [again]"
    examples:
      - sorry, how much [flour](supply) did you say
      - how many [eggs](supply) does the recipe use
    slots: {supply: required}
  challengeVerifyOn:
    templates:
      - "<ask> ((enter|start|begin|enable|activate|use|do|(turn|switch|put) on|(switch|change|go) (to|into)|put (me|us|it) in) <mode>|[turn|switch|put] <mode> on|<mode>) <bye>"
    examples:
      - please switch on challenge verify mode now
      - I'd like to go into challenge and verify
      - I want challenge and verify for this part
      - let's run this checklist in challenge verify mode
    patterns:
      - form: "turn|switch(particle=on, object=_(challenge))"
  challengeVerifyOff:
    templates:
      - "<ask> ((exit|leave|stop [using]|end|quit|cancel|disable|deactivate|(turn|switch) off|(get|come|switch|take (me|us)) out of|no more) <mode>|[turn|switch] <mode> off|[<go> to|(switch|change) back to] [the] (normal|regular) mode|[go|switch] back to normal) <bye>"
    examples:
      - please switch off challenge verify mode now
      - let's go back to the normal way of reading
      - that's enough challenge and verify
      - I'm done with challenge verify mode
    patterns:
      - form: "turn|switch(particle=off, object=_(challenge))"
  setTimer:
    templates:
      - "<do> [<set>] ([a|an|the|another] <alarm> [for|in|of|to go off in] [like|about] {duration} [from now]|[a|an|another] {duration} <alarm>) <bye>"
      - "<do> (<remind> (in|after)|time [me for]|count down [from]) {duration} <bye>"
      - "<ask> (set|start) (a|the) timer <bye>"
      - "<fix> [make (it|that)|set it (for|to)|for|in] {duration} <bye>"
    examples:
      - okay, set me a timer for [twelve minutes](duration)
      - I need a [thirty second](duration) timer going
      - start counting down [three minutes](duration)
      - "[no I said](move) [fifteen minutes](duration), not fifty"
      - "[no](move), not ten minutes, [two minutes](duration)"
      - it's in the oven, so give me a timer for [forty minutes](duration)
      - put [five minutes](duration) on the clock
      - let me know when [half an hour](duration) is up
      - in [twenty minutes](duration), remind me
      - remind me to check the oven in [ten minutes](duration)
      - set a timer for [eight minutes](duration) for the pasta
    slots: {duration: required}
    ask: {duration: "For how long?"}
    patterns:
      - "set|start ... timer for {duration}"
  setAlarm:
    templates:
      - "<do> [<set>] ([a|an|the|my|another] <alarm> (for|at|to|to go off at) [like|about] {time}|(a|an) {time} <alarm>) <bye>"
      - "<ask> set (an|the) alarm <bye>"
      - "<do> <remind> (at|when it's) {time} <bye>"
    examples:
      - okay, set me an alarm for [seven thirty am](time)
      - I want to be reminded at [two pm](time)
      - "[no I said](move) [seven pm](time)"
      - "[sorry I meant](move) [six thirty in the morning](time)"
      - "[no](move), make it [four fifteen pm](time)"
      - "[no I said](move) [nine am](time), not nine pm"
      - I have to leave later, so set an alarm for [five pm](time)
      - at [noon](time), give me a reminder
      - remind me to take it out at [three in the afternoon](time)
      - sound an alarm at [eight fifteen am](time)
    slots: {time: required}
    ask: {time: "For what time?"}
  listAlarms:
    templates:
      - "<hi> ((what|which|how many) <alarms> (are [there|set|running|on|active|going]|do (I|we) have [set|running|going|on]|(have|did) I set|are (my|the) <alarms>)|(are there|do (I|we) have|is there) (any|a|an) (<alarms>|<alarm>) [set|running|going|on]|what are (my|the) <alarms>) [right now]"
      - "<ask> (list|read [me|out]|tell me|show [me]|check|give me) [all [of]] [the|my] [active|current] <alarms> <bye>"
      - "<hi> (how (much [more] time|long|much longer|many minutes) [is|are|do (I|we) have] [left|remaining] (on|until|before) (the|my) (<alarm>|<alarms>) [goes off]|how (much time|long) [is|do (I|we) have] left)"
    examples:
      - which alarms have I got going
      - how long is left on that timer now
      - when does my alarm go off
      - is the timer still running
      - tell me which timers are set
      - what's left on the timer
      - what time is my alarm set for
  cancelAlarm:
    templates:
      - "<ask> (cancel|stop|silence|clear|delete|remove|dismiss|kill|(turn|switch|shut) off|get rid of) ([the|my|that|this] ([{duration}|{time}] <alarm>|<alarm> [set] (for|at) ({duration}|{time}))|[all [of]|both] [the|my] <alarms>) <bye>"
      - "<ask> [turn|switch|shut] [the|my|that] [{duration}|{time}] <alarm> off <bye>"
    examples:
      - oh, cancel that timer for me
      - please shut that alarm up
      - get rid of every alarm
      - I don't need the timer anymore
      - it's ready early, cancel the [twenty minute](duration) timer
      - forget about the [six pm](time) alarm
      - okay I heard it, stop the beeping
      - scrap all the reminders
    patterns:
      - form: "cancel|stop|silence|clear(object=timer|alarm|reminder)"
  recordNote:
    templates:
      - "<ask> [record|take|make|add|leave|create|start [recording]|dictate|attach|put|new] <a_note> [<on>|here] <bye>"
      - "<ask> (record|take|make|add|leave) <a_note> [<on>] [that|saying|that says] {note}"
      - "<ask> [voice] note [that|to self] {note}"
    examples:
      - I'd like to record a voice note now
      - let me leave a quick note on this step
      - I have a note for step [three](step)
      - I want to say something about this step, take a note
      - start recording
      - take a note, [the seal looks worn](note)
      - make a note that [we need more flour](note)
      - add a note to step [two](step) saying [use less salt next time](note)
      - note that [the left valve is stiff](note)
      - voice note, [this took longer than expected](note)
    patterns:
      - form: "put|attach|leave(object=note(det=a))"
  playNote:
    templates:
      - "<ask> <hear> [the|my|that|this] [last|latest|most recent] [voice] (note|memo) [back] [I (left|made|recorded)] [<on>] [back|again] <bye>"
      - "<ask> <hear> <the_note> <on> <bye>"
      - "<ask> (play [back|me]|replay|listen to) (the|my) <notes> <bye>"
      - "<hi> (what (does|did) <the_note> [<on>] say|(what's|what is|what was) (the|my) [last] [voice] note [<on>])"
    examples:
      - play me that voice note again
      - read back what my note says
      - what did I say in my note on step [four](step)
      - let me hear what I recorded here
      - play the step [two](step) note
      - I think I left a note, play it back
    patterns:
      - "play|read ... note on|for|from step"
  deleteNote:
    templates:
      - "<ask> (delete|erase|remove|discard|clear|scrap|trash|wipe|cancel|get rid of|throw (away|out)) <the_note> [I [just] (left|made|recorded)] [<on>] <bye>"
    examples:
      - oh, delete that last voice note
      - please throw that note away
      - that note is wrong, delete it
      - I don't need the note on step [five](step) anymore
      - take the note off step [nine](step)
    patterns:
      - form: "delete|erase|remove(object=note)"
  listNotes:
    templates:
      - "<ask> (list|show [me]|tell me [about]|give me [a list of]|read [me|out]|go through) [all [of]] [the|my] <notes> <bye>"
      - "<hi> ((what|which|how many) <notes> (are there|do (I|we) have|(have|did) (I|we) (recorded|record|made|make|left|leave|taken|take))|(are there|do (I|we) have) any <notes>|(what|which) steps have (<notes>|a [voice] note) [on them]|what are (my|the) <notes>) [so far|(on|in|for) this <recipe>]"
    examples:
      - what voice notes have I got
      - give me a rundown of my notes
      - where did I leave notes
      - did I record any notes
      - tell me which steps have notes
  volumeUp:
    templates:
      - "<do> ([speak|talk|read|be|say it|make it] [<bit>] (louder|more loudly)|speak up|(turn|crank|bring|bump|put) ((it|<volume>) up|up <volume>)|(increase|raise|boost) <volume>|volume up|(more|higher) volume|up the volume|turn up) [<bit>] <bye>"
      - "<hi> (I (can't|cannot|can barely|can hardly) hear (you|it|anything) [very well]|[you're|you are|it's|that's|the volume is] [<bit>|way] too (quiet|soft|low))"
    examples:
      - a bit more volume please
      - I can hardly hear you over the mixer
      - the fan is on, talk louder
      - it's noisy in here, turn yourself up
      - that's not loud enough
      - you're hard to hear
      - "[no I said](move) louder"
    patterns:
      - "increase|raise ... volume"
      - form: "turn(particle=up, object=volume|sound)"
      - "speak|talk up|louder"
  volumeDown:
    templates:
      - "<do> ([speak|talk|read|be|say it|make it] [<bit>] (quieter|softer|more (quietly|softly))|(turn|bring|put|keep|tone) ((it|<volume>) down|down <volume>)|(decrease|reduce|lower|drop) <volume>|volume down|(less|lower) volume|turn down|not so loud) [<bit>] <bye>"
      - "<hi> [you're|you are|it's|that's|the volume is] [<bit>|way] too loud"
    examples:
      - please lower your voice a little
      - you're much too loud in here
      - the baby's asleep, a bit quieter
      - ouch, that's really loud, turn it down
      - there's no need to shout
      - "[no I meant](move) quieter"
    patterns:
      - "decrease|reduce|lower ... volume"
      - form: "turn(particle=down, object=volume|sound)"
  setVolume:
    templates:
      - "<do> [set|change|put|turn|make|adjust|bring|raise|lower|increase|reduce|turn (up|down)] <volume> [level] [up|down] [to|at] {level} [percent] <bye>"
      - "<do> ({level} percent volume|(set|turn) it [up|down] to {level} percent) <bye>"
    examples:
      - okay, set your volume to [seventy](level)
      - bring it to [twenty five](level) percent volume
      - I'd like the volume at [sixty](level) percent
      - go to [forty](level) on the volume
      - "[no I said](move) volume [thirty](level), not thirteen"
    slots: {level: required}
    ask: {level: "To what percent?"}
  stopReading:
    templates:
      - "<ask> (stop [reading|talking|speaking|there|it]|pause [reading|there|it|the reading]|[be|keep] quiet|silence|hush|shush|shut up|[that's] enough|hold (on|it)|hang on|wait) [[for] a (second|moment|minute|sec|bit)] <bye>"
    examples:
      - okay, stop talking for a minute
      - please be quiet, I'm on the phone
      - hold on a moment
      - someone's at the door, pause for a moment
      - you can stop reading now
      - stop, stop
      - quit talking
    patterns:
      - "stop reading|talking"
      - "be quiet"
  help:
    templates:
      - "<ask> [I need [some]|(give me|get|have) [some]] help [me [out]] [(with|on|about|for) [the|using|setting|recording] {topic} [mode|commands]] <bye>"
      - "<hi> (what (can|do|should) I (say|ask [you]|do)|what can you do|what commands (are there|can I use|do you (know|understand))|what are (my options|the [voice] commands)|how does this work|how do I use (this|you)) [here|now]"
      - "<hi> (how (do|does) [the] {topic} [mode] work|how (do|can) I (use|set|record|change|make|add|enter|adjust|leave|take) [the] {topic} [mode]|what (is|can I say about) {topic} [mode]|{topic} help)"
      - "<ask> (explain|tell me about) [the] {topic} [mode] <bye>"
    examples:
      - I could use some help here
      - what kinds of things can I ask you
      - I need help using [alarms](topic)
      - I'm new to this, what can I say
      - I don't know what to say
      - list the commands
      - explain how [timers](topic=alarms) work
      - tell me how to use [voice notes](topic=notes)
      - I'm confused about [navigation](topic)
  undo:
    templates:
      - "<ask> [oops|whoops] ((undo|revert|reverse) [that|it|this|(the|my|that) last (command|move|action|thing|one|change|step)|what (I|you) just (did|said)]|take (that|it) back|take back (that|(the|my) last (command|move))|(scratch|cancel|forget) that|never mind [that]) <bye>"
    examples:
      - oops, undo the last thing
      - wait, take that last command back
      - I didn't mean to do that, undo it
      - that was a mistake, take it back
      - put it back the way it was
    patterns:
      - "^ undo"
  open:
    templates:
      - "<do> [open [up]|load [up]|start [on]|begin|run|launch|(bring|pull) up|(switch|go) to|do|make|cook|bake|read [me]|show me|get|give me|I (want|need)|I'd like|(walk|take) me through] <title> [instead] <bye>"
      - "<do> (open [up]|load [up]|(bring|pull) up|switch to|start|begin|make|cook|bake) [the|my] {short_title:procedure} [instead] <bye>"
    examples:
      - please open up the [bread](procedure) recipe for me
      - I want to start the [bike check](procedure) checklist
      - I feel like making [pancakes](procedure) today
      - it's time for the [filter change](procedure)
      - let's get started on the [bike check](procedure)
      - guide me through [water sampling](procedure)
      - how do I make [tomato soup](procedure)
      - "[no I said](move) [bread](procedure)"
    slots: {procedure: required}
  listProcedures:
    templates:
      - "<ask> (list|show [me]|tell me|read [me|out]|give me) [(a|the) list of] [all [of]] [the|my|your] [available] <recipes> <bye>"
      - "<hi> (what|which|how many) [other] <recipes> (are [there|available]|do (you|I|we) (have|know)|have (you|I|we) got|can (I|we|you) (open|do|load|use|run|choose from))"
    examples:
      - which recipes have you got for me
      - read out the list of procedures
      - what can I open
      - do you have any other recipes
      - tell me what checklists there are
      - what are the available procedures
  close:
    templates:
      - "<ask> ((close|quit|exit|end|leave|abort|stop|cancel|finish|close (out|down)|get out of) [the|this|that|the current] <recipe>|close [it|this] [out|down]|quit|exit) <bye>"
    examples:
      - okay, close this procedure now
      - I want to quit the recipe
      - we're all done here, close the checklist
      - I'm finished with this recipe
      - put this procedure away
      - that's it for today, shut it down

reject:
  - don't skip this step
  - do not go back
  - don't set a timer
  - don't close the recipe yet
  - never delete my notes
  - no need to repeat that
  - please don't turn it up
  - could you hand me that towel
  - where did you put the screwdriver
  - have you seen my glasses
  - dinner will be ready in twenty minutes
  - I'll call you back at five
  - she left a note on the fridge
  - mind the step on your way out
  - we're going there next week
  - who's next in line
  - my back is killing me
  - he skipped class again
  - the alarm didn't wake me this morning
  - this bread tastes great
  - we had pancakes on Sunday
  - we need two more eggs
  - close the door behind you
  - open the window
  - turn off the lights
  - turn the oven down
  - stop hitting your brother
  - can you help me carry this
  - play some jazz
  - what's the weather like tomorrow
  - what time is it
  - call my mother
  - add milk to the shopping list
  - send a message to the office
  - how was your day
  - that smells wonderful
  - the kids are so loud today
  - I'm under a lot of pressure at work
  - don't move on
  - I don't want an alarm
  - this note is from your mother
  - I'll make a note of it tomorrow
  - don't undo that
  - do not open the bread recipe
  - don't stop reading
  - don't record that
  - I'll be there in five minutes
  - the bus leaves in ten minutes
  - the meeting is at three pm
  - it took us two hours to get here
  - she's turning forty next month
  - there are twelve of us tonight
  - that costs twenty dollars
  - see you next time
  - the next train is at noon
  - the people next to us are moving
  - he's back from holiday
  - I'll be right back
  - put it back in the fridge
  - step aside, this is hot
  - she stepped on my foot
  - it's a big step for him
  - we skipped lunch
  - let's skip the party tonight
  - I got a note from the school
  - did you read my message
  - he can't hit the high notes
  - the fire alarm went off yesterday
  - the car alarm kept me up
  - that old timer is broken
  - the value of the house went up
  - I'm reading a good book
  - she's reading in the garden
  - the store closes at nine
  - is the shop still open
  - open this jar for me
  - close the lid
  - stop it, that tickles
  - the bus stop is around the corner
  - thanks for your help yesterday
  - he never helps with the dishes
  - history repeats itself
  - where are the scissors
  - where is the dog
  - where are you going
  - where did we park
  - do you want a coffee
  - do you know where the flour is
  - would you like some soup
  - are you hungry
  - what are you doing
  - what do you want for lunch
  - what did the doctor say
  - who's at the door
  - is anybody home
  - pass me the wrench
  - hand me the big bowl
  - hold this for a second
  - take out the trash
  - take the cake to your aunt
  - go wash your hands
  - go to bed
  - go and get the ladder
  - come and look at this
  - be careful, it's sharp
  - we're out of milk
  - I think it's going to rain
  - my bike has a flat tire
  - the filter was expensive
  - that's my grandmother's recipe
  - I love this song
  - turn on the television
  - turn up the heating
  - switch on the kitchen light
  - play the next song
  - tell me a joke
  - what's the news
  - book a table for two
  - navigate to the nearest gas station
  - order more batteries
  - how many ounces are in a cup
  - good morning everyone
