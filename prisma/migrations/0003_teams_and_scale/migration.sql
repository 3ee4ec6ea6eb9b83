-- AlterTable
ALTER TABLE "Attempt" ADD COLUMN     "digest" TEXT;

-- DropTable
DROP TABLE "AttemptDigest";
