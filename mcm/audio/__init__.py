"""Files to samples, tags and content hashes."""
