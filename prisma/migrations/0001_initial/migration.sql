-- CreateSchema
CREATE SCHEMA IF NOT EXISTS "public";

-- CreateTable
CREATE TABLE "Audit" (
    "id" SERIAL NOT NULL,
    "datasetId" INTEGER NOT NULL,
    "releaseId" INTEGER,
    "record" JSONB NOT NULL,

    CONSTRAINT "Audit_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AuditItem" (
    "auditId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "sampleId" INTEGER NOT NULL,
    "attemptId" INTEGER,
    "row" JSONB NOT NULL,
    "answer" TEXT,
    "answeredBy" TEXT,
    "isRight" BOOLEAN,
    "ruledBy" TEXT,

    CONSTRAINT "AuditItem_pkey" PRIMARY KEY ("auditId","position")
);

-- CreateTable
CREATE TABLE "AttemptDigest" (
    "attemptId" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "profile" TEXT NOT NULL,
    "pattern" INTEGER NOT NULL,

    CONSTRAINT "AttemptDigest_pkey" PRIMARY KEY ("attemptId")
);

-- CreateTable
CREATE TABLE "Benchmark" (
    "datasetId" INTEGER NOT NULL,

    CONSTRAINT "Benchmark_pkey" PRIMARY KEY ("datasetId")
);

-- CreateTable
CREATE TABLE "BenchmarkHit" (
    "id" SERIAL NOT NULL,
    "seedId" INTEGER NOT NULL,
    "sampleId" INTEGER NOT NULL,
    "benchmarkSeedId" INTEGER NOT NULL,
    "shares" TEXT NOT NULL,
    "isSame" BOOLEAN,
    "resolvedBy" TEXT,

    CONSTRAINT "BenchmarkHit_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ImageSignature" (
    "hash" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "original" TEXT NOT NULL,
    "cell" INTEGER,
    "bits" VARBIT,

    CONSTRAINT "ImageSignature_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "IndexedPrompt" (
    "sampleId" INTEGER NOT NULL,
    "version" INTEGER NOT NULL,
    "figure" BIGINT NOT NULL,
    "shingles" INTEGER[],

    CONSTRAINT "IndexedPrompt_pkey" PRIMARY KEY ("sampleId")
);

-- CreateTable
CREATE TABLE "Release" (
    "id" SERIAL NOT NULL,
    "datasetId" INTEGER NOT NULL,
    "name" TEXT,
    "record" JSONB,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Release_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ReleasePage" (
    "releaseId" INTEGER NOT NULL,
    "first" INTEGER NOT NULL,
    "body" BYTEA NOT NULL,

    CONSTRAINT "ReleasePage_pkey" PRIMARY KEY ("releaseId","first")
);

-- CreateTable
CREATE TABLE "ImageSketch" (
    "hash" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "bits" BYTEA NOT NULL,

    CONSTRAINT "ImageSketch_pkey" PRIMARY KEY ("hash","version")
);

-- CreateTable
CREATE TABLE "Review" (
    "id" TEXT NOT NULL,
    "sequence" SERIAL NOT NULL,
    "sampleId" INTEGER NOT NULL,
    "attemptId" INTEGER NOT NULL,
    "reviewer" TEXT NOT NULL,
    "decision" TEXT NOT NULL,
    "answer" TEXT,
    "rationale" TEXT,
    "errorType" TEXT,
    "shownDoubts" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "undoes" TEXT,
    "note" TEXT,
    "regions" JSONB NOT NULL DEFAULT '[]',
    "ruling" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Review_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Lease" (
    "sampleId" INTEGER NOT NULL,
    "reviewer" TEXT NOT NULL,
    "until" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Lease_pkey" PRIMARY KEY ("sampleId","reviewer")
);

-- CreateTable
CREATE TABLE "ReviewPolicy" (
    "datasetId" INTEGER NOT NULL,
    "policy" JSONB NOT NULL,

    CONSTRAINT "ReviewPolicy_pkey" PRIMARY KEY ("datasetId")
);

-- CreateTable
CREATE TABLE "Run" (
    "id" SERIAL NOT NULL,
    "datasetId" INTEGER NOT NULL,
    "mode" TEXT NOT NULL,
    "state" TEXT NOT NULL DEFAULT 'running',
    "reason" TEXT,
    "settings" JSONB NOT NULL,
    "launch" JSONB,
    "queued" INTEGER,
    "maxCalls" INTEGER,
    "maxTotalTokens" BIGINT,
    "maxCost" DOUBLE PRECISION,
    "calls" INTEGER NOT NULL DEFAULT 0,
    "promptTokens" BIGINT NOT NULL DEFAULT 0,
    "completionTokens" BIGINT NOT NULL DEFAULT 0,
    "cost" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "largestTokens" INTEGER NOT NULL DEFAULT 0,
    "largestCost" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "simulated" BOOLEAN NOT NULL DEFAULT false,
    "holder" TEXT,
    "heldAt" TIMESTAMP(3),
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "endedAt" TIMESTAMP(3),

    CONSTRAINT "Run_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Task" (
    "id" SERIAL NOT NULL,
    "runId" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "seedId" INTEGER NOT NULL,
    "sampleId" INTEGER,
    "variant" TEXT,
    "state" TEXT NOT NULL DEFAULT 'pending',
    "reason" TEXT,
    "result" JSONB,

    CONSTRAINT "Task_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Step" (
    "trace" TEXT NOT NULL,
    "path" TEXT NOT NULL,
    "fingerprint" INTEGER NOT NULL,
    "result" TEXT NOT NULL,

    CONSTRAINT "Step_pkey" PRIMARY KEY ("trace","path")
);

-- CreateTable
CREATE TABLE "RolloutSet" (
    "id" SERIAL NOT NULL,
    "sampleId" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "answers" TEXT[],
    "simulated" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "RolloutSet_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "CustomOperator" (
    "name" TEXT NOT NULL,
    "spec" JSONB NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "CustomOperator_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Endpoint" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "baseUrl" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "preset" TEXT NOT NULL DEFAULT 'other',
    "prices" JSONB,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Endpoint_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Sample" (
    "id" SERIAL NOT NULL,
    "datasetId" INTEGER NOT NULL,
    "seedId" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "question" TEXT NOT NULL,
    "choices" TEXT[],
    "contract" JSONB NOT NULL,
    "topic" TEXT,
    "route" TEXT,
    "operator" TEXT,
    "round" INTEGER NOT NULL DEFAULT 0,
    "parentId" INTEGER,
    "currentAttemptId" INTEGER,
    "verdict" TEXT NOT NULL DEFAULT 'pending',
    "failedChecks" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "state" TEXT NOT NULL DEFAULT 'out',
    "answer" TEXT,
    "rationale" TEXT,
    "doubts" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "decision" TEXT,
    "overridden" BOOLEAN NOT NULL DEFAULT false,
    "simulated" BOOLEAN NOT NULL DEFAULT false,
    "confidence" DOUBLE PRECISION,
    "runId" INTEGER,
    "flags" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "reviewers" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "passRate" DOUBLE PRECISION,
    "priority" DOUBLE PRECISION,

    CONSTRAINT "Sample_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Attempt" (
    "id" SERIAL NOT NULL,
    "sampleId" INTEGER NOT NULL,
    "runId" INTEGER,
    "origin" TEXT NOT NULL,
    "key" TEXT,
    "verdict" TEXT NOT NULL DEFAULT 'pending',
    "answer" TEXT,
    "rationale" TEXT,
    "confidence" DOUBLE PRECISION,
    "reason" TEXT NOT NULL DEFAULT '',
    "checks" JSONB NOT NULL DEFAULT '{}',
    "secondLook" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "simulated" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Attempt_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Trace" (
    "attemptId" INTEGER NOT NULL,
    "body" BYTEA NOT NULL,

    CONSTRAINT "Trace_pkey" PRIMARY KEY ("attemptId")
);

-- CreateTable
CREATE TABLE "SavedView" (
    "datasetId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "view" JSONB NOT NULL,

    CONSTRAINT "SavedView_pkey" PRIMARY KEY ("datasetId","name")
);

-- CreateTable
CREATE TABLE "Dataset" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Dataset_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Asset" (
    "hash" TEXT NOT NULL,
    "width" INTEGER NOT NULL,
    "height" INTEGER NOT NULL,
    "format" TEXT NOT NULL,

    CONSTRAINT "Asset_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "Seed" (
    "id" SERIAL NOT NULL,
    "datasetId" INTEGER NOT NULL,
    "key" TEXT NOT NULL,
    "sourceId" TEXT NOT NULL,
    "question" TEXT NOT NULL,
    "choices" TEXT[],
    "answer" TEXT,
    "images" TEXT[],
    "missingImages" TEXT[],
    "licence" TEXT,
    "extra" JSONB NOT NULL DEFAULT '{}',

    CONSTRAINT "Seed_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Audit_datasetId_idx" ON "Audit"("datasetId");

-- CreateIndex
CREATE UNIQUE INDEX "BenchmarkHit_seedId_sampleId_benchmarkSeedId_key" ON "BenchmarkHit"("seedId", "sampleId", "benchmarkSeedId");

-- CreateIndex
CREATE INDEX "ImageSignature_cell_idx" ON "ImageSignature"("cell");

-- CreateIndex
CREATE INDEX "IndexedPrompt_figure_idx" ON "IndexedPrompt"("figure");

-- CreateIndex
CREATE UNIQUE INDEX "Release_datasetId_name_key" ON "Release"("datasetId", "name");

-- CreateIndex
CREATE UNIQUE INDEX "Review_sequence_key" ON "Review"("sequence");

-- CreateIndex
CREATE INDEX "Review_sampleId_idx" ON "Review"("sampleId");

-- CreateIndex
CREATE INDEX "Run_datasetId_id_idx" ON "Run"("datasetId", "id");

-- CreateIndex
CREATE INDEX "Run_state_idx" ON "Run"("state");

-- CreateIndex
CREATE INDEX "Task_runId_state_idx" ON "Task"("runId", "state");

-- CreateIndex
CREATE INDEX "Task_seedId_idx" ON "Task"("seedId");

-- CreateIndex
CREATE INDEX "Task_sampleId_idx" ON "Task"("sampleId");

-- CreateIndex
CREATE UNIQUE INDEX "RolloutSet_sampleId_key_key" ON "RolloutSet"("sampleId", "key");

-- CreateIndex
CREATE UNIQUE INDEX "Endpoint_name_key" ON "Endpoint"("name");

-- CreateIndex
CREATE UNIQUE INDEX "Sample_currentAttemptId_key" ON "Sample"("currentAttemptId");

-- CreateIndex
CREATE INDEX "Sample_datasetId_id_idx" ON "Sample"("datasetId", "id");

-- CreateIndex
CREATE INDEX "Sample_datasetId_verdict_id_idx" ON "Sample"("datasetId", "verdict", "id");

-- CreateIndex
CREATE INDEX "Sample_datasetId_state_id_idx" ON "Sample"("datasetId", "state", "id");

-- CreateIndex
CREATE INDEX "Sample_datasetId_verdict_state_decision_simulated_idx" ON "Sample"("datasetId", "verdict", "state", "decision", "simulated");

-- CreateIndex
CREATE INDEX "Sample_parentId_idx" ON "Sample"("parentId");

-- CreateIndex
CREATE UNIQUE INDEX "Sample_seedId_key_key" ON "Sample"("seedId", "key");

-- CreateIndex
CREATE INDEX "Attempt_runId_verdict_idx" ON "Attempt"("runId", "verdict");

-- CreateIndex
CREATE UNIQUE INDEX "Attempt_sampleId_key_key" ON "Attempt"("sampleId", "key");

-- CreateIndex
CREATE UNIQUE INDEX "Dataset_name_key" ON "Dataset"("name");

-- CreateIndex
CREATE INDEX "Seed_datasetId_id_idx" ON "Seed"("datasetId", "id");

-- CreateIndex
CREATE INDEX "Seed_images_idx" ON "Seed" USING GIN ("images");

-- CreateIndex
CREATE UNIQUE INDEX "Seed_datasetId_key_key" ON "Seed"("datasetId", "key");

-- AddForeignKey
ALTER TABLE "Audit" ADD CONSTRAINT "Audit_releaseId_fkey" FOREIGN KEY ("releaseId") REFERENCES "Release"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AuditItem" ADD CONSTRAINT "AuditItem_auditId_fkey" FOREIGN KEY ("auditId") REFERENCES "Audit"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "IndexedPrompt" ADD CONSTRAINT "IndexedPrompt_sampleId_fkey" FOREIGN KEY ("sampleId") REFERENCES "Sample"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Release" ADD CONSTRAINT "Release_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReleasePage" ADD CONSTRAINT "ReleasePage_releaseId_fkey" FOREIGN KEY ("releaseId") REFERENCES "Release"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Review" ADD CONSTRAINT "Review_sampleId_fkey" FOREIGN KEY ("sampleId") REFERENCES "Sample"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Review" ADD CONSTRAINT "Review_attemptId_fkey" FOREIGN KEY ("attemptId") REFERENCES "Attempt"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Lease" ADD CONSTRAINT "Lease_sampleId_fkey" FOREIGN KEY ("sampleId") REFERENCES "Sample"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ReviewPolicy" ADD CONSTRAINT "ReviewPolicy_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Run" ADD CONSTRAINT "Run_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_seedId_fkey" FOREIGN KEY ("seedId") REFERENCES "Seed"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Task" ADD CONSTRAINT "Task_sampleId_fkey" FOREIGN KEY ("sampleId") REFERENCES "Sample"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RolloutSet" ADD CONSTRAINT "RolloutSet_sampleId_fkey" FOREIGN KEY ("sampleId") REFERENCES "Sample"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Sample" ADD CONSTRAINT "Sample_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Sample" ADD CONSTRAINT "Sample_seedId_fkey" FOREIGN KEY ("seedId") REFERENCES "Seed"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Sample" ADD CONSTRAINT "Sample_currentAttemptId_fkey" FOREIGN KEY ("currentAttemptId") REFERENCES "Attempt"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Sample" ADD CONSTRAINT "Sample_parentId_fkey" FOREIGN KEY ("parentId") REFERENCES "Sample"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Attempt" ADD CONSTRAINT "Attempt_sampleId_fkey" FOREIGN KEY ("sampleId") REFERENCES "Sample"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Attempt" ADD CONSTRAINT "Attempt_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Trace" ADD CONSTRAINT "Trace_attemptId_fkey" FOREIGN KEY ("attemptId") REFERENCES "Attempt"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "SavedView" ADD CONSTRAINT "SavedView_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Seed" ADD CONSTRAINT "Seed_datasetId_fkey" FOREIGN KEY ("datasetId") REFERENCES "Dataset"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
