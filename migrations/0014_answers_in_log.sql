-- A supervision's steps are now read from the log, so what was written at each goes into its entry.
UPDATE "audit"
SET "changes" = "changes" || jsonb_build_object(
  'text', jsonb_build_object('from', NULL, 'to', "changes" #> '{trail,to,steps,-1,text}'))
WHERE "resource" = 'supervision' AND "action" IN ('order', 'answer', 'sendBack', 'close')
  AND "changes" #>> '{trail,to,steps,-1,text}' IS NOT NULL;
