"""Running the jobs on workers, and feeding one library from several hosts, through Redis."""
