# Model-written.
lists:
  item:
    towels: [towel, bath towels]
    pillows: [pillow]
    blankets: [blanket]
    hangers: [coat hangers]
    slippers: []
    shampoo: []
    toilet paper: [loo roll]
  count: {range: [1, 6]}
  degrees: {range: [16, 28]}
  facility:
    pool: [swimming pool]
    gym: [fitness centre]
    spa: []
    bar: []
    restaurant: []
intents:
  RequestItem:
    examples:
      - send up [two](count) [towels](item)
      - can I get some more [shampoo](item)
      - we need [three](count) extra [pillows](item)
      - bring [slippers](item) to my room
      - I'd like another [blanket](item=blankets)
      - we're out of [toilet paper](item)
  SetWakeUpCall:
    examples:
      - wake me up at [six thirty](time)
      - set a wake up call for [seven am](time)
      - I need a wake up call at [quarter past five](time)
      - ring the room at [eight](time) to wake me
  CancelWakeUpCall:
    examples:
      - cancel my wake up call
      - I don't need the wake up call any more
      - delete the wake up call
      - no wake up call please
  SetTemperature:
    examples:
      - set the temperature to [21](degrees)
      - make it [19](degrees) degrees in here
      - thermostat to [23](degrees) degrees
      - I want the room at [20](degrees)
  OpenCurtains:
    examples:
      - open the curtains
      - pull back the drapes
      - let some daylight in
      - curtains open
  CloseCurtains:
    examples:
      - close the curtains
      - shut the drapes
      - curtains closed please
      - pull the curtains shut
  RequestCleaning:
    examples:
      - please clean my room
      - send housekeeping
      - can someone make up the room
      - the room needs cleaning
  DoNotDisturbOn:
    examples:
      - turn on do not disturb
      - I don't want to be disturbed
      - put the privacy sign on
      - do not disturb
  RequestLateCheckout:
    examples:
      - I'd like a late checkout
      - can I check out at [one pm](time)
      - request late checkout until [two pm](time)
      - extend my checkout to [noon](time)
  AskOpeningHours:
    examples:
      - when does the [pool](facility) open
      - what time does the [bar](facility) close
      - what are the [spa](facility) hours
      - how late is the [gym](facility) open
