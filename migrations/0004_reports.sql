CREATE TABLE "attempt" (
	"kind" text NOT NULL,
	"subject" text NOT NULL,
	"count" integer NOT NULL,
	"forget_at" timestamp with time zone NOT NULL,
	CONSTRAINT "attempt_kind_subject_pk" PRIMARY KEY("kind","subject")
);
CREATE TABLE "report_link" (
	"case_id" integer PRIMARY KEY NOT NULL,
	"token" text NOT NULL,
	CONSTRAINT "report_link_token_unique" UNIQUE("token")
);
ALTER TABLE "diagnose" ADD COLUMN "school_type" integer;
ALTER TABLE "report_link" ADD CONSTRAINT "report_link_case_id_diagnose_id_fk" FOREIGN KEY ("case_id") REFERENCES "public"."diagnose"("id") ON DELETE cascade ON UPDATE no action;
INSERT INTO "attempt" SELECT 'password', "phone", "count", "forget_at" FROM "login_attempt";
DROP TABLE "login_attempt";
UPDATE "diagnose" SET "school_type" = "school"."type" FROM "school" WHERE "school"."id" = "school_id";
