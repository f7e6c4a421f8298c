# Model-written.
language: en
lists:
  rpm: {range: [500, 15000]}
  celsius: {range: [20, 95]}
  tube: {range: [1, 96]}
  instrument:
    incubator: []
    water bath: [bath]
    heat block: [dry block, heating block]
  reagent:
    ethanol: []
    buffer: [PBS]
    trypsin: []
    glycerol: []
    saline: []
  storage:
    fridge: [refrigerator]
    freezer: []
    cold room: []
  observation: {type: text}
intents:
  start_centrifuge:
    examples:
      - spin at [3000](rpm) rpm for [five minutes](length:duration)
      - run the centrifuge for [ten minutes](length:duration) at [12000](rpm) rpm
      - start the centrifuge
      - centrifuge the samples at [800](rpm) rpm
      - spin them down for [thirty seconds](length:duration)
  stop_centrifuge:
    examples:
      - stop the centrifuge
      - abort the spin
      - stop spinning
      - end the centrifuge run
  set_temperature:
    examples:
      - set the [incubator](instrument) to [37](celsius) degrees
      - bring the [water bath](instrument) to [42](celsius)
      - "[heat block](instrument) at [95](celsius) degrees celsius"
      - change the [incubator](instrument) temperature to [30](celsius)
      - I need the [water bath](instrument) at [56](celsius) degrees
  read_temperature:
    examples:
      - what's the temperature of the [incubator](instrument)
      - how warm is the [water bath](instrument)
      - read the [heat block](instrument) temperature
      - what is the [incubator](instrument) at
  tare_balance:
    examples:
      - tare the balance
      - zero the scale
      - tare
      - reset the balance to zero
  dispense:
    examples:
      - dispense [5 ml](volume:quantity) of [buffer](reagent) into tube [3](tube)
      - add [two millilitres](volume:quantity) of [trypsin](reagent) to tube [12](tube)
      - give me [10 ml](volume:quantity) of [ethanol](reagent)
      - tube [40](tube) needs [1 ml](volume:quantity) of [glycerol](reagent)
      - pipette [3 ml](volume:quantity) [saline](reagent)
  check_in_sample:
    examples:
      - check tube [7](tube) into the [freezer](storage)
      - log sample [21](tube) as stored in the [fridge](storage)
      - store sample [60](tube) in the [cold room](storage)
      - tube [15](tube) is going in the [freezer](storage)
  locate_sample:
    examples:
      - where is sample [9](tube)
      - find tube [33](tube)
      - where did I put tube [18](tube)
      - look up the location of sample [72](tube)
  print_label:
    examples:
      - print a label for tube [4](tube)
      - I need a label for sample [50](tube)
      - make a sticker for tube [26](tube)
      - print sample [11](tube) label
  add_note:
    examples:
      - note that [the pellet is very small](observation)
      - add a note saying [colonies look healthy](observation)
      - write in the notebook [lot number changed](observation)
      - record the observation [solution turned yellow](observation)
reject:
  - is the centrifuge balanced
