-- {"key": "dh_wK35VRQtVbs287Me0m4TbJOzR01ULNR5uPm5hS8me94", "runs": {"completed": "ba0d09bf3a7043ba9a18549aad35bd89", "waiting": "debba3fe60ef4e49876bbccf28db64f6", "killed": "6ee091236eb147d3a364aadaead1880f", "queued": "83a6d6ffd8ff493fb3e5722d6449c68c"}}
BEGIN TRANSACTION;
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('906259e5-36ff-431a-9888-654bcf193696','1',1798210258000,1798210258000,'deskhand');
CREATE TABLE dbos_migrations (version INTEGER NOT NULL PRIMARY KEY);
INSERT INTO "dbos_migrations" VALUES(142);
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
	body TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "deskhand_approvals" VALUES('7c0cb055e31f406ca2080193b09d688e','debba3fe60ef4e49876bbccf28db64f6','users','an',NULL,'open',1.79821026032107496262e+09,NULL,1.79821026033087205883e+09,'{"id":"7c0cb055e31f406ca2080193b09d688e","run_id":"debba3fe60ef4e49876bbccf28db64f6","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"an","by":null,"requested_at":"2026-12-25T14:51:00.321075Z","expires_at":null,"status":"open","decided_by":null,"decided_in":null,"decided_at":null,"note":null}');
CREATE TABLE deskhand_documents (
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
	PRIMARY KEY (id), 
	UNIQUE (collection, folder, name)
);
INSERT INTO "deskhand_documents" VALUES('952bc0e418f64e9e81277076c07ab347','library','','rates.md','[]','indexed','','deskhand=0.1.0,ocr=True','2a118096aaa63e5d0fd617c8f89f84e6fa882a0e39fc570120b6028cfbc4b096',38,1);
CREATE TABLE deskhand_events (
	run_id TEXT NOT NULL, 
	id INTEGER NOT NULL, 
	type TEXT NOT NULL, 
	body TEXT, 
	PRIMARY KEY (run_id, id), 
	FOREIGN KEY(run_id) REFERENCES deskhand_runs (id) ON DELETE CASCADE
);
INSERT INTO "deskhand_events" VALUES('ba0d09bf3a7043ba9a18549aad35bd89',1,'run','{"type":"run","run_id":"ba0d09bf3a7043ba9a18549aad35bd89","thread_id":"rates"}');
INSERT INTO "deskhand_events" VALUES('ba0d09bf3a7043ba9a18549aad35bd89',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"lãi suất","call":"cddb6fc6aad1","at":0.144,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ba0d09bf3a7043ba9a18549aad35bd89',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"lãi suất\"}","call":"e1fe57c47735","at":0.145,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ba0d09bf3a7043ba9a18549aad35bd89',4,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] rates.md | Tiết kiệm\nLãi suất là 5,5%.","call":"e1fe57c47735","at":0.167,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ba0d09bf3a7043ba9a18549aad35bd89',5,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.186,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ba0d09bf3a7043ba9a18549aad35bd89',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"Lãi suất là 5,5% [1].","call":"cddb6fc6aad1","at":0.186,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ba0d09bf3a7043ba9a18549aad35bd89',7,'token','{"type":"token","content":"Lãi suất là 5,5% [1].","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('ba0d09bf3a7043ba9a18549aad35bd89',8,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"e404d8f76b0a","at":0.19,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ba0d09bf3a7043ba9a18549aad35bd89',9,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"e404d8f76b0a","at":0.221,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('ba0d09bf3a7043ba9a18549aad35bd89',10,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.221,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('ba0d09bf3a7043ba9a18549aad35bd89',11,'done',NULL);
INSERT INTO "deskhand_events" VALUES('debba3fe60ef4e49876bbccf28db64f6',1,'run','{"type":"run","run_id":"debba3fe60ef4e49876bbccf28db64f6","thread_id":"payment"}');
INSERT INTO "deskhand_events" VALUES('debba3fe60ef4e49876bbccf28db64f6',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Find out.","call":"6c5554de0a23","at":0.011,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('debba3fe60ef4e49876bbccf28db64f6',3,'token','{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('debba3fe60ef4e49876bbccf28db64f6',4,'done',NULL);
INSERT INTO "deskhand_events" VALUES('6ee091236eb147d3a364aadaead1880f',1,'run','{"type":"run","run_id":"6ee091236eb147d3a364aadaead1880f","thread_id":"rates"}');
INSERT INTO "deskhand_events" VALUES('6ee091236eb147d3a364aadaead1880f',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Find out.","call":"e8909d042c72","at":0.015,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('6ee091236eb147d3a364aadaead1880f',3,'step','{"type":"step","status":"tool_start","agent":"teller","tool":"look","content":"{}","call":"5aff5d5f2b11","at":0.031,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('6ee091236eb147d3a364aadaead1880f',4,'step','{"type":"step","status":"tool_end","agent":"teller","tool":"look","content":"[1] look\nAll is well.","call":"5aff5d5f2b11","at":0.036,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('6ee091236eb147d3a364aadaead1880f',5,'token','{"type":"token","content":"All is well, and so on. All is well, and so on. All is well, and","agent":"supervisor","author":"teller"}');
INSERT INTO "deskhand_events" VALUES('83a6d6ffd8ff493fb3e5722d6449c68c',1,'run','{"type":"run","run_id":"83a6d6ffd8ff493fb3e5722d6449c68c","thread_id":"rates"}');
CREATE TABLE deskhand_keys (
	digest TEXT NOT NULL, 
	name TEXT NOT NULL, 
	role TEXT NOT NULL, 
	realm TEXT NOT NULL, 
	groups JSON NOT NULL, 
	rate_limit INTEGER, 
	created_at DOUBLE NOT NULL, 
	revoked_at DOUBLE, 
	PRIMARY KEY (digest)
);
INSERT INTO "deskhand_keys" VALUES('618f041ab82801597262c25fcc79705e89fecf5bd53f0355f2d210839644f402','an','admin','users','[]',NULL,1.79821025951326346394e+09,NULL);
CREATE TABLE deskhand_originals (
	document_id TEXT NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (document_id), 
	FOREIGN KEY(document_id) REFERENCES deskhand_documents (id) ON DELETE CASCADE
);
INSERT INTO "deskhand_originals" VALUES('952bc0e418f64e9e81277076c07ab347',X'23205469E1BABF74206B69E1BB876D0A0A4CC3A369207375E1BAA574206CC3A020352C35252E');
CREATE TABLE deskhand_passages (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	document_id TEXT NOT NULL, 
	terms BLOB NOT NULL, 
	heading TEXT NOT NULL, 
	place TEXT NOT NULL, 
	page INTEGER, 
	text TEXT NOT NULL, 
	FOREIGN KEY(document_id) REFERENCES deskhand_documents (id) ON DELETE CASCADE
);
INSERT INTO "deskhand_passages" VALUES(1,'952bc0e418f64e9e81277076c07ab347',X'F61DC1A72D6B1E820163BFA4F75BE527FC01CB3136C86E268CE901BED57D423737AA990117AF4C63DE68959701A0998DEE9F08548B02D0773F3E3D8F3395018791BE5E1EA7A6E70198DF465CA64FFABA01876D7B007C74F37E01','Tiết kiệm','',NULL,'Lãi suất là 5,5%.');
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
	leg INTEGER NOT NULL, 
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
	state TEXT, 
	PRIMARY KEY (id)
);
INSERT INTO "deskhand_runs" VALUES('ba0d09bf3a7043ba9a18549aad35bd89','deskhand','users','an','rates',NULL,1.79821025993899297713e+09,0,1,'completed',1,NULL,0,11,'PASS','answered',NULL,NULL,'Lãi suất?','Lãi suất là 5,5% [1].','{"thread_id":"rates","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"ba0d09bf3a7043ba9a18549aad35bd89","status":"completed","question":"Lãi suất?","created_at":"2026-12-25T14:50:59.938993Z","answer":"Lãi suất là 5,5% [1].","verdict":"PASS","outcome":"answered","unverified":[],"unsupported":[],"sources":[{"id":1,"kind":"document","title":"Tiết kiệm","location":"rates.md","excerpt":"Lãi suất là 5,5%.","request":"","document_id":"952bc0e418f64e9e81277076c07ab347"}],"charts":[],"actions":[],"approvals":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":471,"output_tokens":45,"cost":null},"time_response":0.221,"detail":null}','null',NULL);
INSERT INTO "deskhand_runs" VALUES('debba3fe60ef4e49876bbccf28db64f6','deskhand','users','an','payment',NULL,1.79821026024328088762e+09,0,1,'waiting',1,NULL,0,4,NULL,NULL,NULL,NULL,'Pay Binh.','Waiting for approval: `pay`.','{"thread_id":"payment","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"debba3fe60ef4e49876bbccf28db64f6","status":"waiting","question":"Pay Binh.","created_at":"2026-12-25T14:51:00.243281Z","answer":"Waiting for approval: `pay`.","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[],"approvals":[{"id":"7c0cb055e31f406ca2080193b09d688e","run_id":"debba3fe60ef4e49876bbccf28db64f6","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"an","by":null,"requested_at":"2026-12-25T14:51:00.321075Z","expires_at":null,"status":"open","decided_by":null,"decided_in":null,"decided_at":null,"note":null}],"specialists":["teller"],"steps":[],"usage":{"model_calls":2,"input_tokens":288,"output_tokens":40,"cost":null},"time_response":0.029,"detail":null}','null','{"version":1,"run_id":"debba3fe60ef4e49876bbccf28db64f6","thread_id":"payment","user":{"id":"an","realm":"users","groups":[],"role":"admin"},"history":[],"own_history":false,"work":{"agent":"supervisor","rounds":[{"prompt":"Pay Binh.","query":"","opening":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"Find out.","final":true},"bound":{},"id":"6446e2c0a","key":"6c5554de0a23446bbbf3e5c56f935504","result":null,"evidence":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"Find out.","query":"Find out.","opening":[],"text":"","calls":[{"tool":"pay","arguments":{"to":"binh"},"bound":{},"id":"8a06feb16","key":"7c0cb055e31f406ca2080193b09d688e","result":null,"evidence":[],"failed":false,"work":null,"approval":{"id":"7c0cb055e31f406ca2080193b09d688e","run_id":"debba3fe60ef4e49876bbccf28db64f6","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"an","by":null,"requested_at":"2026-12-25T14:51:00.321075Z","expires_at":null,"status":"open","decided_by":null,"decided_in":null,"decided_at":null,"note":null},"started":false,"outcome":null,"saved":null}],"raw":{"parts":[{"tool_name":"pay","args":{"to":"binh"},"tool_call_id":"8a06feb16","part_kind":"tool-call"}],"usage":{"input_tokens":126,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-25T14:51:00.319049Z","request_timestamp":"2026-12-25T14:51:00.313751Z","duration":"PT0.00643S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:33651/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"approval":null,"started":false,"outcome":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"Find out.","final":true},"tool_call_id":"6446e2c0a","part_kind":"tool-call"}],"usage":{"input_tokens":162,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-25T14:51:00.301645Z","request_timestamp":"2026-12-25T14:51:00.295001Z","duration":"PT0.007974S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:33651/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"evidence":[],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":288,"output_tokens":40,"cost":null},"seconds":0.029,"cut_short":false}');
INSERT INTO "deskhand_runs" VALUES('6ee091236eb147d3a364aadaead1880f','deskhand','users','an','rates',NULL,1.79821026034316110609e+09,0,1,'running',0,'f44a579f4845442d80201fbf11eb1842',0,5,NULL,NULL,NULL,NULL,'Is all well?','','{"thread_id":"rates","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"6ee091236eb147d3a364aadaead1880f","status":"running","question":"Is all well?","created_at":"2026-12-25T14:51:00.343161Z","answer":"","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[],"approvals":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null}',NULL,'{"version":1,"run_id":"6ee091236eb147d3a364aadaead1880f","thread_id":"rates","user":{"id":"an","realm":"users","groups":[],"role":"admin"},"history":[{"question":"Lãi suất?","answer":"Lãi suất là 5,5%.","passed":true,"topic":"Tiết kiệm"}],"own_history":false,"work":{"agent":"supervisor","rounds":[{"prompt":"Is all well?","query":"","opening":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"Find out.","final":true},"bound":{},"id":"5696ece2f","key":"e8909d042c72471fba9a8936b9b978b5","result":null,"evidence":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"Find out.","query":"Find out.","opening":[],"text":"","calls":[{"tool":"look","arguments":{},"bound":{},"id":"3b09aa51b","key":"5aff5d5f2b114507bb694c8402f76e5f","result":"","evidence":[1],"failed":false,"work":null,"approval":null,"started":false,"outcome":"done","saved":null}],"raw":{"parts":[{"tool_name":"look","args":{},"tool_call_id":"3b09aa51b","part_kind":"tool-call"}],"usage":{"input_tokens":121,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-25T14:51:00.419648Z","request_timestamp":"2026-12-25T14:51:00.414078Z","duration":"PT0.006753S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:33651/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}},{"prompt":"","query":"","opening":[],"text":null,"calls":[],"raw":null}],"closed":false,"plan":[],"briefing":""},"approval":null,"started":false,"outcome":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"Find out.","final":true},"tool_call_id":"5696ece2f","part_kind":"tool-call"}],"usage":{"input_tokens":164,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-25T14:51:00.403692Z","request_timestamp":"2026-12-25T14:51:00.398436Z","duration":"PT0.006422S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:33651/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"evidence":[{"text":"All is well.","title":"look","location":"look","kind":"function","request":"{}","document_id":null}],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":285,"output_tokens":40,"cost":null},"seconds":0.037,"cut_short":false}');
INSERT INTO "deskhand_runs" VALUES('83a6d6ffd8ff493fb3e5722d6449c68c','deskhand','users','an','rates',NULL,1.79821026045764708516e+09,0,1,'running',0,NULL,0,1,NULL,NULL,NULL,NULL,'And then?','','{"thread_id":"rates","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"83a6d6ffd8ff493fb3e5722d6449c68c","status":"running","question":"And then?","created_at":"2026-12-25T14:51:00.457647Z","answer":"","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[],"approvals":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null}',NULL,'{"version":1,"run_id":"83a6d6ffd8ff493fb3e5722d6449c68c","thread_id":"rates","user":{"id":"an","realm":"users","groups":[],"role":"admin"},"history":[],"own_history":false,"work":{"agent":"supervisor","rounds":[{"prompt":"And then?","query":"","opening":[],"text":null,"calls":[],"raw":null}],"closed":false,"plan":[],"briefing":""},"evidence":[],"charts":[],"drafts":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"seconds":0.0,"cut_short":false}');
CREATE TABLE deskhand_segments (
	number BIGINT NOT NULL, 
	revision TEXT NOT NULL, 
	PRIMARY KEY (number)
);
INSERT INTO "deskhand_segments" VALUES(0,'14fff6c540274e3ba9c9c529881ccef8');
CREATE TABLE deskhand_uploads (
	document_id TEXT NOT NULL, 
	ticket TEXT NOT NULL, 
	groups TEXT NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (document_id), 
	FOREIGN KEY(document_id) REFERENCES deskhand_documents (id) ON DELETE CASCADE
);
CREATE TABLE deskhand_vectors (
	passage_id INTEGER NOT NULL, 
	model TEXT NOT NULL, 
	dimensions INTEGER NOT NULL, 
	vector BLOB NOT NULL, 
	PRIMARY KEY (passage_id), 
	FOREIGN KEY(passage_id) REFERENCES deskhand_passages (id) ON DELETE CASCADE
);
CREATE TABLE deskhand_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT deskhand_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "deskhand_version" VALUES('0002');
CREATE TABLE deskhand_workers (
	id TEXT NOT NULL, 
	serving BOOLEAN NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "deskhand_workers" VALUES('f44a579f4845442d80201fbf11eb1842',1,1.79821025972509813311e+09);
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
INSERT INTO "queues" VALUES('992EF0CDCE07E574674492B2B8D29B86','deskhand:deskhand',NULL,200,NULL,NULL,1,1,0.25,1798210258000,1798210258798,'deskhand',1,NULL,NULL,NULL);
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
INSERT INTO "workflow_input" VALUES('ba0d09bf3a7043ba9a18549aad35bd89:0','{"namedArgs":{},"positionalArgs":["ba0d09bf3a7043ba9a18549aad35bd89",0,null]}',1798210259000);
INSERT INTO "workflow_input" VALUES('debba3fe60ef4e49876bbccf28db64f6:0','{"namedArgs":{},"positionalArgs":["debba3fe60ef4e49876bbccf28db64f6",0,null]}',1798210260000);
INSERT INTO "workflow_input" VALUES('6ee091236eb147d3a364aadaead1880f:0','{"namedArgs":{},"positionalArgs":["6ee091236eb147d3a364aadaead1880f",0,null]}',1798210260000);
INSERT INTO "workflow_input" VALUES('83a6d6ffd8ff493fb3e5722d6449c68c:0','{"namedArgs":{},"positionalArgs":["83a6d6ffd8ff493fb3e5722d6449c68c",0,null]}',1798210260000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_output" VALUES('ba0d09bf3a7043ba9a18549aad35bd89:0','null',NULL,1798210260000);
INSERT INTO "workflow_output" VALUES('debba3fe60ef4e49876bbccf28db64f6:0','null',NULL,1798210260000);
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
INSERT INTO "workflow_status" VALUES('ba0d09bf3a7043ba9a18549aad35bd89:0','SUCCESS','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f44a579f4845442d80201fbf11eb1842',1798210259000,1798210260000,'1',NULL,NULL,NULL,1,'deskhand:deskhand',NULL,NULL,NULL,1798210259000,NULL,2,'9a017afc4c1e8c0669e4b388eb5db09f',NULL,NULL,NULL,'portable_json',NULL,0,0,1798210260000,'null',NULL,NULL,0,'deskhand','a4fe39da-003d-47f7-a40b-e8475e7c872b',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('debba3fe60ef4e49876bbccf28db64f6:0','SUCCESS','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f44a579f4845442d80201fbf11eb1842',1798210260000,1798210260000,'1',NULL,NULL,NULL,1,'deskhand:deskhand',NULL,NULL,NULL,1798210260000,NULL,2,'39d92caf37fdd7173eacdc7effd239df',NULL,NULL,NULL,'portable_json',NULL,0,0,1798210260000,'null',NULL,NULL,0,'deskhand','a02e222f-379e-4bd2-a42d-be3f5a42392c',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('6ee091236eb147d3a364aadaead1880f:0','PENDING','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f44a579f4845442d80201fbf11eb1842',1798210260000,1798210260000,'1',NULL,NULL,NULL,1,'deskhand:deskhand',NULL,NULL,NULL,1798210260000,NULL,2,'9a017afc4c1e8c0669e4b388eb5db09f',NULL,'cc29fc16-0794-42c5-9a61-cef8eea7c367',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'deskhand','c65e3d24-dcc6-45c8-9e64-cb14d833b6d3',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('83a6d6ffd8ff493fb3e5722d6449c68c:0','ENQUEUED','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798210260000,1798210260000,'1',NULL,NULL,NULL,0,'deskhand:deskhand',NULL,NULL,NULL,NULL,NULL,2,'9a017afc4c1e8c0669e4b388eb5db09f',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'deskhand','b7d97691-68b3-4611-a43d-afbbe9abd4dc',NULL,NULL,NULL,NULL,NULL);
CREATE UNIQUE INDEX deskhand_runs_idempotency ON deskhand_runs (realm, user_id, idempotency_key);
CREATE INDEX deskhand_runs_age ON deskhand_runs (created_at);
CREATE INDEX deskhand_runs_status ON deskhand_runs (status, worker);
CREATE INDEX deskhand_runs_thread ON deskhand_runs (realm, user_id, thread_id, created_at);
CREATE INDEX deskhand_approvals_run ON deskhand_approvals (run_id);
CREATE INDEX deskhand_approvals_status ON deskhand_approvals (status, expires_at);
CREATE INDEX deskhand_approvals_announce ON deskhand_approvals (announce_at);
CREATE INDEX ix_deskhand_passages_document_id ON deskhand_passages (document_id);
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
INSERT INTO "sqlite_sequence" VALUES('deskhand_passages',1);
COMMIT;
