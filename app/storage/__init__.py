"""Tables, queries and the feed of changes. Only here do SQLite and Postgres differ."""
