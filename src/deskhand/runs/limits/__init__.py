"""What people may use: requests in a minute, budgets in a day, and the allowances of the widget's visitors.

The counts are in the database, so replicas share them. Start reading at `spending.py`.
"""
