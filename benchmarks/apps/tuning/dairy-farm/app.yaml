# Model-written.
lists:
  cow: {range: [1, 999]}
  litres: {range: [1, 70], step: 0.5}
  sex:
    heifer: [female]
    bull: [male]
  ailment:
    mastitis: []
    lameness: [lame]
    milk fever: []
    ketosis: []
    metritis: []
  pen:
    hospital pen: [sick pen, sick bay]
    calving pen: [maternity pen]
    main barn: []
    top field: []
    river meadow: []
intents:
  record_yield:
    examples:
      - cow [214](cow) gave [28](litres) litres
      - record [31.5](litres) litres for [87](cow)
      - log a yield of [19](litres) for cow [402](cow)
      - number [56](cow) milked [24](litres) litres
  record_calving:
    examples:
      - cow [118](cow) has calved
      - "[73](cow) had a [heifer](sex) calf"
      - record a calving for [305](cow)
      - log a [bull](sex) calf born to cow [41](cow)
  record_heat:
    examples:
      - cow [92](cow) is in heat
      - "[260](cow) is bulling"
      - record a heat for [17](cow)
      - mark number [144](cow) as on heat
  record_insemination:
    examples:
      - inseminated cow [92](cow)
      - "[311](cow) has been served"
      - record an insemination for [65](cow)
      - log a service for cow [208](cow)
  report_illness:
    examples:
      - cow [150](cow) has [mastitis](ailment)
      - "[33](cow) is [lame](ailment=lameness)"
      - record [ketosis](ailment) for number [276](cow)
      - flag [509](cow) with [milk fever](ailment)
  move_cow:
    examples:
      - move cow [48](cow) to the [hospital pen](pen)
      - put [190](cow) in the [calving pen](pen)
      - "[322](cow) goes to the [top field](pen)"
      - transfer number [7](cow) to the [main barn](pen)
  withhold_milk:
    examples:
      - withhold milk from cow [150](cow)
      - keep [64](cow) out of the tank
      - put a milk hold on [233](cow) for [four days](period:duration)
      - dump the milk from number [81](cow) for [72 hours](period:duration)
  ask_due_date:
    examples:
      - when is cow [190](cow) due
      - what's the due date for [45](cow)
      - when will [612](cow) calve
      - expected calving date for number [28](cow)
  add_note:
    examples:
      - add a note to cow [12](cow) saying [kicks in the parlour](note:text)
      - note for [340](cow) [slow milker](note:text)
      - make a note on number [99](cow) that [her collar is loose](note:text)
      - comment on cow [71](cow) [needs a new ear tag](note:text)
  herd_count:
    examples:
      - how many cows do we have
      - what's the herd size
      - give me a head count
      - total animals in the herd
reject:
  - has cow 118 calved yet
