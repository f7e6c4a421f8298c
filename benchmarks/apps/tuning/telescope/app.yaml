# Model-written.
language: en
lists:
  target: {moon: [], mars: [], jupiter: [], saturn: [], venus: [], vega: [], polaris: [north star], andromeda: [andromeda galaxy], orion nebula: [], pleiades: [seven sisters]}
  messier: {range: [1, 110]}
  direction: [north, south, east, west]
  arcminutes: {range: [1, 60]}
  seconds: {range: [1, 600]}
  filter: {red: [], green: [], blue: [], luminance: [clear], hydrogen alpha: [h alpha]}
  state: ["on", "off"]
  note: {type: text}
intents:
  GoToTarget:
    examples:
      - go to [jupiter](target)
      - slew to [vega](target)
      - point the telescope at the [moon](target)
      - show me [saturn](target)
      - find the [orion nebula](target)
  GoToMessier:
    examples:
      - go to messier [thirteen](messier)
      - slew to messier [fifty seven](messier)
      - point at m [eighty one](messier)
      - find messier object [twenty seven](messier)
  Nudge:
    examples:
      - nudge [north](direction) [five](arcminutes) arcminutes
      - move [ten](arcminutes) arcminutes [east](direction)
      - nudge the telescope [west](direction) by [two](arcminutes) arcminutes
      - shift [south](direction) by [thirty](arcminutes) arcminutes
  Tracking:
    examples:
      - turn tracking [on](state)
      - switch [off](state) tracking
      - tracking [off](state)
      - turn [on](state) sidereal tracking
  Expose:
    examples:
      - take a [thirty](seconds) second exposure
      - expose for [sixty](seconds) seconds
      - capture a [five](seconds) second image
      - start an exposure of [ninety](seconds) seconds
  SetFilter:
    examples:
      - switch to the [red](filter) filter
      - use the [hydrogen alpha](filter) filter
      - set the filter to [luminance](filter)
      - change the filter to [blue](filter)
  Autofocus:
    examples:
      - run autofocus
      - focus the telescope
      - start the autofocus routine
      - refocus
  Park:
    examples:
      - park the telescope
      - park the mount
      - go to the park position
      - park it
  DewHeater:
    examples:
      - turn [on](state) the dew heater
      - switch the dew heater [off](state)
      - dew heater [on](state)
      - turn the heater [off](state)
  LogObservation:
    examples:
      - add to the log [seeing is steady](note)
      - note that [two moons are visible](note)
      - log the observation [faint halo around the core](note)
      - make a note that [the sky is hazy](note)
