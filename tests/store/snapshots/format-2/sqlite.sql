BEGIN TRANSACTION;
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('57b8e796-926e-4029-95af-3c7277b8da02','1',1798890112000,1798890112000,'deskhand');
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
INSERT INTO "deskhand_approvals" VALUES('e77a45b3c63946d9a07f3ebc3cf4c73c','da689c2d3e4342fe814e7b47f6908e2e','users','an',NULL,'rejected',1.79889011917068505292e+09,NULL,NULL,'{"id":"e77a45b3c63946d9a07f3ebc3cf4c73c","run_id":"da689c2d3e4342fe814e7b47f6908e2e","agent":"teller","tool":"pay","arguments":{"to":"dung"},"user_id":"an","user_name":"an","by":null,"requested_at":"2027-01-02T11:41:59.170728Z","expires_at":null,"status":"rejected","decided_by":"an","decided_by_name":"an","decided_in":"users","decided_at":"2027-01-02T11:42:00.136100Z","note":"Wrong person.","outcome":null}','lotus');
INSERT INTO "deskhand_approvals" VALUES('7ec8326e1141421db96cd2990eeb4b7d','47ee505e2e7442c782d5471824de4338','users','an',NULL,'cancelled',1.79889011921062302585e+09,NULL,NULL,'{"id":"7ec8326e1141421db96cd2990eeb4b7d","run_id":"47ee505e2e7442c782d5471824de4338","agent":"teller","tool":"pay","arguments":{"to":"dung"},"user_id":"an","user_name":"an","by":null,"requested_at":"2027-01-02T11:41:59.210667Z","expires_at":null,"status":"cancelled","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":"2027-01-02T11:42:00.188403Z","note":null,"outcome":null}','lotus');
INSERT INTO "deskhand_approvals" VALUES('ba9b1009a2864336ab152761c46d6fe5','e9e3a29c72654207bf58bc43efcd7837','users','an','managers','approved',1.79889012009986019131e+09,NULL,NULL,'{"id":"ba9b1009a2864336ab152761c46d6fe5","run_id":"e9e3a29c72654207bf58bc43efcd7837","agent":"teller","tool":"close","arguments":{},"user_id":"an","user_name":"an","by":"managers","requested_at":"2027-01-02T11:42:00.099911Z","expires_at":null,"status":"approved","decided_by":"mai","decided_by_name":"mai","decided_in":"users","decided_at":"2027-01-02T11:42:00.216092Z","note":"Đồng ý.","outcome":"done"}','lotus');
INSERT INTO "deskhand_approvals" VALUES('f3bd5ba6bf8941b49dc015a0362f6055','d935d528297e4fa5b63a30aef33450dc','users','chi',NULL,'open',1.79889012070643448826e+09,NULL,1.7988901207095034122e+09,'{"id":"f3bd5ba6bf8941b49dc015a0362f6055","run_id":"d935d528297e4fa5b63a30aef33450dc","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"chi","user_name":"chi","by":null,"requested_at":"2027-01-02T11:42:00.706473Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null}','lotus');
INSERT INTO "deskhand_approvals" VALUES('b0c401c6006c4d6782404032304089be','b4f82fa0cc584836a525e463660c0abb','users','chi',NULL,'open',1.79889012072503805166e+09,NULL,1.79889012072579360006e+09,'{"id":"b0c401c6006c4d6782404032304089be","run_id":"b4f82fa0cc584836a525e463660c0abb","agent":"refunds","tool":"human_input","arguments":{"letter":"We will refund you"},"user_id":"chi","user_name":"chi","by":null,"requested_at":"2027-01-02T11:42:00.725076Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null}','lotus');
INSERT INTO "deskhand_approvals" VALUES('7af879d70689418ebef6bedf79fceb9b','1c98d09ccfb64faeba7dc60e44bd4fae','users','chi',NULL,'approved',1.79889012084114527706e+09,NULL,NULL,'{"id":"7af879d70689418ebef6bedf79fceb9b","run_id":"1c98d09ccfb64faeba7dc60e44bd4fae","agent":"teller","tool":"pay","arguments":{"to":"giang"},"user_id":"chi","user_name":"chi","by":null,"requested_at":"2027-01-02T11:42:00.841190Z","expires_at":null,"status":"approved","decided_by":"chi","decided_by_name":"chi","decided_in":"users","decided_at":"2027-01-02T11:42:00.856823Z","note":null,"outcome":null}','lotus');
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
INSERT INTO "deskhand_documents" VALUES('36713fdd44274fd0ba49ed2061810b06','library','/TEAM_FOLDER/docs','贷款/房贷.md','[]','indexed','','34:1798890109165892449:1798890109165892449:deskhand=0.2.0,vietnamese=True,ocr=True','6a03043e990d0181403409354bc92ecc82846b64d11c67d3cf61b9726cb34181',34,1,'lotus','.md',NULL,1,1.79889011357404804232e+09);
INSERT INTO "deskhand_documents" VALUES('0eebb66bcc4e44e88868ffdf2d922fc8','library','/TEAM_FOLDER/internal','vault.md','["staff"]','indexed','','38:1798890109165930596:1798890109165930596:deskhand=0.2.0,vietnamese=True,ocr=True','4a8571d6073f1e6c8dbe47cde65dcfa594bb9cd45ce0c41fbffe072c4b521122',38,1,'lotus','.md',NULL,1,1.79889011371938204765e+09);
INSERT INTO "deskhand_documents" VALUES('5044a9b05dfa4b39bd7344386590490f','library','','tiết kiệm.md','[]','indexed','','deskhand=0.2.0,vietnamese=True,ocr=True','2ad218f49dd40bbc51701237f737e8134d560aa8e26ac461b0e5445f63471d3f',53,1,'lotus','',NULL,1,1.79889011846612596507e+09);
INSERT INTO "deskhand_documents" VALUES('35d32118000845a5bb8ff943f156b295','library','','bonus.md','["staff"]','indexed','','deskhand=0.2.0,vietnamese=True,ocr=True','1a45e551f474126dc9c55830f9e1aa1c0c13d77aee6f7190cc7085e0532d28e4',39,1,'lotus','',NULL,1,1.79889011853370308878e+09);
CREATE TABLE deskhand_events (
	run_id TEXT NOT NULL, 
	id INTEGER NOT NULL, 
	type TEXT NOT NULL, 
	body TEXT, 
	PRIMARY KEY (run_id, id), 
	FOREIGN KEY(run_id) REFERENCES deskhand_runs (id) ON DELETE CASCADE
);
INSERT INTO "deskhand_events" VALUES('c6a79466f21b46be8b3c087fbfb2f36f',1,'run','{"type":"run","run_id":"c6a79466f21b46be8b3c087fbfb2f36f","thread_id":"rates"}');
INSERT INTO "deskhand_events" VALUES('c6a79466f21b46be8b3c087fbfb2f36f',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"Lãi suất tiết kiệm?","call":"65bda6da7b82","at":0.086,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c6a79466f21b46be8b3c087fbfb2f36f',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"Lãi suất tiết kiệm?\"}","call":"0ddd6ca0536b","at":0.092,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c6a79466f21b46be8b3c087fbfb2f36f',4,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] tiết kiệm.md | Tiết kiệm\nLãi suất tiết kiệm là 5,5%.\n\n[2] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[3] vault.md | Vault\nThe vault''s door opens at 8.\n\n[4] bonus.md | Bonus\nThe yearly bonus is 900 dong.","call":"0ddd6ca0536b","at":0.141,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c6a79466f21b46be8b3c087fbfb2f36f',5,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.157,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c6a79466f21b46be8b3c087fbfb2f36f',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"Lãi suất tiết kiệm là 5,5% [1].","call":"65bda6da7b82","at":0.157,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c6a79466f21b46be8b3c087fbfb2f36f',7,'token','{"type":"token","content":"Lãi suất tiết kiệm là 5,5% [1].","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('c6a79466f21b46be8b3c087fbfb2f36f',8,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"96288f40b6c7","at":0.16,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c6a79466f21b46be8b3c087fbfb2f36f',9,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"96288f40b6c7","at":0.195,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('c6a79466f21b46be8b3c087fbfb2f36f',10,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.195,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('c6a79466f21b46be8b3c087fbfb2f36f',11,'done',NULL);
INSERT INTO "deskhand_events" VALUES('2499d0a291584134b396d34980b67aad',1,'run','{"type":"run","run_id":"2499d0a291584134b396d34980b67aad","thread_id":"rates"}');
INSERT INTO "deskhand_events" VALUES('2499d0a291584134b396d34980b67aad',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"What is the yearly bonus?","call":"c66578d7f8f4","at":0.011,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('2499d0a291584134b396d34980b67aad',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"What is the yearly bonus?\"}","call":"acb6aa6ae6da","at":0.011,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('2499d0a291584134b396d34980b67aad',4,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] bonus.md | Bonus\nThe yearly bonus is 900 dong.\n\n[2] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[3] vault.md | Vault\nThe vault''s door opens at 8.\n\n[4] tiết kiệm.md | Tiết kiệm\nLãi suất tiết kiệm là 5,5%.","call":"acb6aa6ae6da","at":0.055,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('2499d0a291584134b396d34980b67aad',5,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.064,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('2499d0a291584134b396d34980b67aad',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"The yearly bonus is 900 dong [1].","call":"c66578d7f8f4","at":0.064,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('2499d0a291584134b396d34980b67aad',7,'token','{"type":"token","content":"The yearly bonus is 900 dong [1].","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('2499d0a291584134b396d34980b67aad',8,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"3ef155c39ba6","at":0.064,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('2499d0a291584134b396d34980b67aad',9,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"3ef155c39ba6","at":0.096,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('2499d0a291584134b396d34980b67aad',10,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.096,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('2499d0a291584134b396d34980b67aad',11,'done',NULL);
INSERT INTO "deskhand_events" VALUES('54d9a99df9924021ae8f556185c3d37a',1,'run','{"type":"run","run_id":"54d9a99df9924021ae8f556185c3d37a","thread_id":"rates"}');
INSERT INTO "deskhand_events" VALUES('54d9a99df9924021ae8f556185c3d37a',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_analyst","content":"Chart the loans.","call":"2cfcd7c4a1fb","at":0.008,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('54d9a99df9924021ae8f556185c3d37a',3,'step','{"type":"step","status":"tool_start","agent":"analyst","tool":"run_python","content":"{\"code\": \"draw_chart(\\\"bar\\\", \\\"Loans\\\", [\\\"May\\\", \\\"June\\\"], {\\\"loans\\\": list(range(3, 5))})\\nprint(\\\"There are 7 loans.\\\")\"}","call":"4b9ac3292e7a","at":0.016,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('54d9a99df9924021ae8f556185c3d37a',4,'step','{"type":"step","status":"tool_end","agent":"analyst","tool":"run_python","content":"[1] run_python | Program output\nThere are 7 loans.\n\nThe chart “Loans” is shown.","call":"4b9ac3292e7a","at":0.044,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('54d9a99df9924021ae8f556185c3d37a',5,'step','{"type":"step","status":"node_end","agent":"analyst","tool":null,"content":"","call":null,"at":0.054,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('54d9a99df9924021ae8f556185c3d37a',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_analyst","content":"There are 7 loans [1].","call":"2cfcd7c4a1fb","at":0.054,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('54d9a99df9924021ae8f556185c3d37a',7,'token','{"type":"token","content":"There are 7 loans [1].","agent":"supervisor","author":"analyst"}');
INSERT INTO "deskhand_events" VALUES('54d9a99df9924021ae8f556185c3d37a',8,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"f224ce45d9d3","at":0.055,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('54d9a99df9924021ae8f556185c3d37a',9,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"f224ce45d9d3","at":0.092,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('54d9a99df9924021ae8f556185c3d37a',10,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.092,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('54d9a99df9924021ae8f556185c3d37a',11,'done',NULL);
INSERT INTO "deskhand_events" VALUES('da689c2d3e4342fe814e7b47f6908e2e',1,'run','{"type":"run","run_id":"da689c2d3e4342fe814e7b47f6908e2e","thread_id":"account"}');
INSERT INTO "deskhand_events" VALUES('da689c2d3e4342fe814e7b47f6908e2e',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Dung.","call":"74e48a87fce8","at":0.007,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('da689c2d3e4342fe814e7b47f6908e2e',3,'token','{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('47ee505e2e7442c782d5471824de4338',1,'run','{"type":"run","run_id":"47ee505e2e7442c782d5471824de4338","thread_id":"account"}');
INSERT INTO "deskhand_events" VALUES('47ee505e2e7442c782d5471824de4338',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Dung.","call":"8bf8f294b479","at":0.007,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('47ee505e2e7442c782d5471824de4338',3,'token','{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('e9e3a29c72654207bf58bc43efcd7837',1,'run','{"type":"run","run_id":"e9e3a29c72654207bf58bc43efcd7837","thread_id":"account"}');
INSERT INTO "deskhand_events" VALUES('e9e3a29c72654207bf58bc43efcd7837',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Close my account.","call":"05c5ecc09a64","at":0.848,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('e9e3a29c72654207bf58bc43efcd7837',3,'token','{"type":"token","content":"Waiting for approval: `close`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('47ee505e2e7442c782d5471824de4338',5,'reset','{"type":"reset","reason":"The run is cancelled."}');
INSERT INTO "deskhand_events" VALUES('47ee505e2e7442c782d5471824de4338',6,'token','{"type":"token","content":"`pay` did not run: the request was cancelled.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('47ee505e2e7442c782d5471824de4338',7,'done',NULL);
INSERT INTO "deskhand_events" VALUES('d4a1d401ff224e3991627627f5a87514',1,'run','{"type":"run","run_id":"d4a1d401ff224e3991627627f5a87514","thread_id":"account"}');
INSERT INTO "deskhand_events" VALUES('da689c2d3e4342fe814e7b47f6908e2e',5,'reset','{"type":"reset","reason":"The run has resumed."}');
INSERT INTO "deskhand_events" VALUES('da689c2d3e4342fe814e7b47f6908e2e',6,'step','{"type":"step","status":"tool_start","agent":"teller","tool":"pay","content":"{\"to\": \"dung\"}","call":"e77a45b3c639","at":0.022,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('da689c2d3e4342fe814e7b47f6908e2e',7,'step','{"type":"step","status":"tool_end","agent":"teller","tool":"pay","content":"Not run: the person declined it. Wrong person.","call":"e77a45b3c639","at":0.022,"failed":true,"grade":null}');
INSERT INTO "deskhand_events" VALUES('da689c2d3e4342fe814e7b47f6908e2e',8,'step','{"type":"step","status":"node_end","agent":"teller","tool":null,"content":"","call":null,"at":0.043,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('da689c2d3e4342fe814e7b47f6908e2e',9,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_teller","content":"I cannot confirm the payment.","call":"74e48a87fce8","at":0.043,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('da689c2d3e4342fe814e7b47f6908e2e',10,'token','{"type":"token","content":"I cannot confirm the payment.","agent":"supervisor","author":"teller"}');
INSERT INTO "deskhand_events" VALUES('da689c2d3e4342fe814e7b47f6908e2e',11,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"1e01bacf8a2f","at":0.044,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('da689c2d3e4342fe814e7b47f6908e2e',12,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"1e01bacf8a2f","at":0.08,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('da689c2d3e4342fe814e7b47f6908e2e',13,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.08,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('da689c2d3e4342fe814e7b47f6908e2e',14,'done',NULL);
INSERT INTO "deskhand_events" VALUES('e9e3a29c72654207bf58bc43efcd7837',5,'reset','{"type":"reset","reason":"The run has resumed."}');
INSERT INTO "deskhand_events" VALUES('e9e3a29c72654207bf58bc43efcd7837',6,'step','{"type":"step","status":"tool_start","agent":"teller","tool":"close","content":"{}","call":"ba9b1009a286","at":0.875,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('e9e3a29c72654207bf58bc43efcd7837',7,'step','{"type":"step","status":"tool_end","agent":"teller","tool":"close","content":"[1] close\nThe account is closed.","call":"ba9b1009a286","at":0.881,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('e9e3a29c72654207bf58bc43efcd7837',8,'step','{"type":"step","status":"node_end","agent":"teller","tool":null,"content":"","call":null,"at":0.887,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('e9e3a29c72654207bf58bc43efcd7837',9,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_teller","content":"The account is closed [1].","call":"05c5ecc09a64","at":0.887,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('e9e3a29c72654207bf58bc43efcd7837',10,'token','{"type":"token","content":"The account is closed [1].","agent":"supervisor","author":"teller"}');
INSERT INTO "deskhand_events" VALUES('e9e3a29c72654207bf58bc43efcd7837',11,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"0bf4d7099188","at":0.888,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('e9e3a29c72654207bf58bc43efcd7837',12,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"0bf4d7099188","at":0.923,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('e9e3a29c72654207bf58bc43efcd7837',13,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.923,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('e9e3a29c72654207bf58bc43efcd7837',14,'done',NULL);
INSERT INTO "deskhand_events" VALUES('d4a1d401ff224e3991627627f5a87514',2,'error',NULL);
INSERT INTO "deskhand_events" VALUES('0e7aa2c230e04570ac21b52f76967aa0',1,'run','{"type":"run","run_id":"0e7aa2c230e04570ac21b52f76967aa0","thread_id":"rates"}');
INSERT INTO "deskhand_events" VALUES('0e7aa2c230e04570ac21b52f76967aa0',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是多少？","call":"783aaccb0b37","at":0.005,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('0e7aa2c230e04570ac21b52f76967aa0',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"房贷利率是多少？\"}","call":"7dbd6c0ab5ec","at":0.005,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('0e7aa2c230e04570ac21b52f76967aa0',4,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[2] tiết kiệm.md | Tiết kiệm\nLãi suất tiết kiệm là 5,5%.","call":"7dbd6c0ab5ec","at":0.058,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('0e7aa2c230e04570ac21b52f76967aa0',5,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.07,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('0e7aa2c230e04570ac21b52f76967aa0',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是 7.2% [1].","call":"783aaccb0b37","at":0.07,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('0e7aa2c230e04570ac21b52f76967aa0',7,'token','{"type":"token","content":"房贷利率是 7.2% [1].","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('0e7aa2c230e04570ac21b52f76967aa0',8,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"4bce66b47284","at":0.071,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('0e7aa2c230e04570ac21b52f76967aa0',9,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"4bce66b47284","at":0.102,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('0e7aa2c230e04570ac21b52f76967aa0',10,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.102,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('0e7aa2c230e04570ac21b52f76967aa0',11,'done',NULL);
INSERT INTO "deskhand_events" VALUES('d935d528297e4fa5b63a30aef33450dc',1,'run','{"type":"run","run_id":"d935d528297e4fa5b63a30aef33450dc","thread_id":"ed89c40d861e4b9d858a5ee599728cd9"}');
INSERT INTO "deskhand_events" VALUES('d935d528297e4fa5b63a30aef33450dc',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Binh.","call":"50e7f75569c2","at":0.006,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('d935d528297e4fa5b63a30aef33450dc',3,'step','{"type":"step","status":"tool_start","agent":"teller","tool":"balance","content":"{\"account\": \"payer\"}","call":"1b338a25f29d","at":0.011,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('d935d528297e4fa5b63a30aef33450dc',4,'step','{"type":"step","status":"tool_end","agent":"teller","tool":"balance","content":"[1] balance\nThe balance is 420 dong.","call":"1b338a25f29d","at":0.013,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('d935d528297e4fa5b63a30aef33450dc',5,'token','{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('d935d528297e4fa5b63a30aef33450dc',6,'done',NULL);
INSERT INTO "deskhand_events" VALUES('b4f82fa0cc584836a525e463660c0abb',1,'run','{"type":"run","run_id":"b4f82fa0cc584836a525e463660c0abb","thread_id":"916439ed6e89464d8cb0690d88ea7cb9"}');
INSERT INTO "deskhand_events" VALUES('b4f82fa0cc584836a525e463660c0abb',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_refunds","content":"Refund me.","call":"d6a07d08955f","at":0.005,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('b4f82fa0cc584836a525e463660c0abb',3,'step','{"type":"step","status":"tool_start","agent":"refunds","tool":"draft","content":"","call":"f44547fe662d","at":0.007,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('b4f82fa0cc584836a525e463660c0abb',4,'step','{"type":"step","status":"tool_end","agent":"refunds","tool":"draft","content":"","call":"f44547fe662d","at":0.008,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('b4f82fa0cc584836a525e463660c0abb',5,'token','{"type":"token","content":"Waiting for approval: `human_input`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('b4f82fa0cc584836a525e463660c0abb',6,'done',NULL);
INSERT INTO "deskhand_events" VALUES('c96e6908dff94ba2a276386e9b55a072',1,'run','{"type":"run","run_id":"c96e6908dff94ba2a276386e9b55a072","thread_id":"balance"}');
INSERT INTO "deskhand_events" VALUES('c96e6908dff94ba2a276386e9b55a072',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"Lãi suất tiết kiệm?","call":"72d04b3ad0df","at":0.005,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c96e6908dff94ba2a276386e9b55a072',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"Lãi suất tiết kiệm?\"}","call":"7e7ef604fd97","at":0.005,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c96e6908dff94ba2a276386e9b55a072',4,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] tiết kiệm.md | Tiết kiệm\nLãi suất tiết kiệm là 5,5%.\n\n[2] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。","call":"7e7ef604fd97","at":0.03,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c96e6908dff94ba2a276386e9b55a072',5,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.035,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c96e6908dff94ba2a276386e9b55a072',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"Lãi suất tiết kiệm là 5,5% [1].","call":"72d04b3ad0df","at":0.035,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c96e6908dff94ba2a276386e9b55a072',7,'token','{"type":"token","content":"Lãi suất tiết kiệm là 5,5% [1].","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('c96e6908dff94ba2a276386e9b55a072',8,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"800ab3116163","at":0.036,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c96e6908dff94ba2a276386e9b55a072',9,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"800ab3116163","at":0.067,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('c96e6908dff94ba2a276386e9b55a072',10,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.067,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('c96e6908dff94ba2a276386e9b55a072',11,'done',NULL);
INSERT INTO "deskhand_events" VALUES('08d910eae93849ddbbb8e254fc956b9e',1,'run','{"type":"run","run_id":"08d910eae93849ddbbb8e254fc956b9e","thread_id":"6aaeb93aa6f54ad9a9efee30dd1b3cfb"}');
INSERT INTO "deskhand_events" VALUES('1c98d09ccfb64faeba7dc60e44bd4fae',1,'run','{"type":"run","run_id":"1c98d09ccfb64faeba7dc60e44bd4fae","thread_id":"3ac1db46edeb491d92e776cad53a9e8a"}');
INSERT INTO "deskhand_events" VALUES('08d910eae93849ddbbb8e254fc956b9e',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Audit me.","call":"6dc924128428","at":0.01,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('1c98d09ccfb64faeba7dc60e44bd4fae',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Giang.","call":"f26784afb378","at":0.01,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('08d910eae93849ddbbb8e254fc956b9e',3,'step','{"type":"step","status":"tool_start","agent":"teller","tool":"audit","content":"{}","call":"7d1dd1708300","at":0.024,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('1c98d09ccfb64faeba7dc60e44bd4fae',3,'token','{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('1c98d09ccfb64faeba7dc60e44bd4fae',5,'reset','{"type":"reset","reason":"The run has resumed."}');
INSERT INTO "deskhand_events" VALUES('1c98d09ccfb64faeba7dc60e44bd4fae',6,'step','{"type":"step","status":"tool_start","agent":"teller","tool":"pay","content":"{\"to\": \"giang\"}","call":"7af879d70689","at":0.019,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('24361902f01945d08b74f18bc2cd9700',1,'run','{"type":"run","run_id":"24361902f01945d08b74f18bc2cd9700","thread_id":"abf9d3acca894447b498abede0aa1f3b"}');
INSERT INTO "deskhand_events" VALUES('24361902f01945d08b74f18bc2cd9700',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"What is the joint balance?","call":"102502ae55f1","at":0.006,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('24361902f01945d08b74f18bc2cd9700',3,'step','{"type":"step","status":"tool_start","agent":"teller","tool":"balance","content":"{\"account\": \"joint\"}","call":"a87c0741c8ec","at":0.011,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('24361902f01945d08b74f18bc2cd9700',4,'step','{"type":"step","status":"tool_end","agent":"teller","tool":"balance","content":"[1] balance\nThe balance is 420 dong.","call":"a87c0741c8ec","at":0.012,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('24361902f01945d08b74f18bc2cd9700',5,'step','{"type":"step","status":"node_end","agent":"teller","tool":null,"content":"","call":null,"at":0.017,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('24361902f01945d08b74f18bc2cd9700',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_teller","content":"The balance is 999 dong [1].","call":"102502ae55f1","at":0.017,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('24361902f01945d08b74f18bc2cd9700',7,'token','{"type":"token","content":"The balance is 999 dong [1].","agent":"supervisor","author":"teller"}');
INSERT INTO "deskhand_events" VALUES('24361902f01945d08b74f18bc2cd9700',8,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"ad05ae309318","at":0.018,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('24361902f01945d08b74f18bc2cd9700',9,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"No evidence holds 999 dong.","call":"ad05ae309318","at":0.053,"failed":false,"grade":"FAIL"}');
INSERT INTO "deskhand_events" VALUES('24361902f01945d08b74f18bc2cd9700',10,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"No evidence holds 999 dong.","call":null,"at":0.053,"failed":false,"grade":"FAIL"}');
INSERT INTO "deskhand_events" VALUES('24361902f01945d08b74f18bc2cd9700',11,'reset','{"type":"reset","reason":"The check gave FAIL."}');
INSERT INTO "deskhand_events" VALUES('24361902f01945d08b74f18bc2cd9700',12,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"What is the joint balance?","call":"102502ae55f1","at":0.053,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c2d891a4f9b445fd92a84522ac80982e',1,'run','{"type":"run","run_id":"c2d891a4f9b445fd92a84522ac80982e","thread_id":"balance"}');
INSERT INTO "deskhand_events" VALUES('c2d891a4f9b445fd92a84522ac80982e',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"What is my balance?","call":"15ed751627a3","at":0.012,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c2d891a4f9b445fd92a84522ac80982e',3,'step','{"type":"step","status":"tool_start","agent":"teller","tool":"balance","content":"{\"account\": \"own\"}","call":"ba0b10eacdd3","at":0.021,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c2d891a4f9b445fd92a84522ac80982e',4,'step','{"type":"step","status":"tool_end","agent":"teller","tool":"balance","content":"[1] balance\nThe balance is 420 dong.","call":"ba0b10eacdd3","at":0.024,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c2d891a4f9b445fd92a84522ac80982e',5,'token','{"type":"token","content":"Thank you for waiting. Thank you for waiting. Thank you for waiting.","agent":"supervisor","author":"teller"}');
INSERT INTO "deskhand_events" VALUES('0a358d62eb644e7094b1d2c26e51820c',1,'run','{"type":"run","run_id":"0a358d62eb644e7094b1d2c26e51820c","thread_id":"balance"}');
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
INSERT INTO "deskhand_keys" VALUES('ee4fca894e19826c453d6c3f4fdfef5c6baa2440ef9abeac7a2f7a3c532e2c0d','root','admin','users','[]',NULL,1.79889011488639378542e+09,NULL,NULL);
INSERT INTO "deskhand_keys" VALUES('d24900e390402ed4eb25eedeeee237ebd0dbba4f89c4e7ee98c830f011820a9a','an','user','users','["staff"]',NULL,1.79889011546677803988e+09,NULL,NULL);
INSERT INTO "deskhand_keys" VALUES('1dc2d2c23d85d6871ae6c71c32a8b7e9d5ba74c8648254f849a5bdcd9608a26f','chi','user','users','[]',NULL,1.7988901163062098026e+09,NULL,NULL);
INSERT INTO "deskhand_keys" VALUES('491c9aa006be4b993fcfa4f5fe4c871125bd72af2656794ab0bbb804efa1e152','mai','user','users','["managers"]',NULL,1.79889011697389459608e+09,NULL,NULL);
INSERT INTO "deskhand_keys" VALUES('bb029c3a72d4ca83890e46a404ab6035d5b5971190ab626ccb0054c72dcd4658','shop','service','service:shop','["staff", "vip"]',600,1.79889011757131910321e+09,NULL,NULL);
INSERT INTO "deskhand_keys" VALUES('9291b0c9b7b5fb9cd92f313a8903f1cb07c7ff4e89a6e67dd31d6bfe77f0e055','former','admin','users','[]',NULL,1.79889011801273393628e+09,1.7988901183791086674e+09,NULL);
CREATE TABLE "deskhand_originals" (
	document_id TEXT NOT NULL, 
	content BLOB NOT NULL, 
	ticket TEXT DEFAULT '' NOT NULL, 
	part INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT deskhand_originals_pkey PRIMARY KEY (document_id, ticket, part), 
	FOREIGN KEY(document_id) REFERENCES deskhand_documents (id) ON DELETE CASCADE
);
INSERT INTO "deskhand_originals" VALUES('36713fdd44274fd0ba49ed2061810b06',X'2320E688BFE8B4B70A0AE688BFE8B4B7E588A9E78E87E698AF20372E3225E380820A','',0);
INSERT INTO "deskhand_originals" VALUES('0eebb66bcc4e44e88868ffdf2d922fc8',X'23205661756C740A0A546865207661756C74277320646F6F72206F70656E7320617420382E0A','',0);
INSERT INTO "deskhand_originals" VALUES('5044a9b05dfa4b39bd7344386590490f',X'23205469E1BABF74206B69E1BB876D0A0A4CC3A369207375E1BAA574207469E1BABF74206B69E1BB876D206CC3A020352C35252E0A','',0);
INSERT INTO "deskhand_originals" VALUES('35d32118000845a5bb8ff943f156b295',X'2320426F6E75730A0A54686520796561726C7920626F6E75732069732039303020646F6E672E0A','',0);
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
INSERT INTO "deskhand_passages" VALUES(1,'36713fdd44274fd0ba49ed2061810b06',X'4DA286FF440996AE00828F78CECA1750E7016C6F6FFDF61EF41B014093B006BAACA782021A8E40D216EA0C1F02FEC7C98DA7DAAC8C02BD488ACC7DC323F6016F652115E5DB99FD01498F47BF7D84B66201792CB8FD5E756365015B6B4066A0D14BCF01F3446E99E1EDC23901','房贷','',NULL,'房贷利率是 7.2%。',0);
INSERT INTO "deskhand_passages" VALUES(2,'0eebb66bcc4e44e88868ffdf2d922fc8',X'A86023D8386D952C022E3A97906CABDA5E01DE6ECFAAC38449E601911821E5550FC40C01F7E8B23F69F1711E01DB48EBEF0A7E0AB101FA36D2CB672738A301','Vault','',NULL,'The vault''s door opens at 8.',0);
INSERT INTO "deskhand_passages" VALUES(3,'5044a9b05dfa4b39bd7344386590490f',X'3AB4511DC98A795900F61DC1A72D6B1E820263BFA4F75BE527FC02CB3136C86E268CE901BED57D423737AA990117AF4C63DE68959701A0998DEE9F08548B02D0773F3E3D8F3395028791BE5E1EA7A6E70198DF465CA64FFABA01D0DB991DF10E2D01017E224FFFDB72911E01','Tiết kiệm','',NULL,'Lãi suất tiết kiệm là 5,5%.',0);
INSERT INTO "deskhand_passages" VALUES(4,'35d32118000845a5bb8ff943f156b295',X'11E616F229A6CEC4022E3A97906CABDA5E016E0940270D290A6501D2C25D29BE47EF1A0127BB008D2354D44D0117C7168CEF9B53CF01','Bonus','',NULL,'The yearly bonus is 900 dong.',0);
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
INSERT INTO "deskhand_rates" VALUES('(''shop'', ''service:shop'', ''李'')',1.79889012043625712397e+09,1);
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
INSERT INTO "deskhand_runs" VALUES('c6a79466f21b46be8b3c087fbfb2f36f','lotus','users','an','rates',NULL,1.79889011868073034287e+09,0,1,'completed',1,NULL,0,11,'PASS','answered','up',NULL,'Lãi suất tiết kiệm?','Lãi suất tiết kiệm là 5,5% [1].','{"thread_id":"rates","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"c6a79466f21b46be8b3c087fbfb2f36f","user_name":"an","status":"completed","question":"Lãi suất tiết kiệm?","attachments":[],"created_at":"2027-01-02T11:41:58.680730Z","answer":"Lãi suất tiết kiệm là 5,5% [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"5,5%","start":22,"kind":"found","source":1,"place":[22,26],"sum":""}],"sources":[{"id":1,"kind":"document","title":"Tiết kiệm","location":"tiết kiệm.md","excerpt":"Lãi suất tiết kiệm là 5,5%.","request":"","document_id":"5044a9b05dfa4b39bd7344386590490f","url":null}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":693,"output_tokens":47,"cost":null},"time_response":0.196,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'["staff"]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('2499d0a291584134b396d34980b67aad','lotus','users','an','rates',NULL,1.79889011889680981636e+09,0,1,'completed',1,NULL,0,11,'PASS','answered','down','Thiếu năm.','What is the yearly bonus?','The yearly bonus is 900 dong [1].','{"thread_id":"rates","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"2499d0a291584134b396d34980b67aad","user_name":"an","status":"completed","question":"What is the yearly bonus?","attachments":[],"created_at":"2027-01-02T11:41:58.896810Z","answer":"The yearly bonus is 900 dong [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"900 dong","start":20,"kind":"found","source":1,"place":[20,28],"sum":""}],"sources":[{"id":1,"kind":"document","title":"Bonus","location":"bonus.md","excerpt":"The yearly bonus is 900 dong.","request":"","document_id":"35d32118000845a5bb8ff943f156b295","url":null}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":798,"output_tokens":47,"cost":null},"time_response":0.1,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'["staff"]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('54d9a99df9924021ae8f556185c3d37a','lotus','users','an','rates',NULL,1.79889011901139378541e+09,0,1,'completed',1,NULL,0,11,'PASS','answered',NULL,NULL,'Chart the loans.','There are 7 loans [1].','{"thread_id":"rates","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"54d9a99df9924021ae8f556185c3d37a","user_name":"an","status":"completed","question":"Chart the loans.","attachments":[],"created_at":"2027-01-02T11:41:59.011394Z","answer":"There are 7 loans [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"7","start":10,"kind":"given","source":null,"place":null,"sum":""}],"sources":[{"id":1,"kind":"python","title":"Program output","location":"run_python","excerpt":"There are 7 loans.","request":"draw_chart(\"bar\", \"Loans\", [\"May\", \"June\"], {\"loans\": list(range(3, 5))})\nprint(\"There are 7 loans.\")","document_id":null,"url":null}],"charts":[{"id":1,"title":"Loans","url":"/runs/54d9a99df9924021ae8f556185c3d37a/charts/1"}],"actions":[],"approvals":[],"decisions":[],"specialists":["analyst"],"steps":[],"usage":{"model_calls":4,"input_tokens":1185,"output_tokens":65,"cost":null},"time_response":0.092,"detail":null,"cause":null,"notice":null}','["<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"chart\" role=\"img\" width=\"640\" height=\"392\" viewBox=\"0 0 640 392\" font-family=\"system-ui, sans-serif\" font-size=\"12\" fill=\"#24292f\"><title>Loans</title><desc>May, loans: 3; June, loans: 4</desc><style>@media(prefers-color-scheme:dark){.chart text{fill:#e3e6ea}.chart .paper{fill:#1b1e23}.chart .grid{stroke:#353b43}.chart .slice{stroke:#1b1e23}}</style><rect class=\"paper\" width=\"640\" height=\"392\" rx=\"8\" fill=\"#fff\"/><text x=\"20\" y=\"32.0\" text-anchor=\"start\" font-size=\"16\" font-weight=\"600\">Loans</text><path d=\"M20.0 50.0h20\" stroke=\"#3b82d6\" stroke-width=\"10\"></path><text x=\"46\" y=\"54.0\" text-anchor=\"start\">loans</text><line x1=\"35.6\" y1=\"340.0\" x2=\"620\" y2=\"340.0\" stroke=\"#7d8894\" class=\"\"></line><text x=\"27.6\" y=\"344.0\" text-anchor=\"end\">0</text><line x1=\"35.6\" y1=\"275.0\" x2=\"620\" y2=\"275.0\" stroke=\"#e3e6ea\" class=\"grid\"></line><text x=\"27.6\" y=\"279.0\" text-anchor=\"end\">1</text><line x1=\"35.6\" y1=\"210.0\" x2=\"620\" y2=\"210.0\" stroke=\"#e3e6ea\" class=\"grid\"></line><text x=\"27.6\" y=\"214.0\" text-anchor=\"end\">2</text><line x1=\"35.6\" y1=\"145.0\" x2=\"620\" y2=\"145.0\" stroke=\"#e3e6ea\" class=\"grid\"></line><text x=\"27.6\" y=\"149.0\" text-anchor=\"end\">3</text><line x1=\"35.6\" y1=\"80.0\" x2=\"620\" y2=\"80.0\" stroke=\"#e3e6ea\" class=\"grid\"></line><text x=\"27.6\" y=\"84.0\" text-anchor=\"end\">4</text><rect x=\"154.7\" y=\"145.0\" width=\"54\" height=\"195.0\" rx=\"2\" fill=\"#3b82d6\"><title>May, loans: 3</title></rect><text x=\"181.7\" y=\"137.0\" text-anchor=\"middle\">3</text><rect x=\"446.9\" y=\"80.0\" width=\"54\" height=\"260.0\" rx=\"2\" fill=\"#3b82d6\"><title>June, loans: 4</title></rect><text x=\"473.9\" y=\"72.0\" text-anchor=\"middle\">4</text><text x=\"181.7\" y=\"372.0\" text-anchor=\"middle\">May</text><text x=\"473.9\" y=\"372.0\" text-anchor=\"middle\">June</text></svg>"]',NULL,NULL,'["staff"]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('da689c2d3e4342fe814e7b47f6908e2e','lotus','users','an','account',NULL,1.79889011914670205113e+09,0,1,'completed',2,NULL,0,14,'PASS','answered',NULL,NULL,'Pay Dung.','I cannot confirm the payment.','{"thread_id":"account","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"da689c2d3e4342fe814e7b47f6908e2e","user_name":"an","status":"completed","question":"Pay Dung.","attachments":[],"created_at":"2027-01-02T11:41:59.146702Z","answer":"I cannot confirm the payment.","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[{"tool":"pay","arguments":{"to":"dung"},"outcome":"rejected"}],"approvals":[],"decisions":[{"id":"e77a45b3c63946d9a07f3ebc3cf4c73c","run_id":"da689c2d3e4342fe814e7b47f6908e2e","agent":"teller","tool":"pay","arguments":{"to":"dung"},"user_id":"an","user_name":"an","by":null,"requested_at":"2027-01-02T11:41:59.170728Z","expires_at":null,"status":"rejected","decided_by":"an","decided_by_name":"an","decided_in":"users","decided_at":"2027-01-02T11:42:00.136100Z","note":"Wrong person.","outcome":null}],"specialists":["teller"],"steps":[],"usage":{"model_calls":4,"input_tokens":856,"output_tokens":65,"cost":null},"time_response":0.08,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'["staff"]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('47ee505e2e7442c782d5471824de4338','lotus','users','an','account',NULL,1.79889011918166279798e+09,0,1,'cancelled',2,NULL,0,7,NULL,NULL,NULL,NULL,'Pay Dung.','`pay` did not run: the request was cancelled.','{"thread_id":"account","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"47ee505e2e7442c782d5471824de4338","user_name":"an","status":"cancelled","question":"Pay Dung.","attachments":[],"created_at":"2027-01-02T11:41:59.181663Z","answer":"`pay` did not run: the request was cancelled.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[{"tool":"pay","arguments":{"to":"dung"},"outcome":"expired"}],"approvals":[],"decisions":[{"id":"7ec8326e1141421db96cd2990eeb4b7d","run_id":"47ee505e2e7442c782d5471824de4338","agent":"teller","tool":"pay","arguments":{"to":"dung"},"user_id":"an","user_name":"an","by":null,"requested_at":"2027-01-02T11:41:59.210667Z","expires_at":null,"status":"cancelled","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":"2027-01-02T11:42:00.188403Z","note":null,"outcome":null}],"specialists":["teller"],"steps":[],"usage":{"model_calls":2,"input_tokens":393,"output_tokens":40,"cost":null},"time_response":0.021,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'["staff"]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('e9e3a29c72654207bf58bc43efcd7837','lotus','users','an','account',NULL,1.79889011921925091744e+09,0,1,'completed',2,NULL,0,14,'PASS','answered',NULL,NULL,'Close my account.','The account is closed [1].','{"thread_id":"account","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"e9e3a29c72654207bf58bc43efcd7837","user_name":"an","status":"completed","question":"Close my account.","attachments":[],"created_at":"2027-01-02T11:41:59.219251Z","answer":"The account is closed [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[{"id":1,"kind":"function","title":"close","location":"close","excerpt":"The account is closed.","request":"{}","document_id":null,"url":null}],"charts":[],"actions":[{"tool":"close","arguments":{},"outcome":"done"}],"approvals":[],"decisions":[{"id":"ba9b1009a2864336ab152761c46d6fe5","run_id":"e9e3a29c72654207bf58bc43efcd7837","agent":"teller","tool":"close","arguments":{},"user_id":"an","user_name":"an","by":"managers","requested_at":"2027-01-02T11:42:00.099911Z","expires_at":null,"status":"approved","decided_by":"mai","decided_by_name":"mai","decided_in":"users","decided_at":"2027-01-02T11:42:00.216092Z","note":"Đồng ý.","outcome":"done"}],"specialists":["teller"],"steps":[],"usage":{"model_calls":4,"input_tokens":886,"output_tokens":65,"cost":null},"time_response":0.924,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'["staff"]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('d4a1d401ff224e3991627627f5a87514','lotus','users','an','account',NULL,1.79889012023998570441e+09,0,1,'failed',1,NULL,0,2,NULL,NULL,NULL,NULL,'Fail.','','{"thread_id":"account","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"d4a1d401ff224e3991627627f5a87514","user_name":"an","status":"failed","question":"Fail.","attachments":[],"created_at":"2027-01-02T11:42:00.239986Z","answer":"","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.006,"detail":"openai-compatible:scripted refused the request (HTTP 400: refused); check that the model supports tools and the LLM_ settings.","cause":"model_failed","notice":"The language model is not working just now. If this goes on, tell your administrator."}','null',NULL,NULL,'["staff"]','model_failed',NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('0e7aa2c230e04570ac21b52f76967aa0','lotus','service:shop','李','rates','once',1.79889012043485879894e+09,0,1,'completed',1,NULL,0,11,'PASS','answered',NULL,NULL,'房贷利率是多少？','房贷利率是 7.2% [1].','{"thread_id":"rates","user_id":"李","channel":"app","channel_id":null,"session_id":null,"run_id":"0e7aa2c230e04570ac21b52f76967aa0","user_name":"","status":"completed","question":"房贷利率是多少？","attachments":[],"created_at":"2027-01-02T11:42:00.434859Z","answer":"房贷利率是 7.2% [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"7.2%","start":6,"kind":"found","source":1,"place":[6,10],"sum":""}],"sources":[{"id":1,"kind":"document","title":"房贷","location":"贷款/房贷.md","excerpt":"房贷利率是 7.2%。","request":"","document_id":"36713fdd44274fd0ba49ed2061810b06","url":null}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":561,"output_tokens":43,"cost":null},"time_response":0.104,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'[]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('d935d528297e4fa5b63a30aef33450dc','lotus','users','chi','ed89c40d861e4b9d858a5ee599728cd9',NULL,1.79889012069004464145e+09,0,1,'waiting',1,NULL,0,6,NULL,NULL,NULL,NULL,'Pay Binh.','Waiting for approval: `pay`.','{"thread_id":"ed89c40d861e4b9d858a5ee599728cd9","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"d935d528297e4fa5b63a30aef33450dc","user_name":"chi","status":"waiting","question":"Pay Binh.","attachments":[],"created_at":"2027-01-02T11:42:00.690045Z","answer":"Waiting for approval: `pay`.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[{"id":"f3bd5ba6bf8941b49dc015a0362f6055","run_id":"d935d528297e4fa5b63a30aef33450dc","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"chi","user_name":"chi","by":null,"requested_at":"2027-01-02T11:42:00.706473Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null}],"decisions":[],"specialists":["teller"],"steps":[],"usage":{"model_calls":2,"input_tokens":374,"output_tokens":60,"cost":null},"time_response":0.014,"detail":null,"cause":null,"notice":null}','null','{"version":1,"run_id":"d935d528297e4fa5b63a30aef33450dc","thread_id":"ed89c40d861e4b9d858a5ee599728cd9","user":{"id":"chi","realm":"users","groups":[],"role":"user","name":"chi","attributes":{}},"by_key":true,"visitor":null,"shared_thread":false,"history":[],"own_history":false,"attachments":[],"work":{"agent":"supervisor","rounds":[{"prompt":"Pay Binh.","query":"","prefetched":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"Pay Binh.","final":true},"bound":{},"id":"cb6702410","key":"50e7f75569c2415f8260641c7ac3010d","result":null,"evidence":[],"extents":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"Pay Binh.","query":"Pay Binh.","prefetched":[],"text":"","calls":[{"tool":"balance","arguments":{"account":"payer"},"bound":{},"id":"a0e9f2aa0","key":"1b338a25f29d43d0801df0c929725236","result":"","evidence":[1],"extents":[],"failed":false,"work":null,"approval":null,"started":false,"outcome":"done","hindrance":null,"saved":null},{"tool":"pay","arguments":{"to":"binh"},"bound":{},"id":"55aac1814","key":"f3bd5ba6bf8941b49dc015a0362f6055","result":null,"evidence":[],"extents":[],"failed":false,"work":null,"approval":{"id":"f3bd5ba6bf8941b49dc015a0362f6055","run_id":"d935d528297e4fa5b63a30aef33450dc","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"chi","user_name":"chi","by":null,"requested_at":"2027-01-02T11:42:00.706473Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null},"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"balance","args":{"account":"payer"},"tool_call_id":"a0e9f2aa0","part_kind":"tool-call"},{"tool_name":"pay","args":{"to":"binh"},"tool_call_id":"55aac1814","part_kind":"tool-call"}],"usage":{"input_tokens":185,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":40,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:00.705067Z","request_timestamp":"2027-01-02T11:42:00.702723Z","duration":"PT0.002819S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:42707/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"approval":null,"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"Pay Binh.","final":true},"tool_call_id":"cb6702410","part_kind":"tool-call"}],"usage":{"input_tokens":189,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:00.699616Z","request_timestamp":"2027-01-02T11:42:00.695898Z","duration":"PT0.004241S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:42707/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"evidence":[{"text":"The balance is 420 dong.","title":"balance","location":"balance","kind":"function","request":"{\"account\": \"payer\"}","document_id":null,"url":null}],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":374,"output_tokens":60,"cost":null},"usage_by_model":{"scripted":{"model_calls":2,"input_tokens":374,"output_tokens":60,"cost":null}},"cause":null,"seconds":0.014,"routed":false,"cut_short":false,"calls_under_way":0,"crashes":0}',NULL,'[]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('b4f82fa0cc584836a525e463660c0abb','lotus','users','chi','916439ed6e89464d8cb0690d88ea7cb9',NULL,1.79889012071509313585e+09,0,1,'waiting',1,NULL,0,6,NULL,NULL,NULL,NULL,'Refund me.','Waiting for approval: `human_input`.','{"thread_id":"916439ed6e89464d8cb0690d88ea7cb9","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"b4f82fa0cc584836a525e463660c0abb","user_name":"chi","status":"waiting","question":"Refund me.","attachments":[],"created_at":"2027-01-02T11:42:00.715093Z","answer":"Waiting for approval: `human_input`.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[{"id":"b0c401c6006c4d6782404032304089be","run_id":"b4f82fa0cc584836a525e463660c0abb","agent":"refunds","tool":"human_input","arguments":{"letter":"We will refund you"},"user_id":"chi","user_name":"chi","by":null,"requested_at":"2027-01-02T11:42:00.725076Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null}],"decisions":[],"specialists":["refunds"],"steps":[],"usage":{"model_calls":1,"input_tokens":189,"output_tokens":20,"cost":null},"time_response":0.009,"detail":null,"cause":null,"notice":null}','null','{"version":1,"run_id":"b4f82fa0cc584836a525e463660c0abb","thread_id":"916439ed6e89464d8cb0690d88ea7cb9","user":{"id":"chi","realm":"users","groups":[],"role":"user","name":"chi","attributes":{}},"by_key":true,"visitor":null,"shared_thread":false,"history":[],"own_history":false,"attachments":[],"work":{"agent":"supervisor","rounds":[{"prompt":"Refund me.","query":"","prefetched":[],"text":"","calls":[{"tool":"handoff_to_refunds","arguments":{"task":"Refund me.","final":true},"bound":{},"id":"ad6ce0907","key":"d6a07d08955f4adc97e8b80e42c624ae","result":null,"evidence":[],"extents":[],"failed":false,"work":{"agent":"refunds","rounds":[{"prompt":"Refund me.","query":"Refund me.","prefetched":[],"text":null,"calls":[],"raw":null,"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"approval":{"id":"b0c401c6006c4d6782404032304089be","run_id":"b4f82fa0cc584836a525e463660c0abb","agent":"refunds","tool":"human_input","arguments":{"letter":"We will refund you"},"user_id":"chi","user_name":"chi","by":null,"requested_at":"2027-01-02T11:42:00.725076Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null},"started":false,"outcome":null,"hindrance":null,"saved":{"context":{"version":2,"state":{"store_type":"in_memory","state_type":"DictState","state_module":"workflows.context.state_store","state_data":{"_data":{"amount":"75"}}},"is_running":true,"workers":{"draft":{"queue":[],"in_progress":[],"collected_events":{},"collect_generations":{},"static_collect_events":[],"collected_waiters":[]},"send":{"queue":[],"in_progress":[],"collected_events":{},"collect_generations":{},"static_collect_events":[],"collected_waiters":[]}},"stream_seq":0,"work_item_seq":2,"invocation_seq":1,"deliveries":[],"streams":{},"collection_release_states":{},"elapsed_alive":0.0009417533874511719,"last_alive_stamp":1798890120.7243636,"journal_seq":5},"asked":["{\"__is_pydantic\": true, \"value\": {\"letter\": \"We will refund you\"}, \"qualified_name\": \"TOOLS_MODULE.Review\"}"]}}],"raw":{"parts":[{"tool_name":"handoff_to_refunds","args":{"task":"Refund me.","final":true},"tool_call_id":"ad6ce0907","part_kind":"tool-call"}],"usage":{"input_tokens":189,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:00.720452Z","request_timestamp":"2027-01-02T11:42:00.716994Z","duration":"PT0.003916S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:42707/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"evidence":[],"charts":[],"drafts":[],"usage":{"model_calls":1,"input_tokens":189,"output_tokens":20,"cost":null},"usage_by_model":{"scripted":{"model_calls":1,"input_tokens":189,"output_tokens":20,"cost":null}},"cause":null,"seconds":0.009,"routed":false,"cut_short":false,"calls_under_way":0,"crashes":0}',NULL,'[]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('c96e6908dff94ba2a276386e9b55a072','lotus','users','chi','balance',NULL,1.79889012073796987533e+09,0,1,'completed',1,NULL,0,11,'PASS','answered',NULL,NULL,'Lãi suất tiết kiệm?','Lãi suất tiết kiệm là 5,5% [1].','{"thread_id":"balance","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"c96e6908dff94ba2a276386e9b55a072","user_name":"chi","status":"completed","question":"Lãi suất tiết kiệm?","attachments":[],"created_at":"2027-01-02T11:42:00.737970Z","answer":"Lãi suất tiết kiệm là 5,5% [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"5,5%","start":22,"kind":"found","source":1,"place":[22,26],"sum":""}],"sources":[{"id":1,"kind":"document","title":"Tiết kiệm","location":"tiết kiệm.md","excerpt":"Lãi suất tiết kiệm là 5,5%.","request":"","document_id":"5044a9b05dfa4b39bd7344386590490f","url":null}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":652,"output_tokens":47,"cost":null},"time_response":0.068,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'[]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('08d910eae93849ddbbb8e254fc956b9e','lotus','users','chi','6aaeb93aa6f54ad9a9efee30dd1b3cfb',NULL,1.79889012081412196161e+09,0,1,'running',0,'74b72cde1cc8441dbf583aa9d49fb571',0,3,NULL,NULL,NULL,NULL,'Audit me.','','{"thread_id":"6aaeb93aa6f54ad9a9efee30dd1b3cfb","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"08d910eae93849ddbbb8e254fc956b9e","user_name":"chi","status":"running","question":"Audit me.","attachments":[],"created_at":"2027-01-02T11:42:00.814122Z","answer":"","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null}',NULL,'{"version":1,"run_id":"08d910eae93849ddbbb8e254fc956b9e","thread_id":"6aaeb93aa6f54ad9a9efee30dd1b3cfb","user":{"id":"chi","realm":"users","groups":[],"role":"user","name":"chi","attributes":{}},"by_key":true,"visitor":null,"shared_thread":false,"history":[],"own_history":false,"attachments":[],"work":{"agent":"supervisor","rounds":[{"prompt":"Audit me.","query":"","prefetched":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"Audit me.","final":true},"bound":{},"id":"a2f2464f5","key":"6dc92412842841e98bff37cf3b576f5b","result":null,"evidence":[],"extents":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"Audit me.","query":"Audit me.","prefetched":[],"text":"","calls":[{"tool":"audit","arguments":{},"bound":{"key":"7d1dd17083004f1fb58d825bc00dcc7a"},"id":"2232f0246","key":"7d1dd17083004f1fb58d825bc00dcc7a","result":null,"evidence":[],"extents":[],"failed":false,"work":null,"approval":null,"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"audit","args":{},"tool_call_id":"2232f0246","part_kind":"tool-call"}],"usage":{"input_tokens":185,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:00.837739Z","request_timestamp":"2027-01-02T11:42:00.831563Z","duration":"PT0.006553S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:42707/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"approval":null,"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"Audit me.","final":true},"tool_call_id":"a2f2464f5","part_kind":"tool-call"}],"usage":{"input_tokens":189,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:00.823077Z","request_timestamp":"2027-01-02T11:42:00.817921Z","duration":"PT0.006938S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:42707/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"evidence":[],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":374,"output_tokens":40,"cost":null},"usage_by_model":{"scripted":{"model_calls":2,"input_tokens":374,"output_tokens":40,"cost":null}},"cause":null,"seconds":0.024,"routed":false,"cut_short":false,"calls_under_way":1,"crashes":0}',NULL,'[]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('1c98d09ccfb64faeba7dc60e44bd4fae','lotus','users','chi','3ac1db46edeb491d92e776cad53a9e8a',NULL,1.7988901208207476139e+09,0,1,'running',1,'74b72cde1cc8441dbf583aa9d49fb571',0,6,NULL,NULL,NULL,NULL,'Pay Giang.','','{"thread_id":"3ac1db46edeb491d92e776cad53a9e8a","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"1c98d09ccfb64faeba7dc60e44bd4fae","user_name":"chi","status":"running","question":"Pay Giang.","attachments":[],"created_at":"2027-01-02T11:42:00.820748Z","answer":"","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[{"id":"7af879d70689418ebef6bedf79fceb9b","run_id":"1c98d09ccfb64faeba7dc60e44bd4fae","agent":"teller","tool":"pay","arguments":{"to":"giang"},"user_id":"chi","user_name":"chi","by":null,"requested_at":"2027-01-02T11:42:00.841190Z","expires_at":null,"status":"approved","decided_by":"chi","decided_by_name":"chi","decided_in":"users","decided_at":"2027-01-02T11:42:00.856823Z","note":null,"outcome":null}],"specialists":["teller"],"steps":[],"usage":{"model_calls":2,"input_tokens":374,"output_tokens":40,"cost":null},"time_response":0.018,"detail":null,"cause":null,"notice":null}','null','{"version":1,"run_id":"1c98d09ccfb64faeba7dc60e44bd4fae","thread_id":"3ac1db46edeb491d92e776cad53a9e8a","user":{"id":"chi","realm":"users","groups":[],"role":"user","name":"chi","attributes":{}},"by_key":true,"visitor":null,"shared_thread":false,"history":[],"own_history":false,"attachments":[],"work":{"agent":"supervisor","rounds":[{"prompt":"Pay Giang.","query":"","prefetched":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"Pay Giang.","final":true},"bound":{},"id":"9ab4d86a6","key":"f26784afb3784f71b0388e52aa9b0f6f","result":null,"evidence":[],"extents":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"Pay Giang.","query":"Pay Giang.","prefetched":[],"text":"","calls":[{"tool":"pay","arguments":{"to":"giang"},"bound":{},"id":"e4d2c1b96","key":"7af879d70689418ebef6bedf79fceb9b","result":null,"evidence":[],"extents":[],"failed":false,"work":null,"approval":{"id":"7af879d70689418ebef6bedf79fceb9b","run_id":"1c98d09ccfb64faeba7dc60e44bd4fae","agent":"teller","tool":"pay","arguments":{"to":"giang"},"user_id":"chi","user_name":"chi","by":null,"requested_at":"2027-01-02T11:42:00.841190Z","expires_at":null,"status":"approved","decided_by":"chi","decided_by_name":"chi","decided_in":"users","decided_at":"2027-01-02T11:42:00.856823Z","note":null,"outcome":null},"started":true,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"pay","args":{"to":"giang"},"tool_call_id":"e4d2c1b96","part_kind":"tool-call"}],"usage":{"input_tokens":185,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:00.839721Z","request_timestamp":"2027-01-02T11:42:00.836539Z","duration":"PT0.003525S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:42707/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"approval":null,"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"Pay Giang.","final":true},"tool_call_id":"9ab4d86a6","part_kind":"tool-call"}],"usage":{"input_tokens":189,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:00.830416Z","request_timestamp":"2027-01-02T11:42:00.825760Z","duration":"PT0.006833S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:42707/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"evidence":[],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":374,"output_tokens":40,"cost":null},"usage_by_model":{"scripted":{"model_calls":2,"input_tokens":374,"output_tokens":40,"cost":null}},"cause":null,"seconds":0.019,"routed":false,"cut_short":false,"calls_under_way":1,"crashes":0}',NULL,'[]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('24361902f01945d08b74f18bc2cd9700','lotus','users','chi','abf9d3acca894447b498abede0aa1f3b',NULL,1.79889012088204455373e+09,0,1,'running',0,'74b72cde1cc8441dbf583aa9d49fb571',0,12,NULL,NULL,NULL,NULL,'What is the joint balance?','','{"thread_id":"abf9d3acca894447b498abede0aa1f3b","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"24361902f01945d08b74f18bc2cd9700","user_name":"chi","status":"running","question":"What is the joint balance?","attachments":[],"created_at":"2027-01-02T11:42:00.882045Z","answer":"","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null}',NULL,'{"version":1,"run_id":"24361902f01945d08b74f18bc2cd9700","thread_id":"abf9d3acca894447b498abede0aa1f3b","user":{"id":"chi","realm":"users","groups":[],"role":"user","name":"chi","attributes":{}},"by_key":true,"visitor":null,"shared_thread":false,"history":[],"own_history":false,"attachments":[],"work":{"agent":"supervisor","rounds":[{"prompt":"What is the joint balance?","query":"","prefetched":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"What is the joint balance?","final":true},"bound":{},"id":"6e5b46603","key":"102502ae55f14fb1a881286b736106e8","result":null,"evidence":[],"extents":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"What is the joint balance?","query":"What is the joint balance?","prefetched":[],"text":"","calls":[{"tool":"balance","arguments":{"account":"joint"},"bound":{},"id":"203601c87","key":"a87c0741c8ec4cf488922b6eddb5676c","result":"","evidence":[1],"extents":[],"failed":false,"work":null,"approval":null,"started":false,"outcome":"done","hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"balance","args":{"account":"joint"},"tool_call_id":"203601c87","part_kind":"tool-call"}],"usage":{"input_tokens":180,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:00.893151Z","request_timestamp":"2027-01-02T11:42:00.891077Z","duration":"PT0.002463S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:42707/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false},{"prompt":"","query":"","prefetched":[],"text":"The balance is 999 dong [1].","calls":[],"raw":{"parts":[{"content":"The balance is 999 dong [1].","part_kind":"text"}],"usage":{"input_tokens":189,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":6,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:00.898855Z","request_timestamp":"2027-01-02T11:42:00.896696Z","duration":"PT0.002853S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:42707/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"stop"},"provider_response_id":"reply","finish_reason":"stop","state":"complete"},"stopped":false},{"prompt":"That answer did not pass the check. No evidence holds 999 dong.\n\nNot supported:\n- The balance is 999 dong [1].\n\nWrite the whole answer again, without mentioning this check. If the evidence lacks it, say so.","query":"","prefetched":[],"text":null,"calls":[],"raw":null,"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"approval":null,"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"What is the joint balance?","final":true},"tool_call_id":"6e5b46603","part_kind":"tool-call"}],"usage":{"input_tokens":184,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:00.888157Z","request_timestamp":"2027-01-02T11:42:00.884661Z","duration":"PT0.004009S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:42707/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"evidence":[{"text":"The balance is 420 dong.","title":"balance","location":"balance","kind":"function","request":"{\"account\": \"joint\"}","document_id":null,"url":null}],"charts":[],"drafts":[{"author":"teller","text":"The balance is 999 dong [1].","verdict":"FAIL","outcome":"answered","reason":"No evidence holds 999 dong.","query":"","unverified":["999 dong"],"unsupported":["The balance is 999 dong [1]."],"proofs":[],"retry":true,"error":"","stopped":false,"withheld":false}],"usage":{"model_calls":4,"input_tokens":865,"output_tokens":66,"cost":null},"usage_by_model":{"scripted":{"model_calls":4,"input_tokens":865,"output_tokens":66,"cost":null}},"cause":null,"seconds":0.053,"routed":false,"cut_short":false,"calls_under_way":0,"crashes":0}',NULL,'[]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('c2d891a4f9b445fd92a84522ac80982e','lotus','users','chi','balance',NULL,1.79889012095085883136e+09,0,1,'running',0,'74b72cde1cc8441dbf583aa9d49fb571',0,5,NULL,NULL,NULL,NULL,'What is my balance?','','{"thread_id":"balance","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"c2d891a4f9b445fd92a84522ac80982e","user_name":"chi","status":"running","question":"What is my balance?","attachments":[],"created_at":"2027-01-02T11:42:00.950859Z","answer":"","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null}',NULL,'{"version":1,"run_id":"c2d891a4f9b445fd92a84522ac80982e","thread_id":"balance","user":{"id":"chi","realm":"users","groups":[],"role":"user","name":"chi","attributes":{}},"by_key":true,"visitor":null,"shared_thread":false,"history":[{"question":"Lãi suất tiết kiệm?","answer":"Lãi suất tiết kiệm là 5,5%.","passed":true,"topic":"Tiết kiệm","sources":[{"location":"tiết kiệm.md","code":"","document_id":"5044a9b05dfa4b39bd7344386590490f"}],"specialists":["library"],"stopped":false,"handover":null}],"own_history":false,"attachments":[],"work":{"agent":"supervisor","rounds":[{"prompt":"What is my balance?","query":"","prefetched":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"What is my balance?","final":true},"bound":{},"id":"1e6da438d","key":"15ed751627a34e7b8f30e0713290ee7a","result":null,"evidence":[],"extents":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"What is my balance?","query":"What is my balance?","prefetched":[],"text":"","calls":[{"tool":"balance","arguments":{"account":"own"},"bound":{},"id":"54c0eb466","key":"ba0b10eacdd342ae9d92a933a66642d8","result":"","evidence":[1],"extents":[],"failed":false,"work":null,"approval":null,"started":false,"outcome":"done","hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"balance","args":{"account":"own"},"tool_call_id":"54c0eb466","part_kind":"tool-call"}],"usage":{"input_tokens":178,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:00.975043Z","request_timestamp":"2027-01-02T11:42:00.970805Z","duration":"PT0.004723S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:42707/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false},{"prompt":"","query":"","prefetched":[],"text":null,"calls":[],"raw":null,"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"approval":null,"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"What is my balance?","final":true},"tool_call_id":"1e6da438d","part_kind":"tool-call"}],"usage":{"input_tokens":250,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:00.965660Z","request_timestamp":"2027-01-02T11:42:00.957347Z","duration":"PT0.008876S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:42707/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"evidence":[{"text":"The balance is 420 dong.","title":"balance","location":"balance","kind":"function","request":"{\"account\": \"own\"}","document_id":null,"url":null}],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":428,"output_tokens":40,"cost":null},"usage_by_model":{"scripted":{"model_calls":2,"input_tokens":428,"output_tokens":40,"cost":null}},"cause":null,"seconds":0.024,"routed":false,"cut_short":false,"calls_under_way":0,"crashes":0}',NULL,'[]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('0a358d62eb644e7094b1d2c26e51820c','lotus','users','chi','balance',NULL,1.79889012100375699993e+09,0,1,'running',0,'behind',0,1,NULL,NULL,NULL,NULL,'Thanks!','','{"thread_id":"balance","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"0a358d62eb644e7094b1d2c26e51820c","user_name":"chi","status":"running","question":"Thanks!","attachments":[],"created_at":"2027-01-02T11:42:01.003757Z","answer":"","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null}',NULL,'{"version":1,"run_id":"0a358d62eb644e7094b1d2c26e51820c","thread_id":"balance","user":{"id":"chi","realm":"users","groups":[],"role":"user","name":"chi","attributes":{}},"by_key":true,"visitor":null,"shared_thread":false,"history":[],"own_history":false,"attachments":[],"work":{"agent":"supervisor","rounds":[{"prompt":"Thanks!","query":"","prefetched":[],"text":null,"calls":[],"raw":null,"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"evidence":[],"charts":[],"drafts":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"usage_by_model":{},"cause":null,"seconds":0.0,"routed":false,"cut_short":false,"calls_under_way":0,"crashes":0}',NULL,'[]',NULL,NULL,NULL);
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
INSERT INTO "deskhand_segments" VALUES(0,'6842196ad2cc4403b9eb6961caabe89a');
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
INSERT INTO "deskhand_sources" VALUES('DOCS_KEY','lotus','fc6525d4d84e4031',NULL,NULL,1.79889011293098855012e+09,NULL,1.79889011358862209322e+09,'{"indexed":1,"deleted":0,"failed":0,"skipped":{},"problems":[],"remarks":[]}');
INSERT INTO "deskhand_sources" VALUES('INTERNAL_KEY','lotus','427357323ee8e4bc',NULL,NULL,1.79889011292888593672e+09,NULL,1.79889011373219060894e+09,'{"indexed":1,"deleted":0,"failed":0,"skipped":{},"problems":[],"remarks":[]}');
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
INSERT INTO "deskhand_usage" VALUES('c6a79466f21b46be8b3c087fbfb2f36f','','lotus','2027-01-02','users','an','an','completed','PASS','answered','up',0.196,693,47,NULL);
INSERT INTO "deskhand_usage" VALUES('c6a79466f21b46be8b3c087fbfb2f36f','scripted','lotus','2027-01-02','users','an','an','completed','PASS','answered','up',0.196,693,47,NULL);
INSERT INTO "deskhand_usage" VALUES('2499d0a291584134b396d34980b67aad','','lotus','2027-01-02','users','an','an','completed','PASS','answered','down',0.1,798,47,NULL);
INSERT INTO "deskhand_usage" VALUES('2499d0a291584134b396d34980b67aad','scripted','lotus','2027-01-02','users','an','an','completed','PASS','answered','down',0.1,798,47,NULL);
INSERT INTO "deskhand_usage" VALUES('54d9a99df9924021ae8f556185c3d37a','','lotus','2027-01-02','users','an','an','completed','PASS','answered',NULL,0.092,1185,65,NULL);
INSERT INTO "deskhand_usage" VALUES('54d9a99df9924021ae8f556185c3d37a','scripted','lotus','2027-01-02','users','an','an','completed','PASS','answered',NULL,0.092,1185,65,NULL);
INSERT INTO "deskhand_usage" VALUES('47ee505e2e7442c782d5471824de4338','','lotus','2027-01-02','users','an','an','cancelled',NULL,NULL,NULL,0.021,393,40,NULL);
INSERT INTO "deskhand_usage" VALUES('47ee505e2e7442c782d5471824de4338','scripted','lotus','2027-01-02','users','an','an','cancelled',NULL,NULL,NULL,0.021,393,40,NULL);
INSERT INTO "deskhand_usage" VALUES('da689c2d3e4342fe814e7b47f6908e2e','','lotus','2027-01-02','users','an','an','completed','PASS','answered',NULL,0.08,856,65,NULL);
INSERT INTO "deskhand_usage" VALUES('da689c2d3e4342fe814e7b47f6908e2e','scripted','lotus','2027-01-02','users','an','an','completed','PASS','answered',NULL,0.08,856,65,NULL);
INSERT INTO "deskhand_usage" VALUES('e9e3a29c72654207bf58bc43efcd7837','','lotus','2027-01-02','users','an','an','completed','PASS','answered',NULL,0.924,886,65,NULL);
INSERT INTO "deskhand_usage" VALUES('e9e3a29c72654207bf58bc43efcd7837','scripted','lotus','2027-01-02','users','an','an','completed','PASS','answered',NULL,0.924,886,65,NULL);
INSERT INTO "deskhand_usage" VALUES('d4a1d401ff224e3991627627f5a87514','','lotus','2027-01-02','users','an','an','failed',NULL,NULL,NULL,0.006,0,0,NULL);
INSERT INTO "deskhand_usage" VALUES('0e7aa2c230e04570ac21b52f76967aa0','','lotus','2027-01-02','service:shop','李','','completed','PASS','answered',NULL,0.104,561,43,NULL);
INSERT INTO "deskhand_usage" VALUES('0e7aa2c230e04570ac21b52f76967aa0','scripted','lotus','2027-01-02','service:shop','李','','completed','PASS','answered',NULL,0.104,561,43,NULL);
INSERT INTO "deskhand_usage" VALUES('d935d528297e4fa5b63a30aef33450dc','','lotus','2027-01-02','users','chi','chi','waiting',NULL,NULL,NULL,0.014,374,60,NULL);
INSERT INTO "deskhand_usage" VALUES('d935d528297e4fa5b63a30aef33450dc','scripted','lotus','2027-01-02','users','chi','chi','waiting',NULL,NULL,NULL,0.014,374,60,NULL);
INSERT INTO "deskhand_usage" VALUES('b4f82fa0cc584836a525e463660c0abb','','lotus','2027-01-02','users','chi','chi','waiting',NULL,NULL,NULL,0.009,189,20,NULL);
INSERT INTO "deskhand_usage" VALUES('b4f82fa0cc584836a525e463660c0abb','scripted','lotus','2027-01-02','users','chi','chi','waiting',NULL,NULL,NULL,0.009,189,20,NULL);
INSERT INTO "deskhand_usage" VALUES('c96e6908dff94ba2a276386e9b55a072','','lotus','2027-01-02','users','chi','chi','completed','PASS','answered',NULL,0.068,652,47,NULL);
INSERT INTO "deskhand_usage" VALUES('c96e6908dff94ba2a276386e9b55a072','scripted','lotus','2027-01-02','users','chi','chi','completed','PASS','answered',NULL,0.068,652,47,NULL);
INSERT INTO "deskhand_usage" VALUES('1c98d09ccfb64faeba7dc60e44bd4fae','','lotus','2027-01-02','users','chi','chi','waiting',NULL,NULL,NULL,0.018,374,40,NULL);
INSERT INTO "deskhand_usage" VALUES('1c98d09ccfb64faeba7dc60e44bd4fae','scripted','lotus','2027-01-02','users','chi','chi','waiting',NULL,NULL,NULL,0.018,374,40,NULL);
CREATE TABLE deskhand_vectors (
	passage_id INTEGER NOT NULL, 
	model TEXT NOT NULL, 
	dimensions INTEGER NOT NULL, 
	vector BLOB NOT NULL, 
	PRIMARY KEY (passage_id), 
	FOREIGN KEY(passage_id) REFERENCES deskhand_passages (id) ON DELETE CASCADE
);
INSERT INTO "deskhand_vectors" VALUES(1,'openai-compatible:scripted',5,X'9AC8CB3D00000000C1BA7E3F0000000000000000');
INSERT INTO "deskhand_vectors" VALUES(2,'openai-compatible:scripted',5,X'9AC8CB3D000000000000000000000000C1BA7E3F');
INSERT INTO "deskhand_vectors" VALUES(3,'openai-compatible:scripted',5,X'9AC8CB3DC1BA7E3F000000000000000000000000');
INSERT INTO "deskhand_vectors" VALUES(4,'openai-compatible:scripted',5,X'9AC8CB3D0000000000000000C1BA7E3F00000000');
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
INSERT INTO "deskhand_workers" VALUES('74b72cde1cc8441dbf583aa9d49fb571',1,1.79889012076433348662e+09,'lotus');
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
INSERT INTO "queues" VALUES('8F95C22397B1DDA5A96AC9CB60BD8594','deskhand:lotus',NULL,200,NULL,NULL,1,0,1.0,1798890112000,1798890112859,'deskhand',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('DAD36087CA8E9965FB868F51BEE0D3B1','deskhand-sync:lotus',NULL,2,NULL,NULL,1,0,1.0,1798890112000,1798890112889,'deskhand',NULL,NULL,NULL,NULL);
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
INSERT INTO "workflow_input" VALUES('da689c2d3e4342fe814e7b47f6908e2e:1','{"namedArgs":{},"positionalArgs":["da689c2d3e4342fe814e7b47f6908e2e",1,null]}',1798890120000);
INSERT INTO "workflow_input" VALUES('e9e3a29c72654207bf58bc43efcd7837:1','{"namedArgs":{},"positionalArgs":["e9e3a29c72654207bf58bc43efcd7837",1,null]}',1798890120000);
INSERT INTO "workflow_input" VALUES('d4a1d401ff224e3991627627f5a87514:0','{"namedArgs":{},"positionalArgs":["d4a1d401ff224e3991627627f5a87514",0,null]}',1798890120000);
INSERT INTO "workflow_input" VALUES('1c98d09ccfb64faeba7dc60e44bd4fae:1','{"namedArgs":{},"positionalArgs":["1c98d09ccfb64faeba7dc60e44bd4fae",1,null]}',1798890120000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_output" VALUES('da689c2d3e4342fe814e7b47f6908e2e:1','null',NULL,1798890120000);
INSERT INTO "workflow_output" VALUES('e9e3a29c72654207bf58bc43efcd7837:1','null',NULL,1798890120000);
INSERT INTO "workflow_output" VALUES('d4a1d401ff224e3991627627f5a87514:0','null',NULL,1798890120000);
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
INSERT INTO "workflow_status" VALUES('da689c2d3e4342fe814e7b47f6908e2e:1','SUCCESS','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'74b72cde1cc8441dbf583aa9d49fb571',1798890120000,1798890120000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798890120000,NULL,1,NULL,NULL,NULL,NULL,'portable_json',NULL,0,0,1798890120000,'null',NULL,NULL,0,'deskhand','33f666a0-8879-4e01-93f6-3a2f2acaa7f6',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('e9e3a29c72654207bf58bc43efcd7837:1','SUCCESS','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'74b72cde1cc8441dbf583aa9d49fb571',1798890120000,1798890120000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798890120000,NULL,1,NULL,NULL,NULL,NULL,'portable_json',NULL,0,0,1798890120000,'null',NULL,NULL,0,'deskhand','1ef26f22-b723-4cf1-b0cb-d512a738ecef',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('d4a1d401ff224e3991627627f5a87514:0','SUCCESS','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'74b72cde1cc8441dbf583aa9d49fb571',1798890120000,1798890120000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798890120000,NULL,2,NULL,NULL,NULL,NULL,'portable_json',NULL,0,0,1798890120000,'null',NULL,NULL,0,'deskhand','e1531cd0-3cf9-49b3-8af3-cacf9ff4356c',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('1c98d09ccfb64faeba7dc60e44bd4fae:1','PENDING','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'74b72cde1cc8441dbf583aa9d49fb571',1798890120000,1798890120000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798890120000,NULL,1,NULL,NULL,'03f0c7d4-e9e4-4a40-8002-1b8cddb0d216',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'deskhand','96e164c2-1461-433a-b6c3-631c4a05806f',NULL,NULL,NULL,NULL,NULL);
CREATE INDEX deskhand_runs_age ON deskhand_runs (created_at);
CREATE INDEX deskhand_runs_status ON deskhand_runs (status, worker);
CREATE INDEX deskhand_runs_thread ON deskhand_runs (realm, user_id, thread_id, created_at);
CREATE INDEX deskhand_approvals_announce ON deskhand_approvals (announce_at);
CREATE INDEX deskhand_approvals_run ON deskhand_approvals (run_id);
CREATE INDEX deskhand_approvals_status ON deskhand_approvals (status, expires_at);
CREATE INDEX ix_deskhand_passages_document_id ON deskhand_passages (document_id);
CREATE UNIQUE INDEX deskhand_runs_idempotency ON deskhand_runs (team, realm, user_id, idempotency_key);
CREATE INDEX deskhand_runs_unfinished ON deskhand_runs (status, realm, user_id, thread_id);
CREATE INDEX ix_deskhand_answers_team ON deskhand_answers (team);
CREATE INDEX deskhand_usage_day ON deskhand_usage (team, day, model, realm, user_id);
CREATE INDEX deskhand_attachments_thread ON deskhand_attachments (realm, user_id, thread_id);
CREATE INDEX deskhand_handovers_thread ON deskhand_handovers (team, realm, user_id, thread_id);
CREATE INDEX deskhand_deliveries_due ON deskhand_deliveries (changes);
CREATE INDEX deskhand_deliveries_held ON deskhand_deliveries (held_until);
CREATE INDEX deskhand_deliveries_run ON deskhand_deliveries (run_id);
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
INSERT INTO "sqlite_sequence" VALUES('deskhand_passages',4);
COMMIT;
