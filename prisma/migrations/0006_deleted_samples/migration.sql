-- Cancelling a run deletes the samples that it had not begun, and the browsing index must hear of it.
CREATE TABLE "DeletedSample" (
  id integer PRIMARY KEY,
  "datasetId" integer NOT NULL,
  "changedIn" xid8 NOT NULL DEFAULT pg_current_xact_id()
);
CREATE INDEX "DeletedSample_datasetId_changedIn_idx" ON "DeletedSample" ("datasetId", "changedIn");

CREATE FUNCTION note_deletion() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "DeletedSample" (id, "datasetId") SELECT id, "datasetId" FROM gone
  ON CONFLICT (id) DO UPDATE SET "datasetId" = excluded."datasetId", "changedIn" = DEFAULT;
  RETURN NULL;
END $$;

CREATE TRIGGER note_deletion AFTER DELETE ON "Sample" REFERENCING OLD TABLE AS gone
FOR EACH STATEMENT EXECUTE FUNCTION note_deletion();
