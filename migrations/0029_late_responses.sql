ALTER TABLE "consent_signature" ADD COLUMN "late" boolean DEFAULT false NOT NULL;

-- The starter letters asked for a paper slip, and are now read on phones too.
update model_type set letter = replace(replace(letter,
  E'\n医生将先为孩子做口腔检查，并在征得您同意后，为适合的牙齿做封闭。请您填写下方回执，交给班主任。', ''),
  E'\n医生将先为孩子做口腔检查，并在征得您同意后涂氟。孩子如有哮喘、过敏或口腔溃疡，请在回执上告诉我们。', '')
where letter like '%回执%';
