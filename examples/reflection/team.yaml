name: reflection
speculate: true
specialists:
  programmer:
    description: Writes and tests a Python function.
    workflow: "refine.py:Refine"
    read_only: "*"
    examples:
      - Write a Python function is_leap(year). 2000 and 2024 are leap years; 1900 and 2023 are not.
  buyer:
    description: Compares the suppliers of coffee beans, their prices and delivery.
    workflow: "gather.py:Gather"
    read_only: "*"
    examples:
      - Which supplier delivers coffee beans fastest?
