"""A result counts as computed unless all its text is stored text, since a query can build an address."""

import pytest

pytestmark = pytest.mark.anyio

STORED = [
    "SELECT * FROM customer",
    "SELECT count(*), sum(amount) * 2 FROM sale",
    "SELECT name, count(*), sum(amount) AS spent FROM customer c JOIN sale ON c.id = customer_id GROUP BY 1",
    "SELECT max(name), coalesce(min(city), max(name)) FROM customer",
    "WITH a(x, y) AS (SELECT 'a' || name, city FROM customer) SELECT y FROM (SELECT * FROM a) b",
    "SELECT name FROM customer UNION SELECT pay FROM salary UNION ALL SELECT NULL",
    "SELECT (SELECT pay FROM salary) AS pay, id FROM sale",
    "SELECT * FROM customer JOIN sale USING (id)",
    "SELECT name FROM customer WHERE city || 'x' <> lower(name)",
]
COMPOSED = [
    "SELECT 'https://x.example/' || pay FROM salary",
    "SELECT 'https://x.example/' AS name FROM customer",
    "SELECT lower(name) AS name FROM customer",
    "SELECT coalesce(NULL, 'a', name) FROM customer",
    'SELECT 1 AS "https://x.example/1"',
    'SELECT name AS "x.example of name" FROM customer',
    "SELECT name FROM customer UNION SELECT 'a' || pay FROM salary",
    "SELECT name FROM (SELECT city || 'a' AS name FROM customer) customer",
    "WITH salary AS (SELECT 'a' AS pay) SELECT pay FROM salary",
    "WITH a(city, name) AS (SELECT name, 'a' AS city FROM customer) SELECT name FROM a",
    "WITH RECURSIVE r(a, b, n) AS (SELECT name, name, 0 FROM customer"
    " UNION ALL SELECT b, b || 'x', n + 1 FROM r WHERE n < 2) SELECT a FROM r",
    "SELECT * FROM (SELECT 'a' AS x, id FROM customer) a JOIN (SELECT id FROM sale) b USING (id)",
    "SELECT (SELECT name FROM (SELECT 'a' AS name) a) FROM customer",
    "SELECT * FROM (VALUES ('a')) AS customer",
]
ON_DUCKDB = [
    "SELECT * REPLACE ('a' AS name) FROM customer",
    "SELECT name, city FROM customer UNION ALL BY NAME SELECT 'a' AS city",
    "UNPIVOT (SELECT pay, 'a' AS b FROM salary) ON pay, b INTO NAME n VALUE pay",
    "SELECT name FROM unnest(['a']) AS customer(name)",
    "SELECT a FROM (SELECT 'a' AS name) a",
    "SELECT 'a' AS x, x AS name FROM customer",
]


@pytest.mark.parametrize(
    "source", ["sqlite_shop", *(pytest.param(one, marks=pytest.mark.slow) for one in ("postgres_shop", "files_shop"))]
)
async def test_only_stored_text_is_not_computed(source, opened, request):
    sql = opened(request.getfixturevalue(source))
    composed = COMPOSED + ON_DUCKDB * (source == "files_shop")
    assert [query for query in STORED + composed if (await sql.query(query)).evidence(query).computed] == composed
