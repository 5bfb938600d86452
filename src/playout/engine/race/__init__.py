"""Races on a board."""
