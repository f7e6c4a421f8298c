# Model-written.
language: en
lists:
  tooth: {range: [1, 32]}
  depth: {range: [1, 12]}
  grade: {range: [1, 3]}
  surface: {mesial: [], distal: [], occlusal: [biting], buccal: [cheek side], lingual: [tongue side]}
  material: {composite: [resin], amalgam: [silver], gold: [], ceramic: [porcelain]}
  view: {bitewing: [bitewings], panoramic: [pano], periapical: [periapicals]}
  note: {type: text}
intents:
  ChartCaries:
    examples:
      - caries on tooth [fourteen](tooth) [occlusal](surface)
      - there's a cavity on the [distal](surface) of [three](tooth)
      - mark [mesial](surface) decay on number [nineteen](tooth)
      - tooth [thirty](tooth) has [buccal](surface) caries
      - I'm seeing decay on [twelve](tooth)
      - chart a [lingual](surface) lesion on tooth [eight](tooth)
  ChartFilling:
    examples:
      - existing [amalgam](material) filling on tooth [two](tooth)
      - number [eighteen](tooth) has a [composite](material) filling
      - chart a [gold](material) filling on [thirty one](tooth)
      - tooth [five](tooth) is filled with [resin](material=composite)
      - there's an old [silver](material=amalgam) restoration in [fifteen](tooth)
  ChartCrown:
    examples:
      - "[ceramic](material) crown on tooth [nine](tooth)"
      - number [thirty](tooth) is crowned
      - chart a [gold](material) crown on [three](tooth)
      - tooth [seven](tooth) has a [porcelain](material=ceramic) cap
      - there's a crown on [twenty](tooth)
  MarkMissing:
    examples:
      - tooth [one](tooth) is missing
      - mark [sixteen](tooth) as missing
      - there's a gap where [twenty nine](tooth) should be
      - number [seventeen](tooth) is gone
      - chart [thirty two](tooth) absent
  RecordPocket:
    examples:
      - pocket depth [four](depth) on tooth [three](tooth)
      - tooth [nineteen](tooth) probes at [six](depth) millimetres
      - I'm getting [five](depth) millimetres on number [fourteen](tooth)
      - record a [seven](depth) millimetre pocket on [thirty](tooth)
      - probing depth for tooth [twenty four](tooth) is [two](depth)
  RecordBleeding:
    examples:
      - bleeding on tooth [twelve](tooth)
      - number [four](tooth) bleeds on probing
      - mark a bleeding point at [twenty six](tooth)
      - I've got some blood around [eighteen](tooth)
      - the gum is bleeding at tooth [ten](tooth)
  RecordMobility:
    examples:
      - mobility grade [two](grade) on tooth [twenty five](tooth)
      - tooth [eight](tooth) is loose, grade [one](grade)
      - class [three](grade) mobility on number [twenty four](tooth)
      - record mobility [one](grade) for tooth [twenty three](tooth)
      - number [nine](tooth) has grade [two](grade) movement
  ShowXray:
    examples:
      - show the [bitewings](view=bitewing)
      - bring up the [panoramic](view) x-ray
      - I need to see the [periapical](view)
      - put the [pano](view=panoramic) on the screen
      - let's have a look at the [bitewing](view) images
  AddNote:
    examples:
      - add a note [patient grinds at night](note)
      - make a note that [oral hygiene has improved](note)
      - note that [the patient is nervous](note)
      - put [flossing advice given](note) in the notes
      - for the record [consent was obtained](note)
  UndoEntry:
    examples:
      - undo the last entry
      - that last one was wrong
      - take that back off the chart
      - undo that
      - remove what I just charted
