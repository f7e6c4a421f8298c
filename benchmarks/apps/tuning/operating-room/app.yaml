# Model-written.
language: en
lists:
  state: ["on", "off"]
  light: {surgical: [overhead, operating], room: [ceiling], endoscope: [scope]}
  percent: {range: [10, 100]}
  centimetres: {range: [1, 30]}
  degrees: {range: [1, 30]}
  side: [left, right]
  pressure: {range: [5, 20]}
  source: {endoscope: [scope, laparoscope], ct: [ct scan], mri: [mri scan], x-ray: [], vitals: [vital signs]}
  monitor: {main: [primary], side: [secondary], wall: []}
  staff: {anaesthetist: [anesthesiologist], charge nurse: [], radiographer: [], porter: []}
intents:
  SwitchLight:
    templates:
      - "(turn|switch) {state} [the] {light} light[s]"
      - "{light} light[s] {state}"
  SetBrightness:
    templates:
      - "set [the] {light} light[s] to {percent} [percent]"
  RaiseTable:
    templates:
      - "raise [the] table [by] {centimetres} centimetre[s]"
  LowerTable:
    templates:
      - "lower [the] table [by] {centimetres} centimetre[s]"
  TiltTable:
    templates:
      - "tilt [the] table {degrees} degrees [to the] {side}"
  SetInsufflation:
    templates:
      - "set [the] (insufflation|insufflator) [pressure] to {pressure}"
  ShowSource:
    templates:
      - "(show|display) [the] {source} [on the {monitor} (monitor|screen)]"
  CaptureImage:
    templates:
      - "(capture|take) (an image|a picture|a still)"
  StartRecording:
    templates:
      - "start [the] [video] recording"
  PageStaff:
    templates:
      - "(page|call) the {staff}"
  AddNote:
    templates:
      - "add a note [saying] {text:note}"
      - "note that {text:note}"
