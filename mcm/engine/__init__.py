"""Works out what is missing, and runs it in units on workers. Only this process writes."""
