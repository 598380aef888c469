CREATE TABLE "factor" (
	"account_id" integer PRIMARY KEY NOT NULL,
	"secret" text NOT NULL,
	"last_step" integer NOT NULL,
	"recovery_hashes" text[] NOT NULL
);
CREATE TABLE "device" (
	"account_id" integer NOT NULL,
	"key_hash" text NOT NULL,
	"signed_in_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "device_account_id_key_hash_pk" PRIMARY KEY("account_id","key_hash")
);
ALTER TABLE "account" ADD COLUMN "second_factor" boolean DEFAULT false NOT NULL;
ALTER TABLE "session" ADD COLUMN "seen_at" timestamp with time zone;
ALTER TABLE "session" ADD COLUMN "address" text;
ALTER TABLE "session" ADD COLUMN "browser" text;
ALTER TABLE "session" ADD COLUMN "device" text;
ALTER TABLE "session" ADD COLUMN "pending_secret" text;
ALTER TABLE "factor" ADD CONSTRAINT "factor_account_id_account_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."account"("id") ON DELETE cascade ON UPDATE no action;
ALTER TABLE "device" ADD CONSTRAINT "device_account_id_account_id_fk" FOREIGN KEY ("account_id") REFERENCES "public"."account"("id") ON DELETE cascade ON UPDATE no action;
