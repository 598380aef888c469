ALTER TABLE "diagnose" ADD COLUMN "sitting_operator_ids" integer[] DEFAULT '{}' NOT NULL;
