-- What belongs to one installation and not to its data. Backups and restores pass this schema by,
-- so it may be here already when a restore makes the tables anew.
CREATE SCHEMA IF NOT EXISTS installation;

CREATE TABLE IF NOT EXISTS installation.image_store (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  id uuid NOT NULL,
  place text NOT NULL
);

CREATE TABLE IF NOT EXISTS installation.sealed_keys (
  id text PRIMARY KEY,
  sealed bytea NOT NULL
);
