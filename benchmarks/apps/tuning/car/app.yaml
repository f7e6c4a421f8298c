# Model-written.
language: en
lists:
  degrees: {range: [16, 30]}
  level: {range: [1, 7]}
  window: {driver: ["driver's", driver side], passenger: ["passenger's", passenger side], rear left: [back left], rear right: [back right]}
  seat: {driver: ["driver's"], passenger: ["passenger's"]}
  state: ["on", "off"]
  mode: {eco: [economy], comfort: [], sport: [], snow: []}
  source: [radio, bluetooth, usb]
  reading: {remaining range: [range], tyre pressure: [tire pressure], fuel level: [], outside temperature: []}
intents:
  SetTemperature:
    templates:
      - "set [the] temperature to {degrees} [degrees]"
  SetFan:
    templates:
      - "[set [the]] fan [speed] [to] {level}"
  OpenWindow:
    templates:
      - "(open|roll down) [the] {window} window"
  CloseWindow:
    templates:
      - "(close|roll up) [the] {window} window"
  SeatHeating:
    templates:
      - "(turn|switch) {state} [the] {seat} seat (heater|heating)"
  Navigate:
    templates:
      - "(navigate|take me) to {text:destination}"
      - "[get] directions to {text:destination}"
  SetDriveMode:
    templates:
      - "(switch to|select) {mode} mode"
  SetSource:
    templates:
      - "(play from|switch the audio to) [the] {source}"
  LockDoors:
    templates:
      - "lock [the] (doors|car)"
  DefrostWindscreen:
    templates:
      - "(defrost|demist) [the] (windscreen|windshield)"
  ReadStatus:
    templates:
      - "(what's|what is) (the|my) {reading}"
