# Model-written.
language: en
lists:
  zone: {front lawn: [front yard], back lawn: [back yard], orchard: [], side strip: [], play area: []}
  height: {range: [20, 80]}
  pattern: {stripes: [], spiral: [], checkerboard: [], random: []}
  day: [monday, tuesday, wednesday, thursday, friday, saturday, sunday]
  state: ["on", "off"]
  feature: {rain sensor: [], headlights: [headlight], eco mode: []}
rules:
  mower: "[the] (mower|robot)"
intents:
  MowZone:
    templates:
      - "(mow|cut|start mowing) [the] {zone}"
  TrimEdges:
    templates:
      - "(trim|cut) the edges (of|in) [the] {zone}"
  Pause:
    templates:
      - "(pause|stop) (mowing|<mower>)"
  Dock:
    templates:
      - "(go|return) [back] to [the] (dock|charging station)"
      - "send <mower> home"
  SetHeight:
    templates:
      - "set [the] (cutting|blade) height to {height} [millimetres|millimeters]"
  SetPattern:
    templates:
      - "(use|switch to) [the|a] {pattern} pattern"
      - "set [the] pattern to {pattern}"
  AddMowingDay:
    templates:
      - "add {day} to the [mowing] schedule"
      - "mow every {day}"
  SwitchFeature:
    templates:
      - "(turn|switch) {state} [the] {feature}"
  BatteryLevel:
    templates:
      - "(what's|what is) the battery level"
      - "how much battery is left"
  Lock:
    templates:
      - "lock <mower>"
  Rename:
    templates:
      - "(rename <mower> to|name <mower>) {text:name}"
