-- An import writes a new sample once, already naming the attempt that it writes next.
ALTER TABLE "Sample" ALTER CONSTRAINT "Sample_currentAttemptId_fkey" DEFERRABLE INITIALLY DEFERRED;

-- A trace is compressed already, and most fit in their row.
ALTER TABLE "Trace" ALTER COLUMN body SET STORAGE EXTERNAL, SET (toast_tuple_target = 8160);

-- No query filters by these, and sorting them was most of what ANALYZE did during an import.
ALTER TABLE "Trace" ALTER body SET STATISTICS 0;
ALTER TABLE "Seed" ALTER question SET STATISTICS 0, ALTER choices SET STATISTICS 0,
  ALTER extra SET STATISTICS 0;
ALTER TABLE "Sample" ALTER question SET STATISTICS 0, ALTER choices SET STATISTICS 0,
  ALTER contract SET STATISTICS 0, ALTER rationale SET STATISTICS 0;
ALTER TABLE "Attempt" ALTER rationale SET STATISTICS 0, ALTER reason SET STATISTICS 0,
  ALTER checks SET STATISTICS 0;
