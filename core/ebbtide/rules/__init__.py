"""The moves, one topic a file. They are pure: state and answers in, state and log lines out."""
