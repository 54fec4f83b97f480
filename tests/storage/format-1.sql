-- A database as format 1 wrote it. Never change this file: add one for each new format.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE deal_keys (
	code TEXT NOT NULL,
	"key" TEXT NOT NULL,
	server_id BIGINT,
	agreed_at BIGINT,
	PRIMARY KEY (code, "key"),
	FOREIGN KEY(code) REFERENCES deals (code) ON DELETE CASCADE
);
INSERT INTO "deal_keys" VALUES('AAAAAAAAA','name:bob',5,1772398800000000);
INSERT INTO "deal_keys" VALUES('AAAAAAAAA','name:dee',5,1772398800000000);
INSERT INTO "deal_keys" VALUES('AAAAAAAAA','id:2',5,1772398800000000);
INSERT INTO "deal_keys" VALUES('AAAAAAAAA','person:2',5,1772398800000000);
INSERT INTO "deal_keys" VALUES('AAAAAAAAA','person:1',5,1772398800000000);
INSERT INTO "deal_keys" VALUES('AAAAAAAAA','name:ann',5,1772398800000000);
INSERT INTO "deal_keys" VALUES('AAAAAAAAA','person:9',5,1772398800000000);
INSERT INTO "deal_keys" VALUES('AAAAAAAAA','id:1',5,1772398800000000);
INSERT INTO "deal_keys" VALUES('AAAAAAAAA','name:cy',5,1772398800000000);
INSERT INTO "deal_keys" VALUES('VVVVVVVVV','name:bob',5,1772398800000000);
INSERT INTO "deal_keys" VALUES('VVVVVVVVV','id:3',5,1772398800000000);
INSERT INTO "deal_keys" VALUES('VVVVVVVVV','id:2',5,1772398800000000);
INSERT INTO "deal_keys" VALUES('VVVVVVVVV','person:2',5,1772398800000000);
INSERT INTO "deal_keys" VALUES('VVVVVVVVV','person:1',5,1772398800000000);
INSERT INTO "deal_keys" VALUES('VVVVVVVVV','name:ann',5,1772398800000000);
INSERT INTO "deal_keys" VALUES('VVVVVVVVV','person:9',5,1772398800000000);
INSERT INTO "deal_keys" VALUES('VVVVVVVVV','person:3',5,1772398800000000);
INSERT INTO "deal_keys" VALUES('VVVVVVVVV','id:1',5,1772398800000000);
INSERT INTO "deal_keys" VALUES('VVVVVVVVV','name:cy',5,1772398800000000);
INSERT INTO "deal_keys" VALUES('SSSSSSSSS','name:bob',5,NULL);
INSERT INTO "deal_keys" VALUES('SSSSSSSSS','id:3',5,NULL);
INSERT INTO "deal_keys" VALUES('SSSSSSSSS','id:2',5,NULL);
INSERT INTO "deal_keys" VALUES('SSSSSSSSS','person:2',5,NULL);
INSERT INTO "deal_keys" VALUES('SSSSSSSSS','person:1',5,NULL);
INSERT INTO "deal_keys" VALUES('SSSSSSSSS','name:ann',5,NULL);
INSERT INTO "deal_keys" VALUES('SSSSSSSSS','person:9',5,NULL);
INSERT INTO "deal_keys" VALUES('SSSSSSSSS','person:3',5,NULL);
INSERT INTO "deal_keys" VALUES('SSSSSSSSS','id:1',5,NULL);
INSERT INTO "deal_keys" VALUES('SSSSSSSSS','name:cy',5,NULL);
CREATE TABLE deals (
	code TEXT NOT NULL,
	server_id BIGINT,
	audience_id BIGINT NOT NULL,
	channel_id BIGINT NOT NULL,
	message_id BIGINT,
	deal TEXT NOT NULL,
	status TEXT NOT NULL,
	deadline BIGINT NOT NULL,
	agreed_at BIGINT,
	PRIMARY KEY (code)
);
INSERT INTO "deals" VALUES('AAAAAAAAA',5,6,7,8,'{"opener":9,"seats":[{"name":"Ann","holder":1,"named_after":1,"since":0,"vote":{"accepts":true,"offer":5,"by":1,"at":"2026-03-01T21:00:00Z"}},{"name":"Bob","holder":2,"named_after":null,"since":3,"vote":{"accepts":true,"offer":5,"by":2,"at":"2026-03-01T21:00:00Z"}},{"name":"Cy","holder":null,"named_after":null,"since":0,"vote":{"accepts":true,"offer":5,"by":9,"at":"2026-03-01T21:00:00Z"}},{"name":"Dee","holder":null,"named_after":null,"since":0,"vote":null}],"opening":{"players":[{"chips":50000.0,"name":"","user_id":null,"bounty":1000},{"chips":30000.0,"name":"","user_id":null,"bounty":2000},{"chips":15000.0,"name":"","user_id":null,"bounty":3000},{"chips":5000.0,"name":"","user_id":null,"bounty":0}],"prizes":[50000,30000,20000],"currency":{"code":"EUR","digits":2,"style":"1,234.56"},"tickets":0,"blind":1000.0},"offers":[{"number":1,"revision":1,"by":9,"at":"2026-03-01T21:00:00Z","seats":[0,1,2,3],"table":{"players":[{"chips":50000.0,"name":"","user_id":null,"bounty":1000},{"chips":30000.0,"name":"","user_id":null,"bounty":2000},{"chips":15000.0,"name":"","user_id":null,"bounty":3000},{"chips":5000.0,"name":"","user_id":null,"bounty":0}],"prizes":[50000,30000,20000],"currency":{"code":"EUR","digits":2,"style":"1,234.56"},"tickets":0,"blind":1000.0},"terms":{"keep":5000,"keep_basis":"10% of first prize","save":0,"tip":1000,"unit":500,"edges":[{"seat":1,"gain":0.2}],"bounty_rule":"keep your own","split":"edge","premium":null,"listed":[],"asks":[],"takers":[]},"figures":{"amounts":[34500,31000,21000,7500],"icm":[34900,29476,21585,8039],"bounties":[1000,2000,3000,0],"takers":[],"first":44500,"locked":0,"capped":false}},{"number":2,"revision":2,"by":9,"at":"2026-03-01T21:00:00Z","seats":[0,1,2],"table":{"players":[{"chips":50000.0,"name":"","user_id":null,"bounty":1000},{"chips":30000.0,"name":"","user_id":null,"bounty":2000},{"chips":20000.0,"name":"","user_id":null,"bounty":3000}],"prizes":[50000,30000,20000],"currency":{"code":"EUR","digits":2,"style":"1,234.56"},"tickets":0,"blind":1000.0},"terms":{"keep":5000,"keep_basis":"","save":0,"tip":1000,"unit":500,"edges":[{"seat":1,"gain":0.2}],"bounty_rule":"keep your own","split":"edge","premium":null,"listed":[],"asks":[],"takers":[]},"figures":{"amounts":[35000,32000,27000],"icm":[35509,30922,27569],"bounties":[1000,2000,3000],"takers":[],"first":44500,"locked":19800,"capped":false}},{"number":3,"revision":4,"by":1,"at":"2026-03-01T21:00:00Z","seats":[0,1,2],"table":{"players":[{"chips":50000.0,"name":"","user_id":null,"bounty":1000},{"chips":30000.0,"name":"","user_id":null,"bounty":2000},{"chips":20000.0,"name":"","user_id":null,"bounty":3000}],"prizes":[50000,30000,20000],"currency":{"code":"EUR","digits":2,"style":"1,234.56"},"tickets":0,"blind":1000.0},"terms":{"keep":5000,"keep_basis":"","save":0,"tip":1000,"unit":500,"edges":[{"seat":1,"gain":0.2}],"bounty_rule":"keep your own","split":"icm","premium":{"share":0.25,"amount":0,"payer":1},"listed":[],"asks":[{"seat":2,"amount":28000,"payer":1,"is_change":false}],"takers":[]},"figures":{"amounts":[38500,27500,28000],"icm":[35509,30922,27569],"bounties":[1000,2000,3000],"takers":[],"first":44500,"locked":19800,"capped":false}},{"number":4,"revision":5,"by":1,"at":"2026-03-01T21:00:00Z","seats":[0,1,2],"table":{"players":[{"chips":50000.0,"name":"","user_id":null,"bounty":1000},{"chips":30000.0,"name":"","user_id":null,"bounty":2000},{"chips":20000.0,"name":"","user_id":null,"bounty":3000}],"prizes":[50000,30000,20000],"currency":{"code":"EUR","digits":2,"style":"1,234.56"},"tickets":0,"blind":1000.0},"terms":{"keep":5000,"keep_basis":"","save":0,"tip":1000,"unit":500,"edges":[{"seat":1,"gain":0.2}],"bounty_rule":"keep your own","split":"icm","premium":null,"listed":[37000,30000,27000],"asks":[],"takers":[]},"figures":{"amounts":[37000,30000,27000],"icm":[35509,30922,27569],"bounties":[1000,2000,3000],"takers":[],"first":44500,"locked":19800,"capped":false}},{"number":5,"revision":6,"by":1,"at":"2026-03-01T21:00:00Z","seats":[0,1,2],"table":{"players":[{"chips":50000.0,"name":"","user_id":null,"bounty":1000},{"chips":30000.0,"name":"","user_id":null,"bounty":2000},{"chips":20000.0,"name":"","user_id":null,"bounty":3000}],"prizes":[50000,30000,20000],"currency":{"code":"EUR","digits":2,"style":"1,234.56"},"tickets":0,"blind":1000.0},"terms":{"keep":5000,"keep_basis":"","save":0,"tip":1000,"unit":500,"edges":[{"seat":1,"gain":0.2}],"bounty_rule":"keep your own","split":"icm","premium":null,"listed":[37000,30000,27000],"asks":[{"seat":2,"amount":500,"payer":0,"is_change":true}],"takers":[]},"figures":{"amounts":[36500,30000,27500],"icm":[35509,30922,27569],"bounties":[1000,2000,3000],"takers":[],"first":44500,"locked":19800,"capped":false}}],"minutes":10,"deadline":"2026-03-01T21:10:00Z","secret":false,"notes":[],"status":"agreed","revision":6,"corrections":[{"seat":1,"was":null,"now":2,"at":"2026-03-01T21:00:00Z"}],"agreed_at":"2026-03-01T21:00:00Z","results":[{"order":[0],"collected":[],"by":1,"at":"2026-03-01T21:00:00Z"},{"order":[2,0,1],"collected":[0,0,6000],"by":2,"at":"2026-03-01T21:00:00Z"}],"void":null}','agreed',1772399400000000,1772398800000000);
INSERT INTO "deals" VALUES('VVVVVVVVV',5,6,7,NULL,'{"opener":9,"seats":[{"name":"Ann","holder":1,"named_after":1,"since":0,"vote":{"accepts":true,"offer":1,"by":1,"at":"2026-03-01T21:00:00Z"}},{"name":"Bob","holder":2,"named_after":2,"since":0,"vote":{"accepts":true,"offer":1,"by":2,"at":"2026-03-01T21:00:00Z"}},{"name":"Cy","holder":3,"named_after":3,"since":0,"vote":{"accepts":true,"offer":1,"by":3,"at":"2026-03-01T21:00:00Z"}}],"opening":{"players":[{"chips":50000.0,"name":"","user_id":null,"bounty":0},{"chips":30000.0,"name":"","user_id":null,"bounty":0},{"chips":20000.0,"name":"","user_id":null,"bounty":0}],"prizes":[110000,110000,30000],"currency":{"code":"","digits":2,"style":"1,234.56"},"tickets":2,"blind":null},"offers":[{"number":1,"revision":1,"by":9,"at":"2026-03-01T21:00:00Z","seats":[0,1,2],"table":{"players":[{"chips":50000.0,"name":"","user_id":null,"bounty":0},{"chips":30000.0,"name":"","user_id":null,"bounty":0},{"chips":20000.0,"name":"","user_id":null,"bounty":0}],"prizes":[110000,110000,30000],"currency":{"code":"","digits":2,"style":"1,234.56"},"tickets":2,"blind":null},"terms":{"keep":0,"keep_basis":"","save":0,"tip":0,"unit":1,"edges":[],"bounty_rule":"left in play","split":"icm","premium":null,"listed":[],"asks":[],"takers":[]},"figures":{"amounts":[97143,84000,68857],"icm":[97143,84000,68857],"bounties":[0,0,0],"takers":[0,1],"first":110000,"locked":30000,"capped":false}}],"minutes":10,"deadline":"2026-03-01T21:10:00Z","secret":false,"notes":[],"status":"agreed","revision":1,"corrections":[],"agreed_at":"2026-03-01T21:00:00Z","results":[],"void":{"by":9,"at":"2026-03-01T21:00:00Z","reason":"A mistake"}}','agreed',1772399400000000,1772398800000000);
INSERT INTO "deals" VALUES('SSSSSSSSS',5,6,7,NULL,'{"opener":9,"seats":[{"name":"Ann","holder":1,"named_after":1,"since":0,"vote":{"accepts":true,"offer":1,"by":1,"at":"2026-03-01T21:00:00Z"}},{"name":"Bob","holder":2,"named_after":2,"since":0,"vote":null},{"name":"Cy","holder":3,"named_after":3,"since":0,"vote":null}],"opening":{"players":[{"chips":50000.0,"name":"","user_id":null,"bounty":0},{"chips":30000.0,"name":"","user_id":null,"bounty":0},{"chips":20000.0,"name":"","user_id":null,"bounty":0}],"prizes":[50000,30000,20000],"currency":{"code":"","digits":2,"style":"1,234.56"},"tickets":0,"blind":null},"offers":[{"number":1,"revision":1,"by":null,"at":"2026-03-01T21:00:00Z","seats":[0,1,2],"table":{"players":[{"chips":50000.0,"name":"","user_id":null,"bounty":0},{"chips":30000.0,"name":"","user_id":null,"bounty":0},{"chips":20000.0,"name":"","user_id":null,"bounty":0}],"prizes":[50000,30000,20000],"currency":{"code":"","digits":2,"style":"1,234.56"},"tickets":0,"blind":null},"terms":{"keep":0,"keep_basis":"","save":0,"tip":0,"unit":1,"edges":[],"bounty_rule":"left in play","split":"icm","premium":null,"listed":[],"asks":[],"takers":[]},"figures":{"amounts":[38393,32750,28857],"icm":[38393,32750,28857],"bounties":[0,0,0],"takers":[],"first":50000,"locked":20000,"capped":false}}],"minutes":10,"deadline":"2026-03-01T21:10:00Z","secret":true,"notes":[],"status":"open","revision":1,"corrections":[],"agreed_at":null,"results":[],"void":null}','open',1772399400000000,NULL);
CREATE TABLE requests (
	id BIGINT NOT NULL,
	server_id BIGINT,
	channel_id BIGINT NOT NULL,
	used_at BIGINT NOT NULL,
	request TEXT NOT NULL,
	PRIMARY KEY (id)
);
INSERT INTO "requests" VALUES(11,5,7,1772398800000000,'{"options":{"stacks":"<@1> 5k, Bob 3k","pool":"100"},"house":{"currency":"EUR","style":"1.234,56","round":"5","keep":"10%","secret":"yes","minutes":"5","buyin":"20","rebuy_price":"10","addon_price":"15","fee":"2 each","structures":{"Friday":"60% 40%"},"default_structure":"Friday","admin_role":4},"names":{"1":"Ann"},"source":["Read 2 spreadsheet rows."],"asker":1}');
CREATE TABLE servers (
	id BIGINT NOT NULL,
	house TEXT,
	removed_at BIGINT,
	PRIMARY KEY (id)
);
INSERT INTO "servers" VALUES(5,'{"currency":"EUR","style":"1.234,56","round":"5","keep":"10%","secret":"yes","minutes":"5","buyin":"20","rebuy_price":"10","addon_price":"15","fee":"2 each","structures":{"Friday":"60% 40%"},"default_structure":"Friday","admin_role":4}',NULL);
CREATE TABLE standings (
	server_id BIGINT NOT NULL,
	audience_id BIGINT NOT NULL,
	player TEXT NOT NULL,
	currency TEXT NOT NULL,
	name TEXT NOT NULL,
	digits INTEGER NOT NULL,
	deals INTEGER NOT NULL,
	amount BIGINT NOT NULL,
	over_icm BIGINT NOT NULL,
	PRIMARY KEY (server_id, audience_id, player, currency)
);
INSERT INTO "standings" VALUES(5,6,'id:1','EUR','Ann',2,1,36500,991);
INSERT INTO "standings" VALUES(5,6,'id:2','EUR','Bob',2,1,30000,-922);
INSERT INTO "standings" VALUES(5,6,'name:cy','EUR','Cy',2,1,27500,-69);
CREATE TABLE synced_commands (
	application_id BIGINT NOT NULL,
	digest TEXT NOT NULL,
	PRIMARY KEY (application_id)
);
CREATE INDEX ix_requests_used_at ON requests (used_at);
CREATE INDEX ix_deals_history ON deals (server_id, agreed_at, audience_id);
CREATE INDEX ix_deals_deadline ON deals (status, deadline);
CREATE INDEX ix_deal_keys_history ON deal_keys ("key", server_id, agreed_at);
COMMIT;
