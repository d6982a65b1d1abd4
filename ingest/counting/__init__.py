"""From a batch's findings to what they add to their hotels' aggregates. It is pure, so the workers do it."""
