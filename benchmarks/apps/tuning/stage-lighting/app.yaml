# Model-written.
language: en
lists:
  channel: {range: [1, 96]}
  level: {range: [0, 100]}
  cue: {range: [1, 200]}
  group: {cyc: [cyclorama], front wash: [], backlight: [backlights], side light: [side lights], footlights: []}
  colour: [red, blue, green, amber, magenta, white]
  state: ["on", "off"]
  position: {centre stage: [center stage], stage left: [], stage right: [], upstage: [], downstage: []}
intents:
  SetChannel:
    templates:
      - "[set|bring] channel {channel} (at|to) {level} [percent]"
  SetGroupLevel:
    templates:
      - "[set|bring] [the] {group} (at|to) {level} [percent]"
  SetColour:
    templates:
      - "(make|turn) [the] {group} {colour}"
      - "(set|change) [the] {group} to {colour}"
  GoToCue:
    templates:
      - "(go|jump) to cue {cue}"
  NextCue:
    templates:
      - "[run|fire] [the] next cue"
  RecordCue:
    templates:
      - "(record|save) [this as] cue {cue}"
  LabelCue:
    templates:
      - "(label|name) this cue [as] {text:label}"
  Blackout:
    templates:
      - "[go to] blackout"
      - "black out the stage"
  HouseLights:
    templates:
      - "(turn|switch) {state} [the] house lights"
      - "house lights {state}"
  AimSpot:
    templates:
      - "(move|point) [the] (spot|spotlight) [to|at] {position}"
  StartHaze:
    templates:
      - "(start|turn on) [the] (haze|hazer)"
