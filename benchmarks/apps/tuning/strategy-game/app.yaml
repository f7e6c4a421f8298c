# Model-written.
language: en
lists:
  unit: {archers: [archer, bowmen], cavalry: [knights, horsemen], spearmen: [spearman, pikemen], catapults: [catapult], scouts: [scout], workers: [worker, villagers]}
  place: {bridge: [], hill: [ridge], north gate: [], south gate: [], forest: [woods], ford: [river crossing]}
  building: {barracks: [], farm: [], watchtower: [tower], stable: [stables], market: []}
  resource: {wood: [lumber, timber], gold: [], stone: [], food: []}
  formation: [line, wedge, square, column]
  count: {range: [1, 50]}
intents:
  move:
    templates:
      - "(move|send) [the] {unit} to [the] {place}"
  attack:
    examples:
      - "[cavalry](unit) attack the [bridge](place)"
      - attack the [north gate](place) with the [catapults](unit)
      - storm the [hill](place)
      - have the [spearmen](unit) assault the [ford](place)
      - all out attack
  defend:
    examples:
      - "[spearmen](unit) defend the [south gate](place)"
      - guard the [bridge](place)
      - have the [archers](unit) hold the [hill](place)
      - protect the [ford](place) with the [cavalry](unit)
  retreat:
    templates:
      - "[{unit}] (retreat|fall back)"
    examples:
      - pull the [archers](unit) back
      - get the [scouts](unit) out of there
  train:
    templates:
      - "(train|recruit) [{count}] {unit}"
    examples:
      - I need [five](count) more [workers](unit)
      - queue up [ten](count) [archers](unit)
  build:
    templates:
      - "build [a] {building} [(at|near) the {place}]"
  gather:
    examples:
      - gather [wood](resource)
      - put [six](count) workers on [gold](resource)
      - collect more [food](resource)
      - go mine [stone](resource)
  formation:
    templates:
      - "[{unit}] form [a] {formation}"
      - "{formation} formation"
  stockpile:
    examples:
      - how much [gold](resource) do I have
      - what's our [food](resource) supply
      - show my resources
      - check the [stone](resource) stockpile
  pause:
    templates:
      - "pause [the] [game]"
reject:
  - the enemy is attacking the bridge
