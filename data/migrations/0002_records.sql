-- Results, ratings, puzzle streaks, and which servers' data is due to be deleted.

-- One row for each person in a finished game. The key refuses a result written twice.
CREATE TABLE results (
    game_id  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    kind     TEXT    NOT NULL,
    -- 0 is the best.
    place    INTEGER NOT NULL,
    won      INTEGER NOT NULL,
    -- Which of the person's games of this kind in this server it was, from 1.
    number   INTEGER NOT NULL,
    -- As shown, after this game; NULL if the game was not rated.
    rating   REAL,
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;
CREATE INDEX results_rated ON results (user_id, guild_id, kind, number, rating)
    WHERE rating IS NOT NULL;

-- Running totals, so that a player's card costs the same however many games lie behind it.
CREATE TABLE records (
    guild_id INTEGER NOT NULL,
    kind     TEXT    NOT NULL,
    user_id  INTEGER NOT NULL,
    -- As shown; NULL before the first rated game.
    rating   REAL,
    -- JSON: sessions.records.Record.
    record   BLOB    NOT NULL,
    PRIMARY KEY (guild_id, kind, user_id)
);
CREATE INDEX records_ranked ON records (guild_id, kind, rating DESC) WHERE rating IS NOT NULL;
CREATE INDEX records_by_user ON records (user_id);

CREATE TABLE streaks (
    user_id INTEGER PRIMARY KEY,
    -- JSON: sessions.streaks.Streak.
    streak  BLOB NOT NULL
);

CREATE TABLE servers (
    guild_id   INTEGER PRIMARY KEY,
    -- When the bot was found to be no longer in it.
    removed_at REAL
);
INSERT INTO servers (guild_id) SELECT guild_id FROM games UNION SELECT guild_id FROM server_settings;
