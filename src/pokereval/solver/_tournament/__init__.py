"""Tournament arithmetic: what stacks are worth in prizes, and play with short stacks."""
