"""Each family's `step`, and the simulator and replay that run it."""
