-- Before 0.1.0, a fluoride revisit (year_type 2) stayed apart from the same child's first visit
-- (year_type 1) if that visit, or an ID number, was keyed in afterwards. This links such pairs.
-- The unique key on (model_type_id, year, year_type, edition, id_card) makes them one to one.
-- follow_up is 1 for "has revisit" and 2 for "none". Versions stay, as for any computed field.
WITH "pair" AS (
	SELECT "first"."id" AS "first_id", "revisit"."id" AS "revisit_id"
	FROM "diagnose" AS "first"
	JOIN "diagnose" AS "revisit" USING ("model_type_id", "year", "edition", "id_card", "name")
	WHERE "first"."year_type" = 1 AND "first"."follow_up" = 2 AND "first"."first_case_id" IS NULL
		AND "revisit"."year_type" = 2 AND "revisit"."first_case_id" IS NULL
), "linked" AS (
	UPDATE "diagnose" SET "first_case_id" = "first_id" FROM "pair" WHERE "id" = "revisit_id"
), "followed" AS (
	UPDATE "diagnose" SET "follow_up" = 1 FROM "pair" WHERE "id" = "first_id"
), "logged" AS (
	INSERT INTO "audit" ("actor", "resource", "row_id", "action", "changes")
	SELECT '系统', 'diagnose', "entry"."row_id", 'followUp', "entry"."changes"
	FROM "pair", LATERAL (VALUES
		("revisit_id", jsonb_build_object('firstCaseId', jsonb_build_object('from', null, 'to', "first_id"))),
		("first_id", '{"followUp": {"from": 2, "to": 1}}'::jsonb)
	) AS "entry" ("row_id", "changes")
)
-- A link changes what the revisit counts for. Without this setting, the start-up counts afresh.
DELETE FROM "setting" WHERE "name" LIKE 'tally %' AND EXISTS (SELECT FROM "pair");
