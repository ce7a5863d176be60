"""Results as DataFrames and figures. Importing them loads pandas, so only the methods that give them do."""
