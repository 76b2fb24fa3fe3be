"""Under `rows`, nothing of another person's rows reaches the model."""

import csv
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from pydantic import ValidationError
from sqlglot import exp

from deskhand.agents.profiles import PROFILES
from deskhand.core.errors import ServiceError
from deskhand.core.user import OPERATOR, User
from deskhand.tools.base import ToolContext, ToolError
from deskhand.tools.python import Python
from deskhand.tools.sql.limiting import syntax
from deskhand.tools.sql.options import SqlOptions
from deskhand.tools.sql.queries import guard
from deskhand.tools.sql.sources import databases
from tests.conftest import write
from tests.tools.sql.test_hiding import run
from tests.tools.sql.workbooks import grid, save

pytestmark = pytest.mark.anyio

AN, BINH = User(id="an"), User(id="binh")
BY_ID = {"orders": {"customer": "user.id"}}
SHOP = {
    "orders(id INTEGER PRIMARY KEY, customer TEXT, item TEXT, code TEXT, amount INTEGER)": [
        (1, "binh", "CANARY", "CANARY", 0),
        (2, "an", "kettle", "12", 5),
        (3, "An", "CANARY 2", "CANARY", 987654),
        (4, None, "CANARY 3", "CANARY", 0),
        (5, "an", "cup", "13", 2),
    ],
    "products(item TEXT, price INTEGER)": [("kettle", 30), ("cup", 4), ("toaster", 25)],
}
slow = pytest.mark.slow


@pytest.fixture(params=["sqlite", pytest.param("duckdb", marks=slow), pytest.param("postgres", marks=slow)])
def stored(request, tmp_path_factory):
    """A function that stores tables in each engine in turn, and returns their source."""

    def store(tables):
        folder = tmp_path_factory.mktemp("data")
        if request.param == "duckdb":
            for table, rows in tables.items():
                name, _, columns = table.partition("(")
                with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
                    csv.writer(file).writerows([[column.split()[0] for column in columns.split(",")], *rows])
            return str(folder)
        is_server = request.param == "postgres"
        source = request.getfixturevalue("postgres").new_database() if is_server else str(folder / "shop.db")
        for table, rows in tables.items():
            inserts = [f"INSERT INTO {table.partition('(')[0]} VALUES {exp.convert(row).sql()};" for row in rows]
            run(source, f"CREATE TABLE {table}; {''.join(inserts)}")
        return source

    store.engine = request.param
    return store


on_databases = pytest.mark.parametrize("stored", ["sqlite", pytest.param("postgres", marks=slow)], indirect=True)
on_postgresql = pytest.mark.parametrize("stored", [pytest.param("postgres", marks=slow)], indirect=True)
on_sqlite = pytest.mark.parametrize("stored", ["sqlite"], indirect=True)


async def told(sql, query, user=AN):
    try:
        rows = await sql.query(query, user)
    except ToolError as error:
        return str(error)
    return " ".join([rows.markdown(), *rows.remarks])


async def column(sql, query, user=AN):
    return [value for [value] in (await sql.query(query, user)).values]


WAYS_IN = [
    "SELECT * FROM ORDERS",
    'SELECT * FROM "orders"',
    "SELECT * FROM 'orders'",
    "SELECT * FROM [orders]",
    "SELECT * FROM `orders`",
    "SELECT * FROM main.orders",
    "SELECT * FROM temp.orders",
    'SELECT * FROM public . /* c */ "orders"',
    "SELECT * FROM store0.data",
    "SELECT * FROM ONLY (orders)",
    "SELECT * FROM ONLY orders",
    "SELECT * FROM orders *",
    "SELECT * FROM (orders)",
    "SELECT * FROM (orders o JOIN products ON true)",
    "SELECT * FROM orders TABLESAMPLE SYSTEM (100)",
    "SELECT * FROM orders NOT INDEXED",
    "SELECT * FROM orders WHERE customer = 'an' OR 1 = 1",
    "SELECT o FROM orders o",
    "SELECT '李' AS x, o.* FROM products FULL JOIN orders o ON price = amount",
    "SELECT * FROM products, LATERAL (SELECT * FROM orders) o",
    "SELECT (SELECT min(item) FROM orders), (SELECT max(amount) FROM orders)",
    "SELECT item FROM products UNION SELECT item FROM orders",
    "WITH orders AS (SELECT * FROM orders) SELECT * FROM orders",
    "WITH orders AS (SELECT * FROM main.orders) SELECT * FROM orders",
    "WITH a AS (SELECT * FROM orders), orders AS (SELECT 1) SELECT * FROM a",
    "SELECT * FROM orders, (WITH orders AS (SELECT 1) SELECT * FROM orders) a",
    "WITH RECURSIVE r(i) AS (SELECT item FROM orders UNION SELECT item FROM orders, r) SELECT * FROM r",
    "PIVOT orders ON item USING sum(amount)",
    "UNPIVOT orders ON item, code",
    "SELECT * FROM (SUMMARIZE orders)",
    "SELECT * FROM (DESCRIBE orders)",
    "SELECT stats(item), stats(amount) FROM orders",
    "SELECT * FROM query_table('orders')",
    "SELECT * FROM query('FROM orders')",
    "SELECT * FROM unnest(ARRAY(SELECT item FROM orders))",
    "SELECT * FROM json_each((SELECT json_group_array(item) FROM orders))",
    "SELECT table_to_xml('orders', true, true, '')",
    "SELECT most_common_vals, histogram_bounds FROM pg_stats",
    "SELECT item FROM orders WHERE CAST(code AS INTEGER) > 0",
    "SELECT item FROM orders WHERE CAST(code AS BOOLEAN) AND id = 1",
    "SELECT item FROM orders WHERE id = 1 AND json_extract('{}', code)",
    "SELECT price FROM products JOIN orders ON CAST(code AS INTEGER) = price",
    "SELECT * FROM orders WHERE item = 'canry'",
    "SELECT * FROM orders WHERE code LIKE 'zz%'",
    "SELECT nothing_like_it FROM orders",
]


async def test_no_way_of_naming_the_table_shows_other_rows(stored, opened):
    sql = opened(stored(SHOP), rows=BY_ID)
    assert await column(sql, "SELECT item FROM orders ORDER BY id") == ["kettle", "cup"]
    assert await column(sql, "SELECT item FROM orders", BINH) == ["CANARY"]
    assert await column(sql, "SELECT count(*) FROM Orders -- all of them") == [2]
    assert await column(sql, "SELECT sum(price) FROM products JOIN orders USING (item)") == [34]
    assert await column(sql, "SELECT count(*) FROM products") == [3]
    assert "'kettle'" in await told(sql, "SELECT * FROM orders WHERE item = 'ketle'")
    for query in WAYS_IN:
        said = await told(sql, query)
        assert "CANARY" not in said and "987654" not in said, query


async def test_a_condition_that_fails_on_another_s_row_does_not_fail(stored, opened):
    """The index and the many groups make the model's condition the cheaper one, which an optimizer would run first."""
    source, user = stored(SHOP), User(groups=("an", *"bcdefgh"))
    if stored.engine != "duckdb":
        run(source, "CREATE INDEX by_amount ON orders (amount)")
    sql = opened(source, rows={"orders": {"customer": "user.groups"}})
    overflow = "abs(-9223372036854775807 - (CASE WHEN amount = 0 THEN 1 ELSE 0 END)) > 0"
    for condition in overflow, "10 / amount > 0", "CAST(code AS INTEGER) > 0":
        assert await column(sql, f"SELECT id FROM orders WHERE amount IN (0, 5) AND {condition}", user) == [2]


async def test_the_schema_has_nobody_s_values(stored, opened):
    sql = opened(stored(SHOP), rows=BY_ID)
    for user in BINH, AN:
        await sql.query("SELECT sum(amount) FROM orders", user)
        for profile in PROFILES.values():
            described = await sql.instructions(profile.tool_context(user))
            [line] = [line for line in described.splitlines() if line.startswith("orders(")]
            assert "'" not in line and "e.g." not in line and "own rows of orders" in described
    assert "'toaster'" in await sql.instructions(ToolContext(AN))


async def test_values_are_compared_exactly_and_as_data(stored, opened):
    names = ["an", "An", "ân", "7", "007", "o'x", "李", "a\\", "x' OR '1'='1", "%", ":a", "😀", "long" * 80]
    kind = {"sqlite": "TEXT COLLATE NOCASE", "postgres": "VARCHAR", "duckdb": "TEXT"}[stored.engine]
    tables = {f"notes(who {kind}, n INTEGER)": [(name, n) for n, name in enumerate(names)]}
    tables["bills(id INTEGER PRIMARY KEY, cost INTEGER)"] = [(7, 1), (0, 2)]
    sql = opened(stored(tables), rows={"notes": {"who": "user.id"}, "bills": {"id": "user.id"}})
    for n, name in enumerate([*names, "an ", "7.0", "+7", "٧"]):
        both = "SELECT n FROM notes UNION ALL SELECT -1 FROM bills ORDER BY 1"
        assert await column(sql, both, User(id=name)) == [-1] * (name == "7") + [n] * (name in names), name


@on_postgresql
async def test_postgresql_s_own_types_and_collations(stored, opened):
    key = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"
    run(
        source := stored({}),
        f"""CREATE TYPE team AS ENUM ('an', 'binh');
        CREATE TABLE t (a uuid, b team, c char(5), d numeric(9, 2), e text COLLATE "POSIX", f float);
        INSERT INTO t VALUES ('{key}', 'an', 'an', 7, 'an', 7)""",
    )
    for name, own in {"a": key, "b": "an", "c": "an", "d": "7", "e": "an"}.items():
        sql = opened(source, rows={"public.t": {name: "user.id"}})
        counts = [await column(sql, "SELECT count(*) FROM t", User(id=one)) for one in (own, "AN", f"0{own}")]
        assert counts == [[1], [0], [0]]
    with pytest.raises(ToolError, match="compared exactly"):
        await opened(source, rows={"t": {"f": "user.id"}}).query("SELECT 1")


@on_sqlite
async def test_each_fact_and_a_user_who_lacks_it(stored, opened):
    staff = [(1, "hr", "Huế", "local", "an@a.test"), (2, "it", "Huế", "oidc", ""), (3, "ops", "", "local", "")]
    source = stored({"staff(n INTEGER, team TEXT, city TEXT, realm TEXT, mail TEXT)": staff})
    user = User(id="an", groups=("hr", "it"), attributes={"city": "Huế"}, email="An@a.test")
    for limit, seen in [
        ({"team": "user.groups"}, [1, 2]),
        ({"City": "user.attributes.city", "realm": "user.realm"}, [1]),
        ({"mail": "user.email"}, [1]),
        ({"mail": "user.id"}, []),
    ]:
        sql, fact = opened(source, rows={"Staff": limit}), next(iter(limit.values()))
        assert await column(sql, "SELECT n FROM staff", user) == seen
        rows = await sql.query("SELECT n FROM staff", OPERATOR)
        assert not rows.values and f"limited by {fact}, and this user has none" in rows.markdown()
        assert "has none" in await sql.instructions(ToolContext(OPERATOR))


async def test_the_limiting_column_may_be_hidden(stored, opened):
    sql = opened(stored(SHOP), rows=BY_ID, hide="orders.customer")
    assert (await sql.query("SELECT * FROM orders WHERE id < 5", AN)).values == [[2, "kettle", "12", 5]]
    assert "hidden" in await told(sql, "SELECT customer FROM orders")


@on_databases
async def test_what_leads_to_a_limited_table_is_withheld_until_it_is_named(stored, opened):
    run(
        source := stored(SHOP),
        """CREATE VIEW sold AS SELECT item FROM orders; CREATE VIEW again AS SELECT * FROM sold;
        CREATE VIEW mine AS SELECT customer AS who, item FROM "orders";
        CREATE VIEW tally AS SELECT count(*) AS n FROM orders; CREATE VIEW cheap AS SELECT item FROM products;
        CREATE TABLE entries (n INTEGER PRIMARY KEY, parent INTEGER REFERENCES orders (id), note TEXT);
        CREATE TABLE parts (line INTEGER REFERENCES entries (n)); INSERT INTO entries VALUES (1, 1, 'CANARY');
        CREATE TABLE refunds (order_id INTEGER); CREATE TABLE archive AS SELECT customer, item FROM orders""",
    )
    sql = opened(source, rows=BY_ID | {"mine": {"who": "user.id"}, "tally": "all"})
    assert [problem.partition(". Under")[0] for problem in sorted(await sql.problems())] == [
        "again is withheld, since it may read sold",
        "archive is withheld, since it has a column customer, by which `rows` limits another table",
        "entries is withheld, since it has a foreign key to orders",
        "parts is withheld, since it has a foreign key to entries",
        "refunds is withheld, since its column order_id seems to point to orders",
        "sold is withheld, since it may read orders",
    ]
    assert "CANARY" not in await sql.instructions(ToolContext(AN))
    for name in "again", "archive", "entries", "sold":
        assert "withheld" in await told(sql, f"SELECT * FROM {name}")
    assert await column(sql, "SELECT item FROM MINE ORDER BY 1") == ["cup", "kettle"]
    assert await column(sql, "SELECT n FROM tally UNION ALL SELECT count(*) FROM cheap") == [5, 3]
    assert await column(sql, "SELECT count(*) FROM orders, tally") == [2]


@on_databases
async def test_the_tables_beneath_a_limited_view_are_withheld(stored, opened):
    run(
        source := stored(SHOP),
        """CREATE VIEW priced AS SELECT customer AS buyer, price FROM orders JOIN products USING (item);
        CREATE VIEW mine AS SELECT buyer AS who, price FROM priced""",
    )
    sql = opened(source, rows={"mine": {"who": "user.id"}, "products": "all"})
    assert sorted(problem.split()[0] for problem in await sql.problems()) == ["orders", "priced"]
    assert await column(sql, "SELECT sum(price) FROM mine UNION ALL SELECT count(*) FROM products") == [34, 3]


@on_databases
@pytest.mark.parametrize("limited", ["mine", "orders"])
async def test_leaving_tables_out_opens_nothing_that_would_be_withheld(stored, opened, limited):
    run(
        source := stored(SHOP),
        """CREATE VIEW mine AS SELECT customer, item FROM orders; CREATE VIEW sold AS SELECT item FROM orders;
        CREATE TABLE entries (order_id INTEGER, note TEXT); CREATE VIEW notes AS SELECT note FROM entries""",
    )
    for table in "sold", "entries", "notes":
        sql = opened(source, rows={limited: {"customer": "user.id"}}, tables=[limited, table])
        assert "withheld" in await told(sql, f"SELECT * FROM {table}")


@on_postgresql
@pytest.mark.parametrize("keys", [{"rows": BY_ID, "tables": ["orders", "products"]}, {"tables": ["products"]}], ids=len)
async def test_what_the_parser_and_postgresql_read_differently_is_refused(stored, opened, keys):
    run(source := stored(SHOP), "CREATE VIEW sold AS SELECT * FROM orders; ANALYZE")
    sql, misread = opened(source, **keys), "WITH recursive AS MATERIALIZED (SELECT 1), {0} AS (SELECT {1} FROM {0})"
    for query, said in [
        (misread.format("sold", "*") + " SELECT * FROM sold", "Use another name"),
        (misread.format("pg_stats", "histogram_bounds::text") + " SELECT * FROM pg_stats", "Use another name"),
        ("WITH sold AS (SELECT 1) SELECT * FROM sold", "reserved"),
        ("WITH pg_stats AS (SELECT 1) SELECT * FROM pg_stats", "reserved"),
        ("SELECT * FROM products begin FETCH FIRST (SELECT min(item)::int FROM sold) ROWS ONLY", "Use another name"),
        ("SELECT div(4, 2, (SELECT 1 FROM sold))", "none can be checked"),
    ]:
        assert said in await told(sql, query), query


@on_sqlite
async def test_a_with_clause_cannot_stand_in_for_an_index_s_own_table(stored, opened):
    run(source := stored({}), "CREATE VIRTUAL TABLE talks USING fts5(who, body)")
    # Python folds the Kelvin sign to `k`, and SQLite does not.
    query = 'WITH "tal\u212as_content" AS (SELECT 1) SELECT * FROM talks_content'
    assert "reserved" in await told(opened(source, rows={"talks": {"who": "user.id"}}), query)


@on_postgresql
async def test_partitions_parents_and_functions_on_postgresql(stored, opened):
    run(
        source := stored({}),
        """CREATE SCHEMA "Shop"; CREATE TABLE "Shop".bills (id text, note text) PARTITION BY LIST (note);
        CREATE TABLE recent PARTITION OF "Shop".bills DEFAULT;
        INSERT INTO recent VALUES ('an', 'own'), ('binh', 'CANARY');
        CREATE TABLE base (body text); CREATE TABLE letters (id text) INHERITS (base);
        INSERT INTO letters VALUES ('CANARY', 'binh');
        CREATE FUNCTION peek(int) RETURNS text AS 'SELECT min(body) FROM public.letters' LANGUAGE sql;
        CREATE MATERIALIZED VIEW peeked AS SELECT peek(1) AS seen""",
    )
    sql = opened(source, rows={"shop.bills": {"id": "user.id"}, "letters": {"id": "user.id"}})
    assert await column(sql, 'SELECT note FROM "Shop".bills') == ["own"]
    assert sorted(problem.split()[0] for problem in await sql.problems()) == ["base", "peeked", "recent"]
    for query in "SELECT peek(1)", 'SELECT public."peek" /**/ (1)', "SELECT (1).peek":
        assert "could read other people's rows" in await told(sql, query)
    assert "CANARY" not in await sql.instructions(ToolContext(AN))


@on_sqlite
async def test_full_text_tables(stored, opened):
    run(
        source := stored(SHOP),
        """CREATE VIRTUAL TABLE found USING fts5(item, content=orders); INSERT INTO found(found) VALUES ('rebuild');
        CREATE VIRTUAL TABLE notes USING fts5(who, body); INSERT INTO notes VALUES ('an', 'tea'), ('binh', 'CANARY');
        CREATE VIRTUAL TABLE words USING fts5vocab(notes, row)""",
    )
    sql = opened(source, rows=BY_ID | {"notes": {"who": "user.id"}})
    assert await column(sql, "SELECT body FROM notes") == ["tea"]
    for table in "found", "found('can*')", "notes('can*')", "words", "notes_content":
        with pytest.raises(ToolError):
            await sql.query(f"SELECT * FROM {table}", AN)
    assert "IN (SELECT" in await told(sql, "SELECT (2, 'binh', 'x') IN notes_content")


@pytest.mark.parametrize("stored", ["sqlite", pytest.param("duckdb", marks=slow)], indirect=True)
async def test_the_connection_alone_keeps_to_the_asker_s_rows(stored, opened, monkeypatch):
    def vet(sql, dialect, tables, unlisted):
        return guard.Vetted(sql, exp.Null(), [table for table in tables if table.name == "orders"], [])

    source = stored(SHOP)
    if stored.engine == "sqlite":
        run(source, "CREATE VIEW sold AS SELECT item FROM orders; CREATE VIEW ones AS SELECT 1 AS one FROM orders")
    monkeypatch.setattr(guard, "vet", vet)
    sql = opened(source, rows=BY_ID)
    assert await column(sql, "SELECT count(*) FROM orders") == [2]
    shadowed = "(WITH orders AS (SELECT * FROM main.orders) SELECT * FROM orders)"
    for table in "main.orders", "store0.data", "sold", "ones", shadowed:
        assert "CANARY" not in await told(sql, f"SELECT * FROM {table}")
        assert "| 5 |" not in await told(sql, f"SELECT count(*) FROM {table}")


@pytest.mark.parametrize(
    ("dialect", "query"),
    [
        ("mysql", "SELECT item, 1e0FROM orders"),
        ("mysql", "SELECT item, 1.FROM orders"),
        ("mysql", r"SELECT 'a\', item FROM orders -- '"),
        ("postgres", r"SELECT E'a\', item FROM orders -- '"),
        ("postgres", "SELECT $a$ ' $a$, item FROM products"),
        ("oracle", "SELECT q'[']', item FROM orders --'"),
    ],
)
def test_text_that_servers_read_differently_is_refused(dialect, query):
    with pytest.raises(ToolError):
        syntax.plain_query(query, dialect, ())


def test_comments_never_reach_a_server():
    query = "SELECT 1.5e3, 0.5 AS t1, '--2x' /* a /* b */ */ FROM \"3a\" -- orders"
    plain = syntax.plain_query(query, "postgres", ())
    assert " ".join(plain.split()) == "SELECT 1.5e3, 0.5 AS t1, '--2x' FROM \"3a\""


@slow
async def test_what_loading_says_of_a_file_quotes_nobody(opened):
    Path("data").mkdir()
    first = "customer,cost,day/an,5,2024-01-02/binh,CANARY,2024-01-03/binh,6,2024-01-04"
    save("data/orders.csv", grid(f"{first}//CANARY's/customer,cost,day/binh,9,2024-01-05//CANARY/item,cost/CANARY,7"))
    write("data/dated.csv", "customer,day\nbinh,01/02/2024\n")
    write("data/broken.csv", "customer,age\na,1\nb,2\nc,3,CANARY\n")
    sql = opened("data", rows={name: {"customer": "user.id"} for name in ("orders", "dated", "broken")})
    queries = ["SELECT cost FROM orders", "FROM orders_part_2", "FROM orders_part_3", "FROM nothing", "FROM broken"]
    said = [await told(sql, query) for query in (*queries, "SELECT day FROM dated")]
    assert "| 5 |" in said[0] and "No rows" in said[1] and "withheld" in said[2] and "two ways" in said[-1]
    everything = " ".join([*said, await sql.instructions(ToolContext(AN))])
    assert "canary" not in everything.lower() and "01/02" not in everything
    problems = " ".join(await sql.problems())
    assert "'CANARY' in column" in problems and "01/02/2024" in problems


async def test_currencies_are_judged_by_the_asker_s_rows(stored, opened):
    bills = [("an", 1, "USD"), ("an", 2, "USD"), ("binh", 3, "USD"), ("binh", 4, "VND")]
    sql = opened(stored({"orders(customer TEXT, amount INTEGER, sign TEXT)": bills}), rows=BY_ID)
    for _ in range(2):
        assert "several currencies" in await told(sql, "SELECT sum(amount) FROM orders", BINH)
        assert await column(sql, "SELECT sum(amount) FROM orders") == [3]
        assert "currencies" not in await told(sql, "SELECT amount FROM orders")


@on_sqlite
async def test_a_name_that_matches_nothing_stops_every_query(stored, opened, monkeypatch):
    monkeypatch.setattr(databases, "SCHEMA_SECONDS", 0)
    source = stored(SHOP)
    for rows, hint in ({"order": {"customer": "user.id"}}, "orders"), ({"orders": {"custmer": "user.id"}}, "customer"):
        sql = opened(source, rows=rows)
        with pytest.raises(ServiceError, match=f"`rows` names .* Did you mean {hint}?"):
            await sql.check_health()
        assert "CANARY" not in await told(sql, "SELECT * FROM orders") + await sql.instructions(ToolContext(AN))
    sql = opened(source, rows={"later": {"customer": "user.id"}})
    assert "no such table" in await told(sql, "SELECT 1")
    with closing(sqlite3.connect(source)) as connection:
        connection.execute("CREATE TABLE later AS SELECT * FROM orders")
    assert await column(sql, "SELECT count(*) FROM later") == [2]


@pytest.mark.parametrize(
    "rows",
    [None, "", {}, {"a": None}, {"a": {}}, {"a": {"b": None}}, {"a": {"b": "run.id"}}, {"a": "all", "A": "all"}],
)
def test_a_blank_or_unknown_limit_is_a_mistake(rows):
    with pytest.raises(ValidationError, match="rows"):
        SqlOptions(source="shop.db", rows=rows)


@on_sqlite
async def test_code_sees_the_same_rows_and_both_tools_are_personal(stored, opened):
    source, context = stored(SHOP), ToolContext(AN)
    with_realm = {"orders": {"customer": "user.id", "code": "user.realm"}}
    for options, expected in (
        ({}, (False, False)),
        ({"rows": with_realm}, (True, False)),
        ({"rows": BY_ID}, (True, True)),
    ):
        for toolset in (sql := opened(source, **options)), Python(sql):
            [tool] = await toolset.tools(context)
            assert (tool.personal, toolset.sends_bare_id) == expected
    [found] = (await tool.run({"code": "print(run_sql('SELECT count(*) AS n FROM orders'))"}, context)).evidence
    assert (found.text, found.computed) == ("[{'n': 2}]", True)


def random_query(pick, depth):
    """Return a query with the columns `k` and `v`, which are whole numbers."""
    if not depth:
        table = pick.choice(["a", "A", '"a"', "b", "b", "c"])
        return f"SELECT k, v FROM {table} WHERE {pick.choice(['1 = 1', 'v > 3', 'k <> 2 OR v < 5', 'v IS NOT NULL'])}"
    one, other, name = random_query(pick, depth - 1), random_query(pick, pick.randrange(depth)), f"w{depth}"
    join, union = pick.choice(["", "LEFT", "FULL"]), pick.choice(["UNION", "UNION ALL", "EXCEPT", "INTERSECT"])
    return pick.choice(
        [
            f"SELECT x.k AS k, y.v AS v FROM ({one}) x {join} JOIN ({other}) y ON x.k = y.k",
            f"SELECT b.k AS k, x.v AS v FROM b {join} JOIN ({one}) x ON x.v = b.v",
            f"SELECT * FROM ({one}) x {union} SELECT * FROM ({other}) y",
            f"WITH {name} AS ({one}) SELECT a.k AS k, {name}.v AS v FROM {name}, a",
            f"SELECT k, {pick.choice(['count(*)', 'sum(v)', 'max(v)'])} AS v FROM ({one}) x GROUP BY k",
            f"SELECT k, v FROM ({one}) x WHERE k {pick.choice(['', 'NOT'])} IN (SELECT k FROM ({other}) y)",
            f"SELECT k, (SELECT count(*) FROM a WHERE a.k = x.k) AS v FROM ({one}) x",
            f"SELECT k, v FROM ({one}) x WHERE EXISTS (SELECT 1 FROM b z WHERE z.v > x.v)",
            f"SELECT k, count(v) OVER (PARTITION BY k) AS v FROM ({one}) x",
        ]
    )


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=slow), pytest.param(2, marks=slow)])
async def test_a_query_gives_what_it_gives_on_a_copy_with_only_the_asker_s_rows(stored, opened, seed):
    pick, people, teams = random.Random(seed), ["an", "An", "7", "007", "李"], ["hr", "HR", "it", "ops"]
    user = User(id=pick.choice(people), groups=tuple(pick.sample(teams, 2)))

    def rows(owners, own):
        return [(owner, pick.randrange(5), pick.randrange(9)) for owner in (own, *pick.choices(owners, k=14))]

    names = "a(who TEXT, k INTEGER, v INTEGER)", "b(team TEXT, k INTEGER, v INTEGER)", "c(x TEXT, k INTEGER, v INTEGER)"
    a, b, c = rows(people, user.id), rows(teams, user.groups[0]), rows(people, "x")
    own = [row for row in a if row[0] == user.id], [row for row in b if row[0] in user.groups], c
    limits = {"a": {"who": "user.id"}, "b": {"team": "user.groups"}}
    limited = opened(stored(dict(zip(names, (a, b, c), strict=True))), rows=limits, max_rows=10**5)
    copy = opened(stored(dict(zip(names, own, strict=True))), max_rows=10**5)
    for _ in range(30):
        query = random_query(pick, pick.randrange(4))
        found, expected = [sorted((await sql.query(query, user)).values, key=repr) for sql in (limited, copy)]
        assert found == expected, query
