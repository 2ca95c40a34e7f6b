-- A game's messages other than its board, for as long as one may need editing or deleting.
CREATE TABLE posts (
    -- Negative for a side post that may or may not have been sent.
    message_id INTEGER PRIMARY KEY,
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    -- The name of a side post, or NULL for an earlier board.
    name       TEXT,
    -- A checksum of a side post's text.
    digest     INTEGER
);
CREATE INDEX posts_by_game ON posts (game_id);

-- Provisional ratings are listed below the others.
ALTER TABLE records ADD COLUMN established INTEGER NOT NULL DEFAULT 0;
UPDATE records SET established = 1 WHERE CASE WHEN json_valid(CAST(record AS TEXT))
    THEN json_extract(CAST(record AS TEXT), '$.rated_games') >= 3 END;
DROP INDEX records_ranked;
CREATE INDEX records_ranked ON records (guild_id, kind, established DESC, rating DESC)
    WHERE rating IS NOT NULL;

-- The rated records as they stood when the last season ended.
CREATE TABLE seasons (
    guild_id    INTEGER NOT NULL,
    kind        TEXT    NOT NULL,
    user_id     INTEGER NOT NULL,
    rating      REAL    NOT NULL,
    established INTEGER NOT NULL,
    record      BLOB    NOT NULL,
    ended_at    REAL    NOT NULL,
    PRIMARY KEY (guild_id, kind, user_id)
);
CREATE INDEX seasons_by_user ON seasons (user_id);

-- Whether the game had two seats, for the score between two players.
ALTER TABLE results ADD COLUMN duel INTEGER NOT NULL DEFAULT 0;
UPDATE results SET duel = 1 WHERE (
    SELECT CASE WHEN json_valid(CAST(details AS TEXT))
        THEN json_array_length(CAST(details AS TEXT), '$.players') = 2 END
    FROM games WHERE id = game_id
);
DROP INDEX results_rated;
CREATE INDEX results_by_user ON results (user_id, guild_id, kind, number, rating);

-- Keeps an answer that is still in memory from seating someone who has since been forgotten.
CREATE TABLE forgotten (
    -- 16 bits of a checksum of the user ID.
    digest INTEGER NOT NULL,
    -- The ID of the press that asked.
    asked  INTEGER NOT NULL
);

-- Format 2 could leave a forgotten person in a result, or write them back into a game. Everybody
-- else in a game has a row in `people`.
DELETE FROM results WHERE NOT EXISTS (
    SELECT 1 FROM people WHERE people.game_id = results.game_id AND people.user_id = results.user_id
);
DELETE FROM records WHERE user_id NOT IN (SELECT user_id FROM people);
CREATE TEMP TABLE written_back AS
    SELECT games.id AS game_id, mention.value AS user_id
    FROM (SELECT id, CAST(details AS TEXT) AS details FROM games
          WHERE json_valid(CAST(details AS TEXT)) LIMIT -1) AS games,
         json_tree(games.details) AS mention
    WHERE mention.key IN ('id', 'host_id', 'starter_id') AND mention.type = 'integer'
        AND NOT EXISTS (SELECT 1 FROM people WHERE game_id = games.id AND user_id = mention.value);
CREATE INDEX temp.written_back_by_game ON written_back (game_id, user_id);
UPDATE games SET details = CAST(json_set(
    CAST(details AS TEXT),
    '$.players', json((
        SELECT json_group_array(json(CASE
            WHEN (games.id, json_extract(value, '$.person.id')) IN written_back
            THEN json_set(json_remove(value, '$.person'), '$.forgotten', json('true'))
            ELSE value END))
        FROM json_each(CAST(details AS TEXT), '$.players')
    )),
    '$.host_id', CASE WHEN (id, json_extract(CAST(details AS TEXT), '$.host_id')) IN written_back
        THEN NULL ELSE json_extract(CAST(details AS TEXT), '$.host_id') END,
    '$.starter_id', CASE WHEN (id, json_extract(CAST(details AS TEXT), '$.starter_id')) IN written_back
        THEN NULL ELSE json_extract(CAST(details AS TEXT), '$.starter_id') END,
    '$.invited', json(CASE WHEN (id, json_extract(CAST(details AS TEXT), '$.invited.id')) IN written_back
        THEN NULL ELSE json_extract(CAST(details AS TEXT), '$.invited') END)
) AS BLOB) WHERE id IN (SELECT game_id FROM written_back);
DROP TABLE written_back;
-- Earlier deletions may still be in the file's bytes.
INSERT OR IGNORE INTO facts SELECT 'scrub', 1 WHERE EXISTS (SELECT 1 FROM sqlite_sequence);

-- So that start-up finds the games that were set aside without reading the others.
CREATE INDEX games_damaged ON games (guild_id) WHERE status = 'damaged';

-- After a restore, the game's first new board. Controls on older messages are refused.
ALTER TABLE games ADD COLUMN controls_from INTEGER NOT NULL DEFAULT 0;

-- The daily puzzle in each server. Days are ordinals of UTC dates.
CREATE TABLE puzzle_servers (
    guild_id   INTEGER PRIMARY KEY,
    -- Where the daily post goes, if anywhere.
    channel_id INTEGER,
    posted_on  INTEGER NOT NULL DEFAULT 0,
    -- When a post was last about to be sent: where to look for it in a busy channel.
    sending_at REAL    NOT NULL DEFAULT 0,
    played_on  INTEGER NOT NULL DEFAULT 0,
    solved_on  INTEGER NOT NULL DEFAULT 0,
    -- The days in a row, up to `solved_on`, on which somebody here solved it.
    streak     INTEGER NOT NULL DEFAULT 0
);

-- Who shared a result, kept until the next day is over.
CREATE TABLE puzzle_shares (
    guild_id INTEGER NOT NULL,
    day      INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    -- The try that solved it, or NULL if none did.
    try      INTEGER,
    PRIMARY KEY (guild_id, day, user_id)
);

CREATE TABLE practice (
    user_id  INTEGER PRIMARY KEY,
    -- JSON: sessions.community.practice.Progress.
    progress BLOB NOT NULL
);

CREATE TABLE leagues (
    -- The ID of the command that opened it, so that not even a restore hands it out again.
    id            INTEGER PRIMARY KEY,
    kind          TEXT    NOT NULL,
    guild_id      INTEGER NOT NULL,
    channel_id    INTEGER NOT NULL,
    -- signup, playing, finished, closed or damaged
    status        TEXT    NOT NULL,
    -- Counts the changes that Discord must show, and what it last showed.
    version       INTEGER NOT NULL,
    shown_version INTEGER NOT NULL DEFAULT 0,
    post_id       INTEGER,
    post_key      TEXT    NOT NULL DEFAULT '',
    -- JSON: sessions.leagues.league.League.
    details       BLOB    NOT NULL
);
CREATE INDEX leagues_by_guild ON leagues (guild_id, status);
CREATE INDEX leagues_unshown ON leagues (guild_id) WHERE shown_version < version;

-- Everyone whose ID stands in a league's details.
CREATE TABLE league_people (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    user_id   INTEGER NOT NULL,
    PRIMARY KEY (league_id, user_id)
) WITHOUT ROWID;
CREATE INDEX league_people_by_user ON league_people (user_id);

-- The champions of leagues.
CREATE TABLE titles (
    league_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    user_id   INTEGER NOT NULL,
    guild_id  INTEGER NOT NULL,
    PRIMARY KEY (league_id, user_id)
) WITHOUT ROWID;
CREATE INDEX titles_by_user ON titles (user_id, guild_id);
