"""Find the totals and group headings of a report, and turn it into plain rows. Start reading at `flattening.py`."""
