# Model-written.
language: en
lists:
  floor: {range: [1, 20]}
  place: {lobby: [reception, ground floor], car park: [parking, garage], restaurant: [], gym: [], roof terrace: [roof]}
  mode: {express: [non stop], gentle: [slowly, gently]}
  door: {front: [], rear: [back]}
  direction: [up, down]
  people: {range: [1, 12]}
  seconds: {range: [5, 60]}
rules:
  go: (go|take (me|us))
  options: "[for {people} (person|people)] [{mode}] [{door} door[s]]"
intents:
  GoTo:
    templates:
      - "[<go> [{direction}] to] (floor|level) {floor} <options> [please]"
      - "[<go> [{direction}] to] [the] {place} <options> [please]"
  OpenDoors:
    templates:
      - "open [the] [{door}] door[s]"
  HoldDoors:
    templates:
      - "hold [the] [{door}] door[s] [for {seconds} seconds]"
  CloseDoors:
    templates:
      - "close [the] [{door}] door[s]"
