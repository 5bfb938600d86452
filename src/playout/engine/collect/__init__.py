"""Cooperative collecting."""
