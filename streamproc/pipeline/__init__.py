"""Indexing and enrolment: the jobs, the processes that run them, and their bookkeeping."""
