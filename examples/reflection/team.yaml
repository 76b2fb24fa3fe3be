name: reflection
enforce_groups: true
speculate: true
specialists:
  programmer:
    description: Writes and tests a Python function.
    workflow: "refine.py:Refine"
    examples:
      - Write a Python function is_leap(year). 2000 and 2024 are leap years; 1900 and 2023 are not.
  buyer:
    description: Compares the suppliers of coffee beans, their prices and delivery.
    workflow: "gather.py:Gather"
    examples:
      - Which supplier delivers coffee beans fastest?
