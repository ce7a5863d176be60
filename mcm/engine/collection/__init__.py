"""Choose, describe, copy and tidy songs."""
