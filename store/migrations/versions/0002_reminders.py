"""When and where to remind a person of a review."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("people", sa.Column("remind_at", sa.Float))
    op.add_column("people", sa.Column("remind_address", sa.Text))
    op.create_index("ix_people_remind_at", "people", ["remind_at"])
