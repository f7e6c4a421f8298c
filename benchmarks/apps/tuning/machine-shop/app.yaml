# Model-written.
lists:
  axis: {X: [x], Y: [y], Z: [z, zed, zee]}
  rpm: {range: [100, 12000]}
  tool: {range: [1, 24]}
  percent: {range: [10, 150]}
  coolant:
    flood: []
    mist: []
    through spindle: [through tool]
intents:
  spindle.start:
    templates:
      - start [the] spindle [at {rpm} [rpm]]
      - spindle on
  spindle.stop:
    templates:
      - stop [the] spindle
      - spindle off
  tool.change:
    templates:
      - (change to|load) tool [number] {tool}
  coolant.on:
    templates:
      - turn on [the] [{coolant}] coolant
      - "{coolant} on"
  coolant.off:
    templates:
      - turn off [the] [{coolant}] coolant
      - "{coolant} off"
  axis.home:
    templates:
      - home [the] {axis} [axis]
      - home (all axes|the machine)
  axis.zero:
    templates:
      - zero [the] {axis} [axis]
      - set {axis} work zero [here]
  feed.override:
    templates:
      - "[set] feed override [to] {percent} [percent]"
  program.load:
    templates:
      - (load|open) program {digits:program}
  conveyor.start:
    templates:
      - (start|run) [the] chip conveyor
  status.time_left:
    templates:
      - how much time is left [in the cycle]
      - remaining cycle time
