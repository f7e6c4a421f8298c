# Model-written.
language: en
lists:
  metres: {range: [1, 60]}
  angle: {range: [1, 180]}
  side:
    left: [anticlockwise]
    right: [clockwise]
  way:
    in: [inwards]
    out: [outwards]
  speed:
    creep: [inching]
    slow: [low]
    normal: []
    fast: [high]
  zone:
    loading bay: [delivery bay]
    rebar yard: [steel yard]
    north core: []
    south core: []
    skip: []
intents:
  hoist.up:
    templates:
      - "(raise|lift) the (hook|load) [[by] {metres} (metre|metres)]"
      - "hoist up [{metres} (metre|metres)]"
  hoist.down:
    templates:
      - "lower the (hook|load) [[by] {metres} (metre|metres)]"
      - "hoist down [{metres} (metre|metres)]"
  slew:
    templates:
      - "(slew|swing) [the jib] {side} [{angle} degrees]"
  trolley.move:
    templates:
      - "trolley {way} [{metres} (metre|metres)]"
      - "move the trolley {way}"
  goto.zone:
    templates:
      - "(go|move) to the {zone}"
      - "take the (hook|load) to the {zone}"
  speed.set:
    templates:
      - "set [the] speed to {speed}"
      - "{speed} speed"
  motion.stop:
    templates:
      - "[all] stop"
      - "stop the crane"
  brake.apply:
    templates:
      - "(apply|engage) the slew brake"
  horn.sound:
    templates:
      - "sound the horn"
  status.load:
    templates:
      - "what's the (load|weight) [on the hook]"
      - "how heavy is the load"
  status.wind:
    templates:
      - "(what's|check) the wind speed"
