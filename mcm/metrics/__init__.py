"""Rankings, and their scores against a ground truth."""
