# The app has no intents: it accepts and transcribes what can be made of these sentences' parts.
# A list's values are concepts of the interlingua, which lexicon.yaml puts into French.
language: en
lists:
  kind:
    [sharp, dull, burning, {throbbing: [pounding]}, {stabbing: [shooting]}, crushing,
     {severe: [bad, intense]}, mild, moderate, unbearable, {constant: [continuous]}, intermittent, deep]
  part:
    [head, forehead, face, jaw, throat, neck, chest, {stomach: [belly, abdomen]}, back, lower back,
     {back of the head: [back of your head]}, {front of the head: [front of your head]},
     eye, ear, temple, shoulder, arm, hand, hip, leg, knee, foot,
     eyes, ears, temples, shoulders, arms, hands, hips, legs, knees, feet]
  side: [left, right]
  count: [one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, fifteen, twenty, thirty]
  unit:
    {second: [seconds], minute: [minutes], hour: [hours], day: [days], week: [weeks],
     month: [months], year: [years]}
  often: [{often: [frequently]}, {sometimes: [occasionally]}, usually, always]
  frequency: [{every day: [daily]}, every week, every night, every morning]
  repeats:
    [once, twice, three times, four times, five times, several times, more than once,
     more than twice, more than three times, more than four times, more than five times]
  rate: [a day, a week, a month]
  daytime: [in the morning, in the afternoon, in the evening, at night]
  date: [today, yesterday, this morning, last night, last week]
  manner: {suddenly: [], gradually: [slowly]}
  circumstance:
    after meals: [after eating]
    before meals: []
    after exercise: []
    during exercise: []
    at rest: []
  action:
    when you cough: [when you coughed]
    when you sneeze: [when you sneezed]
    when you breathe: [when you breathed, when you breathe in, when you breathed in]
    when you swallow: [when you swallowed]
    when you chew: [when you chewed]
    when you eat: [when you ate]
    when you walk: [when you walked]
    when you run: [when you ran]
    when you move: [when you moved]
    when you read: []
    when you lie down: [when you lay down]
    when you stand up: [when you stood up]
    when you sit down: [when you sat down]
    when you bend over: [when you bent over, when you bend forward, when you bent forward]
    when you climb stairs: [when you climbed stairs, when you climb the stairs]
    when you turn your head: [when you turned your head]
  factor:
    [stress, exercise, coffee, alcohol, red wine, chocolate, cheese, spicy food,
     {light: [bright light]}, {noise: [loud noise]}, cold, heat, movement, rest, sleep, massage, ice,
     darkness, aspirin, ibuprofen, painkillers, {medication: [medicine]},
     coughing, sneezing, {breathing: [breathing in]}, swallowing, chewing, eating, walking, running,
     moving, reading, lying down, standing up, sitting down, {bending over: [bending forward]},
     climbing stairs, turning your head]
  symptom:
    [nausea, vomiting, {a fever: [fever]}, dizziness, chills, sweating, numbness, tingling, weakness,
     fatigue, blurred vision, shortness of breath, {a cough: [cough]}, {a rash: [rash]}, swelling,
     diarrhea, palpitations]
  feeling:
    - {in: (nauseous|sick), out: nausea}
    - {in: dizzy, out: dizziness}
    - {in: weak, out: weakness}
    - {in: tired, out: fatigue}
    - {in: short of breath, out: shortness of breath}

# Verbs and lengths of time are cut out too, so that each need occur in only one example. The
# sentences that this allows and that make no sense are left to the interlingua to refuse.
learning:
  cut:
    utterance: &phrases
      [utterance, message, opener, sentence, vp, v, pp, goal, adjp, np, nom, nbar, premod, n, adv,
       preverb, det, possessive, when, measure, bound, number]
    message: *phrases
    sentence: *phrases
    vp: *phrases
    pp: *phrases
    goal: *phrases
    adjp: *phrases
    np: *phrases
    nom: *phrases
    nbar: *phrases
    premod: *phrases
    when: *phrases
    measure: *phrases

sentences:
  # What it is like
  - is this pain [severe](kind) [at night](daytime)
  - was this a [crushing](kind) pain
  - is it a [deep](kind) [dull](kind) pain
  - is the pain a [dull](kind) pain in your [chest](part)
  - are your headaches [usually](often) [severe](kind)
  - were the headaches [unbearable](kind)
  - is the [chest](part) pain [sharp](kind) [when you breathe](action)
  - is the pain in your [knee](part) [constant](kind)
  - has the pain been [constant](kind)
  - have the headaches ever been [severe](kind)
  - does the pain feel [sharp](kind) now
  - does the pain come and go [at night](daytime)
  - do the headaches come and go
  # Where it is
  - is the pain in your [chest](part) [at night](daytime)
  - is it in your [knee](part) now
  - is the pain in both [hands](part) now
  - is the pain [always](often) located in your [jaw](part)
  - are the headaches in the [front of the head](part)
  - are the headaches [usually](often) on one side
  - is the pain on one side of your [head](part)
  - is it at the [back of the head](part)
  - is the pain on both sides of the [neck](part)
  - is the pain on your [right](side) side
  - is the pain on the [left](side) side of your [chest](part)
  - is the pain in the [right](side) side of the [face](part)
  - is the pain [sometimes](often) on your [forehead](part)
  - is the pain around your [left](side) [eye](part) now
  - is it around the [temples](part)
  - is the pain [always](often) behind your [ear](part)
  - is it above the [eyes](part)
  - is the pain under your [jaw](part)
  - is the pain below the [knee](part)
  - has the pain [always](often) been in your [neck](part)
  # Having it
  - do you have pain
  - do you have any pain right now
  - do you have a headache [every morning](frequency)
  - do you have any [neck](part) pain [in the morning](daytime)
  - do you [always](often) have [knee](part) pain
  - do you [often](often) have a [sharp](kind) pain in your [stomach](part)
  - do you have the pain [every day](frequency)
  - do you [often](often) have headaches [in the evening](daytime)
  - do you have headaches [often](often)
  - do you get headaches [every week](frequency)
  - do you get [severe](kind) headaches [after meals](circumstance)
  - do you [sometimes](often) get pain in your [feet](part)
  - do you ever get [chest](part) pain [during exercise](circumstance)
  - do you get headaches [more than twice](repeats) [a week](rate)
  - do you get the pain [three times](repeats) [a day](rate)
  - do you feel pain in your [throat](part) [when you swallow](action)
  - do you feel any pain in your [left](side) [hip](part)
  - do you [usually](often) feel the pain [in the evening](daytime)
  - do you experience [burning](kind) pain [at night](daytime)
  - do you also have pain in your [throat](part)
  - did you have the pain [two](count) [days](unit) ago
  - did you feel a [sharp](kind) pain [when you stood up](action)
  - have you had this [dull](kind) pain before
  - have you ever had [chest](part) pain
  - have you ever had a [severe](kind) headache before
  - have you been having any [stomach](part) pain
  - are you experiencing any [dizziness](symptom)
  - are you feeling any pain
  - are there headaches
  - is there a [dull](kind) pain behind your [eyes](part)
  - was there any pain [yesterday](date)
  - has there been any pain in your [arms](part)
  # Hurting
  - does it hurt [every day](frequency)
  - does it [always](often) hurt [when you cough](action)
  - does it [usually](often) hurt [in the afternoon](daytime)
  - does it ache [at night](daytime)
  - did it hurt [yesterday](date)
  - does your [head](part) hurt now
  - does your [back](part) ache [in the morning](daytime)
  - does your [stomach](part) [often](often) hurt [before meals](circumstance)
  - does the [back of your head](part) hurt
  - does the [left](side) side of your [face](part) hurt
  - do your [eyes](part) hurt [when you read](action)
  - do both [knees](part) ache
  - did your [throat](part) hurt [last night](date)
  - has your [neck](part) ever hurt before
  - has your [back](part) ached since [last week](date)
  # When it comes
  - does it occur [once](repeats) [a week](rate)
  - does the pain [usually](often) occur [after exercise](circumstance)
  - do the headaches occur [several times](repeats) [a month](rate)
  - does the pain come [every morning](frequency)
  - does it happen [often](often)
  - does it happen [when you lie down](action)
  - does it happen [more than four times](repeats) [a week](rate)
  - has it happened before
  - has it come [at night](daytime)
  - has the pain ever occurred [at rest](circumstance)
  - does the pain wake you [every night](frequency)
  - does it wake you up [every night](frequency)
  - do the headaches [sometimes](often) wake you up
  - has it woken you
  # Spreading
  - does the pain spread to your [jaw](part) [during exercise](circumstance)
  - does the [chest](part) pain radiate to your [shoulders](part)
  - does it radiate down your [leg](part)
  - does the pain radiate into the [neck](part)
  - does the pain move to the [right](side) side
  - does the pain go down your [right](side) [arm](part)
  - is it spreading to your [hand](part) now
  - is the pain moving into your [jaw](part)
  - is it radiating to the [back](part)
  - is it going down your [leg](part)
  - was the pain spreading down your [arms](part)
  - did the pain spread to your [ear](part) [yesterday](date)
  - has the pain spread to your [back](part)
  - has it moved into your [hip](part)
  - has the pain radiated to your [arm](part)
  # How long
  - does the pain [usually](often) last a few [seconds](unit)
  - does it last for a few [minutes](unit)
  - does it last for several [days](unit)
  - does the pain last an [hour](unit)
  - does the pain last more than [ten](count) [minutes](unit)
  - does it last less than a [minute](unit)
  - does it last for more than [one](count) [hour](unit)
  - does the pain last for less than [thirty](count) [seconds](unit)
  - does it last for over a [week](unit)
  - does the pain last for longer than [five](count) [minutes](unit)
  - have you had the [neck](part) pain for [six](count) [months](unit)
  - have you had it for more than a [year](unit)
  - have you had headaches for several [years](unit)
  - have you had this pain since [yesterday](date)
  - have you had the headache all day
  - has the pain been there for [two](count) [days](unit)
  # How it began
  - did it start [yesterday](date) [at rest](circumstance)
  - did the [back](part) pain start [three](count) [days](unit) ago
  - did it start a [week](unit) ago
  - did it begin an [hour](unit) ago
  - did the pain start more than an [hour](unit) ago
  - did the headaches start a few [months](unit) ago
  - did it start several [weeks](unit) ago
  - did the pain start after a fall
  - did the [neck](part) pain begin after an accident
  - did the pain begin in your [stomach](part)
  - did the pain come on [suddenly](manner)
  - does it come on [when you walk](action)
  - do the headaches start on one side
  - has the pain started [today](date)
  - has it begun [suddenly](manner)
  # Worse and better
  - is it [always](often) worse [at night](daytime)
  - is it worse with [movement](factor)
  - was the pain worse [yesterday](date)
  - is it better [at rest](circumstance)
  - is the pain better now
  - does the pain get worse [after meals](circumstance)
  - does it get better with [rest](factor)
  - does it feel better [when you lie down](action)
  - has the pain gotten worse since [yesterday](date)
  - has it been getting better
  - does [rest](factor) [usually](often) make it better
  - did [ice](factor) make your [back](part) pain better
  - has [exercise](factor) made it worse
  - is it made better by [heat](factor)
  - does [alcohol](factor) aggravate the headaches
  - is the [hip](part) pain aggravated by [walking](factor)
  - does [movement](factor) increase the [back](part) pain
  - does the pain increase [when you sneeze](action)
  - is it increased by [light](factor)
  - do [painkillers](factor) [usually](often) relieve it
  - is the pain [usually](often) relieved by [sleep](factor)
  - does [massage](factor) ease the pain
  - is it eased by [lying down](factor)
  - does [ibuprofen](factor) [usually](often) help
  - do [painkillers](factor) help
  - did the [medication](factor) help the pain
  - has [rest](factor) helped
  - does [running](factor) cause pain in your [knees](part)
  - is the pain [often](often) caused by [stress](factor)
  - does [cheese](factor) [sometimes](often) trigger a headache
  - are the headaches triggered by [chocolate](factor)
  - does [exercise](factor) bring on the pain
  - does [cold](factor) bring it on
  - has [stress](factor) brought the pain on
  - is it brought on by [spicy food](factor)
  - has the pain gone away
  - does [sleep](factor) make the headache go away
  - does [rest](factor) stop the pain
  # Other symptoms
  - do you ever have any [numbness](symptom) in your [left](side) [hand](part)
  - do you also have [a fever](symptom)
  - do you [often](often) get [palpitations](symptom)
  - do you experience [sweating](symptom) [at night](daytime)
  - do you feel any [tingling](symptom) in your [feet](part)
  - have you had any [diarrhea](symptom)
  - have you ever experienced [blurred vision](symptom)
  - have you also had [swelling](symptom) in both [legs](part)
  - is there any [swelling](symptom)
  - do you also feel [sick](feeling) [in the morning](daytime)
  - do you get [short of breath](feeling) [when you walk](action)
  - did you feel [weak](feeling) [yesterday](date)
  - have you felt [tired](feeling)
  - have you been [nauseous](feeling)
  - are you also [short of breath](feeling)
  - were you [dizzy](feeling) [this morning](date)
  - did you vomit [last night](date)
  - have you vomited [today](date)
  - is the pain [often](often) accompanied by [nausea](symptom)
  - does the pain come with [sweating](symptom)
  - do you have [nausea](symptom) with the pain
  - do you get [blurred vision](symptom) with the headaches
  # As people really ask. With "well" or "now" here, "where does it hurt" would be misheard.
  - okay, is the pain [sharp](kind)
  - okay, does it hurt now
  - so, do you have a headache
  - okay, is it worse
  - okay, does the pain spread
  - okay, has it stopped
  - all right, do you vomit
  - tell me, is the pain [constant](kind)
  - can you tell me if the pain is [dull](kind)
  - I'd like to know if you have [a fever](symptom)
  - tell me, does it hurt [at rest](circumstance)
  - tell me, does the pain spread [at night](daytime)
  - er, does [cheese](factor) cause it
  - tell me, do you get headaches [at night](daytime)
  - um, has the pain lasted all night
  - uh, do you, do you feel [weak](feeling) now
  - does it, does it go away with [heat](factor)
  - is the pain, uh, in your [neck](part) now
  - does the pain, um, spread to your [hip](part)
  - do you have, um, [chills](symptom) [at night](daytime)
