"""Each seat's result, for archives, statistics and the hall of fame"""

import sqlalchemy as sa
from alembic import op

revision = "v14"
down_revision = "v13"


def upgrade() -> None:
    op.create_table(
        "seat_results",
        sa.Column("room_id", sa.String(), nullable=False),
        sa.Column("seat", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.String(), nullable=False),
        sa.Column("bot", sa.String(), nullable=True),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("edition", sa.String(), nullable=False),
        sa.Column("seats", sa.Integer(), nullable=False),
        sa.Column("public", sa.Boolean(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("ended_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("place", sa.Integer(), nullable=False),
        sa.Column("forfeited", sa.Boolean(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("played_out", sa.Boolean(), nullable=False),
        sa.Column("ranked", sa.Boolean(), nullable=False),
        sa.Column("margin", sa.Integer(), nullable=False),
        sa.Column("best_character", sa.Integer(), nullable=False),
        sa.Column("sheet", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["room_id"], ["rooms.id"], name=op.f("fk_seat_results_room_id_rooms")),
        sa.PrimaryKeyConstraint("room_id", "seat", name=op.f("pk_seat_results")),
    )
    op.create_index(op.f("ix_seat_results_user_id_game_ended_at"), "seat_results", ["user_id", "game", "ended_at"])
    for feat in ("score", "margin", "best_character"):
        op.create_index(
            op.f(f"ix_seat_results_game_seats_{feat}"),
            "seat_results",
            ["game", "seats", feat],
            postgresql_where=sa.text("ranked"),
            sqlite_where=sa.text("ranked = 1"),
        )
    op.create_index(op.f("ix_ratings_game_wins"), "ratings", ["game", "wins"])
    op.create_table(
        "uncounted_games",
        sa.Column("room_id", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(["room_id"], ["rooms.id"], name=op.f("fk_uncounted_games_room_id_rooms")),
        sa.PrimaryKeyConstraint("room_id", name=op.f("pk_uncounted_games")),
    )
    op.execute("INSERT INTO uncounted_games SELECT id FROM rooms WHERE status = 'finished' AND NOT forked")
