"""A copy of the database's tables in a schema of its own, which takes their place in one short transaction."""

import time
from itertools import count

from sqlalchemy import Connection, text
from sqlalchemy.exc import OperationalError

from recommender.storage import migrating, word_index
from recommender.storage.tables import metadata, settings

SCHEMA = "staymatch_staging"
FINISHED_TASKS = "finished_tasks"
_TABLES = [*(table.name for table in metadata.sorted_tables), word_index.TABLE]

_LOCK_WAIT = "500ms"  # visitors queue behind a lock that is waited for
_LOCK_TIMED_OUT = "55P03"

_OBSTACLES = text("""
    SELECT 'this user may not create a schema' WHERE NOT has_database_privilege(current_database(), 'CREATE')
    UNION SELECT 'another user owns its tables' FROM pg_class
        WHERE oid = ANY(CAST(:tables AS regclass[])) AND NOT pg_has_role(relowner, 'USAGE')
    UNION SELECT 'views, triggers, policies or publications depend on its tables' FROM pg_depend
        WHERE refobjid = ANY(CAST(:tables AS regclass[])) AND deptype IN ('n', 'a')
        AND refclassid = 'pg_class'::regclass
        AND classid = ANY('{pg_rewrite,pg_trigger,pg_policy,pg_publication_rel}'::regclass[])
    UNION SELECT 'other tables refer to its tables' FROM pg_constraint
        WHERE confrelid = ANY(CAST(:tables AS regclass[])) AND conrelid <> ALL(CAST(:tables AS regclass[]))
""")
_GRANTS = text("""
    SELECT format('GRANT %s ON %I TO %s', privilege_type, relname,
        coalesce(nullif(grantee::regrole::text, '-'), 'PUBLIC'))
    FROM pg_class, aclexplode(relacl) WHERE oid = ANY(CAST(:tables AS regclass[]))
""")


def obstacle(live: Connection) -> str | None:
    """Why the tables cannot be replaced. It completes "because"."""
    return live.scalar(_OBSTACLES, {"tables": _TABLES})  # type: ignore[no-any-return]


def fill(live: Connection, staging: Connection) -> None:
    """The server copies the rows."""
    live.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")  # it only holds the lock until the end
    source = _schema_of(live)
    staging.exec_driver_sql(f"CREATE SCHEMA {SCHEMA}")
    migrating.migrate(staging)
    staging.execute(settings.delete())
    for table in _TABLES:
        columns = ", ".join(f'"{name}"' for name in staging.exec_driver_sql(f"TABLE {table} LIMIT 0").keys())  # noqa: SIM118
        staging.exec_driver_sql(f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {source}.{table}")
    staging.exec_driver_sql(f"CREATE TABLE {FINISHED_TASKS} (name text PRIMARY KEY, outcome text)")
    staging.commit()


def update_statistics(staging: Connection) -> None:
    staging.exec_driver_sql(f"ANALYZE {', '.join(_TABLES)}")


def swap_in(live: Connection) -> None:
    """It moves no rows. Visitors see the old tables or the new ones, whole."""
    schema, grants = _schema_of(live), live.scalars(_GRANTS, {"tables": _TABLES}).all()
    _lock_out_readers(live)
    live.exec_driver_sql(f"DROP TABLE {', '.join(_TABLES)}")
    for table in _TABLES:
        live.exec_driver_sql(f"ALTER TABLE {SCHEMA}.{table} SET SCHEMA {schema}")
    for grant in grants:
        live.exec_driver_sql(grant)
    discard(live)


def discard(connection: Connection) -> None:
    connection.exec_driver_sql(f"DROP SCHEMA IF EXISTS {SCHEMA} CASCADE")


def _schema_of(live: Connection) -> str:
    return str(live.scalar(text("SELECT relnamespace::regnamespace::text FROM pg_class WHERE oid = 'runs'::regclass")))


def _lock_out_readers(live: Connection) -> None:
    """It gives way to a long reader, such as a backup, and tries again. Every reader starts with `runs`."""
    live.exec_driver_sql(f"SET LOCAL lock_timeout = '{_LOCK_WAIT}'")
    for attempt in count(1):
        try:
            with live.begin_nested():
                live.exec_driver_sql(f"LOCK runs, {', '.join(_TABLES)}")
        except OperationalError as error:
            if getattr(error.orig, "sqlstate", None) != _LOCK_TIMED_OUT:
                raise
            time.sleep(min(attempt, 10))
        else:
            live.exec_driver_sql("RESET lock_timeout")
            return
