ALTER TABLE "consent_signature" ADD COLUMN "late" boolean DEFAULT false NOT NULL;
