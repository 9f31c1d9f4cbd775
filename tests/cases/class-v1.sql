-- A class database of version 1: a quiz with variants, a lesson, and a led quiz under way.
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE activities (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    started REAL NOT NULL,
    length INTEGER NOT NULL,
    lesson INTEGER,
    rules TEXT NOT NULL,
    difficulty INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    variants INTEGER NOT NULL,
    led INTEGER NOT NULL,
    at INTEGER NOT NULL DEFAULT 0,
    revealed INTEGER NOT NULL DEFAULT 0,
    ended INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "activities" VALUES(1,1,1767254400.0,3,NULL,'PASSING BAD_PASS FLUSSO',2,7,1,0,0,0,1);
INSERT INTO "activities" VALUES(2,1,1767254400.0,7,1,'',1,0,0,0,0,0,1);
INSERT INTO "activities" VALUES(3,1,1767254400.0,3,NULL,'POINTS',1,8,0,1,1,0,0);
CREATE TABLE answers (
    activity_id INTEGER NOT NULL REFERENCES activities ON DELETE CASCADE,
    pupil_id INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    question INTEGER NOT NULL,
    rule TEXT NOT NULL,
    seed INTEGER NOT NULL,
    difficulty INTEGER NOT NULL,
    answer TEXT NOT NULL,
    is_right INTEGER NOT NULL,
    PRIMARY KEY (activity_id, pupil_id, question),
    UNIQUE (activity_id, pupil_id, rule, seed)
);
INSERT INTO "answers" VALUES(1,1,0,'BAD_PASS',143394629,2,'1 BAD_PASS',1);
INSERT INTO "answers" VALUES(1,1,1,'FLUSSO',121903287,2,'0 0',0);
INSERT INTO "answers" VALUES(1,1,2,'PASSING',897665673,2,'pile 0',1);
INSERT INTO "answers" VALUES(1,2,0,'BAD_PASS',547594243,2,'3 BAD_PASS',1);
INSERT INTO "answers" VALUES(1,2,1,'FLUSSO',921690142,2,'0 0',0);
INSERT INTO "answers" VALUES(1,2,2,'PASSING',166645719,2,'pile 1',0);
INSERT INTO "answers" VALUES(2,1,0,'FIGURES',3,1,'',1);
INSERT INTO "answers" VALUES(3,1,0,'POINTS',226705859,1,'none',1);
INSERT INTO "answers" VALUES(3,2,1,'POINTS',962295035,1,'0 0',0);
CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL DEFAULT '',
    started REAL NOT NULL
);
INSERT INTO "classes" VALUES(1,'3B',1767254400.0);
CREATE TABLE pupils (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class_id INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    token TEXT NOT NULL,
    nickname TEXT NOT NULL,
    UNIQUE (class_id, token)
);
INSERT INTO "pupils" VALUES(1,1,'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa','Fox');
INSERT INTO "pupils" VALUES(2,1,'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb','Fox');
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
INSERT INTO "settings" VALUES('secret','sample-secret');
INSERT INTO "settings" VALUES('port','8000');
INSERT INTO "settings" VALUES('class','1');
INSERT INTO "settings" VALUES('last used','1767254400.0');
CREATE TABLE steps (
    activity_id INTEGER NOT NULL REFERENCES activities ON DELETE CASCADE,
    pupil_id INTEGER NOT NULL REFERENCES pupils ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (activity_id, pupil_id, name)
);
INSERT INTO "steps" VALUES(2,1,'quiz');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('pupils',2);
INSERT INTO "sqlite_sequence" VALUES('activities',3);
COMMIT;
