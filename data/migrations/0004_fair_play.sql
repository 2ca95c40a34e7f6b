-- Recorded downtime.

-- Time in which the bot could not serve a shard, a server or a channel. It is nobody's fault.
CREATE TABLE outages (
    -- 0 for every server of the shard.
    guild_id    INTEGER NOT NULL,
    -- 0 for every channel.
    channel_id  INTEGER NOT NULL DEFAULT 0,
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
