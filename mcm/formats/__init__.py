"""Other programs' files of distances, read and written as names and numbers."""
