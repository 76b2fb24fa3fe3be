name: research
instructions: You are a research assistant. Look facts up first, then have them computed with.
speculate: true
specialists:
  searcher:
    description: Searches the web for facts and news.
    web: true
    examples:
      - How high is Fansipan?
  buyer:
    description: Knows the offers that we have from freight companies.
    documents: ./offers
    limits: {tool_calls: 20}
    examples:
      - Which offers renew by themselves?
  coder:
    description: Calculates with numbers that are already known.
    python: true
    examples:
      - What is the sum of the squares from 1 to 100?
      - Find the height of Fansipan in metres, then calculate it in feet.
