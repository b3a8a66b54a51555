"""Members' names as they were typed."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "spellings",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("spelling", sa.Text, nullable=False),
    )
