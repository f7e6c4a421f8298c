# Model-written.
language: en
lists:
  heading: {range: [0, 359]}
  degrees: {range: [1, 90]}
  knots: {range: [1, 30]}
  side: {port: [left], starboard: [right]}
  light: {navigation: [nav, running], anchor: [], deck: [], cabin: []}
  state: ["on", "off"]
  reading: {depth: [], speed: [boat speed], wind: [wind speed], fuel: [fuel level], battery: [battery voltage]}
intents:
  SetHeading:
    templates:
      - "(steer|set heading [to]|come to) {heading} [degrees]"
  AlterCourse:
    templates:
      - "(turn|come) {degrees} degrees [to] {side}"
      - "{side} {degrees}"
  SetSpeed:
    templates:
      - "(set speed to|make) {knots} knots"
  EngageAutopilot:
    templates:
      - "(engage|turn on) [the] autopilot"
  DisengageAutopilot:
    templates:
      - "(disengage|turn off) [the] autopilot"
      - "I have the helm"
  DropAnchor:
    templates:
      - "(drop|lower) [the] anchor"
  SwitchLights:
    templates:
      - "(turn|switch) {state} [the] {light} light[s]"
      - "{light} light[s] {state}"
  StartBilgePump:
    templates:
      - "(start|run) [the] bilge pump"
  ReadInstrument:
    templates:
      - "(what's|what is) (the|our) {reading}"
  MarkWaypoint:
    templates:
      - "(mark|save) this (position|spot) as {text:name}"
      - "new waypoint called {text:name}"
  SoundHorn:
    templates:
      - "sound [the] horn"
