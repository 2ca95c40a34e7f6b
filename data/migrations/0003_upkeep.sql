-- A game's messages other than its board, for as long as one may need editing or deleting.
CREATE TABLE posts (
    message_id INTEGER PRIMARY KEY,
    game_id    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    -- The name of a side post, or NULL for an earlier board.
    name       TEXT,
    -- A checksum of a side post's text.
    digest     INTEGER
);
CREATE INDEX posts_by_game ON posts (game_id);
