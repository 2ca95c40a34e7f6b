-- Recorded downtime.

-- Time in which the bot could not serve a shard, a server or a game. It is nobody's fault.
CREATE TABLE outages (
    -- 0 for every server of the shard.
    guild_id    INTEGER NOT NULL,
    -- 0 for every game.
    game_id     INTEGER NOT NULL DEFAULT 0,
    shard_count INTEGER NOT NULL DEFAULT 1,
    shard_id    INTEGER NOT NULL DEFAULT 0,
    since       REAL    NOT NULL,
    -- NULL while it lasts.
    until       REAL
);

CREATE INDEX outages_by_place ON outages (guild_id, until);

-- When each shard was last known to be served, which is where a crash's outage begins.
CREATE TABLE heartbeats (
    shard_count INTEGER NOT NULL,
    shard_id    INTEGER NOT NULL,
    at          REAL    NOT NULL,
    PRIMARY KEY (shard_count, shard_id)
) WITHOUT ROWID;

INSERT INTO heartbeats SELECT 1, 0, updated_at FROM games ORDER BY updated_at DESC LIMIT 1;

-- Who has moved in the games of turns that may yet go on. The log has no turn numbers, so they are
-- counted: every move of Woof Days is a turn, and elsewhere a turn ends when the seat changes.
CREATE TEMP TABLE moved AS
    WITH going AS (
        SELECT id, kind, CAST(details AS TEXT) AS details FROM games
        WHERE kind != 'meow' AND status != 'finished' AND json_valid(CAST(details AS TEXT)) LIMIT -1
    ), logged AS (
        SELECT id, step, seat,
            kind = 'woof' OR seat IS NOT lag(seat) OVER (PARTITION BY id ORDER BY step) AS begins,
            kind = 'life' AS from_zero
        FROM going JOIN moves ON game_id = id WHERE step > 0
    ), counted AS (
        SELECT id, seat, sum(begins) OVER (PARTITION BY id ORDER BY step) - from_zero AS turn
        FROM logged
    )
    SELECT DISTINCT going.id AS game_id, seat FROM counted JOIN going ON going.id = counted.id
    WHERE json_extract(details, '$.players[' || seat || '].stand_in_moved') IS NOT 1
        OR turn NOT IN (SELECT value FROM json_each(details, '$.stand_in_turns'));
CREATE INDEX temp.moved_by_game ON moved (game_id, seat);
UPDATE games SET details = CAST(json_set(CAST(details AS TEXT), '$.players', json((
    SELECT json_group_array(json(CASE WHEN (games.id, key) IN moved
        THEN json_set(value, '$.moved', json('true')) ELSE value END))
    FROM json_each(CAST(details AS TEXT), '$.players')
))) AS BLOB) WHERE id IN (SELECT game_id FROM moved);
DROP TABLE moved;

-- A league's name goes with whoever typed it. Format 3 did not note who, but put them first among
-- the entrants. If nobody is there any more, the name goes now.
UPDATE leagues SET details = CAST(json_set(
    CAST(details AS TEXT),
    '$.named_by', json_extract(CAST(details AS TEXT), '$.entrants[0].person.id'),
    '$.name', iif(json_extract(CAST(details AS TEXT), '$.entrants[0].person.id') IS NULL,
        NULL, json_extract(CAST(details AS TEXT), '$.name'))
) AS BLOB) WHERE CASE WHEN json_valid(CAST(details AS TEXT))
    THEN json_extract(CAST(details AS TEXT), '$.name') IS NOT NULL END;

-- Leagues that are over keep their tables and champions.
UPDATE leagues SET details = CAST(json_set(CAST(details AS TEXT), '$.first_rules', json('true')) AS BLOB)
    WHERE status IN ('finished', 'closed') AND json_valid(CAST(details AS TEXT));

-- Who has asked to be called when players are wanted.
CREATE TABLE call_list (
    guild_id    INTEGER NOT NULL,
    -- The kind of a game, or 'night'.
    topic       TEXT    NOT NULL,
    user_id     INTEGER NOT NULL,
    -- When they were last considered for a call. The lowest are next.
    had_turn_at REAL    NOT NULL DEFAULT 0,
    PRIMARY KEY (guild_id, topic, user_id)
) WITHOUT ROWID;

CREATE INDEX call_list_by_person ON call_list (user_id, guild_id);

-- A call is noted before it is sent, and goes with its message.
CREATE TABLE calls (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    -- What wants players: a game's lobby or a night's sign-up, and its ID.
    source     TEXT    NOT NULL,
    source_id  INTEGER NOT NULL,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    made_at    REAL    NOT NULL,
    message_id INTEGER
);

CREATE INDEX calls_by_source ON calls (source, source_id);

-- Each person's latest call, in any server.
CREATE TABLE last_called (
    user_id   INTEGER PRIMARY KEY,
    called_at REAL    NOT NULL,
    call_id   INTEGER NOT NULL
);
