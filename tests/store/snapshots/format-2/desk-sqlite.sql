BEGIN TRANSACTION;
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('7826f964-854e-4f02-a417-aae4d75203f8','1',1798890139000,1798890139000,'deskhand');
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
INSERT INTO "deskhand_allowances" VALUES('lotus','2027-01-02','5d7af4eec5e5447a37d66a274bba4e28',3.0,0.0,0.0,862.0,4.80000000000000044686e-03);
INSERT INTO "deskhand_allowances" VALUES('lotus','2027-01-02','channel:visitors',3.0,0.0,0.0,862.0,4.80000000000000044686e-03);
INSERT INTO "deskhand_allowances" VALUES('lotus','2027-01-02','01c567e7605d2c56a547302ce1e1e450',1.0,0.0,0.0,613.0,0.003495);
INSERT INTO "deskhand_allowances" VALUES('lotus','2027-01-02','channel:customers',1.0,0.0,0.0,613.0,0.003495);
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
INSERT INTO "deskhand_answers" VALUES('9b2652c4f6e64409bf148f90cd722a66','lotus','Is there parking?','Parking is free for 90 minutes.','["staff"]','root',1.79889014442799043654e+09);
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
INSERT INTO "deskhand_approvals" VALUES('56377e686016453fa6ebbb2f299575d4','cbf5c1dfd1674147b8dbf986d497fbcb','channel:slack','an',NULL,'open',1.79889014697760128971e+09,NULL,1.79889014697988557818e+09,'{"id":"56377e686016453fa6ebbb2f299575d4","run_id":"cbf5c1dfd1674147b8dbf986d497fbcb","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"an","user_name":"An","by":null,"requested_at":"2027-01-02T11:42:26.977647Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null}','lotus');
INSERT INTO "deskhand_approvals" VALUES('1ad4d534993d4d26b2a39941a029e27e','4a93e6b4c49d43f8afa275e9d8dc85cf','channel:teams','an',NULL,'open',1.798890150669100523e+09,NULL,1.79889015067213368414e+09,'{"id":"1ad4d534993d4d26b2a39941a029e27e","run_id":"4a93e6b4c49d43f8afa275e9d8dc85cf","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"an","user_name":"An","by":null,"requested_at":"2027-01-02T11:42:30.669144Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null}','lotus');
CREATE TABLE deskhand_attachments (
	id TEXT NOT NULL, 
	realm TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	thread_id TEXT, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES deskhand_documents (id) ON DELETE CASCADE
);
INSERT INTO "deskhand_attachments" VALUES('4837446a4b2f48a49fa2278576f92865','users','an','offer',1.7988901435719881058e+09);
INSERT INTO "deskhand_attachments" VALUES('10e8ca87a1164eaf9a59ee21de225cac','users','an','offer',1.7988901436044862271e+09);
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
INSERT INTO "deskhand_deliveries" VALUES('slack-98336d9d1b684756455f4db2c62d0d39','lotus','slack','dm-an','{"id":"1.0","room":"dm-an","thread":"","reply_to":{},"shared":false,"user_id":"an","user_name":"","text":"","has_files":false,"language":"English","refusal":""}','97c632d807c8432c8fd2d56fab13b062','[["9.1", "9b58d74ea7543253"]]',1.79889014489312672618e+09,1.79889014695001411437e+09,0,0,NULL);
INSERT INTO "deskhand_deliveries" VALUES('slack-fc5bbedf73a58f7e079c735321d670c3','lotus','slack','dm-an','{"id":"2.0","room":"dm-an","thread":"","reply_to":{},"shared":false,"user_id":"an","user_name":"","text":"","has_files":false,"language":null,"refusal":""}','cbf5c1dfd1674147b8dbf986d497fbcb','[["9.2", "2f8ac6cb92304528"]]',1.79889014597409558292e+09,1.79889014899007844928e+09,0,0,NULL);
INSERT INTO "deskhand_deliveries" VALUES('teams-98336d9d1b684756455f4db2c62d0d39','lotus','teams','dm-an','{"id":"1.0","room":"dm-an","thread":"","reply_to":{"service_url":"TEAMS_URL/"},"shared":false,"user_id":"an","user_name":"An","text":"","has_files":false,"language":"English","refusal":""}','f66be77a8b5e40f3a25a8c071791fd53','[["9.1", "faa58a06ce189cf1"], ["9.2", "9168c57a9b23297b"]]',1.79889014806487107273e+09,1.79889015064908885954e+09,0,0,NULL);
INSERT INTO "deskhand_deliveries" VALUES('teams-fc5bbedf73a58f7e079c735321d670c3','lotus','teams','dm-an','{"id":"2.0","room":"dm-an","thread":"","reply_to":{"service_url":"TEAMS_URL/"},"shared":false,"user_id":"an","user_name":"An","text":"","has_files":false,"language":null,"refusal":""}','4a93e6b4c49d43f8afa275e9d8dc85cf','[["9.4", "be9eb26966a32375"]]',1.79889015020203924186e+09,1.798890151678299427e+09,0,0,NULL);
INSERT INTO "deskhand_deliveries" VALUES('slack-4c3db46f098693baaac01ffaf131acbe','lotus','slack','dm-chi-slack','{"id":"3.0","room":"dm-chi-slack","thread":"","reply_to":{},"shared":false,"user_id":"chi-slack","user_name":"","text":"","has_files":false,"language":"Chinese","refusal":""}','c13f35cbab534fe79c264db0d3b06768','[]',1.79889015421905612947e+09,1.79889015526542234415e+09,2,1,NULL);
INSERT INTO "deskhand_deliveries" VALUES('teams-daad6d291bbd5913fe6aa7ad1372eee0','lotus','teams','dm-chi-teams','{"id":"3.0","room":"dm-chi-teams","thread":"","reply_to":{"service_url":"TEAMS_URL/"},"shared":false,"user_id":"chi-teams","user_name":"Chi-Teams","text":"","has_files":false,"language":"Chinese","refusal":""}','916bbf675da64e74bc3e9ab06f727e60','[]',1.79889015422425103192e+09,1.79889015530097579956e+09,2,1,NULL);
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
INSERT INTO "deskhand_documents" VALUES('d78b966813b347109e7086bbf2758324','library','/TEAM_FOLDER/docs','贷款/房贷.md','[]','indexed','','34:1798890137239466720:1798890137239466720:deskhand=0.2.0,vietnamese=True,ocr=True','6a03043e990d0181403409354bc92ecc82846b64d11c67d3cf61b9726cb34181',34,1,'lotus','.md',NULL,1,1.79889014018677592275e+09);
INSERT INTO "deskhand_documents" VALUES('8b83ceff9cc843a4a5def6c4058f6118','library','/TEAM_FOLDER/internal','vault.md','["staff"]','indexed','','38:1798890137239513499:1798890137239513499:deskhand=0.2.0,vietnamese=True,ocr=True','4a8571d6073f1e6c8dbe47cde65dcfa594bb9cd45ce0c41fbffe072c4b521122',38,1,'lotus','.md',NULL,1,1798890140.27356);
INSERT INTO "deskhand_documents" VALUES('bd03053ffe0f471781d042fe10fe8049','library','SITE_URL/guide/','index.html','[]','indexed','','3548ee9245dabcf9675378aea09a98c205ba7a9f22e41eb6da54e18593ff4333:deskhand=0.2.0,vietnamese=True,ocr=True','821617835e84e109b050f72136fc3ba04c9355c351acaafd3614c78e123e9dc1',104,1,'lotus','.html','SITE_URL/guide/',1,1.79889014092844295501e+09);
INSERT INTO "deskhand_documents" VALUES('88a598b8e54745609d601a5489f9cb7e','library','SITE_URL/guide/','hours.html','[]','indexed','','a48de011fd557efc21fea4439ca8b4452a4d5d7d43b8cfbed5f1edc1fef06bd1:deskhand=0.2.0,vietnamese=True,ocr=True','4fa6769fd9312facf921550d697699ed661f984db1cd6a5b290818eb3f3ef14a',85,1,'lotus','.html','SITE_URL/guide/hours',1,1.79889014093653607363e+09);
INSERT INTO "deskhand_documents" VALUES('4837446a4b2f48a49fa2278576f92865','attachment:4837446a4b2f48a49fa2278576f92865','','ưu đãi.md','[]','indexed','','deskhand=0.2.0,vietnamese=True,ocr=True','974e68fd8a2f62f39cc450b962fd936825e8c243a7f57fd9df4287a9484eaf00',22,1,'lotus','',NULL,1,1.79889014356855607033e+09);
INSERT INTO "deskhand_documents" VALUES('10e8ca87a1164eaf9a59ee21de225cac','attachment:10e8ca87a1164eaf9a59ee21de225cac','','预算.csv','[]','indexed','','deskhand=0.2.0,vietnamese=True,ocr=True','565098136c0252c63cacc2f399659570ebb2ac3daed8649785187eb7b88840cf',29,1,'lotus','',NULL,1,1.7988901436019239426e+09);
CREATE TABLE deskhand_events (
	run_id TEXT NOT NULL, 
	id INTEGER NOT NULL, 
	type TEXT NOT NULL, 
	body TEXT, 
	PRIMARY KEY (run_id, id), 
	FOREIGN KEY(run_id) REFERENCES deskhand_runs (id) ON DELETE CASCADE
);
INSERT INTO "deskhand_events" VALUES('60de3c8447a74b629d57a4b47b647d08',1,'run','{"type":"run","run_id":"60de3c8447a74b629d57a4b47b647d08","thread_id":"offer"}');
INSERT INTO "deskhand_events" VALUES('60de3c8447a74b629d57a4b47b647d08',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"What is the offer?","call":"6b7b94ce3211","at":0.062,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('60de3c8447a74b629d57a4b47b647d08',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_attachments","content":"{\"query\": \"What is the offer?\"}","call":"5a0e9f1535dc","at":0.431,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('60de3c8447a74b629d57a4b47b647d08',4,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"What is the offer?\"}","call":"400b4a91519f","at":0.432,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('60de3c8447a74b629d57a4b47b647d08',5,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_attachments","content":"[1] ưu đãi.md\nThe offer is TAMARIND.\n\n[2] 预算.csv\nitem: rent | amount: 1200\nitem: tea | amount: 30","call":"5a0e9f1535dc","at":0.483,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('60de3c8447a74b629d57a4b47b647d08',6,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[3] index.html | Guide\nRead about our hours.\n\n[4] hours.html | Hours\nThe branch opens at 9.\n\n[5] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[6] vault.md | Vault\nThe vault''s door opens at 8.","call":"400b4a91519f","at":0.484,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('60de3c8447a74b629d57a4b47b647d08',7,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.504,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('60de3c8447a74b629d57a4b47b647d08',8,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"The offer is TAMARIND [1].","call":"6b7b94ce3211","at":0.504,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('60de3c8447a74b629d57a4b47b647d08',9,'token','{"type":"token","content":"The offer is TAMARIND [1].","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('60de3c8447a74b629d57a4b47b647d08',10,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"f607fc52d900","at":0.506,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('60de3c8447a74b629d57a4b47b647d08',11,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"f607fc52d900","at":0.538,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('60de3c8447a74b629d57a4b47b647d08',12,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.538,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('60de3c8447a74b629d57a4b47b647d08',13,'done',NULL);
INSERT INTO "deskhand_events" VALUES('8068ccb0a4764a1fa140dbf4b7e50e76',1,'run','{"type":"run","run_id":"8068ccb0a4764a1fa140dbf4b7e50e76","thread_id":"1009cf14c372405c8898474deae68bcb"}');
INSERT INTO "deskhand_events" VALUES('8068ccb0a4764a1fa140dbf4b7e50e76',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"Is there parking?","call":"e18866efb28f","at":0.005,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('8068ccb0a4764a1fa140dbf4b7e50e76',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"Is there parking?\"}","call":"b8e9c29199a1","at":0.005,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('8068ccb0a4764a1fa140dbf4b7e50e76',4,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] index.html | Guide\nRead about our hours.\n\n[2] hours.html | Hours\nThe branch opens at 9.\n\n[3] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[4] vault.md | Vault\nThe vault''s door opens at 8.","call":"b8e9c29199a1","at":0.028,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('8068ccb0a4764a1fa140dbf4b7e50e76',5,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.034,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('8068ccb0a4764a1fa140dbf4b7e50e76',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"I searched, and could not find that.","call":"e18866efb28f","at":0.034,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('8068ccb0a4764a1fa140dbf4b7e50e76',7,'token','{"type":"token","content":"I searched, and could not find that.","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('8068ccb0a4764a1fa140dbf4b7e50e76',8,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"a73e5b2fd741","at":0.035,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('8068ccb0a4764a1fa140dbf4b7e50e76',9,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"a73e5b2fd741","at":0.066,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('8068ccb0a4764a1fa140dbf4b7e50e76',10,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.066,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('8068ccb0a4764a1fa140dbf4b7e50e76',11,'done',NULL);
INSERT INTO "deskhand_events" VALUES('10d47c4fd7db4c05993432d00af9cf6b',1,'run','{"type":"run","run_id":"10d47c4fd7db4c05993432d00af9cf6b","thread_id":"300f19a6cb374f29a447811f7ebc628b"}');
INSERT INTO "deskhand_events" VALUES('10d47c4fd7db4c05993432d00af9cf6b',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"Có phòng tập không?","call":"b80b12fbf77c","at":0.005,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('10d47c4fd7db4c05993432d00af9cf6b',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"Có phòng tập không?\"}","call":"ce76b243e304","at":0.006,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('10d47c4fd7db4c05993432d00af9cf6b',4,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] index.html | Guide\nRead about our hours.\n\n[2] hours.html | Hours\nThe branch opens at 9.\n\n[3] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[4] vault.md | Vault\nThe vault''s door opens at 8.","call":"ce76b243e304","at":0.029,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('10d47c4fd7db4c05993432d00af9cf6b',5,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.034,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('10d47c4fd7db4c05993432d00af9cf6b',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"I searched, and could not find that.","call":"b80b12fbf77c","at":0.034,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('10d47c4fd7db4c05993432d00af9cf6b',7,'token','{"type":"token","content":"I searched, and could not find that.","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('10d47c4fd7db4c05993432d00af9cf6b',8,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"d56ebc5ab134","at":0.035,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('10d47c4fd7db4c05993432d00af9cf6b',9,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"d56ebc5ab134","at":0.066,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('10d47c4fd7db4c05993432d00af9cf6b',10,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.066,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('10d47c4fd7db4c05993432d00af9cf6b',11,'done',NULL);
INSERT INTO "deskhand_events" VALUES('e1f3ba13dad6462a97781bb99b976468',1,'run','{"type":"run","run_id":"e1f3ba13dad6462a97781bb99b976468","thread_id":"e47aaae7b4d34acb83f678f5c8588a19"}');
INSERT INTO "deskhand_events" VALUES('e1f3ba13dad6462a97781bb99b976468',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"Do you sell gold?","call":"b5b9a58069d5","at":0.005,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('e1f3ba13dad6462a97781bb99b976468',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"Do you sell gold?\"}","call":"45de2eee7397","at":0.005,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('e1f3ba13dad6462a97781bb99b976468',4,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] index.html | Guide\nRead about our hours.\n\n[2] hours.html | Hours\nThe branch opens at 9.\n\n[3] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[4] vault.md | Vault\nThe vault''s door opens at 8.","call":"45de2eee7397","at":0.034,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('e1f3ba13dad6462a97781bb99b976468',5,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.041,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('e1f3ba13dad6462a97781bb99b976468',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"I searched, and could not find that.","call":"b5b9a58069d5","at":0.041,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('e1f3ba13dad6462a97781bb99b976468',7,'token','{"type":"token","content":"I searched, and could not find that.","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('e1f3ba13dad6462a97781bb99b976468',8,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"59264d29ca3c","at":0.043,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('e1f3ba13dad6462a97781bb99b976468',9,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"59264d29ca3c","at":0.074,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('e1f3ba13dad6462a97781bb99b976468',10,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.075,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('e1f3ba13dad6462a97781bb99b976468',11,'done',NULL);
INSERT INTO "deskhand_events" VALUES('ee2c9bbc3691473d847f35ad5f3c556f',1,'run','{"type":"run","run_id":"ee2c9bbc3691473d847f35ad5f3c556f","thread_id":"60e0b4b377a0475ebc7a46c2aef7c3ae"}');
INSERT INTO "deskhand_events" VALUES('ee2c9bbc3691473d847f35ad5f3c556f',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"Is there parking?","call":"b8b1c7893832","at":0.01,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ee2c9bbc3691473d847f35ad5f3c556f',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"approved_answers","content":"{\"query\": \"Is there parking?\"}","call":"cfdf5335a082","at":0.011,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ee2c9bbc3691473d847f35ad5f3c556f',4,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"Is there parking?\"}","call":"7ea0bc5e2616","at":0.011,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ee2c9bbc3691473d847f35ad5f3c556f',5,'step','{"type":"step","status":"tool_end","agent":"library","tool":"approved_answers","content":"[1] Approved answer, root, 2027-01-02 | Is there parking?\nParking is free for 90 minutes.\n\nAn admin approved this. If it answers the task, it goes before any other evidence.","call":"cfdf5335a082","at":0.011,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ee2c9bbc3691473d847f35ad5f3c556f',6,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[2] index.html | Guide\nRead about our hours.\n\n[3] hours.html | Hours\nThe branch opens at 9.\n\n[4] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[5] vault.md | Vault\nThe vault''s door opens at 8.","call":"7ea0bc5e2616","at":0.037,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ee2c9bbc3691473d847f35ad5f3c556f',7,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.045,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ee2c9bbc3691473d847f35ad5f3c556f',8,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"Parking is free for 90 minutes [1].","call":"b8b1c7893832","at":0.045,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ee2c9bbc3691473d847f35ad5f3c556f',9,'token','{"type":"token","content":"Parking is free for 90 minutes [1].","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('ee2c9bbc3691473d847f35ad5f3c556f',10,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"64cca1720ef6","at":0.048,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ee2c9bbc3691473d847f35ad5f3c556f',11,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"64cca1720ef6","at":0.08,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('ee2c9bbc3691473d847f35ad5f3c556f',12,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.08,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('ee2c9bbc3691473d847f35ad5f3c556f',13,'done',NULL);
INSERT INTO "deskhand_events" VALUES('4ff21aca852a4b02b45d43627a13029f',1,'run','{"type":"run","run_id":"4ff21aca852a4b02b45d43627a13029f","thread_id":"web"}');
INSERT INTO "deskhand_events" VALUES('4ff21aca852a4b02b45d43627a13029f',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"When does the branch open?","call":"7793cfecab07","at":0.006,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('4ff21aca852a4b02b45d43627a13029f',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"When does the branch open?\"}","call":"e52601f6d95c","at":0.006,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('4ff21aca852a4b02b45d43627a13029f',4,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] hours.html | Hours\nThe branch opens at 9.\n\n[2] index.html | Guide\nRead about our hours.\n\n[3] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。","call":"e52601f6d95c","at":0.034,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('4ff21aca852a4b02b45d43627a13029f',5,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.039,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('4ff21aca852a4b02b45d43627a13029f',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"The branch opens at 9 [1].","call":"7793cfecab07","at":0.039,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('4ff21aca852a4b02b45d43627a13029f',7,'token','{"type":"token","content":"The branch opens at 9 [1].","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('4ff21aca852a4b02b45d43627a13029f',8,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"179d7ce701b2","at":0.041,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('4ff21aca852a4b02b45d43627a13029f',9,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"179d7ce701b2","at":0.073,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('4ff21aca852a4b02b45d43627a13029f',10,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.073,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('4ff21aca852a4b02b45d43627a13029f',11,'done',NULL);
INSERT INTO "deskhand_events" VALUES('25cda529f50a4b0c973ba578fbdfc8f9',1,'run','{"type":"run","run_id":"25cda529f50a4b0c973ba578fbdfc8f9","thread_id":"loan"}');
INSERT INTO "deskhand_events" VALUES('25cda529f50a4b0c973ba578fbdfc8f9',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是多少？","call":"cbed04f5be76","at":0.008,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('25cda529f50a4b0c973ba578fbdfc8f9',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"房贷利率是多少？\"}","call":"e6d1e5c95769","at":0.008,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('25cda529f50a4b0c973ba578fbdfc8f9',4,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[2] index.html | Guide\nRead about our hours.\n\n[3] hours.html | Hours\nThe branch opens at 9.","call":"e6d1e5c95769","at":0.034,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('25cda529f50a4b0c973ba578fbdfc8f9',5,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.041,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('25cda529f50a4b0c973ba578fbdfc8f9',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是 7.2% [1].","call":"cbed04f5be76","at":0.041,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('25cda529f50a4b0c973ba578fbdfc8f9',7,'token','{"type":"token","content":"房贷利率是 7.2% [1].","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('25cda529f50a4b0c973ba578fbdfc8f9',8,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"18fe3e6203f7","at":0.042,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('25cda529f50a4b0c973ba578fbdfc8f9',9,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"18fe3e6203f7","at":0.073,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('25cda529f50a4b0c973ba578fbdfc8f9',10,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.073,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('25cda529f50a4b0c973ba578fbdfc8f9',11,'done',NULL);
INSERT INTO "deskhand_events" VALUES('c02ec103b4fa4e67b6d8ae0ab8c908fa',1,'run','{"type":"run","run_id":"c02ec103b4fa4e67b6d8ae0ab8c908fa","thread_id":"past"}');
INSERT INTO "deskhand_events" VALUES('c02ec103b4fa4e67b6d8ae0ab8c908fa',2,'token','{"type":"token","content":"You are welcome.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('c02ec103b4fa4e67b6d8ae0ab8c908fa',3,'done',NULL);
INSERT INTO "deskhand_events" VALUES('354b5286b0d54dd7b73e472c07404285',1,'run','{"type":"run","run_id":"354b5286b0d54dd7b73e472c07404285","thread_id":"past"}');
INSERT INTO "deskhand_events" VALUES('354b5286b0d54dd7b73e472c07404285',2,'token','{"type":"token","content":"Nobody is there just now. Your request is waiting, and the reply will come here.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('354b5286b0d54dd7b73e472c07404285',3,'done',NULL);
INSERT INTO "deskhand_events" VALUES('475e66451db341809f9fabda1ec81e1b',1,'run','{"type":"run","run_id":"475e66451db341809f9fabda1ec81e1b","thread_id":"past"}');
INSERT INTO "deskhand_events" VALUES('475e66451db341809f9fabda1ec81e1b',2,'token','{"type":"token","content":"lan has joined the conversation.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('475e66451db341809f9fabda1ec81e1b',3,'done',NULL);
INSERT INTO "deskhand_events" VALUES('aa9749305d4446dd977a42e62e9a3396',1,'run','{"type":"run","run_id":"aa9749305d4446dd977a42e62e9a3396","thread_id":"past"}');
INSERT INTO "deskhand_events" VALUES('aa9749305d4446dd977a42e62e9a3396',2,'done',NULL);
INSERT INTO "deskhand_events" VALUES('09c94840f83f40e8aa0cade71bc00215',1,'run','{"type":"run","run_id":"09c94840f83f40e8aa0cade71bc00215","thread_id":"past"}');
INSERT INTO "deskhand_events" VALUES('09c94840f83f40e8aa0cade71bc00215',2,'token','{"type":"token","content":"Tôi đang kiểm tra.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('09c94840f83f40e8aa0cade71bc00215',3,'done',NULL);
INSERT INTO "deskhand_events" VALUES('37a68420eb1a4af68d2a2926ebc9d62b',1,'run','{"type":"run","run_id":"37a68420eb1a4af68d2a2926ebc9d62b","thread_id":"past"}');
INSERT INTO "deskhand_events" VALUES('37a68420eb1a4af68d2a2926ebc9d62b',2,'token','{"type":"token","content":"You are talking to the assistant again.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('37a68420eb1a4af68d2a2926ebc9d62b',3,'done',NULL);
INSERT INTO "deskhand_events" VALUES('d67850f0a2d04d43a92dbc61d31885ef',1,'run','{"type":"run","run_id":"d67850f0a2d04d43a92dbc61d31885ef","thread_id":"help"}');
INSERT INTO "deskhand_events" VALUES('d67850f0a2d04d43a92dbc61d31885ef',2,'token','{"type":"token","content":"You are welcome.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('d67850f0a2d04d43a92dbc61d31885ef',3,'done',NULL);
INSERT INTO "deskhand_events" VALUES('905ec0516e3b4602b188de580421e011',1,'run','{"type":"run","run_id":"905ec0516e3b4602b188de580421e011","thread_id":"help"}');
INSERT INTO "deskhand_events" VALUES('905ec0516e3b4602b188de580421e011',2,'token','{"type":"token","content":"I have asked a person to join. Until they do, you can go on asking me.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('905ec0516e3b4602b188de580421e011',3,'done',NULL);
INSERT INTO "deskhand_events" VALUES('6360b0fa5a7c454fb5c32dd25fb10f1e',1,'run','{"type":"run","run_id":"6360b0fa5a7c454fb5c32dd25fb10f1e","thread_id":"help"}');
INSERT INTO "deskhand_events" VALUES('6360b0fa5a7c454fb5c32dd25fb10f1e',2,'token','{"type":"token","content":"lan has joined the conversation.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('6360b0fa5a7c454fb5c32dd25fb10f1e',3,'done',NULL);
INSERT INTO "deskhand_events" VALUES('a06ab08ddf374c10a415d846fb030b4f',1,'run','{"type":"run","run_id":"a06ab08ddf374c10a415d846fb030b4f","thread_id":"help"}');
INSERT INTO "deskhand_events" VALUES('a06ab08ddf374c10a415d846fb030b4f',2,'done',NULL);
INSERT INTO "deskhand_events" VALUES('b0998fec521f4f2e8f78cfe28534f312',1,'run','{"type":"run","run_id":"b0998fec521f4f2e8f78cfe28534f312","thread_id":"help"}');
INSERT INTO "deskhand_events" VALUES('b0998fec521f4f2e8f78cfe28534f312',2,'token','{"type":"token","content":"Tôi đang kiểm tra.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('b0998fec521f4f2e8f78cfe28534f312',3,'done',NULL);
INSERT INTO "deskhand_events" VALUES('6cd49204633749e5bb4e5b1b48ed1c76',1,'run','{"type":"run","run_id":"6cd49204633749e5bb4e5b1b48ed1c76","thread_id":"web"}');
INSERT INTO "deskhand_events" VALUES('6cd49204633749e5bb4e5b1b48ed1c76',2,'token','{"type":"token","content":"You are welcome.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('6cd49204633749e5bb4e5b1b48ed1c76',3,'done',NULL);
INSERT INTO "deskhand_events" VALUES('f28f7396026845c580262b405cdd9a88',1,'run','{"type":"run","run_id":"f28f7396026845c580262b405cdd9a88","thread_id":"web"}');
INSERT INTO "deskhand_events" VALUES('f28f7396026845c580262b405cdd9a88',2,'token','{"type":"token","content":"I have asked a person to join. Until they do, you can go on asking me.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('f28f7396026845c580262b405cdd9a88',3,'done',NULL);
INSERT INTO "deskhand_events" VALUES('97c632d807c8432c8fd2d56fab13b062',1,'run','{"type":"run","run_id":"97c632d807c8432c8fd2d56fab13b062","thread_id":"slack-407f32706ca584f5f6069d72f1f4f612"}');
INSERT INTO "deskhand_events" VALUES('97c632d807c8432c8fd2d56fab13b062',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"When does the branch open?","call":"9bed4273c123","at":0.005,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('97c632d807c8432c8fd2d56fab13b062',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"When does the branch open?\"}","call":"d7da343f80dc","at":0.006,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('97c632d807c8432c8fd2d56fab13b062',4,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] hours.html | Hours\nThe branch opens at 9.\n\n[2] index.html | Guide\nRead about our hours.\n\n[3] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。","call":"d7da343f80dc","at":0.037,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('97c632d807c8432c8fd2d56fab13b062',5,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.042,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('97c632d807c8432c8fd2d56fab13b062',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"The branch opens at 9 [1].","call":"9bed4273c123","at":0.042,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('97c632d807c8432c8fd2d56fab13b062',7,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"5fc6218cf5d7","at":0.042,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('97c632d807c8432c8fd2d56fab13b062',8,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"5fc6218cf5d7","at":0.074,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('97c632d807c8432c8fd2d56fab13b062',9,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.074,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('97c632d807c8432c8fd2d56fab13b062',10,'token','{"type":"token","content":"The branch opens at 9 [1].","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('97c632d807c8432c8fd2d56fab13b062',11,'done',NULL);
INSERT INTO "deskhand_events" VALUES('cbf5c1dfd1674147b8dbf986d497fbcb',1,'run','{"type":"run","run_id":"cbf5c1dfd1674147b8dbf986d497fbcb","thread_id":"slack-407f32706ca584f5f6069d72f1f4f612"}');
INSERT INTO "deskhand_events" VALUES('cbf5c1dfd1674147b8dbf986d497fbcb',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Binh.","call":"41bc193b9e01","at":0.012,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('cbf5c1dfd1674147b8dbf986d497fbcb',3,'step','{"type":"step","status":"tool_start","agent":"teller","tool":"balance","content":"{\"account\": \"payer\"}","call":"035d4f9f7756","at":0.017,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('cbf5c1dfd1674147b8dbf986d497fbcb',4,'step','{"type":"step","status":"tool_end","agent":"teller","tool":"balance","content":"[1] balance\nThe balance is 420 dong.","call":"035d4f9f7756","at":0.018,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('cbf5c1dfd1674147b8dbf986d497fbcb',5,'token','{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('cbf5c1dfd1674147b8dbf986d497fbcb',6,'done',NULL);
INSERT INTO "deskhand_events" VALUES('f66be77a8b5e40f3a25a8c071791fd53',1,'run','{"type":"run","run_id":"f66be77a8b5e40f3a25a8c071791fd53","thread_id":"teams-407f32706ca584f5f6069d72f1f4f612"}');
INSERT INTO "deskhand_events" VALUES('f66be77a8b5e40f3a25a8c071791fd53',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"When does the branch open?","call":"cc8841ebf10e","at":0.005,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('f66be77a8b5e40f3a25a8c071791fd53',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"When does the branch open?\"}","call":"e7aa32d5d110","at":0.005,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('f66be77a8b5e40f3a25a8c071791fd53',4,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] hours.html | Hours\nThe branch opens at 9.\n\n[2] index.html | Guide\nRead about our hours.\n\n[3] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。","call":"e7aa32d5d110","at":0.052,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('f66be77a8b5e40f3a25a8c071791fd53',5,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.059,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('f66be77a8b5e40f3a25a8c071791fd53',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"The branch opens at 9 [1].","call":"cc8841ebf10e","at":0.059,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('f66be77a8b5e40f3a25a8c071791fd53',7,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"d05f20875525","at":0.059,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('f66be77a8b5e40f3a25a8c071791fd53',8,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"d05f20875525","at":0.091,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('f66be77a8b5e40f3a25a8c071791fd53',9,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.092,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('f66be77a8b5e40f3a25a8c071791fd53',10,'token','{"type":"token","content":"The branch opens at 9 [1].","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('f66be77a8b5e40f3a25a8c071791fd53',11,'done',NULL);
INSERT INTO "deskhand_events" VALUES('4a93e6b4c49d43f8afa275e9d8dc85cf',1,'run','{"type":"run","run_id":"4a93e6b4c49d43f8afa275e9d8dc85cf","thread_id":"teams-407f32706ca584f5f6069d72f1f4f612"}');
INSERT INTO "deskhand_events" VALUES('4a93e6b4c49d43f8afa275e9d8dc85cf',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Binh.","call":"db5bb37c2395","at":0.005,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('4a93e6b4c49d43f8afa275e9d8dc85cf',3,'step','{"type":"step","status":"tool_start","agent":"teller","tool":"balance","content":"{\"account\": \"payer\"}","call":"4d3b94922af4","at":0.01,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('4a93e6b4c49d43f8afa275e9d8dc85cf',4,'step','{"type":"step","status":"tool_end","agent":"teller","tool":"balance","content":"[1] balance\nThe balance is 420 dong.","call":"4d3b94922af4","at":0.013,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('4a93e6b4c49d43f8afa275e9d8dc85cf',5,'token','{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('4a93e6b4c49d43f8afa275e9d8dc85cf',6,'done',NULL);
INSERT INTO "deskhand_events" VALUES('c13f35cbab534fe79c264db0d3b06768',1,'run','{"type":"run","run_id":"c13f35cbab534fe79c264db0d3b06768","thread_id":"slack-1f4da5758f71b5a46831bfa854b8db74"}');
INSERT INTO "deskhand_events" VALUES('916bbf675da64e74bc3e9ab06f727e60',1,'run','{"type":"run","run_id":"916bbf675da64e74bc3e9ab06f727e60","thread_id":"teams-c5f64cda5b4393717d406feeaaf2e26a"}');
INSERT INTO "deskhand_events" VALUES('c13f35cbab534fe79c264db0d3b06768',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是多少？","call":"a50c40bfc5f2","at":0.008,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c13f35cbab534fe79c264db0d3b06768',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"房贷利率是多少？\"}","call":"27ca824c141b","at":0.009,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c13f35cbab534fe79c264db0d3b06768',4,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[2] index.html | Guide\nRead about our hours.\n\n[3] hours.html | Hours\nThe branch opens at 9.","call":"27ca824c141b","at":0.043,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c13f35cbab534fe79c264db0d3b06768',5,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.072,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c13f35cbab534fe79c264db0d3b06768',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是 7.2% [1].","call":"a50c40bfc5f2","at":0.072,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c13f35cbab534fe79c264db0d3b06768',7,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"08d0ef21cf95","at":0.075,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('916bbf675da64e74bc3e9ab06f727e60',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是多少？","call":"01586105618b","at":0.011,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('916bbf675da64e74bc3e9ab06f727e60',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"房贷利率是多少？\"}","call":"4a0e8e40420e","at":0.012,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('916bbf675da64e74bc3e9ab06f727e60',4,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[2] index.html | Guide\nRead about our hours.\n\n[3] hours.html | Hours\nThe branch opens at 9.","call":"4a0e8e40420e","at":0.046,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('916bbf675da64e74bc3e9ab06f727e60',5,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.053,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('916bbf675da64e74bc3e9ab06f727e60',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是 7.2% [1].","call":"01586105618b","at":0.053,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('916bbf675da64e74bc3e9ab06f727e60',7,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"768ef1284dea","at":0.053,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('c13f35cbab534fe79c264db0d3b06768',8,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"08d0ef21cf95","at":0.107,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('c13f35cbab534fe79c264db0d3b06768',9,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.107,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('c13f35cbab534fe79c264db0d3b06768',10,'token','{"type":"token","content":"房贷利率是 7.2% [1].","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('c13f35cbab534fe79c264db0d3b06768',11,'done',NULL);
INSERT INTO "deskhand_events" VALUES('916bbf675da64e74bc3e9ab06f727e60',8,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"768ef1284dea","at":0.084,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('916bbf675da64e74bc3e9ab06f727e60',9,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.084,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('916bbf675da64e74bc3e9ab06f727e60',10,'token','{"type":"token","content":"房贷利率是 7.2% [1].","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('916bbf675da64e74bc3e9ab06f727e60',11,'done',NULL);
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
INSERT INTO "deskhand_handovers" VALUES('905ec0516e3b4602b188de580421e011','lotus','users','chi','help','{"thread_id":"help","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"id":"905ec0516e3b4602b188de580421e011","realm":"users","user_name":"chi","question":"Thanks!","language":"English","requested_at":"2027-01-02T11:42:24.818255Z","taken_by":{"id":"lan","realm":"users","name":"lan"}}',1.79889014481825542453e+09,NULL);
INSERT INTO "deskhand_handovers" VALUES('f28f7396026845c580262b405cdd9a88','lotus','channel:visitors','24525be61061f42b51f6c3a0','web','{"thread_id":"web","user_id":"24525be61061f42b51f6c3a0","channel":null,"channel_id":null,"session_id":null,"id":"f28f7396026845c580262b405cdd9a88","realm":"channel:visitors","user_name":"","question":"Thanks!","language":"English","requested_at":"2027-01-02T11:42:24.863290Z","taken_by":null}',1.79889014486329030986e+09,0.0);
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
INSERT INTO "deskhand_keys" VALUES('87b34a29b82ee481292d1bdfe28bc2cee5d1f0cbd1b21c2dde76ddfa62e4416f','root','admin','users','[]',NULL,1.79889014140138292314e+09,NULL,NULL);
INSERT INTO "deskhand_keys" VALUES('4ef9316a09410bdddbb9cfa06bd8f947a1aa050ed5d1a97469f4ce12d62d9ac2','an','user','users','["staff"]',NULL,1.79889014171081805231e+09,NULL,NULL);
INSERT INTO "deskhand_keys" VALUES('a130cb3fa4de7feb5e5f4a94059564bf0baf150c6ae266adcc4d21a65e20dab8','chi','user','users','[]',NULL,1.79889014204749488829e+09,NULL,NULL);
INSERT INTO "deskhand_keys" VALUES('8105eb8d56f7cf26fb11f44dc4df4f7b3240b5db436c576b9a20148488a69b21','lan','user','users','["support"]',NULL,1.79889014326079869268e+09,NULL,'lotus');
CREATE TABLE "deskhand_originals" (
	document_id TEXT NOT NULL, 
	content BLOB NOT NULL, 
	ticket TEXT DEFAULT '' NOT NULL, 
	part INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT deskhand_originals_pkey PRIMARY KEY (document_id, ticket, part), 
	FOREIGN KEY(document_id) REFERENCES deskhand_documents (id) ON DELETE CASCADE
);
INSERT INTO "deskhand_originals" VALUES('d78b966813b347109e7086bbf2758324',X'2320E688BFE8B4B70A0AE688BFE8B4B7E588A9E78E87E698AF20372E3225E380820A','',0);
INSERT INTO "deskhand_originals" VALUES('8b83ceff9cc843a4a5def6c4058f6118',X'23205661756C740A0A546865207661756C74277320646F6F72206F70656E7320617420382E0A','',0);
INSERT INTO "deskhand_originals" VALUES('bd03053ffe0f471781d042fe10fe8049',X'EFBBBF3C68746D6C3E3C686561643E3C2F686561643E3C626F64793E3C68313E47756964653C2F68313E3C703E526561642061626F7574203C6120687265663D22686F757273223E6F757220686F7572733C2F613E2E3C2F703E3C2F626F64793E3C2F68746D6C3E','',0);
INSERT INTO "deskhand_originals" VALUES('88a598b8e54745609d601a5489f9cb7e',X'EFBBBF3C68746D6C3E3C686561643E3C2F686561643E3C626F64793E3C68313E486F7572733C2F68313E3C703E546865206272616E6368206F70656E7320617420392E3C2F703E3C2F626F64793E3C2F68746D6C3E','',0);
INSERT INTO "deskhand_originals" VALUES('4837446a4b2f48a49fa2278576f92865',X'546865206F666665722069732054414D4152494E442E','',0);
INSERT INTO "deskhand_originals" VALUES('10e8ca87a1164eaf9a59ee21de225cac',X'6974656D2C616D6F756E740A72656E742C313230300A7465612C33300A','',0);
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
INSERT INTO "deskhand_passages" VALUES(1,'d78b966813b347109e7086bbf2758324',X'4DA286FF440996AE00828F78CECA1750E7016C6F6FFDF61EF41B014093B006BAACA782021A8E40D216EA0C1F02FEC7C98DA7DAAC8C02BD488ACC7DC323F6016F652115E5DB99FD01498F47BF7D84B66201792CB8FD5E756365015B6B4066A0D14BCF01F3446E99E1EDC23901','房贷','',NULL,'房贷利率是 7.2%。',0);
INSERT INTO "deskhand_passages" VALUES(2,'8b83ceff9cc843a4a5def6c4058f6118',X'A86023D8386D952C022E3A97906CABDA5E01DE6ECFAAC38449E601911821E5550FC40C01F7E8B23F69F1711E01DB48EBEF0A7E0AB101FA36D2CB672738A301','Vault','',NULL,'The vault''s door opens at 8.',0);
INSERT INTO "deskhand_passages" VALUES(3,'bd03053ffe0f471781d042fe10fe8049',X'3A5C9202FA04F56F01CF660812E328333901B724E42917150F7D01C2BC750A56451B09013DC4EBF21318DF6A01','Guide','',NULL,'Read about our hours.',0);
INSERT INTO "deskhand_passages" VALUES(4,'88a598b8e54745609d601a5489f9cb7e',X'3DC4EBF21318DF6A012E3A97906CABDA5E0103C53E4C8A2DFAB601F7E8B23F69F1711E01DB48EBEF0A7E0AB10105F915FADD7FBA8E01','Hours','',NULL,'The branch opens at 9.',0);
INSERT INTO "deskhand_passages" VALUES(5,'4837446a4b2f48a49fa2278576f92865',X'2E3A97906CABDA5E01C9FF3BA917F47E1001D2C25D29BE47EF1A017FDF7E2A3511421901','','',NULL,'The offer is TAMARIND.',0);
INSERT INTO "deskhand_passages" VALUES(6,'10e8ca87a1164eaf9a59ee21de225cac',X'D8F8D8FF3CAB8A8402E47B0BD40C7C877501833EA39170D47D4D021559BF3E2DD30ACC0190C484BBC18765BA01245B47CD316A739801','','',NULL,'item: rent | amount: 1200
item: tea | amount: 30',0);
CREATE TABLE deskhand_presence (
	team TEXT NOT NULL, 
	realm TEXT NOT NULL, 
	user_id TEXT NOT NULL, 
	seen_at DOUBLE NOT NULL, 
	PRIMARY KEY (team, realm, user_id)
);
INSERT INTO "deskhand_presence" VALUES('lotus','users','lan',1798890144.88424);
CREATE TABLE deskhand_rates (
	caller TEXT NOT NULL, 
	since DOUBLE NOT NULL, 
	runs INTEGER NOT NULL, 
	PRIMARY KEY (caller)
);
INSERT INTO "deskhand_rates" VALUES('5d7af4eec5e5447a37d66a274bba4e28',1.79889014455087304115e+09,3);
INSERT INTO "deskhand_rates" VALUES('01c567e7605d2c56a547302ce1e1e450',1.79889014464076423642e+09,1);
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
INSERT INTO "deskhand_runs" VALUES('60de3c8447a74b629d57a4b47b647d08','lotus','users','an','offer',NULL,1.79889014361185479162e+09,0,1,'completed',1,NULL,0,13,'PASS','answered',NULL,NULL,'What is the offer?','The offer is TAMARIND [1].','{"thread_id":"offer","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"60de3c8447a74b629d57a4b47b647d08","user_name":"an","status":"completed","question":"What is the offer?","attachments":[{"id":"4837446a4b2f48a49fa2278576f92865","name":"ưu đãi.md","size":22,"detail":""},{"id":"10e8ca87a1164eaf9a59ee21de225cac","name":"预算.csv","size":29,"detail":""}],"created_at":"2027-01-02T11:42:23.611855Z","answer":"The offer is TAMARIND [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[{"id":1,"kind":"document","title":"ưu đãi.md","location":"ưu đãi.md","excerpt":"The offer is TAMARIND.","request":"","document_id":"4837446a4b2f48a49fa2278576f92865","url":null}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":780,"output_tokens":45,"cost":0.004575},"time_response":0.538,"detail":null,"cause":null,"notice":null}','null',NULL,'Ưu đãi của tôi','["staff"]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('8068ccb0a4764a1fa140dbf4b7e50e76','lotus','users','an','1009cf14c372405c8898474deae68bcb',NULL,1.79889014419437575338e+09,0,1,'completed',1,NULL,0,11,'PASS','not_found',NULL,NULL,'Is there parking?','I searched, and could not find that.','{"thread_id":"1009cf14c372405c8898474deae68bcb","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"8068ccb0a4764a1fa140dbf4b7e50e76","user_name":"an","status":"completed","question":"Is there parking?","attachments":[],"created_at":"2027-01-02T11:42:24.194376Z","answer":"I searched, and could not find that.","verdict":"PASS","outcome":"not_found","cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":716,"output_tokens":47,"cost":0.004285000000000001},"time_response":0.066,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'["staff"]',NULL,'ee2c9bbc3691473d847f35ad5f3c556f',NULL);
INSERT INTO "deskhand_runs" VALUES('10d47c4fd7db4c05993432d00af9cf6b','lotus','users','an','300f19a6cb374f29a447811f7ebc628b',NULL,1.79889014426690149305e+09,0,1,'completed',1,NULL,0,11,'PASS','not_found',NULL,NULL,'Có phòng tập không?','I searched, and could not find that.','{"thread_id":"300f19a6cb374f29a447811f7ebc628b","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"10d47c4fd7db4c05993432d00af9cf6b","user_name":"an","status":"completed","question":"Có phòng tập không?","attachments":[],"created_at":"2027-01-02T11:42:24.266901Z","answer":"I searched, and could not find that.","verdict":"PASS","outcome":"not_found","cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":719,"output_tokens":47,"cost":0.0043},"time_response":0.066,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'["staff"]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('e1f3ba13dad6462a97781bb99b976468','lotus','users','an','e47aaae7b4d34acb83f678f5c8588a19',NULL,1.79889014433909726143e+09,0,1,'completed',1,NULL,0,11,'PASS','not_found',NULL,NULL,'Do you sell gold?','I searched, and could not find that.','{"thread_id":"e47aaae7b4d34acb83f678f5c8588a19","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"e1f3ba13dad6462a97781bb99b976468","user_name":"an","status":"completed","question":"Do you sell gold?","attachments":[],"created_at":"2027-01-02T11:42:24.339097Z","answer":"I searched, and could not find that.","verdict":"PASS","outcome":"not_found","cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":716,"output_tokens":47,"cost":0.004285000000000001},"time_response":0.075,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'["staff"]',NULL,'dismissed',NULL);
INSERT INTO "deskhand_runs" VALUES('ee2c9bbc3691473d847f35ad5f3c556f','lotus','(gaps)','root','60e0b4b377a0475ebc7a46c2aef7c3ae',NULL,1.79889014443380379675e+09,0,1,'completed',1,NULL,0,13,'PASS','answered',NULL,NULL,'Is there parking?','Parking is free for 90 minutes [1].','{"thread_id":"60e0b4b377a0475ebc7a46c2aef7c3ae","user_id":"root","channel":null,"channel_id":null,"session_id":null,"run_id":"ee2c9bbc3691473d847f35ad5f3c556f","user_name":"root","status":"completed","question":"Is there parking?","attachments":[],"created_at":"2027-01-02T11:42:24.433804Z","answer":"Parking is free for 90 minutes [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"90 minutes","start":20,"kind":"found","source":1,"place":[20,30],"sum":""}],"sources":[{"id":1,"kind":"document","title":"Is there parking?","location":"Approved answer, root, 2027-01-02","excerpt":"Parking is free for 90 minutes.","request":"","document_id":null,"url":null}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":804,"output_tokens":47,"cost":0.004725},"time_response":0.081,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'["staff"]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('4ff21aca852a4b02b45d43627a13029f','lotus','channel:visitors','24525be61061f42b51f6c3a0','web',NULL,1.79889014455024862288e+09,0,1,'completed',1,NULL,0,11,'PASS','answered',NULL,NULL,'When does the branch open?','The branch opens at 9 [1].','{"thread_id":"web","user_id":"24525be61061f42b51f6c3a0","channel":null,"channel_id":null,"session_id":null,"run_id":"4ff21aca852a4b02b45d43627a13029f","user_name":"","status":"completed","question":"When does the branch open?","attachments":[],"created_at":"2027-01-02T11:42:24.550249Z","answer":"The branch opens at 9 [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"9","start":20,"kind":"found","source":1,"place":[20,21],"sum":""}],"sources":[{"id":1,"kind":"document","title":"Hours","location":"hours.html","excerpt":"The branch opens at 9.","request":"","document_id":"88a598b8e54745609d601a5489f9cb7e","url":"SITE_URL/guide/hours"}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":589,"output_tokens":46,"cost":0.003635},"time_response":0.073,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'[]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('25cda529f50a4b0c973ba578fbdfc8f9','lotus','channel:customers','binh','loan',NULL,1.79889014463987874986e+09,0,1,'completed',1,NULL,0,11,'PASS','answered',NULL,NULL,'房贷利率是多少？','房贷利率是 7.2% [1].','{"thread_id":"loan","user_id":"binh","channel":null,"channel_id":null,"session_id":null,"run_id":"25cda529f50a4b0c973ba578fbdfc8f9","user_name":"","status":"completed","question":"房贷利率是多少？","attachments":[],"created_at":"2027-01-02T11:42:24.639879Z","answer":"房贷利率是 7.2% [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"7.2%","start":6,"kind":"found","source":1,"place":[6,10],"sum":""}],"sources":[{"id":1,"kind":"document","title":"房贷","location":"贷款/房贷.md","excerpt":"房贷利率是 7.2%。","request":"","document_id":"d78b966813b347109e7086bbf2758324","url":null}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":570,"output_tokens":43,"cost":0.003495},"time_response":0.073,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'[]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('c02ec103b4fa4e67b6d8ae0ab8c908fa','lotus','users','an','past',NULL,1.79889014472171950335e+09,0,1,'completed',1,NULL,0,3,'UNCHECKED','answered',NULL,NULL,'Thanks!','You are welcome.','{"thread_id":"past","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"c02ec103b4fa4e67b6d8ae0ab8c908fa","user_name":"an","status":"completed","question":"Thanks!","attachments":[],"created_at":"2027-01-02T11:42:24.721720Z","answer":"You are welcome.","verdict":"UNCHECKED","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":1,"input_tokens":184,"output_tokens":3,"cost":0.000965},"time_response":0.008,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'["staff"]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('354b5286b0d54dd7b73e472c07404285','lotus','users','an','past',NULL,1.79889014473843884467e+09,0,1,'completed',1,NULL,0,3,NULL,NULL,NULL,NULL,'','Nobody is there just now. Your request is waiting, and the reply will come here.','{"thread_id":"past","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"354b5286b0d54dd7b73e472c07404285","user_name":"an","status":"completed","question":"","attachments":[],"created_at":"2027-01-02T11:42:24.738439Z","answer":"Nobody is there just now. Your request is waiting, and the reply will come here.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"asked","name":"","unattended":true}}','null',NULL,NULL,'["staff"]',NULL,NULL,'asked');
INSERT INTO "deskhand_runs" VALUES('475e66451db341809f9fabda1ec81e1b','lotus','users','an','past',NULL,1.798890144767080307e+09,0,1,'completed',1,NULL,0,3,NULL,NULL,NULL,NULL,'','lan has joined the conversation.','{"thread_id":"past","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"475e66451db341809f9fabda1ec81e1b","user_name":"an","status":"completed","question":"","attachments":[],"created_at":"2027-01-02T11:42:24.767080Z","answer":"lan has joined the conversation.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"taken","name":"lan","unattended":false}}','null',NULL,NULL,'[]',NULL,NULL,'taken');
INSERT INTO "deskhand_runs" VALUES('aa9749305d4446dd977a42e62e9a3396','lotus','users','an','past',NULL,1.79889014477224302296e+09,0,1,'completed',1,NULL,0,2,NULL,NULL,NULL,NULL,'Thẻ của tôi bị khóa.','','{"thread_id":"past","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"aa9749305d4446dd977a42e62e9a3396","user_name":"an","status":"completed","question":"Thẻ của tôi bị khóa.","attachments":[],"created_at":"2027-01-02T11:42:24.772243Z","answer":"","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"message","name":"lan","unattended":false}}','null',NULL,NULL,'["staff"]',NULL,NULL,'message');
INSERT INTO "deskhand_runs" VALUES('09c94840f83f40e8aa0cade71bc00215','lotus','users','an','past','over',1.79889014478546118737e+09,0,1,'completed',1,NULL,0,3,NULL,NULL,NULL,NULL,'','Tôi đang kiểm tra.','{"thread_id":"past","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"09c94840f83f40e8aa0cade71bc00215","user_name":"an","status":"completed","question":"","attachments":[],"created_at":"2027-01-02T11:42:24.785461Z","answer":"Tôi đang kiểm tra.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"reply","name":"lan","unattended":false}}','null',NULL,NULL,'[]',NULL,NULL,'reply');
INSERT INTO "deskhand_runs" VALUES('37a68420eb1a4af68d2a2926ebc9d62b','lotus','users','an','past',NULL,1.79889014479504132267e+09,0,1,'completed',1,NULL,0,3,NULL,NULL,NULL,NULL,'','You are talking to the assistant again.','{"thread_id":"past","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"37a68420eb1a4af68d2a2926ebc9d62b","user_name":"an","status":"completed","question":"","attachments":[],"created_at":"2027-01-02T11:42:24.795041Z","answer":"You are talking to the assistant again.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"returned","name":"","unattended":false}}','null',NULL,NULL,'[]',NULL,NULL,'returned');
INSERT INTO "deskhand_runs" VALUES('d67850f0a2d04d43a92dbc61d31885ef','lotus','users','chi','help',NULL,1.79889014480582928659e+09,0,1,'completed',1,NULL,0,3,'UNCHECKED','answered',NULL,NULL,'Thanks!','You are welcome.','{"thread_id":"help","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"d67850f0a2d04d43a92dbc61d31885ef","user_name":"chi","status":"completed","question":"Thanks!","attachments":[],"created_at":"2027-01-02T11:42:24.805829Z","answer":"You are welcome.","verdict":"UNCHECKED","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":1,"input_tokens":179,"output_tokens":3,"cost":0.00094},"time_response":0.006,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'[]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('905ec0516e3b4602b188de580421e011','lotus','users','chi','help',NULL,1.79889014481825542453e+09,0,1,'completed',1,NULL,0,3,NULL,NULL,NULL,NULL,'','I have asked a person to join. Until they do, you can go on asking me.','{"thread_id":"help","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"905ec0516e3b4602b188de580421e011","user_name":"chi","status":"completed","question":"","attachments":[],"created_at":"2027-01-02T11:42:24.818255Z","answer":"I have asked a person to join. Until they do, you can go on asking me.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"asked","name":"","unattended":false}}','null',NULL,NULL,'[]',NULL,NULL,'asked');
INSERT INTO "deskhand_runs" VALUES('6360b0fa5a7c454fb5c32dd25fb10f1e','lotus','users','chi','help',NULL,1.79889014482623195651e+09,0,1,'completed',1,NULL,0,3,NULL,NULL,NULL,NULL,'','lan has joined the conversation.','{"thread_id":"help","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"6360b0fa5a7c454fb5c32dd25fb10f1e","user_name":"chi","status":"completed","question":"","attachments":[],"created_at":"2027-01-02T11:42:24.826232Z","answer":"lan has joined the conversation.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"taken","name":"lan","unattended":false}}','null',NULL,NULL,'[]',NULL,NULL,'taken');
INSERT INTO "deskhand_runs" VALUES('a06ab08ddf374c10a415d846fb030b4f','lotus','users','chi','help',NULL,1.79889014482987165451e+09,0,1,'completed',1,NULL,0,2,NULL,NULL,NULL,NULL,'Thẻ của tôi bị khóa.','','{"thread_id":"help","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"a06ab08ddf374c10a415d846fb030b4f","user_name":"chi","status":"completed","question":"Thẻ của tôi bị khóa.","attachments":[],"created_at":"2027-01-02T11:42:24.829872Z","answer":"","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"message","name":"lan","unattended":false}}','null',NULL,NULL,'[]',NULL,NULL,'message');
INSERT INTO "deskhand_runs" VALUES('b0998fec521f4f2e8f78cfe28534f312','lotus','users','chi','help','taken',1.7988901448362491131e+09,0,1,'completed',1,NULL,0,3,NULL,NULL,NULL,NULL,'','Tôi đang kiểm tra.','{"thread_id":"help","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"b0998fec521f4f2e8f78cfe28534f312","user_name":"chi","status":"completed","question":"","attachments":[],"created_at":"2027-01-02T11:42:24.836249Z","answer":"Tôi đang kiểm tra.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"reply","name":"lan","unattended":false}}','null',NULL,NULL,'[]',NULL,NULL,'reply');
INSERT INTO "deskhand_runs" VALUES('6cd49204633749e5bb4e5b1b48ed1c76','lotus','channel:visitors','24525be61061f42b51f6c3a0','web',NULL,1.79889014484662914271e+09,0,1,'completed',1,NULL,0,3,'UNCHECKED','answered',NULL,NULL,'Thanks!','You are welcome.','{"thread_id":"web","user_id":"24525be61061f42b51f6c3a0","channel":null,"channel_id":null,"session_id":null,"run_id":"6cd49204633749e5bb4e5b1b48ed1c76","user_name":"","status":"completed","question":"Thanks!","attachments":[],"created_at":"2027-01-02T11:42:24.846629Z","answer":"You are welcome.","verdict":"UNCHECKED","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":1,"input_tokens":224,"output_tokens":3,"cost":0.001165},"time_response":0.008,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'[]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('f28f7396026845c580262b405cdd9a88','lotus','channel:visitors','24525be61061f42b51f6c3a0','web',NULL,1.79889014486329030986e+09,0,1,'completed',1,NULL,0,3,NULL,NULL,NULL,NULL,'','I have asked a person to join. Until they do, you can go on asking me.','{"thread_id":"web","user_id":"24525be61061f42b51f6c3a0","channel":null,"channel_id":null,"session_id":null,"run_id":"f28f7396026845c580262b405cdd9a88","user_name":"","status":"completed","question":"","attachments":[],"created_at":"2027-01-02T11:42:24.863290Z","answer":"I have asked a person to join. Until they do, you can go on asking me.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null,"cause":null,"notice":null,"handover":{"kind":"asked","name":"","unattended":false}}','null',NULL,NULL,'[]',NULL,NULL,'asked');
INSERT INTO "deskhand_runs" VALUES('97c632d807c8432c8fd2d56fab13b062','lotus','channel:slack','an','slack-407f32706ca584f5f6069d72f1f4f612','slack-98336d9d1b684756455f4db2c62d0d39',1.79889014490293359755e+09,0,0,'completed',1,NULL,0,11,'PASS','answered','up',NULL,'When does the branch open?','The branch opens at 9 [1].','{"thread_id":"slack-407f32706ca584f5f6069d72f1f4f612","user_id":"an","channel":"slack","channel_id":"dm-an","session_id":null,"run_id":"97c632d807c8432c8fd2d56fab13b062","user_name":"An","status":"completed","question":"When does the branch open?","attachments":[],"created_at":"2027-01-02T11:42:24.902934Z","answer":"The branch opens at 9 [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"9","start":20,"kind":"found","source":1,"place":[20,21],"sum":""}],"sources":[{"id":1,"kind":"document","title":"Hours","location":"hours.html","excerpt":"The branch opens at 9.","request":"","document_id":"88a598b8e54745609d601a5489f9cb7e","url":"SITE_URL/guide/hours"}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":660,"output_tokens":46,"cost":0.0039900000000000005},"time_response":0.074,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'[]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('cbf5c1dfd1674147b8dbf986d497fbcb','lotus','channel:slack','an','slack-407f32706ca584f5f6069d72f1f4f612','slack-fc5bbedf73a58f7e079c735321d670c3',1.79889014695743393898e+09,0,0,'waiting',1,NULL,0,6,NULL,NULL,NULL,NULL,'Pay Binh.','Waiting for approval: `pay`.','{"thread_id":"slack-407f32706ca584f5f6069d72f1f4f612","user_id":"an","channel":"slack","channel_id":"dm-an","session_id":null,"run_id":"cbf5c1dfd1674147b8dbf986d497fbcb","user_name":"An","status":"waiting","question":"Pay Binh.","attachments":[],"created_at":"2027-01-02T11:42:26.957434Z","answer":"Waiting for approval: `pay`.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[{"id":"56377e686016453fa6ebbb2f299575d4","run_id":"cbf5c1dfd1674147b8dbf986d497fbcb","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"an","user_name":"An","by":null,"requested_at":"2027-01-02T11:42:26.977647Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null}],"decisions":[],"specialists":["teller"],"steps":[],"usage":{"model_calls":2,"input_tokens":422,"output_tokens":60,"cost":0.0030099999999999997},"time_response":0.019,"detail":null,"cause":null,"notice":null}','null','{"version":1,"run_id":"cbf5c1dfd1674147b8dbf986d497fbcb","thread_id":"slack-407f32706ca584f5f6069d72f1f4f612","user":{"id":"an","realm":"channel:slack","groups":[],"role":"user","name":"An","attributes":{}},"by_key":false,"visitor":null,"shared_thread":false,"history":[{"question":"When does the branch open?","answer":"The branch opens at 9.","passed":true,"topic":"Hours","sources":[{"location":"hours.html","code":"","document_id":"88a598b8e54745609d601a5489f9cb7e"}],"specialists":["library"],"stopped":false,"handover":null}],"own_history":false,"attachments":[],"work":{"agent":"supervisor","rounds":[{"prompt":"Pay Binh.","query":"","prefetched":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"Pay Binh.","final":true},"bound":{},"id":"95c41f2c9","key":"41bc193b9e014f3dabdb7e787a62f41a","result":null,"evidence":[],"extents":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"Pay Binh.","query":"Pay Binh.","prefetched":[],"text":"","calls":[{"tool":"balance","arguments":{"account":"payer"},"bound":{},"id":"838b2126e","key":"035d4f9f77564ea0ab7fb6cd59fe17fa","result":"","evidence":[1],"extents":[],"failed":false,"work":null,"approval":null,"started":false,"outcome":"done","hindrance":null,"saved":null},{"tool":"pay","arguments":{"to":"binh"},"bound":{},"id":"68c8c56ee","key":"56377e686016453fa6ebbb2f299575d4","result":null,"evidence":[],"extents":[],"failed":false,"work":null,"approval":{"id":"56377e686016453fa6ebbb2f299575d4","run_id":"cbf5c1dfd1674147b8dbf986d497fbcb","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"an","user_name":"An","by":null,"requested_at":"2027-01-02T11:42:26.977647Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null},"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"balance","args":{"account":"payer"},"tool_call_id":"838b2126e","part_kind":"tool-call"},{"tool_name":"pay","args":{"to":"binh"},"tool_call_id":"68c8c56ee","part_kind":"tool-call"}],"usage":{"input_tokens":175,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":40,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:26.976012Z","request_timestamp":"2027-01-02T11:42:26.973382Z","duration":"PT0.002874S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:45581/v1/","canonical_system":"openai-compatible","provider_details":{"finish_reason":"tool_calls","timestamp":"1970-01-01T00:00:01Z"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"approval":null,"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"Pay Binh.","final":true},"tool_call_id":"95c41f2c9","part_kind":"tool-call"}],"usage":{"input_tokens":247,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:26.970805Z","request_timestamp":"2027-01-02T11:42:26.961290Z","duration":"PT0.009823S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:45581/v1/","canonical_system":"openai-compatible","provider_details":{"finish_reason":"tool_calls","timestamp":"1970-01-01T00:00:01Z"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"evidence":[{"text":"The balance is 420 dong.","title":"balance","location":"balance","kind":"function","request":"{\"account\": \"payer\"}","document_id":null,"url":null}],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":422,"output_tokens":60,"cost":0.0030099999999999997},"usage_by_model":{"scripted":{"model_calls":2,"input_tokens":422,"output_tokens":60,"cost":0.0030099999999999997}},"cause":null,"seconds":0.019,"routed":false,"cut_short":false,"calls_under_way":0,"crashes":0}',NULL,'[]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('f66be77a8b5e40f3a25a8c071791fd53','lotus','channel:teams','an','teams-407f32706ca584f5f6069d72f1f4f612','teams-98336d9d1b684756455f4db2c62d0d39',1.79889014907234859471e+09,0,0,'completed',1,NULL,0,11,'PASS','answered','up',NULL,'When does the branch open?','The branch opens at 9 [1].','{"thread_id":"teams-407f32706ca584f5f6069d72f1f4f612","user_id":"an","channel":"teams","channel_id":"dm-an","session_id":null,"run_id":"f66be77a8b5e40f3a25a8c071791fd53","user_name":"An","status":"completed","question":"When does the branch open?","attachments":[],"created_at":"2027-01-02T11:42:29.072349Z","answer":"The branch opens at 9 [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"9","start":20,"kind":"found","source":1,"place":[20,21],"sum":""}],"sources":[{"id":1,"kind":"document","title":"Hours","location":"hours.html","excerpt":"The branch opens at 9.","request":"","document_id":"88a598b8e54745609d601a5489f9cb7e","url":"SITE_URL/guide/hours"}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":660,"output_tokens":46,"cost":0.0039900000000000005},"time_response":0.092,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'[]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('4a93e6b4c49d43f8afa275e9d8dc85cf','lotus','channel:teams','an','teams-407f32706ca584f5f6069d72f1f4f612','teams-fc5bbedf73a58f7e079c735321d670c3',1.79889015065546250347e+09,0,0,'waiting',1,NULL,0,6,NULL,NULL,NULL,NULL,'Pay Binh.','Waiting for approval: `pay`.','{"thread_id":"teams-407f32706ca584f5f6069d72f1f4f612","user_id":"an","channel":"teams","channel_id":"dm-an","session_id":null,"run_id":"4a93e6b4c49d43f8afa275e9d8dc85cf","user_name":"An","status":"waiting","question":"Pay Binh.","attachments":[],"created_at":"2027-01-02T11:42:30.655463Z","answer":"Waiting for approval: `pay`.","verdict":null,"outcome":null,"cut_short":false,"unverified":[],"unsupported":[],"proofs":[],"sources":[],"charts":[],"actions":[],"approvals":[{"id":"1ad4d534993d4d26b2a39941a029e27e","run_id":"4a93e6b4c49d43f8afa275e9d8dc85cf","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"an","user_name":"An","by":null,"requested_at":"2027-01-02T11:42:30.669144Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null}],"decisions":[],"specialists":["teller"],"steps":[],"usage":{"model_calls":2,"input_tokens":422,"output_tokens":60,"cost":0.0030099999999999997},"time_response":0.014,"detail":null,"cause":null,"notice":null}','null','{"version":1,"run_id":"4a93e6b4c49d43f8afa275e9d8dc85cf","thread_id":"teams-407f32706ca584f5f6069d72f1f4f612","user":{"id":"an","realm":"channel:teams","groups":[],"role":"user","name":"An","attributes":{}},"by_key":false,"visitor":null,"shared_thread":false,"history":[{"question":"When does the branch open?","answer":"The branch opens at 9.","passed":true,"topic":"Hours","sources":[{"location":"hours.html","code":"","document_id":"88a598b8e54745609d601a5489f9cb7e"}],"specialists":["library"],"stopped":false,"handover":null}],"own_history":false,"attachments":[],"work":{"agent":"supervisor","rounds":[{"prompt":"Pay Binh.","query":"","prefetched":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"Pay Binh.","final":true},"bound":{},"id":"76a81d730","key":"db5bb37c239545eeb6a5fb26012f9ab8","result":null,"evidence":[],"extents":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"Pay Binh.","query":"Pay Binh.","prefetched":[],"text":"","calls":[{"tool":"balance","arguments":{"account":"payer"},"bound":{},"id":"1d495aac1","key":"4d3b94922af44dd1934cdbd62515d487","result":"","evidence":[1],"extents":[],"failed":false,"work":null,"approval":null,"started":false,"outcome":"done","hindrance":null,"saved":null},{"tool":"pay","arguments":{"to":"binh"},"bound":{},"id":"d56da10b3","key":"1ad4d534993d4d26b2a39941a029e27e","result":null,"evidence":[],"extents":[],"failed":false,"work":null,"approval":{"id":"1ad4d534993d4d26b2a39941a029e27e","run_id":"4a93e6b4c49d43f8afa275e9d8dc85cf","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"an","user_name":"An","by":null,"requested_at":"2027-01-02T11:42:30.669144Z","expires_at":null,"status":"open","decided_by":null,"decided_by_name":"","decided_in":null,"decided_at":null,"note":null,"outcome":null},"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"balance","args":{"account":"payer"},"tool_call_id":"1d495aac1","part_kind":"tool-call"},{"tool_name":"pay","args":{"to":"binh"},"tool_call_id":"d56da10b3","part_kind":"tool-call"}],"usage":{"input_tokens":175,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":40,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:30.667193Z","request_timestamp":"2027-01-02T11:42:30.664801Z","duration":"PT0.002659S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:45581/v1/","canonical_system":"openai-compatible","provider_details":{"finish_reason":"tool_calls","timestamp":"1970-01-01T00:00:01Z"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"approval":null,"started":false,"outcome":null,"hindrance":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"Pay Binh.","final":true},"tool_call_id":"76a81d730","part_kind":"tool-call"}],"usage":{"input_tokens":247,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2027-01-02T11:42:30.662092Z","request_timestamp":"2027-01-02T11:42:30.658848Z","duration":"PT0.003545S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:45581/v1/","canonical_system":"openai-compatible","provider_details":{"finish_reason":"tool_calls","timestamp":"1970-01-01T00:00:01Z"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"},"stopped":false}],"closed":false,"plan":[],"tool_instructions":""},"evidence":[{"text":"The balance is 420 dong.","title":"balance","location":"balance","kind":"function","request":"{\"account\": \"payer\"}","document_id":null,"url":null}],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":422,"output_tokens":60,"cost":0.0030099999999999997},"usage_by_model":{"scripted":{"model_calls":2,"input_tokens":422,"output_tokens":60,"cost":0.0030099999999999997}},"cause":null,"seconds":0.014,"routed":false,"cut_short":false,"calls_under_way":0,"crashes":0}',NULL,'[]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('c13f35cbab534fe79c264db0d3b06768','lotus','channel:slack','chi-slack','slack-1f4da5758f71b5a46831bfa854b8db74','slack-4c3db46f098693baaac01ffaf131acbe',1.79889015422776412959e+09,0,0,'completed',1,NULL,0,11,'PASS','answered',NULL,NULL,'房贷利率是多少？','房贷利率是 7.2% [1].','{"thread_id":"slack-1f4da5758f71b5a46831bfa854b8db74","user_id":"chi-slack","channel":"slack","channel_id":"dm-chi-slack","session_id":null,"run_id":"c13f35cbab534fe79c264db0d3b06768","user_name":"Chi-Slack","status":"completed","question":"房贷利率是多少？","attachments":[],"created_at":"2027-01-02T11:42:34.227764Z","answer":"房贷利率是 7.2% [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"7.2%","start":6,"kind":"found","source":1,"place":[6,10],"sum":""}],"sources":[{"id":1,"kind":"document","title":"房贷","location":"贷款/房贷.md","excerpt":"房贷利率是 7.2%。","request":"","document_id":"d78b966813b347109e7086bbf2758324","url":null}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":645,"output_tokens":43,"cost":0.0038699999999999997},"time_response":0.107,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'[]',NULL,NULL,NULL);
INSERT INTO "deskhand_runs" VALUES('916bbf675da64e74bc3e9ab06f727e60','lotus','channel:teams','chi-teams','teams-c5f64cda5b4393717d406feeaaf2e26a','teams-daad6d291bbd5913fe6aa7ad1372eee0',1.79889015424351215357e+09,0,0,'completed',1,NULL,0,11,'PASS','answered',NULL,NULL,'房贷利率是多少？','房贷利率是 7.2% [1].','{"thread_id":"teams-c5f64cda5b4393717d406feeaaf2e26a","user_id":"chi-teams","channel":"teams","channel_id":"dm-chi-teams","session_id":null,"run_id":"916bbf675da64e74bc3e9ab06f727e60","user_name":"Chi-Teams","status":"completed","question":"房贷利率是多少？","attachments":[],"created_at":"2027-01-02T11:42:34.243512Z","answer":"房贷利率是 7.2% [1].","verdict":"PASS","outcome":"answered","cut_short":false,"unverified":[],"unsupported":[],"proofs":[{"figure":"7.2%","start":6,"kind":"found","source":1,"place":[6,10],"sum":""}],"sources":[{"id":1,"kind":"document","title":"房贷","location":"贷款/房贷.md","excerpt":"房贷利率是 7.2%。","request":"","document_id":"d78b966813b347109e7086bbf2758324","url":null}],"charts":[],"actions":[],"approvals":[],"decisions":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":645,"output_tokens":43,"cost":0.0038699999999999997},"time_response":0.084,"detail":null,"cause":null,"notice":null}','null',NULL,NULL,'[]',NULL,NULL,NULL);
CREATE TABLE deskhand_secrets (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "deskhand_secrets" VALUES('visitors','380abb570e2387ff781d0abb24a3f856f538df75afc406b1a6f0d039a2e51009');
CREATE TABLE deskhand_segments (
	number BIGINT NOT NULL, 
	revision TEXT NOT NULL, 
	PRIMARY KEY (number)
);
INSERT INTO "deskhand_segments" VALUES(0,'a326444f0b274e83abc45e3c96b47721');
CREATE TABLE deskhand_source_notes (
	source TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (source, "key"), 
	FOREIGN KEY(source) REFERENCES deskhand_sources ("key") ON DELETE CASCADE
);
INSERT INTO "deskhand_source_notes" VALUES('SITE_KEY','NOTE_0_KEY','{"name": "index.html", "version": "3548ee9245dabcf9675378aea09a98c205ba7a9f22e41eb6da54e18593ff4333", "links": ["SITE_URL/guide/hours"], "validators": {"If-None-Match": "\"1\""}}');
INSERT INTO "deskhand_source_notes" VALUES('SITE_KEY','NOTE_1_KEY','{"name": "hours.html", "version": "a48de011fd557efc21fea4439ca8b4452a4d5d7d43b8cfbed5f1edc1fef06bd1", "validators": {"If-None-Match": "\"1\""}}');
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
INSERT INTO "deskhand_sources" VALUES('DOCS_KEY','lotus','785f508c3463d23b',NULL,NULL,1.79889013989661884305e+09,NULL,1.79889014019716739654e+09,'{"indexed":1,"deleted":0,"failed":0,"skipped":{},"problems":[],"remarks":[]}');
INSERT INTO "deskhand_sources" VALUES('INTERNAL_KEY','lotus','566bf2afd4fb4e04',NULL,NULL,1.79889013989698243146e+09,NULL,1.79889014027706241609e+09,'{"indexed":1,"deleted":0,"failed":0,"skipped":{},"problems":[],"remarks":[]}');
INSERT INTO "deskhand_sources" VALUES('SITE_KEY','lotus','5866b61a826ef343',NULL,NULL,1.79889014089058923723e+09,NULL,1798890140.93946,'{"indexed":2,"deleted":0,"failed":0,"skipped":{},"problems":[],"remarks":[]}');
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
INSERT INTO "deskhand_usage" VALUES('60de3c8447a74b629d57a4b47b647d08','','lotus','2027-01-02','users','an','an','completed','PASS','answered',NULL,0.538,780,45,0.004575);
INSERT INTO "deskhand_usage" VALUES('60de3c8447a74b629d57a4b47b647d08','scripted','lotus','2027-01-02','users','an','an','completed','PASS','answered',NULL,0.538,780,45,0.004575);
INSERT INTO "deskhand_usage" VALUES('8068ccb0a4764a1fa140dbf4b7e50e76','','lotus','2027-01-02','users','an','an','completed','PASS','not_found',NULL,0.066,716,47,4.28500000000000061395e-03);
INSERT INTO "deskhand_usage" VALUES('8068ccb0a4764a1fa140dbf4b7e50e76','scripted','lotus','2027-01-02','users','an','an','completed','PASS','not_found',NULL,0.066,716,47,4.28500000000000061395e-03);
INSERT INTO "deskhand_usage" VALUES('10d47c4fd7db4c05993432d00af9cf6b','','lotus','2027-01-02','users','an','an','completed','PASS','not_found',NULL,0.066,719,47,0.0043);
INSERT INTO "deskhand_usage" VALUES('10d47c4fd7db4c05993432d00af9cf6b','scripted','lotus','2027-01-02','users','an','an','completed','PASS','not_found',NULL,0.066,719,47,0.0043);
INSERT INTO "deskhand_usage" VALUES('e1f3ba13dad6462a97781bb99b976468','','lotus','2027-01-02','users','an','an','completed','PASS','not_found',NULL,0.075,716,47,4.28500000000000061395e-03);
INSERT INTO "deskhand_usage" VALUES('e1f3ba13dad6462a97781bb99b976468','scripted','lotus','2027-01-02','users','an','an','completed','PASS','not_found',NULL,0.075,716,47,4.28500000000000061395e-03);
INSERT INTO "deskhand_usage" VALUES('ee2c9bbc3691473d847f35ad5f3c556f','','lotus','2027-01-02','(gaps)','root','root','completed','PASS','answered',NULL,0.081,804,47,0.004725);
INSERT INTO "deskhand_usage" VALUES('ee2c9bbc3691473d847f35ad5f3c556f','scripted','lotus','2027-01-02','(gaps)','root','root','completed','PASS','answered',NULL,0.081,804,47,0.004725);
INSERT INTO "deskhand_usage" VALUES('4ff21aca852a4b02b45d43627a13029f','','lotus','2027-01-02','channel:visitors','24525be61061f42b51f6c3a0','','completed','PASS','answered',NULL,0.073,589,46,0.003635);
INSERT INTO "deskhand_usage" VALUES('4ff21aca852a4b02b45d43627a13029f','scripted','lotus','2027-01-02','channel:visitors','24525be61061f42b51f6c3a0','','completed','PASS','answered',NULL,0.073,589,46,0.003635);
INSERT INTO "deskhand_usage" VALUES('25cda529f50a4b0c973ba578fbdfc8f9','','lotus','2027-01-02','channel:customers','binh','','completed','PASS','answered',NULL,0.073,570,43,0.003495);
INSERT INTO "deskhand_usage" VALUES('25cda529f50a4b0c973ba578fbdfc8f9','scripted','lotus','2027-01-02','channel:customers','binh','','completed','PASS','answered',NULL,0.073,570,43,0.003495);
INSERT INTO "deskhand_usage" VALUES('c02ec103b4fa4e67b6d8ae0ab8c908fa','','lotus','2027-01-02','users','an','an','completed','UNCHECKED','answered',NULL,0.008,184,3,0.000965);
INSERT INTO "deskhand_usage" VALUES('c02ec103b4fa4e67b6d8ae0ab8c908fa','scripted','lotus','2027-01-02','users','an','an','completed','UNCHECKED','answered',NULL,0.008,184,3,0.000965);
INSERT INTO "deskhand_usage" VALUES('d67850f0a2d04d43a92dbc61d31885ef','','lotus','2027-01-02','users','chi','chi','completed','UNCHECKED','answered',NULL,0.006,179,3,0.00094);
INSERT INTO "deskhand_usage" VALUES('d67850f0a2d04d43a92dbc61d31885ef','scripted','lotus','2027-01-02','users','chi','chi','completed','UNCHECKED','answered',NULL,0.006,179,3,0.00094);
INSERT INTO "deskhand_usage" VALUES('6cd49204633749e5bb4e5b1b48ed1c76','','lotus','2027-01-02','channel:visitors','24525be61061f42b51f6c3a0','','completed','UNCHECKED','answered',NULL,0.008,224,3,0.001165);
INSERT INTO "deskhand_usage" VALUES('6cd49204633749e5bb4e5b1b48ed1c76','scripted','lotus','2027-01-02','channel:visitors','24525be61061f42b51f6c3a0','','completed','UNCHECKED','answered',NULL,0.008,224,3,0.001165);
INSERT INTO "deskhand_usage" VALUES('97c632d807c8432c8fd2d56fab13b062','','lotus','2027-01-02','channel:slack','an','An','completed','PASS','answered','up',0.074,660,46,3.99000000000000049071e-03);
INSERT INTO "deskhand_usage" VALUES('97c632d807c8432c8fd2d56fab13b062','scripted','lotus','2027-01-02','channel:slack','an','An','completed','PASS','answered','up',0.074,660,46,3.99000000000000049071e-03);
INSERT INTO "deskhand_usage" VALUES('cbf5c1dfd1674147b8dbf986d497fbcb','','lotus','2027-01-02','channel:slack','an','An','waiting',NULL,NULL,NULL,0.019,422,60,3.00999999999999965499e-03);
INSERT INTO "deskhand_usage" VALUES('cbf5c1dfd1674147b8dbf986d497fbcb','scripted','lotus','2027-01-02','channel:slack','an','An','waiting',NULL,NULL,NULL,0.019,422,60,3.00999999999999965499e-03);
INSERT INTO "deskhand_usage" VALUES('f66be77a8b5e40f3a25a8c071791fd53','','lotus','2027-01-02','channel:teams','an','An','completed','PASS','answered','up',0.092,660,46,3.99000000000000049071e-03);
INSERT INTO "deskhand_usage" VALUES('f66be77a8b5e40f3a25a8c071791fd53','scripted','lotus','2027-01-02','channel:teams','an','An','completed','PASS','answered','up',0.092,660,46,3.99000000000000049071e-03);
INSERT INTO "deskhand_usage" VALUES('4a93e6b4c49d43f8afa275e9d8dc85cf','','lotus','2027-01-02','channel:teams','an','An','waiting',NULL,NULL,NULL,0.014,422,60,3.00999999999999965499e-03);
INSERT INTO "deskhand_usage" VALUES('4a93e6b4c49d43f8afa275e9d8dc85cf','scripted','lotus','2027-01-02','channel:teams','an','An','waiting',NULL,NULL,NULL,0.014,422,60,3.00999999999999965499e-03);
INSERT INTO "deskhand_usage" VALUES('c13f35cbab534fe79c264db0d3b06768','','lotus','2027-01-02','channel:slack','chi-slack','Chi-Slack','completed','PASS','answered',NULL,0.107,645,43,3.86999999999999974228e-03);
INSERT INTO "deskhand_usage" VALUES('c13f35cbab534fe79c264db0d3b06768','scripted','lotus','2027-01-02','channel:slack','chi-slack','Chi-Slack','completed','PASS','answered',NULL,0.107,645,43,3.86999999999999974228e-03);
INSERT INTO "deskhand_usage" VALUES('916bbf675da64e74bc3e9ab06f727e60','','lotus','2027-01-02','channel:teams','chi-teams','Chi-Teams','completed','PASS','answered',NULL,0.084,645,43,3.86999999999999974228e-03);
INSERT INTO "deskhand_usage" VALUES('916bbf675da64e74bc3e9ab06f727e60','scripted','lotus','2027-01-02','channel:teams','chi-teams','Chi-Teams','completed','PASS','answered',NULL,0.084,645,43,3.86999999999999974228e-03);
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
INSERT INTO "deskhand_vectors" VALUES(3,'openai-compatible:scripted',5,X'0000803F00000000000000000000000000000000');
INSERT INTO "deskhand_vectors" VALUES(4,'openai-compatible:scripted',5,X'0000803F00000000000000000000000000000000');
INSERT INTO "deskhand_vectors" VALUES(5,'openai-compatible:scripted',5,X'0000803F00000000000000000000000000000000');
INSERT INTO "deskhand_vectors" VALUES(6,'openai-compatible:scripted',5,X'0000803F00000000000000000000000000000000');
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
INSERT INTO "deskhand_workers" VALUES('5c7633ef79f147bd95204da8d264bc9e',1,1.79889015284678196906e+09,'lotus');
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
INSERT INTO "queues" VALUES('0953944B84706ABE77846384F85A90FA','deskhand:lotus',NULL,200,NULL,NULL,1,0,1.0,1798890139000,1798890139875,'deskhand',NULL,NULL,NULL,NULL);
INSERT INTO "queues" VALUES('5C9498127C0D9A8723480C4EA2AD91AF','deskhand-sync:lotus',NULL,2,NULL,NULL,1,0,1.0,1798890139000,1798890139879,'deskhand',NULL,NULL,NULL,NULL);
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
INSERT INTO "workflow_input" VALUES('239c72ce-2a57-4762-b56c-d15a114befa3','{"namedArgs":{},"positionalArgs":["SITE_KEY"]}',1798890139000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_output" VALUES('239c72ce-2a57-4762-b56c-d15a114befa3','null',NULL,1798890140000);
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
INSERT INTO "workflow_status" VALUES('239c72ce-2a57-4762-b56c-d15a114befa3','SUCCESS','deskhand.sync',NULL,NULL,NULL,NULL,NULL,NULL,'5c7633ef79f147bd95204da8d264bc9e',1798890139000,1798890140000,'1',NULL,NULL,NULL,1,'deskhand-sync:lotus',NULL,NULL,NULL,1798890140000,NULL,2,NULL,NULL,NULL,NULL,'portable_json',NULL,0,0,1798890140000,'null',NULL,NULL,0,'deskhand','b771d3bd-fb7a-4205-8e8b-97d5919acdf5',NULL,NULL,NULL,NULL,NULL);
CREATE INDEX deskhand_runs_status ON deskhand_runs (status, worker);
CREATE INDEX deskhand_runs_age ON deskhand_runs (created_at);
CREATE INDEX deskhand_runs_thread ON deskhand_runs (realm, user_id, thread_id, created_at);
CREATE INDEX deskhand_approvals_run ON deskhand_approvals (run_id);
CREATE INDEX deskhand_approvals_status ON deskhand_approvals (status, expires_at);
CREATE INDEX deskhand_approvals_announce ON deskhand_approvals (announce_at);
CREATE INDEX ix_deskhand_passages_document_id ON deskhand_passages (document_id);
CREATE UNIQUE INDEX deskhand_runs_idempotency ON deskhand_runs (team, realm, user_id, idempotency_key);
CREATE INDEX deskhand_runs_unfinished ON deskhand_runs (status, realm, user_id, thread_id);
CREATE INDEX ix_deskhand_answers_team ON deskhand_answers (team);
CREATE INDEX deskhand_usage_day ON deskhand_usage (team, day, model, realm, user_id);
CREATE INDEX deskhand_attachments_thread ON deskhand_attachments (realm, user_id, thread_id);
CREATE INDEX deskhand_handovers_thread ON deskhand_handovers (team, realm, user_id, thread_id);
CREATE INDEX deskhand_deliveries_run ON deskhand_deliveries (run_id);
CREATE INDEX deskhand_deliveries_held ON deskhand_deliveries (held_until);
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
INSERT INTO "sqlite_sequence" VALUES('deskhand_passages',6);
COMMIT;
