"""Mark the database as holding documents of format 3, which a release of format 2 cannot read.

No table changes. An old document is converted as it is read.
"""

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    pass
