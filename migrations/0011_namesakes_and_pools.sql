CREATE TABLE "supervision_pool" (
	"supervision_id" integer PRIMARY KEY NOT NULL,
	"case_ids" integer[] NOT NULL
);
ALTER TABLE "account" ADD COLUMN "nickname" text;
ALTER TABLE "audit" ADD COLUMN "role" integer;
ALTER TABLE "audit" ADD COLUMN "hospital" text;
ALTER TABLE "audit" ADD COLUMN "phone" text;
ALTER TABLE "login" ADD COLUMN "role" integer;
ALTER TABLE "login" ADD COLUMN "hospital" text;
ALTER TABLE "supervision_pool" ADD CONSTRAINT "supervision_pool_supervision_id_supervision_id_fk" FOREIGN KEY ("supervision_id") REFERENCES "public"."supervision"("id") ON DELETE cascade ON UPDATE no action;
-- A sample that is still blind was drawn from among its model's examined cases.
INSERT INTO "supervision_pool" ("supervision_id", "case_ids")
SELECT "supervision"."id", ARRAY(
	SELECT "id" FROM "diagnose" WHERE "model_id" = "supervision"."model_id" AND "status" <> 1
	UNION SELECT "case_id" FROM "supervision_sample" WHERE "supervision_id" = "supervision"."id"
)
FROM "supervision" WHERE "status" = 'waiting';
