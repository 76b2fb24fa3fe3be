BEGIN TRANSACTION;
CREATE TABLE application_versions (
    version_id TEXT NOT NULL PRIMARY KEY,
    version_name TEXT NOT NULL UNIQUE,
    version_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000),
    created_at INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
, "application_name" TEXT DEFAULT NULL);
INSERT INTO "application_versions" VALUES('64310352-b1e7-41f8-b3a8-ee4236e325f3','1',1798328407000,1798328407000,'deskhand');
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
INSERT INTO "deskhand_approvals" VALUES('d6b8faeed9354252aa7281d5d8f25011','307d875c6710418aa7a1f26fc22d84fb','users','an',NULL,'rejected',1.79832842290711307532e+09,NULL,NULL,'{"id":"d6b8faeed9354252aa7281d5d8f25011","run_id":"307d875c6710418aa7a1f26fc22d84fb","agent":"teller","tool":"pay","arguments":{"to":"dung"},"user_id":"an","by":null,"requested_at":"2026-12-26T23:40:22.907113Z","expires_at":null,"status":"rejected","decided_by":"an","decided_in":"users","decided_at":"2026-12-26T23:40:23.300977Z","note":"Wrong person."}');
INSERT INTO "deskhand_approvals" VALUES('852dd880bc754b7286f5b6c9b7f0a51f','3796c1f35c16499fa1b40ba5fac79f8c','users','an',NULL,'cancelled',1.79832842308393788333e+09,NULL,NULL,'{"id":"852dd880bc754b7286f5b6c9b7f0a51f","run_id":"3796c1f35c16499fa1b40ba5fac79f8c","agent":"teller","tool":"pay","arguments":{"to":"dung"},"user_id":"an","by":null,"requested_at":"2026-12-26T23:40:23.083938Z","expires_at":null,"status":"cancelled","decided_by":null,"decided_in":null,"decided_at":"2026-12-26T23:40:23.363405Z","note":null}');
INSERT INTO "deskhand_approvals" VALUES('1e346bcb451a40e09820d87d5d5cf692','2de09007fce042cda3121bbcbedb3c60','users','an','managers','approved',1.79832842323992609973e+09,NULL,NULL,'{"id":"1e346bcb451a40e09820d87d5d5cf692","run_id":"2de09007fce042cda3121bbcbedb3c60","agent":"teller","tool":"close","arguments":{},"user_id":"an","by":"managers","requested_at":"2026-12-26T23:40:23.239926Z","expires_at":null,"status":"approved","decided_by":"mai","decided_in":"users","decided_at":"2026-12-26T23:40:23.403868Z","note":"Đồng ý."}');
INSERT INTO "deskhand_approvals" VALUES('b08cbeb86e964469a30f69bce13968a4','ce24ca61ed674576bd8ad14d275ac8fa','users','chi',NULL,'open',1.79832842466805195805e+09,NULL,1.79832842468631148337e+09,'{"id":"b08cbeb86e964469a30f69bce13968a4","run_id":"ce24ca61ed674576bd8ad14d275ac8fa","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"chi","by":null,"requested_at":"2026-12-26T23:40:24.668052Z","expires_at":null,"status":"open","decided_by":null,"decided_in":null,"decided_at":null,"note":null}');
INSERT INTO "deskhand_approvals" VALUES('8255f97043c243bc8ce1c5a2506c37c6','301b52b39305481a8f7dacde211ae6c1','users','chi',NULL,'open',1.79832842483669900894e+09,NULL,1.79832842484537124634e+09,'{"id":"8255f97043c243bc8ce1c5a2506c37c6","run_id":"301b52b39305481a8f7dacde211ae6c1","agent":"refunds","tool":"human_input","arguments":{"letter":"We will refund you"},"user_id":"chi","by":null,"requested_at":"2026-12-26T23:40:24.836699Z","expires_at":null,"status":"open","decided_by":null,"decided_in":null,"decided_at":null,"note":null}');
INSERT INTO "deskhand_approvals" VALUES('8cdcbc381d8d49a892386a10914c0f9d','22b796a8b369494f824f59a7aa8efe38','users','chi',NULL,'approved',1.79832842544411396984e+09,NULL,NULL,'{"id":"8cdcbc381d8d49a892386a10914c0f9d","run_id":"22b796a8b369494f824f59a7aa8efe38","agent":"teller","tool":"pay","arguments":{"to":"giang"},"user_id":"chi","by":null,"requested_at":"2026-12-26T23:40:25.444114Z","expires_at":null,"status":"approved","decided_by":"chi","decided_in":"users","decided_at":"2026-12-26T23:40:25.505632Z","note":null}');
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
INSERT INTO "deskhand_documents" VALUES('6d6918ad1d894164addec75b33f9b7e3','library','/TEAM_FOLDER/docs','贷款/房贷.md','[]','indexed','','34:1798328400680002524:1798328400680002524:deskhand=0.1.0,ocr=True','6a03043e990d0181403409354bc92ecc82846b64d11c67d3cf61b9726cb34181',34,1);
INSERT INTO "deskhand_documents" VALUES('73db1ee73771424aaba4c2b2e58097c5','library','/TEAM_FOLDER/internal','vault.md','["staff"]','indexed','','38:1798328400680189423:1798328400680189423:deskhand=0.1.0,ocr=True','4a8571d6073f1e6c8dbe47cde65dcfa594bb9cd45ce0c41fbffe072c4b521122',38,1);
INSERT INTO "deskhand_documents" VALUES('dca90458f31f44f09b3c9fd619ea0517','library','','tiết kiệm.md','[]','indexed','','deskhand=0.1.0,ocr=True','2ad218f49dd40bbc51701237f737e8134d560aa8e26ac461b0e5445f63471d3f',53,1);
INSERT INTO "deskhand_documents" VALUES('b760b26e992b4156920906e662a9f3f8','library','','bonus.md','["staff"]','indexed','','deskhand=0.1.0,ocr=True','1a45e551f474126dc9c55830f9e1aa1c0c13d77aee6f7190cc7085e0532d28e4',39,1);
CREATE TABLE deskhand_events (
	run_id TEXT NOT NULL, 
	id INTEGER NOT NULL, 
	type TEXT NOT NULL, 
	body TEXT, 
	PRIMARY KEY (run_id, id), 
	FOREIGN KEY(run_id) REFERENCES deskhand_runs (id) ON DELETE CASCADE
);
INSERT INTO "deskhand_events" VALUES('3e3f0fc16ea949b3b1175da845a17892',1,'run','{"type":"run","run_id":"3e3f0fc16ea949b3b1175da845a17892","thread_id":"rates"}');
INSERT INTO "deskhand_events" VALUES('3e3f0fc16ea949b3b1175da845a17892',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"Lãi suất tiết kiệm?","call":"b732332f61ef","at":0.243,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('3e3f0fc16ea949b3b1175da845a17892',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"Lãi suất tiết kiệm?\"}","call":"157e5df16739","at":0.251,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('3e3f0fc16ea949b3b1175da845a17892',4,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] tiết kiệm.md | Tiết kiệm\nLãi suất tiết kiệm là 5,5%.\n\n[2] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[3] vault.md | Vault\nThe vault''s door opens at 8.\n\n[4] bonus.md | Bonus\nThe yearly bonus is 900 dong.","call":"157e5df16739","at":0.388,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('3e3f0fc16ea949b3b1175da845a17892',5,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.423,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('3e3f0fc16ea949b3b1175da845a17892',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"Lãi suất tiết kiệm là 5,5% [1].","call":"b732332f61ef","at":0.424,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('3e3f0fc16ea949b3b1175da845a17892',7,'token','{"type":"token","content":"Lãi suất tiết kiệm là 5,5% [1].","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('3e3f0fc16ea949b3b1175da845a17892',8,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"06109041b199","at":0.424,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('3e3f0fc16ea949b3b1175da845a17892',9,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"06109041b199","at":0.483,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('3e3f0fc16ea949b3b1175da845a17892',10,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.483,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('3e3f0fc16ea949b3b1175da845a17892',11,'done',NULL);
INSERT INTO "deskhand_events" VALUES('90349f30190d4452896a5517857af68d',1,'run','{"type":"run","run_id":"90349f30190d4452896a5517857af68d","thread_id":"rates"}');
INSERT INTO "deskhand_events" VALUES('90349f30190d4452896a5517857af68d',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"What is the yearly bonus?","call":"4cea7c558616","at":0.035,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('90349f30190d4452896a5517857af68d',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"What is the yearly bonus?\"}","call":"f2ae10374cdb","at":0.036,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('90349f30190d4452896a5517857af68d',4,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] bonus.md | Bonus\nThe yearly bonus is 900 dong.\n\n[2] vault.md | Vault\nThe vault''s door opens at 8.\n\n[3] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[4] tiết kiệm.md | Tiết kiệm\nLãi suất tiết kiệm là 5,5%.","call":"f2ae10374cdb","at":0.196,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('90349f30190d4452896a5517857af68d',5,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.228,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('90349f30190d4452896a5517857af68d',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"The yearly bonus is 900 dong [1].","call":"4cea7c558616","at":0.228,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('90349f30190d4452896a5517857af68d',7,'token','{"type":"token","content":"The yearly bonus is 900 dong [1].","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('90349f30190d4452896a5517857af68d',8,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"57c2d5517b1f","at":0.229,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('90349f30190d4452896a5517857af68d',9,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"57c2d5517b1f","at":0.251,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('90349f30190d4452896a5517857af68d',10,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.251,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('90349f30190d4452896a5517857af68d',11,'done',NULL);
INSERT INTO "deskhand_events" VALUES('aa78160bdc8d4268bfd997360b772300',1,'run','{"type":"run","run_id":"aa78160bdc8d4268bfd997360b772300","thread_id":"rates"}');
INSERT INTO "deskhand_events" VALUES('aa78160bdc8d4268bfd997360b772300',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_analyst","content":"Chart the loans.","call":"e912f44cc03e","at":0.029,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('aa78160bdc8d4268bfd997360b772300',3,'step','{"type":"step","status":"tool_start","agent":"analyst","tool":"run_python","content":"{\"code\": \"draw_chart(\\\"bar\\\", \\\"Loans\\\", [\\\"May\\\", \\\"June\\\"], {\\\"loans\\\": [3, 4]})\\nprint(\\\"There are 7 loans.\\\")\"}","call":"7567ea995c3f","at":0.081,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('aa78160bdc8d4268bfd997360b772300',4,'step','{"type":"step","status":"tool_end","agent":"analyst","tool":"run_python","content":"[1] run_python | Program output\nThere are 7 loans.\n\nThe chart “Loans” is shown.","call":"7567ea995c3f","at":0.209,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('aa78160bdc8d4268bfd997360b772300',5,'step','{"type":"step","status":"node_end","agent":"analyst","tool":null,"content":"","call":null,"at":0.259,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('aa78160bdc8d4268bfd997360b772300',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_analyst","content":"There are 7 loans [1].","call":"e912f44cc03e","at":0.259,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('aa78160bdc8d4268bfd997360b772300',7,'token','{"type":"token","content":"There are 7 loans [1].","agent":"supervisor","author":"analyst"}');
INSERT INTO "deskhand_events" VALUES('aa78160bdc8d4268bfd997360b772300',8,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"9b9c03b34e90","at":0.26,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('aa78160bdc8d4268bfd997360b772300',9,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"9b9c03b34e90","at":0.288,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('aa78160bdc8d4268bfd997360b772300',10,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.288,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('aa78160bdc8d4268bfd997360b772300',11,'done',NULL);
INSERT INTO "deskhand_events" VALUES('307d875c6710418aa7a1f26fc22d84fb',1,'run','{"type":"run","run_id":"307d875c6710418aa7a1f26fc22d84fb","thread_id":"account"}');
INSERT INTO "deskhand_events" VALUES('307d875c6710418aa7a1f26fc22d84fb',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Dung.","call":"1e166587b542","at":0.019,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('307d875c6710418aa7a1f26fc22d84fb',3,'token','{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('3796c1f35c16499fa1b40ba5fac79f8c',1,'run','{"type":"run","run_id":"3796c1f35c16499fa1b40ba5fac79f8c","thread_id":"account"}');
INSERT INTO "deskhand_events" VALUES('3796c1f35c16499fa1b40ba5fac79f8c',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Dung.","call":"ee33ed70a755","at":0.022,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('3796c1f35c16499fa1b40ba5fac79f8c',3,'token','{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('2de09007fce042cda3121bbcbedb3c60',1,'run','{"type":"run","run_id":"2de09007fce042cda3121bbcbedb3c60","thread_id":"account"}');
INSERT INTO "deskhand_events" VALUES('2de09007fce042cda3121bbcbedb3c60',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Close my account.","call":"ff55f04e8103","at":0.026,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('2de09007fce042cda3121bbcbedb3c60',3,'token','{"type":"token","content":"Waiting for approval: `close`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('3796c1f35c16499fa1b40ba5fac79f8c',5,'reset','{"type":"reset","reason":"The run is cancelled."}');
INSERT INTO "deskhand_events" VALUES('3796c1f35c16499fa1b40ba5fac79f8c',6,'token','{"type":"token","content":"`pay` did not run: its approval lapsed.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('3796c1f35c16499fa1b40ba5fac79f8c',7,'done',NULL);
INSERT INTO "deskhand_events" VALUES('307d875c6710418aa7a1f26fc22d84fb',5,'reset','{"type":"reset","reason":"The run has resumed."}');
INSERT INTO "deskhand_events" VALUES('307d875c6710418aa7a1f26fc22d84fb',6,'step','{"type":"step","status":"tool_start","agent":"teller","tool":"pay","content":"{\"to\": \"dung\"}","call":"d6b8faeed935","at":0.067,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('307d875c6710418aa7a1f26fc22d84fb',7,'step','{"type":"step","status":"tool_end","agent":"teller","tool":"pay","content":"Not run: the person declined it. Wrong person.","call":"d6b8faeed935","at":0.067,"failed":true,"grade":null}');
INSERT INTO "deskhand_events" VALUES('307d875c6710418aa7a1f26fc22d84fb',8,'step','{"type":"step","status":"node_end","agent":"teller","tool":null,"content":"","call":null,"at":0.1,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('307d875c6710418aa7a1f26fc22d84fb',9,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_teller","content":"I cannot confirm the payment.","call":"1e166587b542","at":0.1,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('307d875c6710418aa7a1f26fc22d84fb',10,'token','{"type":"token","content":"I cannot confirm the payment.","agent":"supervisor","author":"teller"}');
INSERT INTO "deskhand_events" VALUES('307d875c6710418aa7a1f26fc22d84fb',11,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"09ea6ac95422","at":0.104,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('32fc34053dca49e6ac61ebbd4e8eb3a7',1,'run','{"type":"run","run_id":"32fc34053dca49e6ac61ebbd4e8eb3a7","thread_id":"account"}');
INSERT INTO "deskhand_events" VALUES('307d875c6710418aa7a1f26fc22d84fb',12,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"09ea6ac95422","at":0.139,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('307d875c6710418aa7a1f26fc22d84fb',13,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.139,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('307d875c6710418aa7a1f26fc22d84fb',14,'done',NULL);
INSERT INTO "deskhand_events" VALUES('2de09007fce042cda3121bbcbedb3c60',5,'reset','{"type":"reset","reason":"The run has resumed."}');
INSERT INTO "deskhand_events" VALUES('2de09007fce042cda3121bbcbedb3c60',6,'step','{"type":"step","status":"tool_start","agent":"teller","tool":"close","content":"{}","call":"1e346bcb451a","at":0.05,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('2de09007fce042cda3121bbcbedb3c60',7,'step','{"type":"step","status":"tool_end","agent":"teller","tool":"close","content":"[1] close\nThe account is closed.","call":"1e346bcb451a","at":0.075,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('2de09007fce042cda3121bbcbedb3c60',8,'step','{"type":"step","status":"node_end","agent":"teller","tool":null,"content":"","call":null,"at":0.112,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('2de09007fce042cda3121bbcbedb3c60',9,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_teller","content":"The account is closed [1].","call":"ff55f04e8103","at":0.112,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('2de09007fce042cda3121bbcbedb3c60',10,'token','{"type":"token","content":"The account is closed [1].","agent":"supervisor","author":"teller"}');
INSERT INTO "deskhand_events" VALUES('2de09007fce042cda3121bbcbedb3c60',11,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"6485cd831c98","at":0.117,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('2de09007fce042cda3121bbcbedb3c60',12,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"6485cd831c98","at":0.143,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('2de09007fce042cda3121bbcbedb3c60',13,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.143,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('2de09007fce042cda3121bbcbedb3c60',14,'done',NULL);
INSERT INTO "deskhand_events" VALUES('32fc34053dca49e6ac61ebbd4e8eb3a7',2,'error',NULL);
INSERT INTO "deskhand_events" VALUES('ef37a9034b3746ebb6dfc5255ad42a26',1,'run','{"type":"run","run_id":"ef37a9034b3746ebb6dfc5255ad42a26","thread_id":"rates"}');
INSERT INTO "deskhand_events" VALUES('ef37a9034b3746ebb6dfc5255ad42a26',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是多少？","call":"05e22793178c","at":0.016,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ef37a9034b3746ebb6dfc5255ad42a26',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"房贷利率是多少？\"}","call":"707066591ddd","at":0.017,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ef37a9034b3746ebb6dfc5255ad42a26',4,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。\n\n[2] tiết kiệm.md | Tiết kiệm\nLãi suất tiết kiệm là 5,5%.","call":"707066591ddd","at":0.137,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ef37a9034b3746ebb6dfc5255ad42a26',5,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.158,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ef37a9034b3746ebb6dfc5255ad42a26',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"房贷利率是 7.2% [1].","call":"05e22793178c","at":0.158,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ef37a9034b3746ebb6dfc5255ad42a26',7,'token','{"type":"token","content":"房贷利率是 7.2% [1].","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('ef37a9034b3746ebb6dfc5255ad42a26',8,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"08c98461f4e9","at":0.158,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ef37a9034b3746ebb6dfc5255ad42a26',9,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"08c98461f4e9","at":0.178,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('ef37a9034b3746ebb6dfc5255ad42a26',10,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.179,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('ef37a9034b3746ebb6dfc5255ad42a26',11,'done',NULL);
INSERT INTO "deskhand_events" VALUES('ce24ca61ed674576bd8ad14d275ac8fa',1,'run','{"type":"run","run_id":"ce24ca61ed674576bd8ad14d275ac8fa","thread_id":"c3076e5d7edb4d1fb7a15b6760228c0c"}');
INSERT INTO "deskhand_events" VALUES('ce24ca61ed674576bd8ad14d275ac8fa',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Binh.","call":"b405b335a0f2","at":0.018,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ce24ca61ed674576bd8ad14d275ac8fa',3,'step','{"type":"step","status":"tool_start","agent":"teller","tool":"balance","content":"{\"account\": \"payer\"}","call":"d5f943de96ed","at":0.04,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ce24ca61ed674576bd8ad14d275ac8fa',4,'step','{"type":"step","status":"tool_end","agent":"teller","tool":"balance","content":"[1] balance\nThe balance is 420 dong.","call":"d5f943de96ed","at":0.044,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('ce24ca61ed674576bd8ad14d275ac8fa',5,'token','{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('ce24ca61ed674576bd8ad14d275ac8fa',6,'done',NULL);
INSERT INTO "deskhand_events" VALUES('301b52b39305481a8f7dacde211ae6c1',1,'run','{"type":"run","run_id":"301b52b39305481a8f7dacde211ae6c1","thread_id":"1f92f75b4b214ee0b1aa55cf1dda2c01"}');
INSERT INTO "deskhand_events" VALUES('301b52b39305481a8f7dacde211ae6c1',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_refunds","content":"Refund me.","call":"2b930eba3b8f","at":0.027,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('301b52b39305481a8f7dacde211ae6c1',3,'step','{"type":"step","status":"tool_start","agent":"refunds","tool":"draft","content":"","call":"bfe4bfc3c80b","at":0.041,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('301b52b39305481a8f7dacde211ae6c1',4,'step','{"type":"step","status":"tool_end","agent":"refunds","tool":"draft","content":"","call":"bfe4bfc3c80b","at":0.044,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('301b52b39305481a8f7dacde211ae6c1',5,'token','{"type":"token","content":"Waiting for approval: `human_input`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('301b52b39305481a8f7dacde211ae6c1',6,'done',NULL);
INSERT INTO "deskhand_events" VALUES('4c5a2724502141c38206279b619750d1',1,'run','{"type":"run","run_id":"4c5a2724502141c38206279b619750d1","thread_id":"balance"}');
INSERT INTO "deskhand_events" VALUES('4c5a2724502141c38206279b619750d1',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_library","content":"Lãi suất tiết kiệm?","call":"ca703b8cb5b3","at":0.011,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('4c5a2724502141c38206279b619750d1',3,'step','{"type":"step","status":"tool_start","agent":"library","tool":"search_vectordb","content":"{\"query\": \"Lãi suất tiết kiệm?\"}","call":"0542a1854147","at":0.017,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('4c5a2724502141c38206279b619750d1',4,'step','{"type":"step","status":"tool_end","agent":"library","tool":"search_vectordb","content":"[1] tiết kiệm.md | Tiết kiệm\nLãi suất tiết kiệm là 5,5%.\n\n[2] 贷款/房贷.md | 房贷\n房贷利率是 7.2%。","call":"0542a1854147","at":0.161,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('4c5a2724502141c38206279b619750d1',5,'step','{"type":"step","status":"node_end","agent":"library","tool":null,"content":"","call":null,"at":0.192,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('4c5a2724502141c38206279b619750d1',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_library","content":"Lãi suất tiết kiệm là 5,5% [1].","call":"ca703b8cb5b3","at":0.192,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('4c5a2724502141c38206279b619750d1',7,'token','{"type":"token","content":"Lãi suất tiết kiệm là 5,5% [1].","agent":"supervisor","author":"library"}');
INSERT INTO "deskhand_events" VALUES('4c5a2724502141c38206279b619750d1',8,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"04d84431bc38","at":0.193,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('4c5a2724502141c38206279b619750d1',9,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"","call":"04d84431bc38","at":0.216,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('4c5a2724502141c38206279b619750d1',10,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"","call":null,"at":0.216,"failed":false,"grade":"PASS"}');
INSERT INTO "deskhand_events" VALUES('4c5a2724502141c38206279b619750d1',11,'done',NULL);
INSERT INTO "deskhand_events" VALUES('b9ac32ce25cd4e6595e1052f7038a03e',1,'run','{"type":"run","run_id":"b9ac32ce25cd4e6595e1052f7038a03e","thread_id":"3ab593d6dd804a93bbc295d5380c3c54"}');
INSERT INTO "deskhand_events" VALUES('22b796a8b369494f824f59a7aa8efe38',1,'run','{"type":"run","run_id":"22b796a8b369494f824f59a7aa8efe38","thread_id":"ccced566ee134543951ebf9de692fa2a"}');
INSERT INTO "deskhand_events" VALUES('b9ac32ce25cd4e6595e1052f7038a03e',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Audit me.","call":"61042d5b1c09","at":0.061,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('22b796a8b369494f824f59a7aa8efe38',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"Pay Giang.","call":"7f8d0999ca2e","at":0.047,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('b9ac32ce25cd4e6595e1052f7038a03e',3,'step','{"type":"step","status":"tool_start","agent":"teller","tool":"audit","content":"{}","call":"e7ec0915023a","at":0.109,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('22b796a8b369494f824f59a7aa8efe38',3,'token','{"type":"token","content":"Waiting for approval: `pay`.","agent":"supervisor","author":"supervisor"}');
INSERT INTO "deskhand_events" VALUES('22b796a8b369494f824f59a7aa8efe38',5,'reset','{"type":"reset","reason":"The run has resumed."}');
INSERT INTO "deskhand_events" VALUES('22b796a8b369494f824f59a7aa8efe38',6,'step','{"type":"step","status":"tool_start","agent":"teller","tool":"pay","content":"{\"to\": \"giang\"}","call":"8cdcbc381d8d","at":0.09,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('54e1564e864e4d1b8a897d51e318b058',1,'run','{"type":"run","run_id":"54e1564e864e4d1b8a897d51e318b058","thread_id":"58847f4633ba48789c0c328c64fd96dd"}');
INSERT INTO "deskhand_events" VALUES('54e1564e864e4d1b8a897d51e318b058',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"What is the joint balance?","call":"d4c78f1d06cd","at":0.02,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('54e1564e864e4d1b8a897d51e318b058',3,'step','{"type":"step","status":"tool_start","agent":"teller","tool":"balance","content":"{\"account\": \"joint\"}","call":"05416fcb6e5e","at":0.037,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('54e1564e864e4d1b8a897d51e318b058',4,'step','{"type":"step","status":"tool_end","agent":"teller","tool":"balance","content":"[1] balance\nThe balance is 420 dong.","call":"05416fcb6e5e","at":0.043,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('54e1564e864e4d1b8a897d51e318b058',5,'step','{"type":"step","status":"node_end","agent":"teller","tool":null,"content":"","call":null,"at":0.068,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('54e1564e864e4d1b8a897d51e318b058',6,'step','{"type":"step","status":"tool_end","agent":"supervisor","tool":"handoff_to_teller","content":"The balance is 999 dong [1].","call":"d4c78f1d06cd","at":0.068,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('54e1564e864e4d1b8a897d51e318b058',7,'token','{"type":"token","content":"The balance is 999 dong [1].","agent":"supervisor","author":"teller"}');
INSERT INTO "deskhand_events" VALUES('54e1564e864e4d1b8a897d51e318b058',8,'step','{"type":"step","status":"tool_start","agent":"validator","tool":"check","content":"","call":"ab328320699c","at":0.069,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('54e1564e864e4d1b8a897d51e318b058',9,'step','{"type":"step","status":"tool_end","agent":"validator","tool":"check","content":"No evidence holds 999.","call":"ab328320699c","at":0.09,"failed":false,"grade":"FAIL"}');
INSERT INTO "deskhand_events" VALUES('54e1564e864e4d1b8a897d51e318b058',10,'step','{"type":"step","status":"node_end","agent":"validator","tool":null,"content":"No evidence holds 999.","call":null,"at":0.09,"failed":false,"grade":"FAIL"}');
INSERT INTO "deskhand_events" VALUES('54e1564e864e4d1b8a897d51e318b058',11,'reset','{"type":"reset","reason":"The check gave FAIL."}');
INSERT INTO "deskhand_events" VALUES('54e1564e864e4d1b8a897d51e318b058',12,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"What is the joint balance?","call":"d4c78f1d06cd","at":0.09,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('1cd89f3db95444a7b66c0fad9175366d',1,'run','{"type":"run","run_id":"1cd89f3db95444a7b66c0fad9175366d","thread_id":"balance"}');
INSERT INTO "deskhand_events" VALUES('1cd89f3db95444a7b66c0fad9175366d',2,'step','{"type":"step","status":"tool_start","agent":"supervisor","tool":"handoff_to_teller","content":"What is my balance?","call":"64aadc377044","at":0.035,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('1cd89f3db95444a7b66c0fad9175366d',3,'step','{"type":"step","status":"tool_start","agent":"teller","tool":"balance","content":"{\"account\": \"own\"}","call":"d6bb2389fde9","at":0.059,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('1cd89f3db95444a7b66c0fad9175366d',4,'step','{"type":"step","status":"tool_end","agent":"teller","tool":"balance","content":"[1] balance\nThe balance is 420 dong.","call":"d6bb2389fde9","at":0.067,"failed":false,"grade":null}');
INSERT INTO "deskhand_events" VALUES('1cd89f3db95444a7b66c0fad9175366d',5,'token','{"type":"token","content":"Thank you for waiting. Thank you for waiting. Thank you for waiting.","agent":"supervisor","author":"teller"}');
INSERT INTO "deskhand_events" VALUES('83897aba55984f6ab8d07dc4bf321418',1,'run','{"type":"run","run_id":"83897aba55984f6ab8d07dc4bf321418","thread_id":"balance"}');
INSERT INTO "deskhand_events" VALUES('1cd89f3db95444a7b66c0fad9175366d',6,'token','{"type":"token","content":" Thank you for waiting. Thank you for waiting. Thank you for waiting. Thank you for waiting. Thank you","agent":"supervisor","author":"teller"}');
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
INSERT INTO "deskhand_keys" VALUES('691fd6fc37569a6ee8586b5373c8c38db451628c3d2bf78e2ff2d3037d414daa','root','admin','users','[]',NULL,1.7983284089251759052e+09,NULL);
INSERT INTO "deskhand_keys" VALUES('df777d6aad74b282be508f52ccb8bf76b36372c535069d1fae030ea1eb3a78de','an','user','users','["staff"]',NULL,1.79832841066459465026e+09,NULL);
INSERT INTO "deskhand_keys" VALUES('2bc6f855d4f6f05ef7a434c034a6eeeebdb84d02165be08c5870de70869768c3','chi','user','users','[]',NULL,1.79832841244345140456e+09,NULL);
INSERT INTO "deskhand_keys" VALUES('43ff268382bb5acdf5b5a6810d2a64553f267cb10c1a032ebfe3c7c79da47eee','mai','user','users','["managers"]',NULL,1.79832841425642514228e+09,NULL);
INSERT INTO "deskhand_keys" VALUES('3847fce453f2ae85628d9c40cba277d15796fe4176b8240237dab2695ac9ce64','shop','service','service:shop','["staff", "vip"]',600,1.79832841624282813068e+09,NULL);
INSERT INTO "deskhand_keys" VALUES('3ca1571d2f7f134c447f4310493943485a3d4a5809e54e568fc9b2e66050ef2f','former','admin','users','[]',NULL,1.79832841810235834123e+09,1.79832841986043119432e+09);
CREATE TABLE deskhand_originals (
	document_id TEXT NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (document_id), 
	FOREIGN KEY(document_id) REFERENCES deskhand_documents (id) ON DELETE CASCADE
);
INSERT INTO "deskhand_originals" VALUES('6d6918ad1d894164addec75b33f9b7e3',X'2320E688BFE8B4B70A0AE688BFE8B4B7E588A9E78E87E698AF20372E3225E380820A');
INSERT INTO "deskhand_originals" VALUES('73db1ee73771424aaba4c2b2e58097c5',X'23205661756C740A0A546865207661756C74277320646F6F72206F70656E7320617420382E0A');
INSERT INTO "deskhand_originals" VALUES('dca90458f31f44f09b3c9fd619ea0517',X'23205469E1BABF74206B69E1BB876D0A0A4CC3A369207375E1BAA574207469E1BABF74206B69E1BB876D206CC3A020352C35252E0A');
INSERT INTO "deskhand_originals" VALUES('b760b26e992b4156920906e662a9f3f8',X'2320426F6E75730A0A54686520796561726C7920626F6E75732069732039303020646F6E672E0A');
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
INSERT INTO "deskhand_passages" VALUES(1,'6d6918ad1d894164addec75b33f9b7e3',X'828F78CECA1750E7016C6F6FFDF61EF41B014093B006BAACA782021A8E40D216EA0C1F02FEC7C98DA7DAAC8C02BD488ACC7DC323F6016F652115E5DB99FD01498F47BF7D84B66201792CB8FD5E756365015B6B4066A0D14BCF01F3446E99E1EDC23901','房贷','',NULL,'房贷利率是 7.2%。');
INSERT INTO "deskhand_passages" VALUES(2,'73db1ee73771424aaba4c2b2e58097c5',X'A86023D8386D952C022E3A97906CABDA5E01DE6ECFAAC38449E601911821E5550FC40C01F7E8B23F69F1711E01DB48EBEF0A7E0AB101FA36D2CB672738A301','Vault','',NULL,'The vault''s door opens at 8.');
INSERT INTO "deskhand_passages" VALUES(3,'dca90458f31f44f09b3c9fd619ea0517',X'F61DC1A72D6B1E820263BFA4F75BE527FC02CB3136C86E268CE901BED57D423737AA990117AF4C63DE68959701A0998DEE9F08548B02D0773F3E3D8F3395028791BE5E1EA7A6E70198DF465CA64FFABA01D0DB991DF10E2D01017E224FFFDB72911E01','Tiết kiệm','',NULL,'Lãi suất tiết kiệm là 5,5%.');
INSERT INTO "deskhand_passages" VALUES(4,'b760b26e992b4156920906e662a9f3f8',X'11E616F229A6CEC4022E3A97906CABDA5E016E0940270D290A6501D2C25D29BE47EF1A0127BB008D2354D44D0117C7168CEF9B53CF01','Bonus','',NULL,'The yearly bonus is 900 dong.');
CREATE TABLE deskhand_rates (
	caller TEXT NOT NULL, 
	since DOUBLE NOT NULL, 
	runs INTEGER NOT NULL, 
	PRIMARY KEY (caller)
);
INSERT INTO "deskhand_rates" VALUES('key:shop',1.79832842391419935228e+09,1);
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
INSERT INTO "deskhand_runs" VALUES('3e3f0fc16ea949b3b1175da845a17892','lotus','users','an','rates',NULL,1.79832842113676810271e+09,0,1,'completed',1,NULL,0,11,'PASS','answered','up',NULL,'Lãi suất tiết kiệm?','Lãi suất tiết kiệm là 5,5% [1].','{"thread_id":"rates","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"3e3f0fc16ea949b3b1175da845a17892","status":"completed","question":"Lãi suất tiết kiệm?","created_at":"2026-12-26T23:40:21.136768Z","answer":"Lãi suất tiết kiệm là 5,5% [1].","verdict":"PASS","outcome":"answered","unverified":[],"unsupported":[],"sources":[{"id":1,"kind":"document","title":"Tiết kiệm","location":"tiết kiệm.md","excerpt":"Lãi suất tiết kiệm là 5,5%.","request":"","document_id":"dca90458f31f44f09b3c9fd619ea0517"}],"charts":[],"actions":[],"approvals":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":523,"output_tokens":47,"cost":null},"time_response":0.484,"detail":null}','null',NULL);
INSERT INTO "deskhand_runs" VALUES('90349f30190d4452896a5517857af68d','lotus','users','an','rates',NULL,1.7983284218459210396e+09,0,1,'completed',1,NULL,0,11,'PASS','answered','down','Thiếu năm.','What is the yearly bonus?','The yearly bonus is 900 dong [1].','{"thread_id":"rates","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"90349f30190d4452896a5517857af68d","status":"completed","question":"What is the yearly bonus?","created_at":"2026-12-26T23:40:21.845921Z","answer":"The yearly bonus is 900 dong [1].","verdict":"PASS","outcome":"answered","unverified":[],"unsupported":[],"sources":[{"id":1,"kind":"document","title":"Bonus","location":"bonus.md","excerpt":"The yearly bonus is 900 dong.","request":"","document_id":"b760b26e992b4156920906e662a9f3f8"}],"charts":[],"actions":[],"approvals":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":563,"output_tokens":47,"cost":null},"time_response":0.251,"detail":null}','null',NULL);
INSERT INTO "deskhand_runs" VALUES('aa78160bdc8d4268bfd997360b772300','lotus','users','an','rates',NULL,1.7983284222793080807e+09,0,1,'completed',1,NULL,0,11,'PASS','answered',NULL,NULL,'Chart the loans.','There are 7 loans [1].','{"thread_id":"rates","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"aa78160bdc8d4268bfd997360b772300","status":"completed","question":"Chart the loans.","created_at":"2026-12-26T23:40:22.279308Z","answer":"There are 7 loans [1].","verdict":"PASS","outcome":"answered","unverified":[],"unsupported":[],"sources":[{"id":1,"kind":"python","title":"Program output","location":"run_python","excerpt":"There are 7 loans.","request":"draw_chart(\"bar\", \"Loans\", [\"May\", \"June\"], {\"loans\": [3, 4]})\nprint(\"There are 7 loans.\")","document_id":null}],"charts":[{"id":1,"title":"Loans","url":"/runs/aa78160bdc8d4268bfd997360b772300/charts/1"}],"actions":[],"approvals":[],"specialists":["analyst"],"steps":[],"usage":{"model_calls":4,"input_tokens":873,"output_tokens":65,"cost":null},"time_response":0.292,"detail":null}','["<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"chart\" role=\"img\" width=\"640\" height=\"392\" viewBox=\"0 0 640 392\" font-family=\"system-ui, sans-serif\" font-size=\"12\" fill=\"#24292f\"><title>Loans</title><desc>May, loans: 3; June, loans: 4</desc><style>@media(prefers-color-scheme:dark){.chart text{fill:#e3e6ea}.chart .paper{fill:#1b1e23}.chart .grid{stroke:#353b43}.chart .slice{stroke:#1b1e23}}</style><rect class=\"paper\" width=\"640\" height=\"392\" rx=\"8\" fill=\"#fff\"/><text x=\"20\" y=\"32.0\" text-anchor=\"start\" font-size=\"16\" font-weight=\"600\">Loans</text><path d=\"M20.0 50.0h20\" stroke=\"#3b82d6\" stroke-width=\"10\"></path><text x=\"46\" y=\"54.0\" text-anchor=\"start\">loans</text><line x1=\"35.6\" y1=\"340.0\" x2=\"620\" y2=\"340.0\" stroke=\"#7d8894\" class=\"\"></line><text x=\"27.6\" y=\"344.0\" text-anchor=\"end\">0</text><line x1=\"35.6\" y1=\"275.0\" x2=\"620\" y2=\"275.0\" stroke=\"#e3e6ea\" class=\"grid\"></line><text x=\"27.6\" y=\"279.0\" text-anchor=\"end\">1</text><line x1=\"35.6\" y1=\"210.0\" x2=\"620\" y2=\"210.0\" stroke=\"#e3e6ea\" class=\"grid\"></line><text x=\"27.6\" y=\"214.0\" text-anchor=\"end\">2</text><line x1=\"35.6\" y1=\"145.0\" x2=\"620\" y2=\"145.0\" stroke=\"#e3e6ea\" class=\"grid\"></line><text x=\"27.6\" y=\"149.0\" text-anchor=\"end\">3</text><line x1=\"35.6\" y1=\"80.0\" x2=\"620\" y2=\"80.0\" stroke=\"#e3e6ea\" class=\"grid\"></line><text x=\"27.6\" y=\"84.0\" text-anchor=\"end\">4</text><rect x=\"154.7\" y=\"145.0\" width=\"54\" height=\"195.0\" rx=\"2\" fill=\"#3b82d6\"><title>May, loans: 3</title></rect><text x=\"181.7\" y=\"137.0\" text-anchor=\"middle\">3</text><rect x=\"446.9\" y=\"80.0\" width=\"54\" height=\"260.0\" rx=\"2\" fill=\"#3b82d6\"><title>June, loans: 4</title></rect><text x=\"473.9\" y=\"72.0\" text-anchor=\"middle\">4</text><text x=\"181.7\" y=\"372.0\" text-anchor=\"middle\">May</text><text x=\"473.9\" y=\"372.0\" text-anchor=\"middle\">June</text></svg>"]',NULL);
INSERT INTO "deskhand_runs" VALUES('307d875c6710418aa7a1f26fc22d84fb','lotus','users','an','account',NULL,1.79832842275751400001e+09,0,1,'completed',2,NULL,0,14,'PASS','answered',NULL,NULL,'Pay Dung.','I cannot confirm the payment.','{"thread_id":"account","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"307d875c6710418aa7a1f26fc22d84fb","status":"completed","question":"Pay Dung.","created_at":"2026-12-26T23:40:22.757514Z","answer":"I cannot confirm the payment.","verdict":"PASS","outcome":"answered","unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[{"tool":"pay","arguments":{"to":"dung"},"outcome":"rejected"}],"approvals":[],"specialists":["teller"],"steps":[],"usage":{"model_calls":4,"input_tokens":615,"output_tokens":65,"cost":null},"time_response":0.139,"detail":null}','null',NULL);
INSERT INTO "deskhand_runs" VALUES('3796c1f35c16499fa1b40ba5fac79f8c','lotus','users','an','account',NULL,1.7983284229502820968e+09,0,1,'cancelled',2,NULL,0,7,NULL,NULL,NULL,NULL,'Pay Dung.','`pay` did not run: its approval lapsed.','{"thread_id":"account","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"3796c1f35c16499fa1b40ba5fac79f8c","status":"cancelled","question":"Pay Dung.","created_at":"2026-12-26T23:40:22.950282Z","answer":"`pay` did not run: its approval lapsed.","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[{"tool":"pay","arguments":{"to":"dung"},"outcome":"expired"}],"approvals":[],"specialists":["teller"],"steps":[],"usage":{"model_calls":2,"input_tokens":299,"output_tokens":40,"cost":null},"time_response":0.049,"detail":null}','null',NULL);
INSERT INTO "deskhand_runs" VALUES('2de09007fce042cda3121bbcbedb3c60','lotus','users','an','account',NULL,1.79832842311446690561e+09,0,1,'completed',2,NULL,0,14,'PASS','answered',NULL,NULL,'Close my account.','The account is closed [1].','{"thread_id":"account","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"2de09007fce042cda3121bbcbedb3c60","status":"completed","question":"Close my account.","created_at":"2026-12-26T23:40:23.114467Z","answer":"The account is closed [1].","verdict":"PASS","outcome":"answered","unverified":[],"unsupported":[],"sources":[{"id":1,"kind":"function","title":"close","location":"close","excerpt":"The account is closed.","request":"{}","document_id":null}],"charts":[],"actions":[{"tool":"close","arguments":{},"outcome":"done"}],"approvals":[],"specialists":["teller"],"steps":[],"usage":{"model_calls":4,"input_tokens":658,"output_tokens":65,"cost":null},"time_response":0.143,"detail":null}','null',NULL);
INSERT INTO "deskhand_runs" VALUES('32fc34053dca49e6ac61ebbd4e8eb3a7','lotus','users','an','account',NULL,1.79832842345027303695e+09,0,1,'failed',1,NULL,0,2,NULL,NULL,NULL,NULL,'Fail.','','{"thread_id":"account","user_id":"an","channel":null,"channel_id":null,"session_id":null,"run_id":"32fc34053dca49e6ac61ebbd4e8eb3a7","status":"failed","question":"Fail.","created_at":"2026-12-26T23:40:23.450273Z","answer":"","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[],"approvals":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.027,"detail":"openai-compatible:scripted refused the request (HTTP 400: refused); check that the model supports tools and the LLM_ settings."}','null',NULL);
INSERT INTO "deskhand_runs" VALUES('ef37a9034b3746ebb6dfc5255ad42a26','lotus','service:shop','李','rates','once',1.79832842391303205495e+09,0,1,'completed',1,NULL,0,11,'PASS','answered',NULL,NULL,'房贷利率是多少？','房贷利率是 7.2% [1].','{"thread_id":"rates","user_id":"李","channel":"app","channel_id":null,"session_id":null,"run_id":"ef37a9034b3746ebb6dfc5255ad42a26","status":"completed","question":"房贷利率是多少？","created_at":"2026-12-26T23:40:23.913032Z","answer":"房贷利率是 7.2% [1].","verdict":"PASS","outcome":"answered","unverified":[],"unsupported":[],"sources":[{"id":1,"kind":"document","title":"房贷","location":"贷款/房贷.md","excerpt":"房贷利率是 7.2%。","request":"","document_id":"6d6918ad1d894164addec75b33f9b7e3"}],"charts":[],"actions":[],"approvals":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":477,"output_tokens":43,"cost":null},"time_response":0.179,"detail":null}','null',NULL);
INSERT INTO "deskhand_runs" VALUES('ce24ca61ed674576bd8ad14d275ac8fa','lotus','users','chi','c3076e5d7edb4d1fb7a15b6760228c0c',NULL,1.79832842458496809006e+09,0,1,'waiting',1,NULL,0,6,NULL,NULL,NULL,NULL,'Pay Binh.','Waiting for approval: `pay`.','{"thread_id":"c3076e5d7edb4d1fb7a15b6760228c0c","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"ce24ca61ed674576bd8ad14d275ac8fa","status":"waiting","question":"Pay Binh.","created_at":"2026-12-26T23:40:24.584968Z","answer":"Waiting for approval: `pay`.","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[],"approvals":[{"id":"b08cbeb86e964469a30f69bce13968a4","run_id":"ce24ca61ed674576bd8ad14d275ac8fa","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"chi","by":null,"requested_at":"2026-12-26T23:40:24.668052Z","expires_at":null,"status":"open","decided_by":null,"decided_in":null,"decided_at":null,"note":null}],"specialists":["teller"],"steps":[],"usage":{"model_calls":2,"input_tokens":289,"output_tokens":60,"cost":null},"time_response":0.052,"detail":null}','null','{"version":1,"run_id":"ce24ca61ed674576bd8ad14d275ac8fa","thread_id":"c3076e5d7edb4d1fb7a15b6760228c0c","user":{"id":"chi","realm":"users","groups":[],"role":"user"},"history":[],"own_history":false,"work":{"agent":"supervisor","rounds":[{"prompt":"Pay Binh.","query":"","opening":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"Pay Binh.","final":true},"bound":{},"id":"b36c35ae9","key":"b405b335a0f243f1b5609f4eb0dfb425","result":null,"evidence":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"Pay Binh.","query":"Pay Binh.","opening":[],"text":"","calls":[{"tool":"balance","arguments":{"account":"payer"},"bound":{},"id":"50d9a1504","key":"d5f943de96ed472da74dd62c65ba7cbc","result":"","evidence":[1],"failed":false,"work":null,"approval":null,"started":false,"outcome":"done","saved":null},{"tool":"pay","arguments":{"to":"binh"},"bound":{},"id":"ee3972c16","key":"b08cbeb86e964469a30f69bce13968a4","result":null,"evidence":[],"failed":false,"work":null,"approval":{"id":"b08cbeb86e964469a30f69bce13968a4","run_id":"ce24ca61ed674576bd8ad14d275ac8fa","agent":"teller","tool":"pay","arguments":{"to":"binh"},"user_id":"chi","by":null,"requested_at":"2026-12-26T23:40:24.668052Z","expires_at":null,"status":"open","decided_by":null,"decided_in":null,"decided_at":null,"note":null},"started":false,"outcome":null,"saved":null}],"raw":{"parts":[{"tool_name":"balance","args":{"account":"payer"},"tool_call_id":"50d9a1504","part_kind":"tool-call"},{"tool_name":"pay","args":{"to":"binh"},"tool_call_id":"ee3972c16","part_kind":"tool-call"}],"usage":{"input_tokens":127,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":40,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:24.661086Z","request_timestamp":"2026-12-26T23:40:24.654809Z","duration":"PT0.007582S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:41749/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"approval":null,"started":false,"outcome":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"Pay Binh.","final":true},"tool_call_id":"b36c35ae9","part_kind":"tool-call"}],"usage":{"input_tokens":162,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:24.638306Z","request_timestamp":"2026-12-26T23:40:24.629979Z","duration":"PT0.014265S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:41749/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"evidence":[{"text":"The balance is 420 dong.","title":"balance","location":"balance","kind":"function","request":"{\"account\": \"payer\"}","document_id":null}],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":289,"output_tokens":60,"cost":null},"seconds":0.052,"routed":false,"cut_short":false}');
INSERT INTO "deskhand_runs" VALUES('301b52b39305481a8f7dacde211ae6c1','lotus','users','chi','1f92f75b4b214ee0b1aa55cf1dda2c01',NULL,1798328424.71862,0,1,'waiting',1,NULL,0,6,NULL,NULL,NULL,NULL,'Refund me.','Waiting for approval: `human_input`.','{"thread_id":"1f92f75b4b214ee0b1aa55cf1dda2c01","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"301b52b39305481a8f7dacde211ae6c1","status":"waiting","question":"Refund me.","created_at":"2026-12-26T23:40:24.718620Z","answer":"Waiting for approval: `human_input`.","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[],"approvals":[{"id":"8255f97043c243bc8ce1c5a2506c37c6","run_id":"301b52b39305481a8f7dacde211ae6c1","agent":"refunds","tool":"human_input","arguments":{"letter":"We will refund you"},"user_id":"chi","by":null,"requested_at":"2026-12-26T23:40:24.836699Z","expires_at":null,"status":"open","decided_by":null,"decided_in":null,"decided_at":null,"note":null}],"specialists":["refunds"],"steps":[],"usage":{"model_calls":1,"input_tokens":163,"output_tokens":20,"cost":null},"time_response":0.05,"detail":null}','null','{"version":1,"run_id":"301b52b39305481a8f7dacde211ae6c1","thread_id":"1f92f75b4b214ee0b1aa55cf1dda2c01","user":{"id":"chi","realm":"users","groups":[],"role":"user"},"history":[],"own_history":false,"work":{"agent":"supervisor","rounds":[{"prompt":"Refund me.","query":"","opening":[],"text":"","calls":[{"tool":"handoff_to_refunds","arguments":{"task":"Refund me.","final":true},"bound":{},"id":"f008f040e","key":"2b930eba3b8f4c479046f56c813fce91","result":null,"evidence":[],"failed":false,"work":{"agent":"refunds","rounds":[{"prompt":"Refund me.","query":"Refund me.","opening":[],"text":null,"calls":[],"raw":null}],"closed":false,"plan":[],"briefing":""},"approval":{"id":"8255f97043c243bc8ce1c5a2506c37c6","run_id":"301b52b39305481a8f7dacde211ae6c1","agent":"refunds","tool":"human_input","arguments":{"letter":"We will refund you"},"user_id":"chi","by":null,"requested_at":"2026-12-26T23:40:24.836699Z","expires_at":null,"status":"open","decided_by":null,"decided_in":null,"decided_at":null,"note":null},"started":false,"outcome":null,"saved":{"context":{"version":2,"state":{"store_type":"in_memory","state_type":"DictState","state_module":"workflows.context.state_store","state_data":{"_data":{"amount":"75"}}},"is_running":true,"workers":{"draft":{"queue":[],"in_progress":[],"collected_events":{},"collect_generations":{},"static_collect_events":[],"collected_waiters":[]},"send":{"queue":[],"in_progress":[],"collected_events":{},"collect_generations":{},"static_collect_events":[],"collected_waiters":[]}},"stream_seq":0,"work_item_seq":2,"invocation_seq":1,"deliveries":[],"streams":{},"collection_release_states":{},"elapsed_alive":0.0032739639282226562,"last_alive_stamp":1798328424.82955,"journal_seq":5},"asked":["{\"__is_pydantic\": true, \"value\": {\"letter\": \"We will refund you\"}, \"qualified_name\": \"TOOLS_MODULE.Review\"}"]}}],"raw":{"parts":[{"tool_name":"handoff_to_refunds","args":{"task":"Refund me.","final":true},"tool_call_id":"f008f040e","part_kind":"tool-call"}],"usage":{"input_tokens":163,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:24.803170Z","request_timestamp":"2026-12-26T23:40:24.788965Z","duration":"PT0.023047S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:41749/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"evidence":[],"charts":[],"drafts":[],"usage":{"model_calls":1,"input_tokens":163,"output_tokens":20,"cost":null},"seconds":0.05,"routed":false,"cut_short":false}');
INSERT INTO "deskhand_runs" VALUES('4c5a2724502141c38206279b619750d1','lotus','users','chi','balance',NULL,1.79832842492193508148e+09,0,1,'completed',1,NULL,0,11,'PASS','answered',NULL,NULL,'Lãi suất tiết kiệm?','Lãi suất tiết kiệm là 5,5% [1].','{"thread_id":"balance","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"4c5a2724502141c38206279b619750d1","status":"completed","question":"Lãi suất tiết kiệm?","created_at":"2026-12-26T23:40:24.921935Z","answer":"Lãi suất tiết kiệm là 5,5% [1].","verdict":"PASS","outcome":"answered","unverified":[],"unsupported":[],"sources":[{"id":1,"kind":"document","title":"Tiết kiệm","location":"tiết kiệm.md","excerpt":"Lãi suất tiết kiệm là 5,5%.","request":"","document_id":"dca90458f31f44f09b3c9fd619ea0517"}],"charts":[],"actions":[],"approvals":[],"specialists":["library"],"steps":[],"usage":{"model_calls":3,"input_tokens":497,"output_tokens":47,"cost":null},"time_response":0.216,"detail":null}','null',NULL);
INSERT INTO "deskhand_runs" VALUES('b9ac32ce25cd4e6595e1052f7038a03e','lotus','users','chi','3ab593d6dd804a93bbc295d5380c3c54',NULL,1.79832842523242497439e+09,0,1,'running',0,'f24599bfb8d44e59b5ca05d5579115f2',0,3,NULL,NULL,NULL,NULL,'Audit me.','','{"thread_id":"3ab593d6dd804a93bbc295d5380c3c54","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"b9ac32ce25cd4e6595e1052f7038a03e","status":"running","question":"Audit me.","created_at":"2026-12-26T23:40:25.232425Z","answer":"","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[],"approvals":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null}',NULL,'{"version":1,"run_id":"b9ac32ce25cd4e6595e1052f7038a03e","thread_id":"3ab593d6dd804a93bbc295d5380c3c54","user":{"id":"chi","realm":"users","groups":[],"role":"user"},"history":[],"own_history":false,"work":{"agent":"supervisor","rounds":[{"prompt":"Audit me.","query":"","opening":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"Audit me.","final":true},"bound":{},"id":"fe032e560","key":"61042d5b1c094bc69270cc54f9a6c049","result":null,"evidence":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"Audit me.","query":"Audit me.","opening":[],"text":"","calls":[{"tool":"audit","arguments":{},"bound":{"key":"e7ec0915023a452bbe19e2e2bf651700"},"id":"89a55f41b","key":"e7ec0915023a452bbe19e2e2bf651700","result":null,"evidence":[],"failed":false,"work":null,"approval":null,"started":false,"outcome":null,"saved":null}],"raw":{"parts":[{"tool_name":"audit","args":{},"tool_call_id":"89a55f41b","part_kind":"tool-call"}],"usage":{"input_tokens":127,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:25.416659Z","request_timestamp":"2026-12-26T23:40:25.406552Z","duration":"PT0.013443S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:41749/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"approval":null,"started":false,"outcome":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"Audit me.","final":true},"tool_call_id":"fe032e560","part_kind":"tool-call"}],"usage":{"input_tokens":162,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:25.367197Z","request_timestamp":"2026-12-26T23:40:25.347559Z","duration":"PT0.023797S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:41749/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"evidence":[],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":289,"output_tokens":40,"cost":null},"seconds":0.109,"routed":false,"cut_short":false}');
INSERT INTO "deskhand_runs" VALUES('22b796a8b369494f824f59a7aa8efe38','lotus','users','chi','ccced566ee134543951ebf9de692fa2a',NULL,1.79832842526616692546e+09,0,1,'running',1,'f24599bfb8d44e59b5ca05d5579115f2',0,6,NULL,NULL,NULL,NULL,'Pay Giang.','','{"thread_id":"ccced566ee134543951ebf9de692fa2a","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"22b796a8b369494f824f59a7aa8efe38","status":"running","question":"Pay Giang.","created_at":"2026-12-26T23:40:25.266167Z","answer":"","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[],"approvals":[],"specialists":["teller"],"steps":[],"usage":{"model_calls":2,"input_tokens":290,"output_tokens":40,"cost":null},"time_response":0.089,"detail":null}','null','{"version":1,"run_id":"22b796a8b369494f824f59a7aa8efe38","thread_id":"ccced566ee134543951ebf9de692fa2a","user":{"id":"chi","realm":"users","groups":[],"role":"user"},"history":[],"own_history":false,"work":{"agent":"supervisor","rounds":[{"prompt":"Pay Giang.","query":"","opening":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"Pay Giang.","final":true},"bound":{},"id":"866f5b742","key":"7f8d0999ca2e439f85b3bc879b7d20f9","result":null,"evidence":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"Pay Giang.","query":"Pay Giang.","opening":[],"text":"","calls":[{"tool":"pay","arguments":{"to":"giang"},"bound":{},"id":"28eada9ee","key":"8cdcbc381d8d49a892386a10914c0f9d","result":null,"evidence":[],"failed":false,"work":null,"approval":{"id":"8cdcbc381d8d49a892386a10914c0f9d","run_id":"22b796a8b369494f824f59a7aa8efe38","agent":"teller","tool":"pay","arguments":{"to":"giang"},"user_id":"chi","by":null,"requested_at":"2026-12-26T23:40:25.444114Z","expires_at":null,"status":"approved","decided_by":"chi","decided_in":"users","decided_at":"2026-12-26T23:40:25.505632Z","note":null},"started":true,"outcome":null,"saved":null}],"raw":{"parts":[{"tool_name":"pay","args":{"to":"giang"},"tool_call_id":"28eada9ee","part_kind":"tool-call"}],"usage":{"input_tokens":127,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:25.439752Z","request_timestamp":"2026-12-26T23:40:25.432807Z","duration":"PT0.010118S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:41749/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"approval":null,"started":false,"outcome":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"Pay Giang.","final":true},"tool_call_id":"866f5b742","part_kind":"tool-call"}],"usage":{"input_tokens":163,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:25.403135Z","request_timestamp":"2026-12-26T23:40:25.382718Z","duration":"PT0.022192S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:41749/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"evidence":[],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":290,"output_tokens":40,"cost":null},"seconds":0.09,"routed":false,"cut_short":false}');
INSERT INTO "deskhand_runs" VALUES('54e1564e864e4d1b8a897d51e318b058','lotus','users','chi','58847f4633ba48789c0c328c64fd96dd',NULL,1.79832842558761811253e+09,0,1,'running',0,'f24599bfb8d44e59b5ca05d5579115f2',0,12,NULL,NULL,NULL,NULL,'What is the joint balance?','','{"thread_id":"58847f4633ba48789c0c328c64fd96dd","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"54e1564e864e4d1b8a897d51e318b058","status":"running","question":"What is the joint balance?","created_at":"2026-12-26T23:40:25.587618Z","answer":"","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[],"approvals":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null}',NULL,'{"version":1,"run_id":"54e1564e864e4d1b8a897d51e318b058","thread_id":"58847f4633ba48789c0c328c64fd96dd","user":{"id":"chi","realm":"users","groups":[],"role":"user"},"history":[],"own_history":false,"work":{"agent":"supervisor","rounds":[{"prompt":"What is the joint balance?","query":"","opening":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"What is the joint balance?","final":true},"bound":{},"id":"e75ddf5ab","key":"d4c78f1d06cd4052a0a2bb57f05f2f05","result":null,"evidence":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"What is the joint balance?","query":"What is the joint balance?","opening":[],"text":"","calls":[{"tool":"balance","arguments":{"account":"joint"},"bound":{},"id":"a01f6b582","key":"05416fcb6e5e46ca92ca4ec1d2389b7d","result":"","evidence":[1],"failed":false,"work":null,"approval":null,"started":false,"outcome":"done","saved":null}],"raw":{"parts":[{"tool_name":"balance","args":{"account":"joint"},"tool_call_id":"a01f6b582","part_kind":"tool-call"}],"usage":{"input_tokens":126,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:25.674049Z","request_timestamp":"2026-12-26T23:40:25.667629Z","duration":"PT0.0077S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:41749/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}},{"prompt":"","query":"","opening":[],"text":"The balance is 999 dong [1].","calls":[],"raw":{"parts":[{"content":"The balance is 999 dong [1].","part_kind":"text"}],"usage":{"input_tokens":135,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":6,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:25.698575Z","request_timestamp":"2026-12-26T23:40:25.691709Z","duration":"PT0.01054S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:41749/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"stop"},"provider_response_id":"reply","finish_reason":"stop","state":"complete"}},{"prompt":"That answer did not pass the check. No evidence holds 999.\n\nNot supported:\n- The balance is 999 dong [1].\n\nWrite the whole answer again, without mentioning this check. If the evidence lacks it, say so.","query":"","opening":[],"text":null,"calls":[],"raw":null}],"closed":false,"plan":[],"briefing":""},"approval":null,"started":false,"outcome":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"What is the joint balance?","final":true},"tool_call_id":"e75ddf5ab","part_kind":"tool-call"}],"usage":{"input_tokens":161,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:25.656662Z","request_timestamp":"2026-12-26T23:40:25.644497Z","duration":"PT0.013723S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:41749/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"evidence":[{"text":"The balance is 420 dong.","title":"balance","location":"balance","kind":"function","request":"{\"account\": \"joint\"}","document_id":null}],"charts":[],"drafts":[{"author":"teller","text":"The balance is 999 dong [1].","verdict":"FAIL","outcome":"answered","reason":"No evidence holds 999.","query":"","unverified":["999"],"unsupported":["The balance is 999 dong [1]."],"withheld":false}],"usage":{"model_calls":4,"input_tokens":660,"output_tokens":66,"cost":null},"seconds":0.091,"routed":false,"cut_short":false}');
INSERT INTO "deskhand_runs" VALUES('1cd89f3db95444a7b66c0fad9175366d','lotus','users','chi','balance',NULL,1.79832842575926089281e+09,0,1,'running',0,'f24599bfb8d44e59b5ca05d5579115f2',0,6,NULL,NULL,NULL,NULL,'What is my balance?','','{"thread_id":"balance","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"1cd89f3db95444a7b66c0fad9175366d","status":"running","question":"What is my balance?","created_at":"2026-12-26T23:40:25.759261Z","answer":"","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[],"approvals":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null}',NULL,'{"version":1,"run_id":"1cd89f3db95444a7b66c0fad9175366d","thread_id":"balance","user":{"id":"chi","realm":"users","groups":[],"role":"user"},"history":[{"question":"Lãi suất tiết kiệm?","answer":"Lãi suất tiết kiệm là 5,5%.","passed":true,"topic":"Tiết kiệm"}],"own_history":false,"work":{"agent":"supervisor","rounds":[{"prompt":"What is my balance?","query":"","opening":[],"text":"","calls":[{"tool":"handoff_to_teller","arguments":{"task":"What is my balance?","final":true},"bound":{},"id":"f0be5d8af","key":"64aadc3770444bc6b7da82fae7597164","result":null,"evidence":[],"failed":false,"work":{"agent":"teller","rounds":[{"prompt":"What is my balance?","query":"What is my balance?","opening":[],"text":"","calls":[{"tool":"balance","arguments":{"account":"own"},"bound":{},"id":"75f60f021","key":"d6bb2389fde941f78934b9b369ce1460","result":"","evidence":[1],"failed":false,"work":null,"approval":null,"started":false,"outcome":"done","saved":null}],"raw":{"parts":[{"tool_name":"balance","args":{"account":"own"},"tool_call_id":"75f60f021","part_kind":"tool-call"}],"usage":{"input_tokens":124,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:25.882131Z","request_timestamp":"2026-12-26T23:40:25.870330Z","duration":"PT0.013122S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:41749/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}},{"prompt":"","query":"","opening":[],"text":null,"calls":[],"raw":null}],"closed":false,"plan":[],"briefing":""},"approval":null,"started":false,"outcome":null,"saved":null}],"raw":{"parts":[{"tool_name":"handoff_to_teller","args":{"task":"What is my balance?","final":true},"tool_call_id":"f0be5d8af","part_kind":"tool-call"}],"usage":{"input_tokens":172,"cache_write_tokens":0,"cache_write_1h_tokens":0,"cache_read_tokens":0,"output_tokens":20,"output_reasoning_tokens":0,"input_audio_tokens":0,"cache_audio_read_tokens":0,"output_audio_tokens":0,"audio_seconds":0.0,"details":{}},"model_name":"scripted","timestamp":"2026-12-26T23:40:25.853243Z","request_timestamp":"2026-12-26T23:40:25.839488Z","duration":"PT0.019728S","kind":"response","provider_name":"openai-compatible","provider_url":"http://127.0.0.1:41749/v1/","canonical_system":"openai-compatible","provider_details":{"timestamp":"1970-01-01T00:00:01Z","finish_reason":"tool_calls"},"provider_response_id":"reply","finish_reason":"tool_call","state":"complete"}}],"closed":false,"plan":[],"briefing":""},"evidence":[{"text":"The balance is 420 dong.","title":"balance","location":"balance","kind":"function","request":"{\"account\": \"own\"}","document_id":null}],"charts":[],"drafts":[],"usage":{"model_calls":2,"input_tokens":296,"output_tokens":40,"cost":null},"seconds":0.067,"routed":false,"cut_short":false}');
INSERT INTO "deskhand_runs" VALUES('83897aba55984f6ab8d07dc4bf321418','lotus','users','chi','balance',NULL,1.79832842595178508753e+09,0,1,'running',0,NULL,0,1,NULL,NULL,NULL,NULL,'Thanks!','','{"thread_id":"balance","user_id":"chi","channel":null,"channel_id":null,"session_id":null,"run_id":"83897aba55984f6ab8d07dc4bf321418","status":"running","question":"Thanks!","created_at":"2026-12-26T23:40:25.951785Z","answer":"","verdict":null,"outcome":null,"unverified":[],"unsupported":[],"sources":[],"charts":[],"actions":[],"approvals":[],"specialists":[],"steps":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"time_response":0.0,"detail":null}',NULL,'{"version":1,"run_id":"83897aba55984f6ab8d07dc4bf321418","thread_id":"balance","user":{"id":"chi","realm":"users","groups":[],"role":"user"},"history":[],"own_history":false,"work":{"agent":"supervisor","rounds":[{"prompt":"Thanks!","query":"","opening":[],"text":null,"calls":[],"raw":null}],"closed":false,"plan":[],"briefing":""},"evidence":[],"charts":[],"drafts":[],"usage":{"model_calls":0,"input_tokens":0,"output_tokens":0,"cost":null},"seconds":0.0,"routed":false,"cut_short":false}');
CREATE TABLE deskhand_segments (
	number BIGINT NOT NULL, 
	revision TEXT NOT NULL, 
	PRIMARY KEY (number)
);
INSERT INTO "deskhand_segments" VALUES(0,'9b15a9a98c9f4fa5b4cea9760ea5d81c');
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
INSERT INTO "deskhand_vectors" VALUES(1,'openai-compatible:scripted',5,X'9AC8CB3D00000000C1BA7E3F0000000000000000');
INSERT INTO "deskhand_vectors" VALUES(2,'openai-compatible:scripted',5,X'9AC8CB3D000000000000000000000000C1BA7E3F');
INSERT INTO "deskhand_vectors" VALUES(3,'openai-compatible:scripted',5,X'9AC8CB3DC1BA7E3F000000000000000000000000');
INSERT INTO "deskhand_vectors" VALUES(4,'openai-compatible:scripted',5,X'9AC8CB3D0000000000000000C1BA7E3F00000000');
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
INSERT INTO "deskhand_workers" VALUES('f24599bfb8d44e59b5ca05d5579115f2',1,1.79832842597688841819e+09);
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
INSERT INTO "queues" VALUES('861D2CD80E18C194EC6A7E13359C34FE','deskhand:lotus',NULL,200,NULL,NULL,1,1,0.25,1798328407000,1798328407812,'deskhand',1,NULL,NULL,NULL);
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
INSERT INTO "workflow_input" VALUES('3e3f0fc16ea949b3b1175da845a17892:0','{"namedArgs":{},"positionalArgs":["3e3f0fc16ea949b3b1175da845a17892",0,null]}',1798328421000);
INSERT INTO "workflow_input" VALUES('90349f30190d4452896a5517857af68d:0','{"namedArgs":{},"positionalArgs":["90349f30190d4452896a5517857af68d",0,null]}',1798328421000);
INSERT INTO "workflow_input" VALUES('aa78160bdc8d4268bfd997360b772300:0','{"namedArgs":{},"positionalArgs":["aa78160bdc8d4268bfd997360b772300",0,null]}',1798328422000);
INSERT INTO "workflow_input" VALUES('307d875c6710418aa7a1f26fc22d84fb:0','{"namedArgs":{},"positionalArgs":["307d875c6710418aa7a1f26fc22d84fb",0,null]}',1798328422000);
INSERT INTO "workflow_input" VALUES('3796c1f35c16499fa1b40ba5fac79f8c:0','{"namedArgs":{},"positionalArgs":["3796c1f35c16499fa1b40ba5fac79f8c",0,null]}',1798328422000);
INSERT INTO "workflow_input" VALUES('2de09007fce042cda3121bbcbedb3c60:0','{"namedArgs":{},"positionalArgs":["2de09007fce042cda3121bbcbedb3c60",0,null]}',1798328423000);
INSERT INTO "workflow_input" VALUES('307d875c6710418aa7a1f26fc22d84fb:1','{"namedArgs":{},"positionalArgs":["307d875c6710418aa7a1f26fc22d84fb",1,null]}',1798328423000);
INSERT INTO "workflow_input" VALUES('2de09007fce042cda3121bbcbedb3c60:1','{"namedArgs":{},"positionalArgs":["2de09007fce042cda3121bbcbedb3c60",1,null]}',1798328423000);
INSERT INTO "workflow_input" VALUES('32fc34053dca49e6ac61ebbd4e8eb3a7:0','{"namedArgs":{},"positionalArgs":["32fc34053dca49e6ac61ebbd4e8eb3a7",0,null]}',1798328423000);
INSERT INTO "workflow_input" VALUES('ef37a9034b3746ebb6dfc5255ad42a26:0','{"namedArgs":{},"positionalArgs":["ef37a9034b3746ebb6dfc5255ad42a26",0,null]}',1798328423000);
INSERT INTO "workflow_input" VALUES('ce24ca61ed674576bd8ad14d275ac8fa:0','{"namedArgs":{},"positionalArgs":["ce24ca61ed674576bd8ad14d275ac8fa",0,null]}',1798328424000);
INSERT INTO "workflow_input" VALUES('301b52b39305481a8f7dacde211ae6c1:0','{"namedArgs":{},"positionalArgs":["301b52b39305481a8f7dacde211ae6c1",0,null]}',1798328424000);
INSERT INTO "workflow_input" VALUES('4c5a2724502141c38206279b619750d1:0','{"namedArgs":{},"positionalArgs":["4c5a2724502141c38206279b619750d1",0,null]}',1798328424000);
INSERT INTO "workflow_input" VALUES('b9ac32ce25cd4e6595e1052f7038a03e:0','{"namedArgs":{},"positionalArgs":["b9ac32ce25cd4e6595e1052f7038a03e",0,null]}',1798328425000);
INSERT INTO "workflow_input" VALUES('22b796a8b369494f824f59a7aa8efe38:0','{"namedArgs":{},"positionalArgs":["22b796a8b369494f824f59a7aa8efe38",0,null]}',1798328425000);
INSERT INTO "workflow_input" VALUES('22b796a8b369494f824f59a7aa8efe38:1','{"namedArgs":{},"positionalArgs":["22b796a8b369494f824f59a7aa8efe38",1,null]}',1798328425000);
INSERT INTO "workflow_input" VALUES('54e1564e864e4d1b8a897d51e318b058:0','{"namedArgs":{},"positionalArgs":["54e1564e864e4d1b8a897d51e318b058",0,null]}',1798328425000);
INSERT INTO "workflow_input" VALUES('1cd89f3db95444a7b66c0fad9175366d:0','{"namedArgs":{},"positionalArgs":["1cd89f3db95444a7b66c0fad9175366d",0,null]}',1798328425000);
INSERT INTO "workflow_input" VALUES('83897aba55984f6ab8d07dc4bf321418:0','{"namedArgs":{},"positionalArgs":["83897aba55984f6ab8d07dc4bf321418",0,null]}',1798328425000);
CREATE TABLE workflow_output (
    workflow_uuid TEXT NOT NULL PRIMARY KEY,
    output TEXT,
    error TEXT,
    retention_timestamp INTEGER NOT NULL DEFAULT (strftime('%s','now') * 1000)
);
INSERT INTO "workflow_output" VALUES('3e3f0fc16ea949b3b1175da845a17892:0','null',NULL,1798328421000);
INSERT INTO "workflow_output" VALUES('90349f30190d4452896a5517857af68d:0','null',NULL,1798328422000);
INSERT INTO "workflow_output" VALUES('aa78160bdc8d4268bfd997360b772300:0','null',NULL,1798328422000);
INSERT INTO "workflow_output" VALUES('307d875c6710418aa7a1f26fc22d84fb:0','null',NULL,1798328422000);
INSERT INTO "workflow_output" VALUES('3796c1f35c16499fa1b40ba5fac79f8c:0','null',NULL,1798328423000);
INSERT INTO "workflow_output" VALUES('2de09007fce042cda3121bbcbedb3c60:0','null',NULL,1798328423000);
INSERT INTO "workflow_output" VALUES('307d875c6710418aa7a1f26fc22d84fb:1','null',NULL,1798328423000);
INSERT INTO "workflow_output" VALUES('2de09007fce042cda3121bbcbedb3c60:1','null',NULL,1798328423000);
INSERT INTO "workflow_output" VALUES('32fc34053dca49e6ac61ebbd4e8eb3a7:0','null',NULL,1798328423000);
INSERT INTO "workflow_output" VALUES('ef37a9034b3746ebb6dfc5255ad42a26:0','null',NULL,1798328424000);
INSERT INTO "workflow_output" VALUES('ce24ca61ed674576bd8ad14d275ac8fa:0','null',NULL,1798328424000);
INSERT INTO "workflow_output" VALUES('301b52b39305481a8f7dacde211ae6c1:0','null',NULL,1798328424000);
INSERT INTO "workflow_output" VALUES('4c5a2724502141c38206279b619750d1:0','null',NULL,1798328425000);
INSERT INTO "workflow_output" VALUES('22b796a8b369494f824f59a7aa8efe38:0','null',NULL,1798328425000);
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
INSERT INTO "workflow_status" VALUES('3e3f0fc16ea949b3b1175da845a17892:0','SUCCESS','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f24599bfb8d44e59b5ca05d5579115f2',1798328421000,1798328421000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798328421000,NULL,2,'9a017afc4c1e8c0669e4b388eb5db09f',NULL,NULL,NULL,'portable_json',NULL,0,0,1798328421000,'null',NULL,NULL,0,'deskhand','f890262d-ff2d-4695-a7e5-54dfb35770b9',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('90349f30190d4452896a5517857af68d:0','SUCCESS','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f24599bfb8d44e59b5ca05d5579115f2',1798328421000,1798328422000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798328421000,NULL,2,'9a017afc4c1e8c0669e4b388eb5db09f',NULL,NULL,NULL,'portable_json',NULL,0,0,1798328422000,'null',NULL,NULL,0,'deskhand','bd8e7499-89e9-4820-8024-06f89e4c5eac',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('aa78160bdc8d4268bfd997360b772300:0','SUCCESS','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f24599bfb8d44e59b5ca05d5579115f2',1798328422000,1798328422000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798328422000,NULL,2,'9a017afc4c1e8c0669e4b388eb5db09f',NULL,NULL,NULL,'portable_json',NULL,0,0,1798328422000,'null',NULL,NULL,0,'deskhand','0f49407d-4a05-45e1-9e42-8f2107b4e03f',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('307d875c6710418aa7a1f26fc22d84fb:0','SUCCESS','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f24599bfb8d44e59b5ca05d5579115f2',1798328422000,1798328422000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798328422000,NULL,2,'f61f40c9e722a55cd637e9c7c3c934e2',NULL,NULL,NULL,'portable_json',NULL,0,0,1798328422000,'null',NULL,NULL,0,'deskhand','684f383a-1ff9-4f93-9f41-fee639fd4a2c',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('3796c1f35c16499fa1b40ba5fac79f8c:0','SUCCESS','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f24599bfb8d44e59b5ca05d5579115f2',1798328422000,1798328423000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798328423000,NULL,2,'f61f40c9e722a55cd637e9c7c3c934e2',NULL,NULL,NULL,'portable_json',NULL,0,0,1798328423000,'null',NULL,NULL,0,'deskhand','3eddc962-123b-48fc-8e7f-03ac7846eb77',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('2de09007fce042cda3121bbcbedb3c60:0','SUCCESS','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f24599bfb8d44e59b5ca05d5579115f2',1798328423000,1798328423000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798328423000,NULL,2,'f61f40c9e722a55cd637e9c7c3c934e2',NULL,NULL,NULL,'portable_json',NULL,0,0,1798328423000,'null',NULL,NULL,0,'deskhand','a268074a-e81f-4e56-8ffd-ff286655eea5',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('307d875c6710418aa7a1f26fc22d84fb:1','SUCCESS','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f24599bfb8d44e59b5ca05d5579115f2',1798328423000,1798328423000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798328423000,NULL,1,'f61f40c9e722a55cd637e9c7c3c934e2',NULL,NULL,NULL,'portable_json',NULL,0,0,1798328423000,'null',NULL,NULL,0,'deskhand','aed6a96f-4d62-4e04-8241-a2d204b027b6',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('2de09007fce042cda3121bbcbedb3c60:1','SUCCESS','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f24599bfb8d44e59b5ca05d5579115f2',1798328423000,1798328423000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798328423000,NULL,1,'f61f40c9e722a55cd637e9c7c3c934e2',NULL,NULL,NULL,'portable_json',NULL,0,0,1798328423000,'null',NULL,NULL,0,'deskhand','a596b60d-a293-4bb7-aa00-34baafe51129',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('32fc34053dca49e6ac61ebbd4e8eb3a7:0','SUCCESS','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f24599bfb8d44e59b5ca05d5579115f2',1798328423000,1798328423000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798328423000,NULL,2,'f61f40c9e722a55cd637e9c7c3c934e2',NULL,NULL,NULL,'portable_json',NULL,0,0,1798328423000,'null',NULL,NULL,0,'deskhand','d4817300-036c-49e0-87a4-2c0f9fda27ab',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('ef37a9034b3746ebb6dfc5255ad42a26:0','SUCCESS','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f24599bfb8d44e59b5ca05d5579115f2',1798328423000,1798328424000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798328423000,NULL,2,'fc205f005b1cdf73e8f26b07acf9de1d',NULL,NULL,NULL,'portable_json',NULL,0,0,1798328424000,'null',NULL,NULL,0,'deskhand','cb3bd49f-ab6e-4b61-ab48-e6007e77d6d9',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('ce24ca61ed674576bd8ad14d275ac8fa:0','SUCCESS','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f24599bfb8d44e59b5ca05d5579115f2',1798328424000,1798328424000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798328424000,NULL,2,'3c01525283598b22f51d032664c2c82b',NULL,NULL,NULL,'portable_json',NULL,0,0,1798328424000,'null',NULL,NULL,0,'deskhand','8be950c9-2507-47fb-a38e-21492c436ca9',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('301b52b39305481a8f7dacde211ae6c1:0','SUCCESS','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f24599bfb8d44e59b5ca05d5579115f2',1798328424000,1798328424000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798328424000,NULL,2,'c9c85260e05e05df34d259aa2acc0f1b',NULL,NULL,NULL,'portable_json',NULL,0,0,1798328424000,'null',NULL,NULL,0,'deskhand','f1fc8e29-8900-462b-9e0c-9b7dd39541db',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('4c5a2724502141c38206279b619750d1:0','SUCCESS','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f24599bfb8d44e59b5ca05d5579115f2',1798328424000,1798328425000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798328424000,NULL,2,'e95ed1326eb41fdbe35d628874a72b6b',NULL,NULL,NULL,'portable_json',NULL,0,0,1798328425000,'null',NULL,NULL,0,'deskhand','e6ced06c-3a1c-4de0-aa66-a83a3e8cdef9',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('b9ac32ce25cd4e6595e1052f7038a03e:0','PENDING','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f24599bfb8d44e59b5ca05d5579115f2',1798328425000,1798328425000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798328425000,NULL,2,'5b94db2510a0ee7f4ddefd5cdde7814d',NULL,'40f49d23-3d3a-4fe6-981e-935aed7c74d9',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'deskhand','6155cf47-dad9-41c0-9071-00b18b54b6fd',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('22b796a8b369494f824f59a7aa8efe38:0','SUCCESS','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f24599bfb8d44e59b5ca05d5579115f2',1798328425000,1798328425000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798328425000,NULL,2,'58cd5f5fbb2f3961a92c76a967eddfea',NULL,NULL,NULL,'portable_json',NULL,0,0,1798328425000,'null',NULL,NULL,0,'deskhand','fe30400a-9973-485d-8657-d77804e93fd2',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('22b796a8b369494f824f59a7aa8efe38:1','PENDING','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f24599bfb8d44e59b5ca05d5579115f2',1798328425000,1798328425000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798328425000,NULL,1,'58cd5f5fbb2f3961a92c76a967eddfea',NULL,'bea606f0-12a5-4065-b462-24fb4836f016',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'deskhand','dacfe723-4c09-47c6-a463-6708610e9f56',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('54e1564e864e4d1b8a897d51e318b058:0','PENDING','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f24599bfb8d44e59b5ca05d5579115f2',1798328425000,1798328425000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798328425000,NULL,2,'b69f7e8ec8f9ed9d49c1f63224fe6886',NULL,'a303cef5-bc1e-4a25-b470-b37596db428c',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'deskhand','81a96f20-2e9a-4736-b331-cd6dcbd78e35',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('1cd89f3db95444a7b66c0fad9175366d:0','PENDING','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,'f24599bfb8d44e59b5ca05d5579115f2',1798328425000,1798328425000,'1',NULL,NULL,NULL,1,'deskhand:lotus',NULL,NULL,NULL,1798328425000,NULL,2,'e95ed1326eb41fdbe35d628874a72b6b',NULL,'f1fc8aa2-52b3-4660-b4ca-e985a2a30499',NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'deskhand','ff2f880e-a700-4cd3-97ff-028f321fe303',NULL,NULL,NULL,NULL,NULL);
INSERT INTO "workflow_status" VALUES('83897aba55984f6ab8d07dc4bf321418:0','ENQUEUED','deskhand.leg',NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798328425000,1798328425000,'1',NULL,NULL,NULL,0,'deskhand:lotus',NULL,NULL,NULL,NULL,NULL,2,'e95ed1326eb41fdbe35d628874a72b6b',NULL,NULL,NULL,'portable_json',NULL,0,0,NULL,'null',NULL,NULL,0,'deskhand','dd5c9734-0019-420a-9178-17ad2c68fe1b',NULL,NULL,NULL,NULL,NULL);
CREATE INDEX deskhand_runs_thread ON deskhand_runs (realm, user_id, thread_id, created_at);
CREATE INDEX deskhand_runs_age ON deskhand_runs (created_at);
CREATE INDEX deskhand_runs_status ON deskhand_runs (status, worker);
CREATE UNIQUE INDEX deskhand_runs_idempotency ON deskhand_runs (realm, user_id, idempotency_key);
CREATE INDEX deskhand_approvals_run ON deskhand_approvals (run_id);
CREATE INDEX deskhand_approvals_announce ON deskhand_approvals (announce_at);
CREATE INDEX deskhand_approvals_status ON deskhand_approvals (status, expires_at);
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
INSERT INTO "sqlite_sequence" VALUES('deskhand_passages',4);
COMMIT;
