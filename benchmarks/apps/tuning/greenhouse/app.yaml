# Model-written.
language: en
lists:
  zone: {range: [1, 8]}
  minutes: {range: [1, 60]}
  degrees: {range: [5, 35]}
  percent: {range: [30, 95]}
  vent: {roof: [ridge], side: [wall], end: [gable]}
  state: ["on", "off"]
  device: {grow lights: [grow lamps], fans: [fan, circulation fans], misters: [mister, foggers], heater: []}
  crop: {tomatoes: [tomato plants], cucumbers: [], peppers: [], lettuce: [lettuces], strawberries: []}
  sensor: {temperature: [], humidity: [], soil moisture: [], co2: [co2 level, carbon dioxide], tank level: []}
intents:
  WaterZone:
    templates:
      - "(water|irrigate) zone {zone} [for {minutes} minute[s]]"
  StopWatering:
    templates:
      - "stop [the] (watering|irrigation)"
  OpenVents:
    templates:
      - "open [the] {vent} vent[s]"
  CloseVents:
    templates:
      - "(close|shut) [the] {vent} vent[s]"
  SetTemperature:
    templates:
      - "set [the] [target] temperature to {degrees} [degrees]"
  SetHumidity:
    templates:
      - "set [the] humidity to {percent} [percent]"
  SwitchDevice:
    templates:
      - "(turn|switch) {state} [the] {device}"
      - "{device} {state}"
  FeedCrop:
    templates:
      - "(feed|fertilise) the {crop}"
  DeployShade:
    templates:
      - "(deploy|extend) [the] shade (screen|cloth)"
  ReadSensor:
    templates:
      - "(what's|what is|read) the {sensor}"
  AddLogEntry:
    templates:
      - "(log|note) that {text:entry}"
      - "add a log entry [saying] {text:entry}"
