-- AlterTable
ALTER TABLE "Run" ADD COLUMN     "inFlight" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "reservedCost" DOUBLE PRECISION NOT NULL DEFAULT 0,
ADD COLUMN     "reservedTokens" DOUBLE PRECISION NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Attempt" ADD COLUMN     "digest" TEXT;

-- DropTable
DROP TABLE "AttemptDigest";

-- CreateTable
CREATE TABLE "AuditFacts" (
    "datasetId" INTEGER NOT NULL,
    "version" TEXT NOT NULL,
    "mark" TEXT NOT NULL,
    "storedIn" TEXT NOT NULL,
    "body" BYTEA NOT NULL,

    CONSTRAINT "AuditFacts_pkey" PRIMARY KEY ("datasetId")
);

-- CreateTable
CREATE TABLE "Share" (
    "id" TEXT NOT NULL,
    "runId" INTEGER NOT NULL,
    "worker" TEXT NOT NULL,
    "seenAt" TIMESTAMP(3) NOT NULL,
    "isBusy" BOOLEAN NOT NULL DEFAULT false,
    "isWaiting" BOOLEAN NOT NULL DEFAULT false,
    "calls" INTEGER NOT NULL DEFAULT 0,
    "promptTokens" BIGINT NOT NULL DEFAULT 0,
    "completionTokens" BIGINT NOT NULL DEFAULT 0,
    "cost" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "inFlight" INTEGER NOT NULL DEFAULT 0,
    "reservedTokens" DOUBLE PRECISION NOT NULL DEFAULT 0,
    "reservedCost" DOUBLE PRECISION NOT NULL DEFAULT 0,

    CONSTRAINT "Share_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "RerunTarget" (
    "runId" INTEGER NOT NULL,
    "sampleId" INTEGER NOT NULL,

    CONSTRAINT "RerunTarget_pkey" PRIMARY KEY ("runId","sampleId")
);

-- AddForeignKey
ALTER TABLE "Share" ADD CONSTRAINT "Share_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "RerunTarget" ADD CONSTRAINT "RerunTarget_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run"("id") ON DELETE CASCADE ON UPDATE CASCADE;
