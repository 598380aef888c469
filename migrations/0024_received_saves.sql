CREATE TABLE "received_save" (
	"account_id" integer NOT NULL,
	"id" text NOT NULL,
	"case_id" integer NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "received_save_account_id_id_pk" PRIMARY KEY("account_id","id")
);
CREATE INDEX "received_save_created_at_index" ON "received_save" USING btree ("created_at");
