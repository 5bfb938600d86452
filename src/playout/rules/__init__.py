"""Game files and configs, read into resolved scenarios."""
