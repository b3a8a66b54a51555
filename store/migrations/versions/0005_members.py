"""People who are let in, their invitations, and tokens that belong to someone and expire."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "members",
        sa.Column("person", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False, index=True),
        sa.Column("joined_at", sa.Float, nullable=False),
        sa.Column("is_let_in", sa.Boolean, nullable=False),
    )
    op.create_table(
        "invitations",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("expires_at", sa.Float, nullable=False),
    )
    op.add_column("visitors", sa.Column("person", sa.Text))
    op.add_column("visitors", sa.Column("used_at", sa.Float))
    op.create_index("ix_visitors_person", "visitors", ["person"])
    visitors = sa.table(
        "visitors", sa.column("digest", sa.Text), sa.column("person"), sa.column("used_at")
    )
    op.execute(sa.update(visitors).values(person="web:" + visitors.c.digest, used_at=time.time()))
