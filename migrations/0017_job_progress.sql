ALTER TABLE "job" ADD COLUMN "progress" jsonb;
