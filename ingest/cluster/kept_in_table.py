"""What a cluster's workers have read. It outlives the staging tables, so the next run need not read it again."""

from sqlalchemy import Connection, text

from ingest.kept_reading import packed, unpacked
from ingest.reading.findings import Findings

SCHEMA = "staymatch_unfinished"
_TABLE = f"{SCHEMA}.findings"


class KeptInTable:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def create(self) -> None:
        """Unlogged and uncompressed, since it is nearly always thrown away, and a crash only loses the gain."""
        self._connection.exec_driver_sql(
            f"CREATE SCHEMA IF NOT EXISTS {SCHEMA};"
            f"CREATE UNLOGGED TABLE IF NOT EXISTS {_TABLE} (batch text PRIMARY KEY, packed bytea NOT NULL);"
            f"ALTER TABLE {_TABLE} ALTER packed SET STORAGE EXTERNAL"
        )

    def load(self, name: str) -> Findings | None:
        kept = self._connection.scalar(text(f"SELECT packed FROM {_TABLE} WHERE batch = :name"), {"name": name})
        return unpacked(kept) if kept else None

    def keep(self, name: str, findings: Findings) -> None:
        keeping = text(f"INSERT INTO {_TABLE} VALUES (:name, :packed)")
        self._connection.execute(keeping, {"name": name, "packed": packed(findings)})

    def discard(self) -> None:
        self._connection.exec_driver_sql(f"DROP SCHEMA IF EXISTS {SCHEMA} CASCADE")
