lists:
  part: [AB123, XK47, ZT900]
  qty: {range: [0, 999]}
  room: [kitchen, bedroom, hall]
  city: [Boston, Denver, Paris]
  wait: {type: duration}
  message: {type: text}
intents:
  pick:
    templates: ["pick {qty} [units] of [part] {part}", "pick [part] {part}", "pick {qty}", "start a pick"]
    slots: {qty: required, part: required}
    ask: {part: "Which part?", qty: "How many?"}
  scrap:
    templates: ["scrap {qty} of [part] {part}"]
    confirm: true
  locate:
    templates: ["where is [part] {part}"]
  light:
    templates: ["turn on the light in the {room}", "turn on the {room} light"]
  fly:
    templates: ["book a flight [from {city:origin}] [to {city:destination}]"]
    ask: {origin: "From where?", destination: "Where to?"}
    confirm: true
  clock:
    templates: ["what time is it [in {city}]"]
  timer:
    templates: ["set a timer [for {wait}]"]
    slots: {wait: required}
    confirm: true
  note:
    templates: ["take a note [saying {message}]"]
    ask: {message: "What should it say?"}
  stop:
    templates: [stop]
