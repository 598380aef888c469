ALTER TABLE "appoint" ADD COLUMN "booked_by" integer NOT NULL;
