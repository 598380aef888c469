ALTER TABLE "message" ADD COLUMN "to_staff_by" integer;
