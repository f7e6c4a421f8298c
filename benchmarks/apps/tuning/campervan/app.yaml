# Model-written.
language: en
lists:
  zone: {kitchen: [galley], bed: [bunk], porch: [outside], bathroom: [washroom]}
  state: ["on", "off"]
  degrees: {range: [10, 28]}
  speed: {range: [1, 5]}
  tank: {fresh water: [drinking water], grey water: [waste water], gas: [propane], toilet: [cassette]}
  item: {type: text}
intents:
  SwitchLights:
    examples:
      - turn [on](state) the [kitchen](zone) lights
      - "[porch](zone) light [off](state)"
      - can I have the [bathroom](zone) light [on](state)
      - switch the [bunk](zone=bed) lights [off](state)
      - put the [outside](zone=porch) light [on](state) for me
      - lights [out](state=off) in the [galley](zone=kitchen)
  SetHeating:
    examples:
      - set the heating to [twenty](degrees) degrees
      - warm the van up to [twenty two](degrees)
      - I'd like it [eighteen](degrees) degrees in here
      - thermostat to [sixteen](degrees)
      - keep the heater at [nineteen](degrees) degrees
  ExtendAwning:
    examples:
      - put the awning out
      - extend the awning
      - we could do with some shade outside
      - roll out the canopy
      - open up the awning
  RetractAwning:
    examples:
      - bring the awning in
      - retract the awning
      - we're done with the awning
      - wind the canopy back in
      - put the awning away
  CheckTank:
    examples:
      - how much [fresh water](tank) is left
      - check the [gas](tank) level
      - how full is the [toilet](tank) tank
      - are we running low on [propane](tank=gas)
      - what's the [grey water](tank) tank at
      - give me a reading on the [waste water](tank=grey water)
  CheckBattery:
    examples:
      - how's the leisure battery doing
      - battery level
      - how much power have we got left
      - check the battery
      - tell me the state of charge
  HeatWater:
    examples:
      - heat the water
      - turn on the boiler
      - we're out of hot water
      - I need hot water for a shower
      - get the water heater going
  SetFan:
    examples:
      - set the roof fan to [three](speed)
      - fan speed [two](speed)
      - run the extractor on [five](speed)
      - I want the fan at level [one](speed)
      - put the vent fan on speed [four](speed)
  LevelVan:
    examples:
      - level the van
      - we're parked on a slope
      - start auto levelling
      - get us level
      - the van isn't sitting straight
  AddShopping:
    examples:
      - add [tea bags](item) to the shopping list
      - we're out of [milk](item)
      - put [bin liners](item) on the list
      - we need to buy [matches](item)
      - we've run out of [washing up liquid](item)
      - remind me to pick up some [charcoal](item)
reject:
  - we're out of time
  - is the awning out
  - turn off the boiler
  - empty the grey water tank
  - how much is gas at this campsite
