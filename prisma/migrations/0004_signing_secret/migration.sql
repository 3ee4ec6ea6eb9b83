-- A schema of its own, which backups do not read. Restoring an older backup runs this again.
CREATE SCHEMA IF NOT EXISTS verievol_private;

CREATE TABLE IF NOT EXISTS verievol_private.secret (
  name text PRIMARY KEY,
  value text NOT NULL
);
