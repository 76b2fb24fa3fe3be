import sqlite3
from contextlib import closing

import psycopg
import pytest

from deskhand.tools.sql.options import SqlOptions
from deskhand.tools.sql.toolset import Sql

SHOP = """
    CREATE TABLE customer (id INTEGER PRIMARY KEY, name TEXT, city TEXT);
    CREATE TABLE sale (id INTEGER PRIMARY KEY, customer_id INTEGER REFERENCES customer (id), amount DOUBLE PRECISION);
    CREATE TABLE salary (pay TEXT);
    INSERT INTO customer VALUES (1, 'An', 'Huế'), (2, '李', 'Huế');
    INSERT INTO sale VALUES (1, 1, 0.1), (2, 1, 0.2), (3, 2, 5);
    INSERT INTO salary VALUES ('CANARY');
"""


@pytest.fixture
async def opened(tmp_path):
    made = []

    def open_source(source, **options):
        made.append(Sql(SqlOptions(source=source, **options), tmp_path / "home"))
        return made[-1]

    yield open_source
    for sql in made:
        await sql.close()


@pytest.fixture
def sqlite_shop(tmp_path):
    with closing(sqlite3.connect(tmp_path / "the shop #1.db")) as connection:
        connection.executescript(SHOP)
    return str(tmp_path / "the shop #1.db")


@pytest.fixture
def postgres_shop(postgres):
    with psycopg.connect(url := postgres.new_database()) as connection:
        connection.execute(SHOP)
    return url


@pytest.fixture
def files_shop(tmp_path):
    (folder := tmp_path / "An's shop [1]").mkdir()
    (folder / "customer.csv").write_text("id,name,city\n1,An,Huế\n2,李,Huế\n", "utf-8")
    (folder / "sale.csv").write_text("id,customer_id,amount\n1,1,0.1\n2,1,0.2\n3,2,5\n")
    (folder / "salary.csv").write_text("pay\nCANARY\n")
    return str(folder)


@pytest.fixture(params=["sqlite_shop", "postgres_shop", "files_shop"])
def shop(request):
    """The same three tables, in each engine."""
    return request.getfixturevalue(request.param)
