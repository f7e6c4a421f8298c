# Model-written.
lists:
  device:
    lights: [light, lamp]
    filter: []
    heater: []
    air pump: [bubbler, air stone]
    wavemaker: [wave maker, powerhead]
  food:
    flakes: [flake food]
    pellets: []
    brine shrimp: []
    algae wafers: []
  portions: {range: [1, 5]}
  degrees: {range: [20, 30], step: 0.5}
  brightness: {range: [0, 100]}
  reading:
    temperature: [temp]
    pH: [acidity]
    ammonia: []
    nitrate: [nitrates]
    salinity: [salt]
intents:
  feed-fish:
    examples:
      - feed the fish
      - give them some [flakes](food)
      - dispense [two](portions) portions of [pellets](food)
      - feed [one](portions) portion
      - drop in some [brine shrimp](food)
  device-on:
    examples:
      - turn on the [lights](device)
      - start the [air pump](device)
      - switch the [heater](device) on
      - "[wavemaker](device) on"
  device-off:
    examples:
      - turn off the [lights](device)
      - stop the [filter](device)
      - switch the [wavemaker](device) off
      - "[heater](device) off"
  pause-filter:
    examples:
      - pause the filter for [ten minutes](length:duration)
      - stop the filter for [half an hour](length:duration)
      - give the filter a [five minute](length:duration) break
      - suspend filtration for [an hour](length:duration)
  set-water-temp:
    examples:
      - set the water to [25](degrees) degrees
      - set the heater to [26.5](degrees)
      - keep the tank at [24](degrees) degrees
      - target temperature [27](degrees)
  set-brightness:
    examples:
      - set the lights to [60](brightness) percent
      - dim the tank to [20](brightness) percent
      - brightness [80](brightness)
      - change the brightness to [45](brightness) percent
  get-reading:
    examples:
      - what's the [pH](reading)
      - check the [ammonia](reading) level
      - how high is the [nitrate](reading)
      - tell me the water [temperature](reading)
      - give me a [salinity](reading) reading
  log-water-change:
    examples:
      - I changed the water
      - log a [25 percent](share:percentage) water change
      - just did a water change
      - record that I replaced [ten percent](share:percentage) of the water
  last-fed:
    examples:
      - when were the fish last fed
      - have they been fed today
      - what time was the last feeding
      - did anyone feed the fish
  start-vacation-mode:
    examples:
      - start vacation mode
      - turn on holiday mode
      - put the tank in away mode
      - enable the vacation schedule
