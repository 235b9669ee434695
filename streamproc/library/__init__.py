"""The library folder. Only this package speaks SQL."""
