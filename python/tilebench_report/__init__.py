"""Tables, plots and comparisons from tilebench results: reading → analysis → tables, plots → page."""
