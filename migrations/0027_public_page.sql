ALTER TABLE "hospital" ADD COLUMN "public_page" boolean DEFAULT false NOT NULL;
