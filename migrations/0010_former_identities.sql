-- Until now only the log knew of deleted cases and bookings, and of what a case said before it was
-- edited. This turns that into former identities. The log has no numbers or phones.

-- What a case said before each entry: its present values, with all later changes undone. An edit of
-- both name and birth date made it another child's, so that ends a life, as a deletion does.
CREATE TEMPORARY TABLE "earlier" ON COMMIT DROP AS
WITH "entry" AS MATERIALIZED (
	SELECT "id", "row_id", "was",
		"action" = 'delete' OR "was" ?& ARRAY['name', 'birthDate'] AS "gone"
	FROM "audit", LATERAL (
		SELECT jsonb_object_agg("key", "changes" -> "key" -> 'from') AS "was"
		FROM unnest(ARRAY['name', 'gender', 'birthDate', 'grade', 'className', 'modelId', 'schoolId',
			'hospitalId', 'year', 'edition', 'erasedAt']) AS "key"
		WHERE jsonb_typeof("changes" -> "key") = 'object'
	) AS "logged"
	WHERE "resource" = 'diagnose' AND "action" IN ('update', 'delete')
		AND "changes" ?| ARRAY['name', 'gender', 'birthDate', 'grade', 'className', 'modelId']
), "undone" AS (
	SELECT DISTINCT ON ("id") "id",
		jsonb_object_agg("key", "value") OVER (PARTITION BY "row_id" ORDER BY "id" DESC) AS "values"
	FROM "entry", jsonb_each("was")
), "said" AS (
	SELECT "entry"."id", "row_id", "gone", "was", "child_id",
		count(*) FILTER (WHERE "gone") OVER (PARTITION BY "row_id" ORDER BY "entry"."id" DESC) AS "life",
		jsonb_build_object('name', "name", 'gender', "gender", 'birthDate', "birth_date", 'grade', "grade",
			'className', "class_name", 'modelId', "model_id", 'schoolId', "school_id", 'hospitalId', "hospital_id",
			'year', "year", 'edition', "edition", 'erasedAt', "erased_at") || "values" AS "values"
	FROM "entry" JOIN "undone" USING ("id") LEFT JOIN "diagnose" ON "diagnose"."id" = "row_id"
)
SELECT "id", "row_id" AS "case_id", "life", "gone", CASE WHEN "life" = 0 THEN "child_id" END AS "child_id",
	"name", "gender", "birthDate" AS "birth_date", "grade", "className" AS "class_name", "modelId" AS "model_id",
	"schoolId" AS "school_id", "hospitalId" AS "hospital_id", "year", "edition"
FROM "said", jsonb_to_record("values") AS "fields" ("name" text, "gender" integer, "birthDate" date,
	"grade" integer, "className" text, "modelId" integer, "schoolId" integer, "hospitalId" integer,
	"year" integer, "edition" text, "erasedAt" text)
WHERE "was" ?| ARRAY['name', 'gender', 'birthDate', 'modelId'] AND "erasedAt" IS NULL
	AND num_nulls("name", "hospitalId", "edition") = 0;
ANALYZE "earlier";

-- A life that has ended is that of the one child who has or had its name, gender and birth date at
-- its hospital. If there is no such child, or several, it is a new child's.
CREATE TEMPORARY TABLE "ended" ON COMMIT DROP AS
WITH "last" AS (
	SELECT DISTINCT "edition", "hospital_id", "name", "gender", "birth_date" FROM "earlier" WHERE "gone"
), "known" AS (
	SELECT "edition", "hospital_id", "name", "gender", "birth_date", "child_id" FROM "diagnose"
	UNION ALL
	SELECT "edition", "hospital_id", "name", "gender", "birth_date", "child_id" FROM "earlier" WHERE "life" = 0
)
SELECT "edition", "hospital_id", "name", "gender", "birth_date",
	CASE WHEN min("child_id") = max("child_id") THEN min("child_id") ELSE nextval('child_id_seq') END AS "child_id"
FROM "last" LEFT JOIN "known" USING ("edition", "hospital_id", "name", "gender", "birth_date")
GROUP BY "edition", "hospital_id", "name", "gender", "birth_date";
ANALYZE "ended";

INSERT INTO "child" ("id", "name", "gender", "birth_date", "edition", "created_by", "updated_by")
SELECT "child_id", "name", "gender", "birth_date", "edition", '系统', '系统' FROM "ended"
WHERE NOT EXISTS (SELECT FROM "child" WHERE "id" = "child_id");

-- A message that was sent still has the phone of the time.
INSERT INTO "former_identity" ("child_id", "case_id", "gone", "name", "gender", "birth_date", "guardian_phone",
	"grade", "class_name", "hospital_id", "school_id", "model_id", "year", "edition")
SELECT coalesce("earlier"."child_id", "owner"."child_id"), "case_id", "gone", "name", "gender", "birth_date", "phone",
	"grade", "class_name", "hospital_id", "school_id", "model_id", "year", "edition"
FROM "earlier"
LEFT JOIN (
	SELECT "case_id", "life", "ended"."child_id"
	FROM "earlier" JOIN "ended" USING ("edition", "hospital_id", "name", "gender", "birth_date") WHERE "gone"
) AS "owner" USING ("case_id", "life")
LEFT JOIN (
	SELECT DISTINCT ON ("case_id", "name") "case_id", "name", "phone" FROM "delivery"
	WHERE "phone" IS NOT NULL AND "case_id" IN (SELECT "case_id" FROM "earlier")
	ORDER BY "case_id", "name", "id" DESC
) AS "sent" USING ("case_id", "name")
WHERE coalesce("earlier"."child_id", "owner"."child_id") IS NOT NULL
ORDER BY "earlier"."id";

-- A deleted booking is the child's whose case it led to, or else the one child's who has or had its
-- name at its hospital, or else a new child's.
WITH "deleted" AS MATERIALIZED (
	SELECT "row_id", "changes" #>> '{name,from}' AS "name", "changes" #>> '{edition,from}' AS "edition",
		("changes" #>> '{hospitalId,from}')::integer AS "hospital_id", "diagnose"."child_id" AS "arrived_id"
	FROM "audit" LEFT JOIN "diagnose"
		ON "diagnose"."id" = ("changes" #>> '{caseId,from}')::integer AND "diagnose"."erased_at" IS NULL
	WHERE "resource" = 'appoint' AND "action" = 'delete' AND jsonb_typeof("changes" -> 'name') = 'object'
), "known" AS (
	SELECT "edition", "hospital_id", "name", "child_id" FROM "diagnose"
	UNION ALL SELECT "edition", "hospital_id", "name", "child_id" FROM "appoint"
	UNION ALL SELECT "edition", "hospital_id", "name", "child_id" FROM "former_identity"
), "owner" AS (
	SELECT "edition", "hospital_id", "name",
		CASE WHEN min("child_id") = max("child_id") THEN min("child_id") ELSE nextval('child_id_seq') END AS "child_id"
	FROM (SELECT DISTINCT "edition", "hospital_id", "name" FROM "deleted" WHERE "arrived_id" IS NULL) AS "unowned"
	LEFT JOIN "known" USING ("edition", "hospital_id", "name")
	GROUP BY "edition", "hospital_id", "name"
), "added" AS (
	INSERT INTO "child" ("id", "name", "edition", "created_by", "updated_by")
	SELECT "child_id", "name", "edition", '系统', '系统' FROM "owner"
	WHERE NOT EXISTS (SELECT FROM "child" WHERE "id" = "child_id")
)
INSERT INTO "former_identity" ("child_id", "booking_id", "gone", "name", "hospital_id", "edition")
SELECT coalesce("arrived_id", "child_id"), "row_id", true, "name", "hospital_id", "edition"
FROM "deleted" LEFT JOIN "owner" USING ("edition", "hospital_id", "name")
ORDER BY "row_id";
