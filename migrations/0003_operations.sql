CREATE TABLE "diagnose_census" (
	"grain" integer NOT NULL,
	"model_id" integer,
	"gender" integer,
	"school_id" integer,
	"grade" integer,
	"class_name" text,
	"model_type_id" integer,
	"year_type" integer,
	"exam_date" date,
	"status" integer,
	"verify" integer,
	"follow_up" integer,
	"year" integer,
	"counted" integer NOT NULL,
	"low_id" integer NOT NULL,
	"high_id" integer NOT NULL
);
CREATE TABLE "backup" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "backup_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"file" text NOT NULL,
	"scheduled" boolean NOT NULL,
	"started_at" timestamp with time zone DEFAULT now() NOT NULL,
	"seen_at" timestamp with time zone DEFAULT now() NOT NULL,
	"outcome" text DEFAULT 'running' NOT NULL,
	"size" bigint,
	"lost_files" integer DEFAULT 0 NOT NULL,
	"error" text
);
DROP INDEX "issued_coupon_phone_index";
ALTER TABLE "diagnose" ALTER COLUMN "gender" DROP NOT NULL;
ALTER TABLE "diagnose" ALTER COLUMN "birth_date" DROP NOT NULL;
ALTER TABLE "issued_coupon" ALTER COLUMN "phone" DROP NOT NULL;
ALTER TABLE "diagnose" ADD COLUMN "erased_at" timestamp with time zone;
ALTER TABLE "diagnose" ADD COLUMN "erasure_request" text;
ALTER TABLE "session" ADD COLUMN "password_due" text;
ALTER TABLE "session" ADD COLUMN "used_at" timestamp with time zone;
CREATE INDEX "diagnose_census_grain_model_id_index" ON "diagnose_census" USING btree ("grain","model_id");
CREATE INDEX "diagnose_name_id_index" ON "diagnose" USING btree ("name","id");
CREATE INDEX "diagnose_name_characters" ON "diagnose" USING gin (string_to_array(lower("name"), null));
CREATE INDEX "issued_coupon_phone_index" ON "issued_coupon" USING btree ("phone") WHERE "phone" is not null;
