# Model-written.
lists:
  mode:
    portrait: []
    landscape: [scenery]
    night: [low light]
    macro: [close up]
    sports: [action]
    panorama: [pano]
  iso: {range: [100, 6400], step: 100}
  factor: {range: [1, 10]}
  flash:
    "on": []
    "off": []
    auto: [automatic]
intents:
  takePhoto:
    examples:
      - take a photo
      - snap a picture
      - take a picture in [ten seconds](delay:duration)
      - shoot a photo with a [five second](delay:duration) timer
  startRecording:
    templates:
      - (start|begin) recording [a] [video]
    examples:
      - record a video
      - start filming
  stopRecording:
    templates:
      - (stop|end) [the] (recording|video)
  setMode:
    templates:
      - (switch|change) to {mode} [mode]
      - "{mode} mode"
  setIso:
    templates:
      - "[set] [the] ISO [to] {iso}"
  setZoom:
    examples:
      - zoom to [three](factor) times
      - set the zoom to [5](factor)
      - go to [two](factor) x zoom
      - "[four](factor) times zoom"
  setFlash:
    templates:
      - (turn|set) [the] flash [to] {flash}
    examples:
      - flash [off](flash)
      - use [auto](flash) flash
  lockFocus:
    templates:
      - lock [the] focus
    examples:
      - hold the focus there
  deleteLastPhoto:
    examples:
      - delete the last photo
      - erase that picture
      - get rid of the last shot
      - trash that one
  addCaption:
    templates:
      - caption (this|it) [as] {text:caption}
      - add a caption saying {text:caption}
  getBattery:
    examples:
      - how much battery is left
      - battery level
      - what's the charge
      - check the battery
