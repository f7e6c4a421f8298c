# Model-written.
language: en
lists:
  room:
    boardroom: [board room]
    atlas: []
    cedar: []
    harbour: []
    studio: []
  device:
    laptop: [notebook]
    tablet: [ipad]
    room pc: [desktop]
    document camera: [visualiser]
  brightness: {range: [0, 100]}
  equipment:
    projector: [beamer]
    speakerphone: [conference phone]
    webcam: []
    air conditioning: [aircon]
intents:
  joinMeeting:
    examples:
      - join the meeting
      - start the call
      - dial into the scheduled meeting
      - connect us to the call
  leaveMeeting:
    templates:
      - "(leave|end) the (meeting|call)"
      - "hang up"
  muteMics:
    templates:
      - "mute (us|the room|the microphones|the mics)"
    examples:
      - turn the microphones off
  unmuteMics:
    templates:
      - "unmute (us|the room|the microphones|the mics)"
    examples:
      - turn the microphones back on
  shareScreen:
    examples:
      - share my [laptop](device)
      - present from the [tablet](device)
      - put the [room pc](device) on the big screen
      - start sharing
      - show the [document camera](device) on the display
  bookRoom:
    templates:
      - "(book|reserve) [the] {room} [at {time:start}] [for {duration:length}]"
    examples:
      - I need [cedar](room) for [an hour](length:duration)
      - get me the [boardroom](room) at [three pm](start:time)
  extendBooking:
    templates:
      - "extend (the|this|our) (booking|meeting) by {duration:length}"
    examples:
      - we need another [ten minutes](length:duration)
  checkAvailability:
    examples:
      - is [atlas](room) free
      - is the [studio](room) available at [two pm](start:time)
      - check whether [harbour](room) is free at [noon](start:time)
      - is anyone using the [boardroom](room)
  setLights:
    templates:
      - "(set|dim) the lights to {brightness} [percent]"
  lowerBlinds:
    templates:
      - "(close|lower) the blinds"
  reportFault:
    templates:
      - "the {equipment} (is broken|isn't working)"
    examples:
      - report a problem with the [projector](equipment)
      - tell facilities the [air conditioning](equipment) is faulty
reject:
  - let's take this offline
  - you're on mute
