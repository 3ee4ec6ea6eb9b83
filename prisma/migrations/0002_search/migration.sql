-- The transaction that last wrote a sample, so that the browsing index reads only what has changed.
-- A counter would not do: transactions commit in another order than they count.
ALTER TABLE "Sample" ADD COLUMN "changedIn" xid8;
CREATE INDEX "Sample_datasetId_changedIn_idx" ON "Sample" ("datasetId", "changedIn");

CREATE FUNCTION note_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW."changedIn" := pg_current_xact_id();
  RETURN NEW;
END $$;

CREATE TRIGGER note_change BEFORE INSERT OR UPDATE ON "Sample"
FOR EACH ROW EXECUTE FUNCTION note_change();

-- The error types of the reviews that stand: neither undone, nor replaced by their author.
CREATE VIEW "StandingError" AS
SELECT review.id AS "reviewId", review."sampleId", review."errorType"
FROM "Review" review
WHERE review."errorType" IS NOT NULL AND review.id = (
  SELECT own.id FROM "Review" own
  WHERE own."sampleId" = review."sampleId" AND own.reviewer = review.reviewer
    AND own.decision IN ('accept', 'reject', 'relabel', 'bad-question')
    AND NOT EXISTS (
      SELECT FROM "Review" undo WHERE undo."sampleId" = own."sampleId" AND undo.undoes = own.id)
  ORDER BY own.sequence DESC LIMIT 1);
