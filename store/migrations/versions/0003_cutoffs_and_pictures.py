"""What it takes to forget a person whole: cutoffs for their messages, and their pictures."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_PICTURE = re.compile(r'"path":"[^"]*pictures/([0-9a-f]{24})\.png"')


def upgrade() -> None:
    op.create_table(
        "cutoffs",
        sa.Column("id", sa.Integer, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("until", sa.Float, nullable=False),
        sa.Column("cause", sa.Text, nullable=False),
        sa.Column("jobs_left", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_cutoffs"),
    )
    op.create_index("ix_cutoffs_digest", "cutoffs", ["digest"])
    op.create_index("ix_cutoffs_jobs_left", "cutoffs", ["jobs_left"])
    pictures = op.create_table(
        "pictures",
        sa.Column("person", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("person", "name", name="pk_pictures"),
    )
    op.create_index("ix_pictures_name", "pictures", ["name"])
    turns = sa.text("SELECT person, reply FROM turns WHERE reply LIKE '%pictures/%'")
    shown = {
        (person, name)
        for person, reply in op.get_bind().execute(turns)
        for name in _PICTURE.findall(reply)
    }
    op.bulk_insert(pictures, [{"person": person, "name": name} for person, name in shown])
