# Model-written.
language: en
lists:
  team: {home: [hosts], away: [visitors, guests]}
  points: {range: [1, 3]}
  score: {range: [0, 199]}
  player: {range: [0, 99]}
  period: {range: [1, 4]}
  minutes: {range: [1, 20]}
  message: {type: text}
intents:
  AddPoints:
    examples:
      - add [two](points) points to [home](team)
      - "[three](points) points for the [visitors](team=away)"
      - give the [away](team) team [one](points) point
      - "[home](team) plus [two](points)"
      - add [three](points) for the [home](team) team
  SetScore:
    examples:
      - set the [home](team) score to [forty two](score)
      - change the [away](team) score to [sixty](score)
      - correct the [home](team) score to [eighteen](score)
      - make the [away](team) score [seventy five](score)
  StartClock:
    examples:
      - start the clock
      - start the game clock
      - resume the clock
      - run the clock
  StopClock:
    examples:
      - stop the clock
      - pause the game clock
      - hold the clock
      - stop time
  SetClock:
    examples:
      - set the clock to [ten](minutes) minutes
      - put [twelve](minutes) minutes on the clock
      - set the game clock to [five](minutes) minutes
      - make the clock [eight](minutes) minutes
  ResetShotClock:
    examples:
      - reset the shot clock
      - new shot clock
      - shot clock reset
      - give me a fresh shot clock
  AddFoul:
    examples:
      - foul on [home](team) number [twenty three](player)
      - add a foul to [away](team) player [seven](player)
      - foul on number [eleven](player) for the [visitors](team=away)
      - record a foul for [home](team) [four](player)
  Timeout:
    examples:
      - timeout [home](team)
      - timeout for the [visitors](team=away)
      - charge a timeout to the [away](team) team
      - call a timeout for the [home](team) team
  SetPeriod:
    examples:
      - set the period to [two](period)
      - go to period [three](period)
      - change to quarter [four](period)
      - show period [one](period)
  SoundBuzzer:
    examples:
      - sound the buzzer
      - hit the buzzer
      - sound the horn
      - blow the horn
  ShowMessage:
    examples:
      - show the message [welcome fans](message)
      - display the message [make some noise](message)
      - put up a message saying [happy birthday sam](message)
      - write [thanks for coming](message) on the board
