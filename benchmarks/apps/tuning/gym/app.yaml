# Model-written.
language: en
lists:
  speed: {range: [1, 20]}
  incline: {range: [0, 15]}
  seconds: {range: [10, 180]}
  reps: {range: [1, 50]}
  kilos: {range: [1, 250]}
  program: {intervals: [interval], hill climb: [hills], fat burn: [], endurance: []}
  exercise: {squat: [squats], bench press: [bench presses], deadlift: [deadlifts], pull up: [pull ups], curl: [curls]}
  stat: {heart rate: [pulse], calories: [], distance: [], pace: []}
  state: ["on", "off"]
intents:
  StartProgram:
    examples:
      - start the [hill climb](program) program
      - begin an [interval](program=intervals) workout
      - run the [fat burn](program) program
      - start [endurance](program)
  PauseWorkout:
    examples:
      - pause the workout
      - pause
      - pause my session
  EndWorkout:
    examples:
      - end the workout
      - finish my session
      - I'm done for today
  SetSpeed:
    examples:
      - set the speed to [eight](speed)
      - speed [twelve](speed)
      - go at [ten](speed) kilometres an hour
      - set the treadmill to [six](speed) kilometres per hour
  SetIncline:
    examples:
      - set the incline to [five](incline) percent
      - incline [two](incline)
      - change the incline to [ten](incline)
  LogSet:
    examples:
      - log [ten](reps) [squats](exercise=squat) at [sixty](kilos) kilos
      - log [eight](reps) [pull ups](exercise=pull up)
      - record [five](reps) reps of [deadlift](exercise) at [one hundred](kilos) kilos
      - add [twelve](reps) [curls](exercise=curl) with [fifteen](kilos) kilos
      - record [six](reps) reps of [bench press](exercise)
  StartRest:
    examples:
      - rest for [sixty](seconds) seconds
      - start a [ninety](seconds) second rest timer
      - set a rest timer for [thirty](seconds) seconds
  ReadStat:
    examples:
      - what's my [heart rate](stat)
      - show my [distance](stat)
      - tell me my [pace](stat)
      - how many [calories](stat) have I burned
  SwitchFan:
    examples:
      - turn [on](state) the fan
      - switch the fan [off](state)
      - fan [on](state)
  PlayPlaylist:
    examples:
      - play the playlist [morning run](name:text)
      - play my [power hour](name:text) playlist
      - put on the playlist called [heavy lifting](name:text)
