"""Evaluation: put a file of test cases to a team, score the runs, and report the results.

Start reading at `cases.py`, which defines a case. `case_files` reads cases, `trial` runs them, `scoring` scores each
run, and `report` and `page` present the scores. `export` turns stored runs into cases.
"""
