"""Finding faces in frames and following them: detection, pose, quality, tracking."""
