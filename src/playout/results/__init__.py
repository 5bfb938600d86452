"""Answers stored as parquet, and the tables made from them."""
