"""Who a request comes from, and whether it is let in."""
