# Fiction: Lotus Bank, its terms and its customers are invented.
# This is team.yaml with the widget and handover. website.py starts it.
name: bank
instructions: You answer the customers of Lotus Bank.  # For the supervisor alone.
rules: Never ask for a PIN or a password.  # For every agent, and the validator.
handover: {by: support}
channels:
  widget: {origins: ["${BANK_SITE}"], secret: "${WIDGET_SECRET}", specialists: [products, teller]}
speculate: true
specialists:
  products:
    description: The bank's rates, fees, loans, cards, branches and rules.
    documents: ./docs
    examples:
      - What does a 12-month term deposit pay?
      - Lãi suất vay mua nhà là bao nhiêu?
      - 小号保管箱一年的租金是多少？
  teller:
    description: The customer's own account. Shows its balance and transactions, and sends money.
    mcp:
      - command: python
        args: [server.py]
        env: {BANK_DB: "${DESKHAND_HOME}/bank.sqlite"}
    bind: {customer: user.id, key: call.key}  # The run fills these in. The model never sees them.
    realms: [local, "channel:customers"]  # In these, the id `an` is the same customer.
    read_only: [get_balance, list_transactions]  # These change nothing, so they never wait.
    trusted: [get_balance]  # Only the bank writes its text. A transaction names whoever was on the other side.
    approve: [transfer_money]
    examples:
      - What is my balance?
      - Chuyển 500.000 đồng đến tài khoản 1002.
      - 我最近有哪些交易？
