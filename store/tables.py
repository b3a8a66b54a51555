"""The tables. Every change here needs a migration in `migrations/versions`."""

from sqlalchemy import (
    Boolean,
    Column,
    Date,
    Float,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    }
)

people = Table(
    "people",
    metadata,
    Column("person", Text, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("partner", Text, nullable=False),
    Column("focus", Text, nullable=False),
    Column("waiting", Boolean, nullable=False, index=True),
    # The next reminder of a review, and the address at which the person asked for them.
    Column("remind_at", Float, index=True),
    Column("remind_address", Text),
)

lessons = Table(
    "lessons",
    metadata,
    Column("person", ForeignKey(people.c.person), primary_key=True),
    Column("topic", Text, primary_key=True),
    Column("lesson", Text, nullable=False),
)

# No foreign key to `people`: the turn that forgets a person must count once too.
turns = Table(
    "turns",
    metadata,
    Column("person", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("message_id", Text, nullable=False),
    Column("said", Text),
    Column("reply", Text, nullable=False),
    UniqueConstraint("person", "message_id"),
)

# No message that a person sent up to `until` may become a turn. `digest` stands for the person.
cutoffs = Table(
    "cutoffs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("digest", Text, nullable=False, index=True),
    Column("until", Float, nullable=False),
    Column("cause", Text, nullable=False),
    Column("jobs_left", Boolean, nullable=False, index=True),
)

# The pictures that were drawn for a person, also in turns that are no longer kept.
pictures = Table(
    "pictures",
    metadata,
    Column("person", Text, primary_key=True),
    Column("name", Text, primary_key=True, index=True),
)

# What a topic's report counts.
observations = Table(
    "observations",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("person", ForeignKey(people.c.person), nullable=False, index=True),
    Column("topic", Text, nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("version", Text),
)

# A cache shared by all people. A row without an answer is a search under way.
searches = Table(
    "searches",
    metadata,
    Column("key", Text, primary_key=True),
    Column("nodes", Integer, nullable=False),
    Column("answer", Text),
    Column("written_at", Float, nullable=False, index=True),
)

# Messages from chat platforms. `message` is cleared once the reply has been sent.
deliveries = Table(
    "deliveries",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("person", Text, nullable=False),
    Column("message_id", Text, nullable=False),
    Column("address", Text, nullable=False),
    Column("message", Text),
    Column("received_at", Float, nullable=False, index=True),
    Column("leased_until", Float, index=True),
    UniqueConstraint("person", "message_id"),
)

# The tokens issued to the web, by their hash.
visitors = Table(
    "visitors",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("issued_at", Float, nullable=False),
    Column("person", Text, index=True),
    Column("used_at", Float),
    Column("expires_at", Float),
)

# The identities that have been let in. Those of one name share their progress.
members = Table(
    "members",
    metadata,
    Column("person", Text, primary_key=True),
    Column("name", Text, nullable=False, index=True),
    Column("joined_at", Float, nullable=False),
    Column("is_let_in", Boolean, nullable=False),
)

# A name is stored in lower case. This is how it was typed, if that had capitals.
spellings = Table(
    "spellings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("spelling", Text, nullable=False),
)

invitations = Table(
    "invitations",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("expires_at", Float, nullable=False),
)

# Members' accounts at an identity provider. `digest` stands for the issuer and the subject.
accounts = Table(
    "accounts",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("issuer", Text, nullable=False),
    Column("name", Text, nullable=False, index=True),
)

# The names and accounts that may not sign in, as digests, since they outlast the name itself.
revocations = Table(
    "revocations",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("name_digest", Text, nullable=False, index=True),
)

# The topics that members are to pass. Their graded tests are among the observations.
assignments = Table(
    "assignments",
    metadata,
    Column("name", Text, primary_key=True),
    Column("topic", Text, primary_key=True, index=True),
    Column("pass_mark", Integer, nullable=False),
    Column("due", Date),
)
