BEGIN TRANSACTION;
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('a8e4e164-aa41-43f8-9d7a-60a652b3bea4','1',1798890135000,1798890135000,'deskhand');
CREATE TABLE dbos_migrations (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "dbos_migrations" VALUES(142);
CREATE TABLE deskhand_allowances (
	team TEXT NOT NULL, 
	day TEXT NOT NULL, 
	who TEXT NOT NULL, 
	runs DOUBLE NOT NULL, 
	attachments DOUBLE NOT NULL, 
	megabytes DOUBLE NOT NULL, 
	tokens DOUBLE NOT NULL, 
	dollars DOUBLE NOT NULL, 
	PRIMARY KEY (team, day, who)
);
CREATE TABLE deskhand_answers (
	id TEXT NOT NULL, 
	team TEXT NOT NULL, 
	question TEXT NOT NULL, 
	answer TEXT NOT NULL, 
	groups TEXT NOT NULL, 
	author TEXT NOT NULL, 
	approved_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE deskhand_approvals (
	id TEXT NOT NULL, 
	run_id TEXT NOT NULL, 
	realm TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	deciders TEXT, 
	status TEXT NOT NULL, 
	requested_at DOUBLE NOT NULL, 
	expires_at DOUBLE, 
	announce_at DOUBLE, 
	body TEXT NOT NULL, team TEXT DEFAULT '' NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE deskhand_attachments (
	id TEXT NOT NULL, 
	realm TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	thread_id TEXT, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES deskhand_documents (id) ON DELETE CASCADE
);
CREATE TABLE deskhand_deliveries (
	id TEXT NOT NULL, 
	team TEXT NOT NULL, 
	platform TEXT NOT NULL, 
	room TEXT NOT NULL, 
	message TEXT NOT NULL, 
	run_id TEXT, 
	posted JSON NOT NULL, 
	created_at DOUBLE NOT NULL, 
	held_until DOUBLE NOT NULL, 
	changes INTEGER NOT NULL, 
	failures INTEGER NOT NULL, 
	worker TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(run_id) REFERENCES deskhand_runs (id) ON DELETE CASCADE
);
CREATE TABLE "deskhand_documents" (
	id TEXT NOT NULL, 
	collection TEXT NOT NULL, 
	folder TEXT NOT NULL, 
	name TEXT NOT NULL, 
	groups TEXT NOT NULL, 
	status TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	stamp TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	size BIGINT NOT NULL, 
	passages INTEGER NOT NULL, 
	team TEXT DEFAULT '' NOT NULL, 
	format TEXT DEFAULT '' NOT NULL, 
	url TEXT, reader INTEGER DEFAULT '0' NOT NULL, indexed_at DOUBLE, 
	PRIMARY KEY (id), 
	CONSTRAINT deskhand_documents_place UNIQUE (team, collection, folder, name)
);
INSERT INTO "deskhand_documents" VALUES('b9d0b198cbe94464b986d281d5e258da','library','/TEAM_FOLDER/internal','vault.md','["staff"]','indexed','','38:1798890133642007971:1798890133642007971:deskhand=0.2.0,vietnamese=True,ocr=True','4a8571d6073f1e6c8dbe47cde65dcfa594bb9cd45ce0c41fbffe072c4b521122',38,1,'lotus','.md',NULL,1,1.79889013609113192562e+09);
INSERT INTO "deskhand_documents" VALUES('311a7b280c6a47dfa90aed3aa8b57c26','library','/TEAM_FOLDER/docs','贷款/房贷.md','[]','indexed','','34:1798890133641963695:1798890133641963695:deskhand=0.2.0,vietnamese=True,ocr=True','6a03043e990d0181403409354bc92ecc82846b64d11c67d3cf61b9726cb34181',34,1,'lotus','.md',NULL,1,1.79889013610820508006e+09);
CREATE TABLE deskhand_events (
	run_id TEXT NOT NULL, 
	id INTEGER NOT NULL, 
	type TEXT NOT NULL, 
	body TEXT, 
	PRIMARY KEY (run_id, id), 
	FOREIGN KEY(run_id) REFERENCES deskhand_runs (id) ON DELETE CASCADE
);
INSERT INTO "deskhand_events" VALUES('8f39a02939f14b82a6aaaaa567d05646',1,'run','{"type":"run","run_id":"8f39a02939f14b82a6aaaaa567d05646","thread_id":"0818442a01714835a1ba14e5dcca622e"}');
INSERT INTO "deskhand_events" VALUES('8f39a02939f14b82a6aaaaa567d05646',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"What is my balance?","call":"13db0396aabf","at":0.022,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('8f39a02939f14b82a6aaaaa567d05646',3,'step','{"type":"step","status":"tool_start","agent":"teller","tool":"balance","content":"{\"account\": \"own\"}","call":"b7c170cfea6c","at":0.028,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('8f39a02939f14b82a6aaaaa567d05646',4,'step','{"type":"step","status":"tool_end","agent":"teller","tool":"balance","content":"[1] balance\nThe balance is 420 dong.","call":"b7c170cfea6c","at":0.029,"failed":false,"grade":null}');
CREATE TABLE deskhand_handovers (
	id TEXT NOT NULL, 
	team TEXT NOT NULL, 
	realm TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	thread_id TEXT NOT NULL, 
	body TEXT NOT NULL, 
	requested_at DOUBLE NOT NULL, 
	announce_at DOUBLE, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES deskhand_runs (id) ON DELETE CASCADE
);
CREATE TABLE deskhand_keys (
	digest TEXT NOT NULL, 
	name TEXT NOT NULL, 
	role TEXT NOT NULL, 
	realm TEXT NOT NULL, 
	groups JSON NOT NULL, 
	rate_limit INTEGER, 
	created_at DOUBLE NOT NULL, 
	revoked_at DOUBLE, team TEXT, 
	PRIMARY KEY (digest)
);
INSERT INTO "deskhand_keys" VALUES('920cb082b33238acf256fd265fe518a263fe874f143919c3359bb766e3fc830b','an','user','users','["staff"]',NULL,1.7988901364612154961e+09,NULL,NULL);
CREATE TABLE "deskhand_originals" (
	document_id TEXT NOT NULL, 
	content BLOB NOT NULL, 
	ticket TEXT DEFAULT '' NOT NULL, 
	part INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT deskhand_originals_pkey PRIMARY KEY (document_id, ticket, part), 
	FOREIGN KEY(document_id) REFERENCES deskhand_documents (id) ON DELETE CASCADE
);
INSERT INTO "deskhand_originals" VALUES('b9d0b198cbe94464b986d281d5e258da',X'23205661756C740A0A546865207661756C74277320646F6F72206F70656E7320617420382E0A','',0);
INSERT INTO "deskhand_originals" VALUES('311a7b280c6a47dfa90aed3aa8b57c26',X'2320E688BFE8B4B70A0AE688BFE8B4B7E588A9E78E87E698AF20372E3225E380820A','',0);
CREATE TABLE deskhand_passages (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id TEXT NOT NULL, 
	terms BLOB NOT NULL, 
	heading TEXT NOT NULL, 
	place TEXT NOT NULL, 
	page INTEGER, 
	text TEXT NOT NULL, position INTEGER DEFAULT '0' NOT NULL, 
	FOREIGN KEY(document_id) REFERENCES deskhand_documents (id) ON DELETE CASCADE
);
INSERT INTO "deskhand_passages" VALUES(1,'b9d0b198cbe94464b986d281d5e258da',X'A86023D8386D952C022E3A97906CABDA5E01DE6ECFAAC38449E601911821E5550FC40C01F7E8B23F69F1711E01DB48EBEF0A7E0AB101FA36D2CB672738A301','Vault','',NULL,'The vault''s door opens at 8.',0);
INSERT INTO "deskhand_passages" VALUES(2,'311a7b280c6a47dfa90aed3aa8b57c26',X'4DA286FF440996AE00828F78CECA1750E7016C6F6FFDF61EF41B014093B006BAACA782021A8E40D216EA0C1F02FEC7C98DA7DAAC8C02BD488ACC7DC323F6016F652115E5DB99FD01498F47BF7D84B66201792CB8FD5E756365015B6B4066A0D14BCF01F3446E99E1EDC23901','房贷','',NULL,'房贷利率是 7.2%。',0);
CREATE TABLE deskhand_presence (
	team TEXT NOT NULL, 
	realm TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	PRIMARY KEY (team, realm, user_id)
);
CREATE TABLE deskhand_rates (
	caller TEXT NOT NULL, 
	since DOUBLE NOT NULL, 
	runs INTEGER NOT NULL, 
	PRIMARY KEY (caller)
);
CREATE TABLE deskhand_runs (
	id TEXT NOT NULL, 
	team TEXT NOT NULL, 
	realm TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	thread_id TEXT NOT NULL, 
	idempotency_key TEXT, 
	created_at DOUBLE NOT NULL, 
	include_steps BOOLEAN NOT NULL, 
	drafts BOOLEAN NOT NULL, 
	status TEXT NOT NULL, 
	attempt INTEGER NOT NULL, 
	worker TEXT, 
	takeovers INTEGER NOT NULL, 
	last_event INTEGER NOT NULL, 
	verdict TEXT, 
	outcome TEXT, 
	vote TEXT, 
	comment TEXT, 
	question TEXT NOT NULL, 
	answer TEXT NOT NULL, 
	result TEXT NOT NULL, 
	charts JSON, 
	state TEXT, title TEXT, groups JSON, cause TEXT, gap TEXT, handover TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "deskhand_runs" VALUES('8f39a02939f14b82a6aaaaa567d05646','lotus','users','an','0818442a01714835a1ba14e5dcca622e',NULL,1.79889013648051118848e+09,0,1,'running',0,'2890aa94fdfa4226b2171070ede41067',0,4,NULL,NULL,NULL,NULL,'What is my balance? When does the vault''s door open?','','{"thread_id":"0818442a01714835a1ba14e5dcca622e","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"8f39a02939f14b82a6aaaaa567d05646","user_name":"an","status":"running","question":"What is my balance? When does the vault''s door open?","attachments":[],"created_at":"2027-01-02T11:42:16.480511Z","answer":"","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null}',NULL,'{"version":1,"run_id":"8f39a02939f14b82a6aaaaa567d05646","thread_id":"0818442a01714835a1ba14e5dcca622e","user":{"id":"an","realm":"users","groups":["staff"],"role":"user","name":"an","attributes":{}},"by_key":true,"visitor":null,"shared_thread":false,"history":[],"own_history":false,"attachments":[],"work":{"agent":"supervisor","rounds":[{"prompt":"What is my balance? When does the vault''s door open?","query":"","prefetched":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"What is my balance?","final":false},"bound":{},"id":"call_a2ffa89ab613","key":"13db0396aabf492a9f62f2524463f4f2","result":null,"evidence":[],"extents":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"What is my balance?","query":"What is my balance?","prefetched":[],"text":"","calls":[{"tool":"balance","arguments":{"account":"own"},"bound":{},"id":"call_22bb791b1299","key":"b7c170cfea6c431abdffa837dbca612a","result":"","evidence":[1],"extents":[],"failed":false,"work":null,"approval":null,"started":false,"outcome":"done","hindrance":null,"saved":null}],"raw":null,"stopped":false},{"prompt":"","query":"","prefetched":[],"text":null,"calls":[],"raw":null,"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"approval":null,"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":null,"stopped":false}],"closed":false,"plan":[["teller","What is my balance?"],["library","When does the vault''s door open?"]],"tool_instructions":""},"evidence":[{"text":"The balance is 420 dong.","title":"balance","location":"balance","kind":"function","request":"{\"account\": \"own\"}","document_id":null,"url":null}],"charts":[],"drafts":[],"usage":{"model_calls":5,"input_tokens":311,"output_tokens":9,"cost":null},"usage_by_model":{"scripted":{"model_calls":5,"input_tokens":311,"output_tokens":9,"cost":null}},"cause":null,"seconds":0.03,"routed":false,"cut_short":false,"calls_under_way":0,"crashes":0}',NULL,'["staff"]',NULL,NULL,NULL);
CREATE TABLE deskhand_secrets (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
CREATE TABLE deskhand_segments (
	number BIGINT NOT NULL, 
	revision TEXT NOT NULL, 
	PRIMARY KEY (number)
);
INSERT INTO "deskhand_segments" VALUES(0,'3ef31013d9384b5ea68192818eda28c4');
CREATE TABLE deskhand_source_notes (
	source TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (source, "key"), 
	FOREIGN KEY(source) REFERENCES deskhand_sources ("key") ON DELETE CASCADE
);
CREATE TABLE deskhand_sources (
	"key" TEXT NOT NULL, 
	team TEXT NOT NULL, 
	settings TEXT NOT NULL, 
	requested_at DOUBLE, 
	queued_at DOUBLE, 
	started_at DOUBLE, 
	seen_at DOUBLE, 
	finished_at DOUBLE, 
	report TEXT, 
	PRIMARY KEY ("key")
);
INSERT INTO "deskhand_sources" VALUES('DOCS_KEY','lotus','bcb8740ff626d928',NULL,NULL,1.79889013574800634386e+09,NULL,1.79889013611428070071e+09,'{"indexed":1,"deleted":0,"failed":0,"skipped":{},"problems":[],"remarks":[]}');
INSERT INTO "deskhand_sources" VALUES('INTERNAL_KEY','lotus','48316f9556c90340',NULL,NULL,1.79889013574607324599e+09,NULL,1.79889013611258387565e+09,'{"indexed":1,"deleted":0,"failed":0,"skipped":{},"problems":[],"remarks":[]}');
CREATE TABLE "deskhand_uploads" (
	document_id TEXT NOT NULL, 
	ticket TEXT NOT NULL, 
	groups TEXT NOT NULL, 
	PRIMARY KEY (document_id), 
	FOREIGN KEY(document_id) REFERENCES deskhand_documents (id) ON DELETE CASCADE
);
CREATE TABLE deskhand_usage (
	run_id TEXT NOT NULL, 
	model TEXT NOT NULL, 
	team TEXT NOT NULL, 
	day TEXT NOT NULL, 
	realm TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	user_name TEXT NOT NULL, 
	status TEXT NOT NULL, 
	verdict TEXT, 
	outcome TEXT, 
	vote TEXT, 
	seconds DOUBLE NOT NULL, 
	input_tokens BIGINT NOT NULL, 
	output_tokens BIGINT NOT NULL, 
	cost DOUBLE, 
	PRIMARY KEY (run_id, model)
);
CREATE TABLE deskhand_vectors (
	passage_id INTEGER NOT NULL, 
	model TEXT NOT NULL, 
	dimensions INTEGER NOT NULL, 
	vector BLOB NOT NULL, 
	PRIMARY KEY (passage_id), 
	FOREIGN KEY(passage_id) REFERENCES deskhand_passages (id) ON DELETE CASCADE
);
INSERT INTO "deskhand_vectors" VALUES(1,'openai-compatible:scripted',5,X'9AC8CB3D000000000000000000000000C1BA7E3F');
INSERT INTO "deskhand_vectors" VALUES(2,'openai-compatible:scripted',5,X'9AC8CB3D00000000C1BA7E3F0000000000000000');
CREATE TABLE deskhand_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT deskhand_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "deskhand_version" VALUES('0009');
CREATE TABLE deskhand_workers (
	id TEXT NOT NULL, 
	serving BOOLEAN NOT NULL, 
	seen_at DOUBLE NOT NULL, team TEXT DEFAULT '' NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "deskhand_workers" VALUES('2890aa94fdfa4226b2171070ede41067',1,1.79889013567414498325e+09,'lotus');
CREATE TABLE "durable_object_state" (
    "application_name" TEXT NOT NULL,
    "object_name" TEXT NOT NULL,
    "object_id" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "serialization" TEXT,
    "updated_at" INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY ("application_name", "object_name", "object_id", "key")
);
CREATE TABLE "external_objects" (
    "object_key" TEXT NOT NULL,
    "store_id" TEXT NOT NULL,
    "workflow_uuid" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    PRIMARY KEY ("store_id", "object_key")
);
CREATE TABLE notifications (
    message_uuid TEXT NOT NULL DEFAULT (hex(randomblob(16))) PRIMARY KEY,
    destination_uuid TEXT NOT NULL,
    topic TEXT,
    message TEXT NOT NULL,
    created_at_epoch_ms INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000), "serialization" TEXT DEFAULT NULL, "consumed" BOOLEAN NOT NULL DEFAULT FALSE, consumed_by_function_id INTEGER,
    FOREIGN KEY (destination_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE "operation_outputs" (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    function_name TEXT NOT NULL DEFAULT '',
    output TEXT,
    error TEXT,
    child_workflow_id TEXT,
    started_at_epoch_ms INTEGER,
    completed_at_epoch_ms INTEGER,
    serialization TEXT,
    application_name TEXT DEFAULT NULL,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    PRIMARY KEY (workflow_uuid, function_id)
);
CREATE TABLE queues (
    queue_id TEXT PRIMARY KEY DEFAULT (hex(randomblob(16))),
    name TEXT NOT NULL UNIQUE,
    concurrency INTEGER,
    worker_concurrency INTEGER,
    rate_limit_max INTEGER,
    rate_limit_period_sec REAL,
    priority_enabled BOOLEAN NOT NULL DEFAULT FALSE,
    partition_queue BOOLEAN NOT NULL DEFAULT FALSE,
    polling_interval_sec REAL NOT NULL DEFAULT 1.0,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL, "partition_concurrency" INTEGER DEFAULT NULL, "partition_worker_concurrency" INTEGER DEFAULT NULL, "partition_rate_limit_max" INTEGER DEFAULT NULL, "partition_rate_limit_period_sec" REAL DEFAULT NULL);
INSERT INTO "queues" VALUES('F0D2672DC741A512BEBF5F988E0979D9','deskhand:lotus',NULL,200,NULL,NULL,1,0,1.0,1798890135000,1798890135723,'deskhand',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('6FEEF3BC929551BBC40E53D8E557B631','deskhand-sync:lotus',NULL,2,NULL,NULL,1,0,1.0,1798890135000,1798890135728,'deskhand',NULL,NULL,NULL,NULL);
CREATE TABLE streams (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL,
    "offset" INTEGER NOT NULL, function_id INTEGER NOT NULL DEFAULT 0, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key, "offset"),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events (
    workflow_uuid TEXT NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid) 
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_events_history (
    workflow_uuid TEXT NOT NULL,
    function_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    value TEXT NOT NULL, "serialization" TEXT DEFAULT NULL,
    PRIMARY KEY (workflow_uuid, function_id, key),
    FOREIGN KEY (workflow_uuid) REFERENCES workflow_status(workflow_uuid)
        ON UPDATE CASCADE ON DELETE CASCADE
);
CREATE TABLE workflow_input (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    inputs TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
CREATE TABLE workflow_schedules (
    schedule_id TEXT PRIMARY KEY,
    schedule_name TEXT NOT NULL UNIQUE,
    workflow_name TEXT NOT NULL,
    workflow_class_name TEXT,
    schedule TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'ACTIVE',
    context TEXT NOT NULL
, "last_fired_at" TEXT DEFAULT NULL, "automatic_backfill" BOOLEAN NOT NULL DEFAULT FALSE, "cron_timezone" TEXT DEFAULT NULL, "queue_name" TEXT DEFAULT NULL, "application_name" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL, "queue_partition_key" TEXT DEFAULT NULL);
CREATE TABLE workflow_status (
    workflow_uuid TEXT PRIMARY KEY,
    status TEXT,
    name TEXT,
    authenticated_user TEXT,
    assumed_role TEXT,
    authenticated_roles TEXT,
    request TEXT,
    output TEXT,
    error TEXT,
    executor_id TEXT,
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    updated_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    application_version TEXT,
    application_id TEXT,
    class_name TEXT DEFAULT NULL,
    config_name TEXT DEFAULT NULL,
    recovery_attempts INTEGER DEFAULT 0,
    queue_name TEXT,
    workflow_timeout_ms INTEGER,
    workflow_deadline_epoch_ms INTEGER,
    inputs TEXT,
    started_at_epoch_ms INTEGER,
    deduplication_id TEXT,
    priority INTEGER NOT NULL DEFAULT 0
, queue_partition_key TEXT, forked_from TEXT, "owner_xid" TEXT DEFAULT NULL, "parent_workflow_id" TEXT DEFAULT NULL, "serialization" TEXT DEFAULT NULL, "delay_until_epoch_ms" BIGINT DEFAULT NULL, "was_forked_from" BOOLEAN NOT NULL DEFAULT FALSE, "rate_limited" BOOLEAN NOT NULL DEFAULT FALSE, "completed_at" BIGINT, "attributes" TEXT, "schedule_name" TEXT, "debounce_deadline_epoch_ms" BIGINT DEFAULT NULL, "is_debounced" BOOLEAN NOT NULL DEFAULT FALSE, "application_name" TEXT DEFAULT NULL, "creator_xid" TEXT DEFAULT NULL, "suspend_key" TEXT DEFAULT NULL, "archive_pending" BOOLEAN DEFAULT NULL, "result_waiter_ids" TEXT DEFAULT NULL, "object_name" TEXT DEFAULT NULL, "object_id" TEXT DEFAULT NULL);
CREATE INDEX deskhand_runs_thread ON deskhand_runs (realm, user_id, thread_id, created_at);
CREATE INDEX deskhand_runs_age ON deskhand_runs (created_at);
CREATE INDEX deskhand_runs_status ON deskhand_runs (status, worker);
CREATE INDEX deskhand_approvals_status ON deskhand_approvals (status, expires_at);
CREATE INDEX deskhand_approvals_announce ON deskhand_approvals (announce_at);
CREATE INDEX deskhand_approvals_run ON deskhand_approvals (run_id);
CREATE INDEX ix_deskhand_passages_document_id ON deskhand_passages (document_id);
CREATE UNIQUE INDEX deskhand_runs_idempotency ON deskhand_runs (team, realm, user_id, idempotency_key);
CREATE INDEX deskhand_runs_unfinished ON deskhand_runs (status, realm, user_id, thread_id);
CREATE INDEX ix_deskhand_answers_team ON deskhand_answers (team);
CREATE INDEX deskhand_usage_day ON deskhand_usage (team, day, model, realm, user_id);
CREATE INDEX deskhand_attachments_thread ON deskhand_attachments (realm, user_id, thread_id);
CREATE INDEX deskhand_handovers_thread ON deskhand_handovers (team, realm, user_id, thread_id);
CREATE INDEX deskhand_deliveries_held ON deskhand_deliveries (held_until);
CREATE INDEX deskhand_deliveries_run ON deskhand_deliveries (run_id);
CREATE INDEX deskhand_deliveries_due ON deskhand_deliveries (changes);
CREATE INDEX workflow_status_created_at_index ON workflow_status (created_at);
CREATE INDEX idx_workflow_topic ON notifications (destination_uuid, topic);
CREATE INDEX "idx_workflow_status_delayed" ON "workflow_status" ("delay_until_epoch_ms") WHERE status = 'DELAYED';
CREATE INDEX "idx_workflow_status_forked_from" ON "workflow_status" ("forked_from") WHERE "forked_from" IS NOT NULL;
CREATE INDEX "idx_workflow_status_parent_workflow_id" ON "workflow_status" ("parent_workflow_id") WHERE "parent_workflow_id" IS NOT NULL;
CREATE UNIQUE INDEX "uq_workflow_status_dedup_id" ON "workflow_status" ("queue_name", "deduplication_id") WHERE "deduplication_id" IS NOT NULL;
CREATE INDEX "idx_workflow_status_pending" ON "workflow_status" ("created_at") WHERE "status" = 'PENDING';
CREATE INDEX "idx_workflow_status_failed" ON "workflow_status" ("status", "created_at") WHERE "status" IN ('ERROR', 'CANCELLED', 'MAX_RECOVERY_ATTEMPTS_EXCEEDED');
CREATE INDEX "idx_workflow_status_rate_limited" ON "workflow_status" ("queue_name", "started_at_epoch_ms") WHERE "rate_limited" = TRUE;
CREATE INDEX "idx_workflow_status_completed_at" ON "workflow_status" ("completed_at") WHERE "completed_at" IS NOT NULL;
CREATE INDEX "idx_workflow_status_started_at" ON "workflow_status" ("started_at_epoch_ms") WHERE "started_at_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_workflow_status_schedule_name" ON "workflow_status" ("schedule_name") WHERE "schedule_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_owner_version"
    ON application_versions ("application_name", "version_name")
    WHERE "application_name" IS NOT NULL;
CREATE UNIQUE INDEX "uq_application_versions_unclaimed_version"
    ON application_versions ("version_name")
    WHERE "application_name" IS NULL;
CREATE INDEX idx_workflow_input_retention
    ON workflow_input (retention_timestamp);
CREATE INDEX idx_workflow_output_retention
    ON workflow_output (retention_timestamp);
CREATE INDEX idx_operation_outputs_retention
    ON operation_outputs (retention_timestamp);
CREATE INDEX "idx_workflow_status_in_flight_v2" ON "workflow_status" ("queue_name", "status", "priority", "created_at", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING');
CREATE INDEX "idx_workflow_status_partition_dequeue_v3" ON "workflow_status" ("queue_name", "status", "queue_partition_key", "priority", "created_at", "workflow_uuid", "application_name") WHERE "status" IN ('ENQUEUED', 'PENDING') AND "queue_partition_key" IS NOT NULL;
CREATE INDEX "idx_operation_outputs_completed_at_function_name_v2" ON "operation_outputs" ("completed_at_epoch_ms", "function_name", "application_name");
CREATE INDEX "idx_application_versions_timestamp" ON "application_versions" ("version_timestamp" DESC);
CREATE INDEX "idx_application_versions_owner_timestamp" ON "application_versions" ("application_name", "version_timestamp" DESC);
CREATE INDEX "idx_workflow_status_suspended" ON "workflow_status" ("delay_until_epoch_ms") WHERE "status" = 'SUSPENDED';
CREATE INDEX "idx_workflow_status_deadline_v2" ON "workflow_status" ("workflow_deadline_epoch_ms") WHERE "status" IN ('ENQUEUED', 'PENDING', 'DELAYED', 'SUSPENDED') AND "workflow_deadline_epoch_ms" IS NOT NULL;
CREATE INDEX "idx_external_objects_store_created_at" ON "external_objects" ("store_id", "created_at");
CREATE INDEX "idx_workflow_status_archive_pending" ON "workflow_status" ("application_name", "completed_at", "workflow_uuid") WHERE "archive_pending" IS TRUE;
CREATE INDEX "idx_workflow_status_object" ON "workflow_status" ("object_name", "created_at", "application_name") WHERE "object_name" IS NOT NULL;
CREATE INDEX "idx_workflow_status_object_id" ON "workflow_status" ("object_id", "created_at", "application_name") WHERE "object_id" IS NOT NULL;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('deskhand_passages',2);
COMMIT;
