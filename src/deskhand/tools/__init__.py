"""What specialists can do: one module for each kind of tool."""
