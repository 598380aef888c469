ALTER TABLE "appoint" ADD COLUMN "booked_by" integer DEFAULT 1 NOT NULL;--> statement-breakpoint
ALTER TABLE "appoint" ALTER COLUMN "booked_by" DROP DEFAULT;
