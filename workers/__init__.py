"""`streamproc-worker`: the program that runs jobs from Redis."""
