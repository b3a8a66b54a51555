"""Assigned topics, and the version of the question that a grade was given for."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "assignments",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("topic", sa.Text, primary_key=True, index=True),
        sa.Column("pass_mark", sa.Integer, nullable=False),
        sa.Column("due", sa.Date),
    )
    op.add_column("observations", sa.Column("version", sa.Text))
