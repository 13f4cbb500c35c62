"""A fictional newsroom with simulated readers."""
