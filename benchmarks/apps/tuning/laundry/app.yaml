# Model-written.
language: en
lists:
  machine: {washer: [washing machine], dryer: [tumble dryer]}
  program: {cotton: [cottons], delicates: [delicate, gentle], wool: [woollens], quick: [express], eco: [], bedding: []}
  temp: {range: [20, 90], step: 10}
  rpm: {range: [400, 1600], step: 200}
  heat: [low, medium, high]
intents:
  START_WASH:
    templates:
      - "(start|run) [a|the] {program} (wash|cycle) [at {temp} degrees]"
      - "start [the] (washer|washing machine)"
  START_DRY:
    templates:
      - "start [the] dryer [on {heat} [heat]]"
      - "(dry|tumble dry) for {duration} [on {heat} [heat]]"
  PAUSE:
    templates:
      - "pause [the] {machine}"
  RESUME:
    templates:
      - "(resume|continue) [the] {machine}"
  SET_TEMP:
    templates:
      - "set [the] [water] temperature to {temp} [degrees]"
  SET_SPIN:
    templates:
      - "set [the] spin [speed] to {rpm} [rpm]"
      - "spin at {rpm} [rpm]"
  EXTRA_RINSE:
    templates:
      - "add [an] extra rinse"
  DELAY_WASH:
    templates:
      - "delay [the] (wash|start) (by|for) {duration}"
      - "start [the] wash in {duration}"
  TIME_LEFT:
    templates:
      - "how (long|much time) is left [on the {machine}]"
      - "when will the {machine} (finish|be done)"
  CHILD_LOCK_ON:
    templates:
      - "(turn on|enable) [the] child lock"
