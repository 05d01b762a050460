-- +goose Up

-- A person's profile is their row with the greatest revision.
CREATE TABLE profiles (
    user_key INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    time     INTEGER,
    written  TEXT NOT NULL,
    PRIMARY KEY (user_key, revision)
);
