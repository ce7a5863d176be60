"""Speed as ratios against a peer in the same run. See docs/benchmarks.md."""
