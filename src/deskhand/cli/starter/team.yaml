# A Deskhand team. Paths are relative to this file, and ${NAME} reads the environment.
# Try it:  deskhand ask "What can I put in the docs folder?"

name: my-team
instructions: You answer questions for our organisation.  # For the supervisor alone.
# rules: Never promise a refund.  # For every agent, and the validator.

# model: openai:gpt-6-luna    # Otherwise the provider whose key is set, or else the embedded model.
# limits: {hops: 6, retries: 2, seconds: 300, tokens: 200000, tool_calls: 12}
# on_fail: withhold           # Show `fallback` in place of an answer that does not pass the check.
# fallback: Please call our help line.

speculate: true  # The likeliest specialist starts while the supervisor decides.
specialists:
  rag_agent:
    description: Answers from our documents.  # The supervisor routes by this, so say what is in them.
    instructions: Be brief.
    documents: ./docs
    examples: ["What can I put in the docs folder?"]

  # analyst:
  #   description: Sales figures.
  #   sql: ./sales.csv        # Or a SQLite file, a folder of exports, or a database URL.
  #   groups: [staff]         # For anyone else, this specialist does not exist.

  # coder:
  #   description: Calculations.
  #   python: true

  # web_agent:
  #   description: News and other public information.
  #   web: true               # Needs TAVILY_API_KEY, SERPER_KEY or a SearXNG address.

  # teller:
  #   description: Balances and transfers.
  #   mcp: [http://127.0.0.1:8003/mcp]   # Or functions: ["tools.py:get_balance", "tools.py:transfer_money"]
  #   bind: {customer_id: user.id}       # Filled in from the run, and hidden from the model.
  #   read_only: [get_balance]           # Changes nothing, so it never waits.
  #   approve: [transfer_money]          # Always waits for a person.
  #   # Any other tool waits once the turn has read outside text, such as a document, unless it is under `unattended`.
