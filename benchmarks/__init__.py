"""Speed, as ratios that are measured in one run. See docs/performance.md."""
