"""Accounts at an identity provider, who is shut out, and tokens that end at a set time."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("issuer", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False, index=True),
    )
    op.create_table(
        "revocations",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("name_digest", sa.Text, nullable=False, index=True),
    )
    op.add_column("visitors", sa.Column("expires_at", sa.Float))
