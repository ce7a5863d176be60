#!/bin/sh
# Logan and Salomon's measure, defined and queried in SQL alone. Any SQL client could stand in for `mcm sql`.
#
# sh examples/variant_in_sql.sh FOLDER
set -e
mcm scan "$1"

mcm sql - <<'SQL'
INSERT INTO fields (name, executable, distance, arguments)
VALUES ('logan', 'mfcc | kmeans', 'emd', '{"n_mfcc": 19, "clusters": 16}')
ON CONFLICT (name) DO NOTHING
SQL

mcm compute logan

# The first song's neighbours.
mcm sql - <<'SQL'
SELECT b.artist, b.title, s.distance
FROM sim_logan s JOIN songs b ON b.id = s.song_b
WHERE s.song_a = (SELECT min(song_id) FROM val_logan)
ORDER BY s.distance LIMIT 5
SQL

# How often the nearest song is by the same artist.
mcm sql - <<'SQL'
SELECT avg(CASE WHEN a.artist = b.artist THEN 1.0 ELSE 0.0 END) AS same_artist
FROM (SELECT *, row_number() OVER (PARTITION BY song_a ORDER BY distance) AS place FROM sim_logan) s
JOIN songs a ON a.id = s.song_a JOIN songs b ON b.id = s.song_b
WHERE s.place = 1
SQL
