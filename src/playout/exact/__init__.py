"""Exact answers, from the Markov chain that `step` spans."""
