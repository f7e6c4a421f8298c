# Model-written.
language: en
lists:
  copies: {range: [1, 99]}
  document: [report, invoice, agenda, slides, contract, timesheet]
  colour: {colour: [color, full colour], mono: [black and white, greyscale]}
  sides: {single: [single sided, one sided], double: [double sided, two sided, duplex]}
  paper: [A3, A4, A5, letter]
  finish: {stapled: [], punched: [hole punched], folded: []}
  format: {PDF: [], JPEG: [], TIFF: []}
  destination: {email: [], USB: [USB stick], shared folder: []}
rules:
  options: "[[in] {colour}] [{sides}] [on {paper} [paper]] [{finish}]"
intents:
  Print:
    templates:
      - "print [{copies} (copy|copies) of] [the|my] {document} <options>"
      - "[the] {document} {copies} (copy|copies) <options>"
  Photocopy:
    templates:
      - "(copy|photocopy) this [{copies} times] <options>"
      - "[make] {copies} (copy|copies|photocopies) [of this] <options>"
  Scan:
    templates:
      - "scan [this] [[in] {colour}] [{sides}] [as [a] {format}] [to [my|the] {destination}]"
reject:
  - cancel printing the {document}
  - did the {document} print
  - how much is a colour copy
  - the scan never arrived
