# Model-written.
language: en
lists:
  altitude: {range: [2, 120]}
  distance: {range: [1, 200]}
  degrees: {range: [1, 360]}
  direction: {forward: [forwards, ahead], backward: [backwards, back], left: [], right: []}
  rotation: {clockwise: [right], anticlockwise: [counterclockwise, left]}
  mode: {normal: [], sport: [], cinematic: [cine], tripod: []}
  reading: {battery: [battery level], altitude: [height], speed: [ground speed], signal: [signal strength]}
intents:
  TakeOff:
    templates:
      - "(take off|launch [the drone])"
  Land:
    templates:
      - "land [the drone]"
  ReturnHome:
    templates:
      - "(return [to]|come|fly) home"
  Hover:
    templates:
      - "(hover|hold position)"
  SetAltitude:
    templates:
      - "(climb|descend|go) to {altitude} metres"
      - "set [the] altitude to {altitude} [metres]"
  Move:
    templates:
      - "(fly|move) {direction} {distance} metre[s]"
  Rotate:
    templates:
      - "(rotate|yaw) {degrees} degrees {rotation}"
  TakePhoto:
    templates:
      - "take a (photo|picture)"
  SetFlightMode:
    templates:
      - "switch to {mode} mode"
  ReadTelemetry:
    templates:
      - "(what's|what is|report) (the|your) {reading}"
  RunMission:
    templates:
      - "(run|start) [the] mission [called] {text:name}"
