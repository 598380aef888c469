CREATE TABLE "attachment" (
	"key" text NOT NULL,
	"resource" text NOT NULL,
	"row_id" integer NOT NULL,
	"public" boolean NOT NULL
);
CREATE TABLE "upload" (
	"key" text PRIMARY KEY NOT NULL,
	"account_id" integer NOT NULL,
	"name" text NOT NULL,
	"mime" text NOT NULL,
	"size" integer NOT NULL,
	"hash" text NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE "hospital" ADD COLUMN "logo" jsonb;
ALTER TABLE "hospital" ADD COLUMN "video" jsonb;
ALTER TABLE "hospital" ADD COLUMN "licences" jsonb DEFAULT '[]'::jsonb NOT NULL;
ALTER TABLE "account" ADD COLUMN "avatar" jsonb;
ALTER TABLE "account" ADD COLUMN "voice" jsonb;
ALTER TABLE "attachment" ADD CONSTRAINT "attachment_key_upload_key_fk" FOREIGN KEY ("key") REFERENCES "public"."upload"("key") ON DELETE no action ON UPDATE no action;
CREATE INDEX "attachment_key_index" ON "attachment" USING btree ("key");
CREATE INDEX "attachment_resource_row_id_index" ON "attachment" USING btree ("resource","row_id");
CREATE INDEX "upload_account_id_index" ON "upload" USING btree ("account_id");
CREATE INDEX "upload_hash_index" ON "upload" USING btree ("hash");
