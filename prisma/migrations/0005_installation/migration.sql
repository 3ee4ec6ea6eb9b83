-- What belongs to one installation and not to its data. Backups and restores pass this schema by,
-- so it may be here already when a restore makes the tables anew.
CREATE SCHEMA IF NOT EXISTS verievol_private;

CREATE TABLE IF NOT EXISTS verievol_private.image_store (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  id uuid NOT NULL,
  place text NOT NULL
);

CREATE TABLE IF NOT EXISTS verievol_private.sealed_keys (
  id text PRIMARY KEY,
  sealed bytea NOT NULL
);
