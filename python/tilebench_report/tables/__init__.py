"""What each table holds, and how it is written in each format."""
