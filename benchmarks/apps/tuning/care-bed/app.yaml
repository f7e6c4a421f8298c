# Model-written.
language: en
lists:
  section: {head: [backrest, back, head end], legs: [feet, foot end, leg rest], knees: [knee rest]}
  angle: {range: [0, 70]}
  position: {flat: [], sitting: [chair, upright], reading: [], sleep: [sleeping, night]}
  item: {water: [glass of water], blanket: [], pillow: [], bedpan: [], towel: [], tissues: []}
  body_part: {chest: [], stomach: [tummy, belly], hip: [], shoulder: [], wound: [stitches]}
  score: {range: [1, 10]}
intents:
  raise_section:
    examples:
      - raise the [head](section)
      - lift my [legs](section)
      - "[knees](section) up"
      - can you bring the [backrest](section=head) up
      - I want my [feet](section=legs) higher
  lower_section:
    examples:
      - lower the [head](section)
      - put my [legs](section) down
      - "[knees](section) down please"
      - drop the [foot end](section=legs)
      - I'd like the [backrest](section=head) lower
  set_angle:
    examples:
      - set the [head](section) to [thirty](angle) degrees
      - "[legs](section) at [fifteen](angle) degrees"
      - move the [backrest](section=head) to [forty five](angle)
      - put my [knees](section) at [twenty](angle) degrees please
  go_to_position:
    examples:
      - go to the [reading](position) position
      - make the bed [flat](position)
      - "[sleep](position) position"
      - put the bed in [chair](position=sitting) mode
      - I want the [sitting](position) position
  stop_bed:
    examples: [stop, stop the bed, that's far enough, hold it there, stop moving]
  call_nurse:
    examples: [call the nurse, I need a nurse, nurse please, can someone come and help me, ring for the nurse]
  cancel_call:
    examples: [cancel the nurse call, I don't need the nurse any more, cancel my call, I called the nurse by mistake]
  request_item:
    examples:
      - I need a [blanket](item)
      - could I have some [water](item)
      - please bring me a [towel](item)
      - ask someone for the [bedpan](item)
      - another [pillow](item) please
  report_pain:
    examples:
      - my [hip](body_part) hurts
      - I have pain in my [chest](body_part)
      - I'm in pain
      - the pain is [seven](score) out of ten
      - my [shoulder](body_part) is sore, it's a [four](score)
  lock_controls:
    examples: [lock the bed controls, lock the handset, put the button lock on, lock the buttons]
reject:
  - the nurse was just here
