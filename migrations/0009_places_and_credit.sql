ALTER TABLE "quota" DROP CONSTRAINT "quota_hospital_id_edition_model_type_id_year_key";
ALTER TABLE "tally" DROP CONSTRAINT "tally_key";
ALTER TABLE "model" ADD COLUMN "region_code" text;
ALTER TABLE "quota" ADD COLUMN "region_code" text;
ALTER TABLE "tally" ADD COLUMN "case_id" integer;
ALTER TABLE "tally" ADD COLUMN "listed" integer DEFAULT 0 NOT NULL;
ALTER TABLE "tally" ADD COLUMN "listed_examined" integer DEFAULT 0 NOT NULL;
ALTER TABLE "tally" ADD COLUMN "due_for_revisit" integer DEFAULT 0 NOT NULL;
ALTER TABLE "tally" ADD COLUMN "to_reseal_teeth" integer DEFAULT 0 NOT NULL;
ALTER TABLE "tally" ADD COLUMN "indicated_sealed" integer DEFAULT 0 NOT NULL;
ALTER TABLE "tally" ADD COLUMN "enrolled_fluoride" integer DEFAULT 0 NOT NULL;
ALTER TABLE "tally" ADD COLUMN "enrolled_both_rounds" integer DEFAULT 0 NOT NULL;
ALTER TABLE "tally" ADD COLUMN "to_reseal_teeth_cases" integer DEFAULT 0 NOT NULL;
CREATE INDEX "model_region_code_index" ON "model" USING btree ("region_code") WHERE "region_code" is not null;
CREATE INDEX "quota_hospital_id_index" ON "quota" USING btree ("hospital_id");
CREATE INDEX "quota_region_code_index" ON "quota" USING btree ("region_code") WHERE "region_code" is not null;
ALTER TABLE "tally" ADD CONSTRAINT "tally_key" UNIQUE NULLS NOT DISTINCT("model_id","grain","doctor_id","day","pending","case_id");

-- A model's place is where its school or campus is today. Versions stay, so an open form still saves.
UPDATE "model" SET "region_code" = coalesce(
	(SELECT "region_code" FROM "school" WHERE "id" = "model"."school_id"),
	(SELECT "region_code" FROM "campus" WHERE "id" = "model"."campus_id")
);

-- A tooth that an earlier case of the child sealed is resealed, not sealed. Only the sealant cases
-- (programme 1) that have such an earlier case, not rejected (2), are rewritten.
WITH "sealant" AS MATERIALIZED (
	SELECT "id", "child_id", "year", "model_type_id", "exam_date", "sealed_teeth" > 0 AND "verify" <> 2 AS "sealed"
	FROM "diagnose" WHERE "model_type_id" IN (SELECT "id" FROM "model_type" WHERE "type" = 1)
), "tooth" AS (
	SELECT "this"."id", "key", min("value" ->> 'treatedOn') AS "day"
	FROM "sealant" AS "this"
	JOIN "sealant" AS "other" ON "other"."child_id" = "this"."child_id" AND "other"."sealed"
		AND ("other"."year", "other"."model_type_id") <> ("this"."year", "this"."model_type_id")
		AND ("other"."year", "other"."exam_date", "other"."id") < ("this"."year", coalesce("this"."exam_date", 'infinity'), "this"."id")
	CROSS JOIN LATERAL jsonb_each((SELECT "teeth" FROM "diagnose" WHERE "id" = "other"."id"))
	WHERE "value" -> 'sealed' = 'true' GROUP BY 1, 2
), "earlier" AS (
	SELECT "id", jsonb_object_agg("key", "day") AS "teeth" FROM "tooth" GROUP BY 1
)
UPDATE "diagnose" SET
	"sealed_before" = "earlier"."teeth",
	"sealed_teeth" = (
		SELECT count(*) FROM jsonb_each("diagnose"."teeth") WHERE "value" -> 'sealed' = 'true' AND "earlier"."teeth" -> "key" IS NULL
	)
FROM "earlier" WHERE "earlier"."id" = "diagnose"."id";

-- Without this setting, the start-up counts afresh.
DELETE FROM "setting" WHERE "name" LIKE 'tally %';
