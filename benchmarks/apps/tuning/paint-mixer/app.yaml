# Model-written.
language: en
lists:
  colour: {white: [], cream: [], sage: [sage green], navy: [navy blue], charcoal: [], terracotta: [], mustard: [mustard yellow], sky blue: [], dusty pink: []}
  finish: {matt: [flat], eggshell: [], satin: [], gloss: [glossy]}
  use: {interior: [indoor], exterior: [outdoor]}
  litres: {range: [1, 10]}
  tins: {range: [1, 12]}
intents:
  MixPaint:
    examples:
      - mix [five](litres) litres of [sage](colour) [matt](finish)
      - I need [two](tins) tins of [white](colour) [gloss](finish)
      - make a [one](litres) litre tin of [navy](colour) in [eggshell](finish)
      - can I get [ten](litres) litres of [exterior](use) [cream](colour)
      - mix some [terracotta](colour) paint
      - I'd like [charcoal](colour) with a [satin](finish) finish
      - "[three](tins) tins of [interior](use) [matt](finish) [sky blue](colour)"
      - "[mustard](colour) [gloss](finish) [two](litres) litres"
      - give me [four](tins) cans of [dusty pink](colour) [five](litres) litres each
      - mix up [three](litres) litres of [white](colour) for [outdoor](use=exterior) use
      - I want [satin](finish) [cream](colour) paint for [indoors](use=interior)
      - "[one](tins) tin of [navy blue](colour=navy) please"
      - make [six](litres) litres of [exterior](use) [charcoal](colour) in [gloss](finish)
      - can you mix [eggshell](finish) [sage green](colour=sage)
      - I need [terracotta](colour) [matt](finish) for [outside](use=exterior)
      - "[four](litres) litres of [sky blue](colour)"
  MixSample:
    examples:
      - a sample of [sage](colour)
      - can I get a tester pot of [navy](colour)
      - mix a [matt](finish) sample in [mustard](colour)
      - I'd like [two](tins) testers of [cream](colour) [satin](finish)
      - make a sample pot of [exterior](use) [white](colour)
      - "[dusty pink](colour) tester please"
      - give me [three](tins) samples of [charcoal](colour) in [eggshell](finish)
