-- Format 1 may hold times that stand still for raw streams with no timestamps. The next `index` reads those again.

UPDATE sources SET scan_version = 0 WHERE id IN (
    SELECT source_id FROM files, json_each('["264", "h264", "265", "h265", "hevc"]') AS suffix
    WHERE CAST(files.path AS TEXT) LIKE '%.' || suffix.value
);
