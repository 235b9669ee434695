"""What leaves the library as files: key frames, contact sheets, JSON and CSV."""
