# Model-written.
language: en
lists:
  account: {checking: [current], savings: [], holiday fund: [vacation fund]}
  payee: {Mom: [mum, my mother], Daniel: [Dan], Priya: [], Sofia: [], landlord: []}
  biller: {electricity: [electric, power], water: [], internet: [broadband], phone: [mobile]}
  card: [debit, credit]
  amount: {range: [1, 5000]}
  count: {range: [1, 20]}
  memo: {type: text}
intents:
  checkBalance:
    examples:
      - what's my balance
      - how much is in my [savings](account) account
      - show the [checking](account) balance
      - how much money do I have in the [holiday fund](account)
  sendMoney:
    examples:
      - send [fifty](amount) dollars to [Daniel](payee)
      - pay [Priya](payee) [twenty](amount) dollars
      - transfer [nine hundred](amount) to the [landlord](payee)
      - I want to give [Mom](payee) [a hundred](amount) bucks
      - send [Sofia](payee) [fifteen](amount) dollars with the note [pizza night](memo)
  requestMoney:
    examples:
      - request [thirty](amount) dollars from [Sofia](payee)
      - ask [Daniel](payee) for [twelve](amount) dollars
      - send [Priya](payee) a request for [forty](amount)
      - ask [Mom](payee) to pay me [sixty](amount) bucks
  moveBetweenAccounts:
    examples:
      - move [two hundred](amount) dollars from [checking](source:account) to [savings](target:account)
      - transfer [eighty](amount) from [savings](source:account) into my [holiday fund](target:account)
      - put [fifty](amount) dollars in [savings](target:account)
      - top up my [checking](target:account) account with [three hundred](amount) dollars
  payBill:
    examples:
      - pay the [electricity](biller) bill
      - settle my [phone](biller) bill
      - pay my [water](biller) bill from [checking](account)
      - I'd like to pay the [internet](biller)
  freezeCard:
    examples:
      - freeze my [debit](card) card
      - lock the [credit](card) card
      - block my card
      - put a hold on my [credit](card) card
  recentTransactions:
    examples:
      - show my recent transactions
      - read the last [five](count) transactions
      - what's the latest activity on [savings](account)
      - list my last [three](count) transactions on [checking](account)
  enableAutopay:
    examples:
      - turn on autopay for the [water](biller) bill
      - pay my [internet](biller) bill automatically
      - set up autopay for [electricity](biller)
      - put the [phone](biller) bill on autopay
  talkToAgent:
    examples: [talk to an agent, I want a real person, connect me to customer service, get me a human]
reject:
  - Daniel sent me fifty dollars
  - what's my PIN
