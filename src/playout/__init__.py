"""Playout: how long does a board game of chance take, and is it fair?"""
