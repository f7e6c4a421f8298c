# Model-written.
language: en
lists:
  room: {kitchen: [], bathroom: [], basement: [cellar], attic: [loft], garage: [], bedroom: [], hallway: []}
  defect: {crack: [cracks], leak: [], mould: [mold], rot: [], corrosion: [rust]}
  system: {roof: [], wiring: [electrics], plumbing: [], foundation: [foundations], heating: [], drainage: [drains]}
  result: {pass: [passed], fail: [failed]}
  percent: {range: [0, 100]}
  floor: {range: [1, 30]}
  recipient: {client: [], contractor: [builder], office: [], insurer: []}
  note: {type: text}
intents:
  StartInspection:
    examples:
      - start a new inspection
      - begin the inspection
      - open a new inspection
      - start inspecting
  LogDefect:
    examples:
      - log a [crack](defect) in the [basement](room)
      - record [mould](defect) in the [bathroom](room)
      - add a [leak](defect) in the [kitchen](room)
      - flag [rot](defect) in the [attic](room)
      - in the [garage](room) log [corrosion](defect)
      - report a [leak](defect) in the [hallway](room)
  MarkSystem:
    examples:
      - mark the [roof](system) as [passed](result=pass)
      - mark the [wiring](system) as [failed](result=fail)
      - "[pass](result) the [plumbing](system)"
      - "[fail](result) the [heating](system)"
      - set the [foundation](system) to [pass](result)
  RecordMoisture:
    examples:
      - moisture reading [eighteen](percent) percent
      - record moisture at [twenty five](percent) percent
      - log a moisture level of [forty](percent)
      - set the moisture to [twelve](percent) percent
  SetFloor:
    examples:
      - go to floor [three](floor)
      - switch to floor [twelve](floor)
      - set the floor to [five](floor)
      - move on to level [two](floor)
  TakePhoto:
    examples:
      - take a photo
      - take a picture of this
      - capture an image
      - get a photo of that
  AddNote:
    examples:
      - add a note [handrail is loose](note)
      - note that [the gutter is blocked](note)
      - make a note that [the window sticks](note)
      - add a note saying [tiles are missing](note)
  ListDefects:
    examples:
      - list the defects in the [kitchen](room)
      - read back the [attic](room) defects
      - what defects are in the [garage](room)
      - show the findings for the [bedroom](room)
  SendReport:
    examples:
      - send the report to the [client](recipient)
      - email the report to the [office](recipient)
      - send the [contractor](recipient) the report
      - share the report with the [insurer](recipient)
  ShowChecklist:
    examples:
      - show the checklist
      - open the checklist
      - show me the inspection checklist
      - bring up my checklist
