-- An import writes a new sample once, already naming the attempt that it writes next.
ALTER TABLE "Sample" ALTER CONSTRAINT "Sample_currentAttemptId_fkey" DEFERRABLE INITIALLY DEFERRED;

-- A trace is compressed already, and most fit in their row.
ALTER TABLE "Trace" ALTER COLUMN body SET STORAGE EXTERNAL, SET (toast_tuple_target = 8160);
