"""Speed and memory measurements. Every time is a ratio to a peer, taken in the same run."""
