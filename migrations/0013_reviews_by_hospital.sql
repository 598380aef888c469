ALTER TABLE "diagnose" ADD COLUMN "earlier_reviews" jsonb;
ALTER TABLE "warning" ADD COLUMN "region_code" text;
CREATE INDEX "warning_region_code_index" ON "warning" USING btree ("region_code") WHERE "region_code" is not null;
