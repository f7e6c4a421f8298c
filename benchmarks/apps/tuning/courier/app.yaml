# Model-written.
language: en
lists:
  stop: {range: [1, 150]}
  place: {porch: [], mailbox: [letterbox], reception: [front desk], garage: [], locker: [parcel locker]}
  reason: {nobody home: [no one home, no answer], wrong address: [bad address], refused: [], no access: [gate locked]}
  contact: {customer: [recipient], dispatch: [dispatcher], depot: []}
  minutes: {range: [1, 90]}
  count: {range: [1, 40]}
  note: {type: text}
intents:
  NavigateToStop:
    examples:
      - navigate to stop [twelve](stop)
      - take me to stop [forty](stop)
      - directions to stop [seven](stop)
      - go to stop number [ninety three](stop)
  NextAddress:
    examples:
      - what's the next address
      - where is my next delivery
      - read out the next stop
      - tell me the next address
  MarkDelivered:
    examples:
      - mark as delivered
      - mark this parcel delivered
      - confirm the delivery
      - mark it delivered to [reception](place)
      - mark as left on the [porch](place)
      - confirm delivery to the [locker](place)
  MarkFailed:
    examples:
      - mark as failed [nobody home](reason)
      - failed delivery [wrong address](reason)
      - log a failed attempt because of [no access](reason)
      - mark this parcel as [refused](reason)
  Call:
    examples:
      - call the [customer](contact)
      - phone [dispatch](contact)
      - ring the [depot](contact)
      - get [dispatch](contact) on the phone
  ReportDelay:
    examples:
      - report a [ten](minutes) minute delay
      - report that I'm [twenty](minutes) minutes late
      - log a delay of [five](minutes) minutes
      - send a delay notice for [thirty](minutes) minutes
  ConfirmPickup:
    examples:
      - confirm pickup of [three](count) parcels
      - log [five](count) packages collected
      - mark [one](count) parcel as picked up
      - record a pickup of [twelve](count) boxes
  ScanParcel:
    examples:
      - scan this parcel
      - scan the barcode
      - open the scanner
      - scan a package
  StartBreak:
    examples:
      - start my break
      - begin my lunch break
      - put me on break
      - I'm taking a break now
  AddNote:
    examples:
      - add a note [beware of the dog](note)
      - add a delivery note saying [use the side door](note)
      - note that [the bell is broken](note)
      - make a note that [parking is round the back](note)
