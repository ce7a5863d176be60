"""Score Similarities against a ground truth and against each other."""
