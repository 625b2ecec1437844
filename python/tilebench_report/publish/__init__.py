"""scripts/regenerate: keeps published tables and figures in step with their CSVs."""
