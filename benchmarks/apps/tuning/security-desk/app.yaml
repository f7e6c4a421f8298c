# Model-written.
language: en
lists:
  door: {main entrance: [front door], side door: [], loading dock: [loading bay], roof door: [], staff entrance: [staff door]}
  area: {lobby: [reception], car park: [parking lot], warehouse: [], server room: [], stairwell: [stairs]}
  camera: {range: [1, 24]}
  minutes: {range: [1, 60]}
  badge: {range: [100, 999]}
  visitor: {type: text}
  report: {type: text}
intents:
  ShowCamera:
    examples:
      - show camera [four](camera)
      - bring up the [car park](area) feed
      - I want to see the [lobby](area)
      - put camera [twelve](camera) on the big screen
      - what's going on in the [warehouse](area)
      - switch to the [stairwell](area) camera
  RewindFootage:
    examples:
      - rewind [five](minutes) minutes
      - go back [ten](minutes) minutes on camera [three](camera)
      - I missed the last [two](minutes) minutes
      - replay the last [fifteen](minutes) minutes of camera [seven](camera)
      - wind the footage back [thirty](minutes) minutes
  LockDoor:
    examples:
      - lock the [main entrance](door)
      - secure the [loading dock](door)
      - the [roof door](door) needs locking
      - I want the [side door](door) locked
      - lock up the [staff door](door=staff entrance)
  UnlockDoor:
    examples:
      - unlock the [side door](door)
      - buzz them in at the [front door](door=main entrance)
      - there's a driver who needs letting in at the [loading bay](door=loading dock)
      - release the [staff entrance](door)
      - open the [roof door](door)
  ArmArea:
    examples:
      - arm the [warehouse](area)
      - set the alarm in the [server room](area)
      - the [lobby](area) is ready to be armed
      - turn on the motion sensors in the [stairwell](area)
      - activate the [car park](area) alarm
  SendGuard:
    examples:
      - send a guard to the [lobby](area)
      - we need someone in the [car park](area)
      - get a patrol over to the [warehouse](area)
      - have an officer check the [stairs](area=stairwell)
      - the [server room](area) could do with a patrol
  BlockBadge:
    examples:
      - block badge [two hundred and fourteen](badge)
      - card [507](badge) has been lost
      - deactivate pass number [331](badge)
      - somebody stole badge [860](badge)
      - revoke access for card [129](badge)
  RaiseBarrier:
    examples:
      - raise the barrier
      - let the car through
      - there's a van waiting at the barrier
      - lift the gate arm
      - barrier up
  SignInVisitor:
    examples:
      - sign in [Maria Lopez](visitor)
      - I've got a visitor called [Tom Baker](visitor)
      - add [Priya Shah](visitor) to the visitor book
      - "[James Okafor](visitor) is here for a meeting"
      - check in a guest named [Anna Berg](visitor)
  LogIncident:
    examples:
      - log an incident [broken window on the second floor](report)
      - put in the log that [the fence is damaged](report)
      - I need to report [a suspicious package](report)
      - write up [graffiti on the east wall](report) as an incident
      - new incident report [water leak near the lifts](report)
reject:
  - disarm the warehouse
  - sign in to my email
  - is the side door locked
  - I need to report to my supervisor
  - badge 507 has been found
  - lower the barrier
