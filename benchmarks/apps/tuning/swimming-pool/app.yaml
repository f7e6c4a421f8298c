# Model-written.
language: en
lists:
  basin: {pool: [main pool], spa: [hot tub, jacuzzi]}
  degrees: {range: [18, 40]}
  minutes: {range: [5, 90]}
  feature: {waterfall: [cascade], fountain: [], jets: [bubbles], swim current: [counter current]}
  state: ["on", "off"]
  colour: {blue: [], green: [], red: [], white: [], purple: [violet]}
  reading: {pH: [acidity], chlorine: [], salt: [salinity], temperature: []}
  supply: {type: text}
intents:
  SetTemperature:
    examples:
      - heat the [pool](basin) to [twenty eight](degrees) degrees
      - set the [spa](basin) to [thirty eight](degrees)
      - I'd like the [hot tub](basin=spa) at [thirty seven](degrees) degrees
      - make it [twenty six](degrees) in the [main pool](basin=pool)
      - the [jacuzzi](basin=spa) should be [thirty nine](degrees) degrees
      - "[pool](basin) temperature to [thirty](degrees)"
  OpenCover:
    examples:
      - open the cover
      - uncover the pool
      - we want to get in but the cover's on
      - roll back the pool cover
      - take the cover off
  CloseCover:
    examples:
      - close the cover
      - cover the pool
      - we've finished swimming for today
      - put the cover back on
      - shut the pool cover
  SwitchFeature:
    examples:
      - turn [on](state) the [waterfall](feature)
      - "[jets](feature) [off](state)"
      - can we have the [bubbles](feature=jets) [on](state)
      - switch the [fountain](feature) [off](state)
      - "[start](state=on) the [swim current](feature)"
      - "[stop](state=off) the [cascade](feature=waterfall)"
      - the kids want the [fountain](feature) [on](state)
  SetLightColour:
    examples:
      - make the lights [blue](colour)
      - set the underwater lights to [green](colour)
      - I fancy [purple](colour) lighting
      - change the pool lights to [white](colour)
      - light the water up [red](colour)
  ReadWater:
    examples:
      - what's the [pH](reading)
      - check the [chlorine](reading) level
      - I wonder what the water [temperature](reading) is
      - how's the [salt](reading) looking
      - give me the [acidity](reading=pH) reading
  RunFilter:
    examples:
      - run the filter for [thirty](minutes) minutes
      - start the filter pump
      - the water needs filtering
      - give it [twenty](minutes) minutes of filtration
      - put the filter on for [forty five](minutes) minutes
      - circulate the water
  StartCleaner:
    examples:
      - start the pool robot
      - vacuum the pool
      - there are leaves all over the bottom
      - send the cleaner out
      - the pool floor needs a clean
  TopUp:
    examples:
      - top up the [pool](basin)
      - the water's low in the [spa](basin)
      - add some water to the [hot tub](basin=spa)
      - the [main pool](basin=pool) needs more water
      - fill the [pool](basin) back up
  OrderSupply:
    examples:
      - order more [test strips](supply)
      - we're out of [chlorine tablets](supply)
      - put [algaecide](supply) on the supply order
      - we're running low on [filter sand](supply)
      - buy some [skimmer socks](supply)
      - there's no [pool shock](supply) left
