-- Games, their move logs, who is in them, and what servers and people have chosen.

CREATE TABLE games (
    -- AUTOINCREMENT, so that an old button never reaches a new game.
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    kind          TEXT    NOT NULL,
    guild_id      INTEGER NOT NULL,
    channel_id    INTEGER NOT NULL,
    -- lobby, playing, finished, closed or damaged
    status        TEXT    NOT NULL,
    -- Counts every save, to catch a write by another process.
    revision      INTEGER NOT NULL,
    -- Counts the changes that Discord must show.
    version       INTEGER NOT NULL,
    updated_at    REAL    NOT NULL,
    -- The earliest deadline, and whether it can wait behind play.
    due_at        REAL,
    due_is_chore  INTEGER NOT NULL,
    -- What Discord last showed.
    shown_version INTEGER NOT NULL DEFAULT 0,
    board_id      INTEGER,
    board_key     TEXT    NOT NULL DEFAULT '',
    -- JSON: sessions.table.Table, and the game's own state.
    details       BLOB    NOT NULL,
    state         BLOB
);
CREATE UNIQUE INDEX games_open ON games (channel_id, kind) WHERE status IN ('lobby', 'playing');
CREATE INDEX games_playing ON games (kind) WHERE status = 'playing';
CREATE INDEX games_by_guild ON games (guild_id, status);
CREATE INDEX games_by_board ON games (board_id);
CREATE INDEX games_due ON games (due_is_chore, due_at, guild_id) WHERE due_at IS NOT NULL;
CREATE INDEX games_unshown ON games (updated_at) WHERE shown_version < version;

-- Append-only. Step 0 holds the opening state instead of a move.
CREATE TABLE moves (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    step    INTEGER NOT NULL,
    seat    INTEGER,
    move    BLOB    NOT NULL,
    PRIMARY KEY (game_id, step)
) WITHOUT ROWID;

-- Everyone whose ID stands in a game's details.
CREATE TABLE people (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    kind    TEXT    NOT NULL,
    -- Whether the game is open and this person still takes part.
    active  INTEGER NOT NULL,
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;
CREATE INDEX people_by_user ON people (user_id, active, kind);

CREATE TABLE server_settings (
    guild_id INTEGER PRIMARY KEY,
    settings BLOB NOT NULL
);

CREATE TABLE personal_settings (
    user_id  INTEGER PRIMARY KEY,
    settings BLOB NOT NULL
);

-- Small facts about the bot itself, such as which commands Discord was last given.
CREATE TABLE facts (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
