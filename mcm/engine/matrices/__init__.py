"""A Similarity as numbers, whether it is measured, made of labels, derived or imported."""
