"""Tables, queries and pubsub. Only this package knows how SQLite and Postgres differ."""
