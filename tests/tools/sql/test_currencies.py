"""No figure that was computed from amounts in different currencies leaves the tool."""

import sqlite3
from contextlib import closing

import psycopg
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlglot import exp

from deskhand.tools.base import ToolError
from deskhand.tools.sql.catalog import Column, Table
from deskhand.tools.sql.currencies import mixing
from deskhand.tools.sql.currencies.columns import MoneyTable
from deskhand.tools.sql.queries.guard import parse
from tests.conftest import write

pytestmark = pytest.mark.anyio

TABLES = {
    "sale": (
        "id INTEGER PRIMARY KEY, shop TEXT, amount INTEGER, currency TEXT, qty INTEGER, amount_usd INTEGER",
        [
            (1, "Oslo", 150, "USD", 1, 150),
            (2, "Oslo", 50, "usd", 2, 50),
            (3, "Vinh", 2500000, "VND", 3, 100),
            (4, "Vinh", 500000, "VNĐ", 4, 20),
        ],
    ),
    "line": ("sale_id INTEGER REFERENCES sale (id), price INTEGER", [(1, 7), (2, 8), (3, 9000)]),
    "fx": ("code TEXT, worth INTEGER", [("USD", 25000), ("VND", 1)]),
}
REFUSED = [
    "SELECT sum(amount) FROM sale",
    "SELECT round(avg(amount * qty * 1.1)) FROM sale",
    "SELECT max(amount) FROM sale",
    "SELECT sum(DISTINCT coalesce(amount, 0)) FROM sale WHERE currency = 'USD' OR currency = 'VND'",
    "SELECT sum(amount) FROM sale WHERE currency = currency",
    "SELECT sum(CASE WHEN currency = 'USD' THEN amount ELSE amount END) FROM sale",
    "SELECT currency, sum(amount) OVER (ORDER BY id) FROM sale",
    "SELECT currency, sum(sum(amount)) OVER () FROM sale GROUP BY currency",
    "SELECT sum(qty) FROM (SELECT currency, sum(amount) AS qty FROM sale GROUP BY currency) parts",
    "WITH a AS (SELECT * FROM sale), b (x) AS (SELECT amount FROM a) SELECT sum(x) FROM b",
    "WITH a AS (SELECT sum(amount) AS x FROM sale) SELECT x FROM a",
    "SELECT currency, sum(amount) FROM sale GROUP BY 1 UNION ALL SELECT 'All', sum(amount) FROM sale",
    "SELECT sum(x) FROM (SELECT amount x FROM sale WHERE id = 1 UNION ALL SELECT amount FROM sale WHERE id = 3) u",
    "SELECT id, (SELECT sum(amount) FROM sale b WHERE b.id <= a.id) FROM sale a WHERE currency = 'VND'",
    "SELECT (SELECT amount FROM sale WHERE id = 1) + (SELECT sum(amount) FROM sale WHERE currency = 'VND')",
    "SELECT sum(CASE currency WHEN 'USD' THEN amount END) + sum(CASE currency WHEN 'VND' THEN amount END) FROM sale",
    "SELECT amount - lag(amount) OVER (ORDER BY id) FROM sale",
    "SELECT sum(amount * qty) FROM sale JOIN fx ON code = currency",
    "SELECT qty % 2 FROM sale GROUP BY 1 HAVING sum(amount) > 1000000",
    "SELECT sum(price) FROM line JOIN sale ON id = sale_id",
    "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3)"
    " SELECT sum(amount) FROM n JOIN sale ON id = i",
]
ANSWERED = {
    "SELECT sum(amount) FROM sale WHERE currency = 'USD'": [150],
    "SELECT sum(amount) FROM sale WHERE shop = 'Vinh'": [3000000],
    "SELECT sum(amount) FROM sale GROUP BY shop ORDER BY 1": [200, 3000000],
    "SELECT sum(amount) AS t FROM sale GROUP BY currency ORDER BY t DESC LIMIT 1": [2500000],
    "SELECT sum(amount) OVER (PARTITION BY shop ORDER BY id) FROM sale ORDER BY id": [150, 200, 2500000, 3000000],
    "SELECT sum(amount) FILTER (WHERE shop = 'Oslo') FROM sale": [200],
    "SELECT sum(CASE WHEN currency = 'VND' THEN amount ELSE 0 END) FROM sale": [2500000],
    "SELECT sum(qty) + count(amount) + count(*) FROM sale": [18],
    "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2)"
    " SELECT sum(amount) FROM n JOIN sale ON id = i": [200],
    "SELECT amount - (SELECT min(amount) FROM sale WHERE shop = a.shop) FROM sale a ORDER BY id": [100, 0, 2000000, 0],
    "SELECT max(shop) FROM sale": ["Vinh"],
    "SELECT sum(amount_usd) FROM sale": [320],
    "SELECT sum(amount * worth) FROM sale JOIN fx ON code = currency": [6250000],
    "SELECT sum(amount * (SELECT worth FROM fx WHERE code = currency)) FROM sale": [6250000],
    "SELECT sum(CASE WHEN upper(currency) = 'USD' THEN amount * 25000 ELSE amount END) FROM sale": [8000000],
    "SELECT sum(amount * CASE currency WHEN 'USD' THEN 2 ELSE 1 END) FROM sale": [3000350],
    "WITH a AS (SELECT amount * worth AS x FROM sale, fx WHERE code = currency) SELECT sum(x) FROM a": [6250000],
    "WITH r (c, v) AS (VALUES ('USD', 2), ('VND', 1)) SELECT sum(v * amount) FROM sale JOIN r ON c = currency": [
        2500300
    ],
    "SELECT sum(x) FROM (SELECT amount * 2 AS x FROM sale WHERE currency = 'USD'"
    " UNION ALL SELECT amount FROM sale WHERE currency = 'VND') u": [2500300],
    "SELECT id FROM sale a WHERE amount > (SELECT avg(amount) FROM sale WHERE shop = a.shop) ORDER BY 1": [1, 3],
    "SELECT max(t) FROM (SELECT amount, sum(amount) AS t FROM sale WHERE id < 3 GROUP BY amount) a": [150],
    "SELECT sum(price) FROM line JOIN sale ON id = sale_id WHERE shop = 'Oslo'": [15],
}


def script():
    return "".join(
        f"CREATE TABLE {name} ({columns}); INSERT INTO {name} VALUES {', '.join(map(str, rows))};"
        for name, (columns, rows) in TABLES.items()
    )


def sqlite_file(statements):
    with closing(sqlite3.connect("shop.db")) as connection:
        connection.executescript(statements)
    return "shop.db"


@pytest.fixture(params=["sqlite", "postgres", "files"])
def source(request):
    if request.param == "sqlite":
        return sqlite_file(script())
    if request.param == "postgres":
        with psycopg.connect(url := request.getfixturevalue("postgres").new_database()) as connection:
            connection.execute(script())
        return url
    for name, (columns, rows) in TABLES.items():
        header = [column.split()[0] for column in columns.split(", ")]
        write(f"shop/{name}.csv", "\n".join(",".join(map(str, row)) for row in (header, *rows)))
    return "shop"


async def is_refused(sql, query):
    try:
        await sql.query(query)
    except ToolError as error:
        assert "several currencies" in str(error), query
        return True
    return False


@pytest.mark.slow
async def test_the_rows_decide_whether_a_query_mixes_currencies(opened, source):
    sql = opened(source)
    assert [query for query in REFUSED if not await is_refused(sql, query)] == []
    assert {query: [row[0] for row in (await sql.query(query)).values] for query in ANSWERED} == ANSWERED


@pytest.mark.slow
async def test_forms_that_only_some_engines_have(opened):
    write("sale.csv", "shop,amount,currency\nOslo,150,USD\nVinh,2500000,VND\n")
    files, database = opened("sale.csv"), opened(sqlite_file(script()))
    for query in (
        "SELECT currency, sum(amount) FROM sale GROUP BY ROLLUP (currency)",
        "SELECT list_sum(list(amount)) FROM sale",
        "SELECT mean(amount) FROM sale",
        "SELECT sum(#2) FROM sale",
        "SELECT sum(b) FROM sale s (a, b)",
        "SELECT sum(s['amount']) FROM sale s",
        "SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY amount) FROM sale",
        "SELECT sum(COLUMNS('am.*')) FROM sale",
        "PIVOT (SELECT amount, 1 AS one FROM sale) ON one USING sum(amount)",
    ):
        assert await is_refused(files, query), query
    assert (await files.query("PIVOT (SELECT amount, currency FROM sale) ON currency USING sum(amount)")).values == [
        [150, 2500000]
    ]
    for query in (
        "SELECT total(amount) FROM sale",
        'SELECT sum(amount) FROM sale WHERE currency = "USD" OR currency = "VND"',
        "SELECT sum(price) FROM line",
    ):
        assert await is_refused(database, query), query
    assert (await database.query("SELECT sum(price) FROM line WHERE sale_id < 3")).values == [[15]]


@pytest.mark.parametrize(
    ("amount", "count", "currency", "one", "other"),
    [
        ("Số tiền", "Số lượng", "Loại tiền", "USD", "VND"),
        ("Đơn giá", "SL", "ĐVT", "USD", "VNĐ"),
        ("金额", "数量", "币种", "美元", "人民币"),
        ("金額", "件數", "單位", "美元", "人民币"),
        ("Q1", "Year", "CurrencyCode", "Dollar", "Dong"),
        ("Net", "Quantity", "Unit", "$", "€"),
    ],
)
@pytest.mark.slow
async def test_columns_are_known_in_each_language(opened, amount, count, currency, one, other):
    write("sale.csv", f"shop,{amount},{count},{currency}\nOslo,150,1,{one}\nOslo,50,2,{one}\nVinh,9000,3,{other}\n")
    sql = opened("sale.csv")
    assert await is_refused(sql, f'SELECT sum("{amount}") FROM sale')
    assert (await sql.query(f"""SELECT sum("{amount}") FROM sale WHERE shop = 'Oslo'""")).values == [[200]]
    assert (await sql.query(f'SELECT sum("{count}") FROM sale')).values == [[6]]


async def test_a_converted_total_has_no_warning(opened):
    write("sale.csv", "shop,amount,currency,rate\nOslo,2,USD,25000\nVinh,9000,VND,1\n")
    found = await opened("sale.csv").query("SELECT sum(amount * rate) FROM sale")
    assert (found.values, found.warnings) == ([[59000]], [])


async def test_signs_in_a_database_s_text(opened):
    sql = opened(sqlite_file("CREATE TABLE sale (paid TEXT); INSERT INTO sale VALUES ('$150'), ('$5'), ('900₫');"))
    total = "SELECT sum(CAST(replace(replace(paid, '$', ''), '₫', '') AS REAL)) FROM sale"
    assert await is_refused(sql, total)
    assert (await sql.query(f"{total} WHERE paid LIKE '$%'")).values == [[155]]


async def test_a_hidden_column_of_currencies_still_counts(opened):
    sql = opened(sqlite_file(script()), hide=["currency"])
    assert await is_refused(sql, "SELECT sum(amount) FROM sale")
    assert (await sql.query("SELECT sum(qty) FROM sale")).values == [[10]]


@pytest.mark.slow
async def test_tables_that_each_have_one_currency_are_not_added(opened):
    write("shop/oslo.csv", "item,paid\nDesk,$150\nLamp,$5\n")
    write("shop/vinh.csv", "item,paid\nBàn,900 ₫\nĐèn,50 ₫\n")
    sql = opened("shop")
    assert await is_refused(sql, "SELECT sum(paid) FROM (FROM oslo UNION ALL FROM vinh)")
    converted = "SELECT sum(x) FROM (SELECT paid * 10 AS x FROM oslo UNION ALL SELECT paid FROM vinh)"
    assert (await sql.query(converted)).values == [[2500]]


@pytest.mark.parametrize(
    "name", ["days_to_ship", "MinutesLate", "distance_km", "Inventory", "Tồn kho", "Thời gian giao", "订单数", "工时"]
)
def test_a_measure_beside_a_column_of_currencies_is_no_money(name):
    names = "amount", "currency", "cost_30_days", "net", "stock_value", "month_total", name
    table = Table("t", "t", [Column(one, one, "text" if one == "currency" else "real") for one in names])
    money = [column.name for column in table.columns if MoneyTable(table, []).currency_of(column, "t")]
    assert money == ["amount", "cost_30_days", "net", "stock_value", "month_total"]


def test_each_amount_goes_with_its_own_column_of_currencies():
    names = "cost", "price", "price_currency", "cost_currency", "base_amount", "tax_rate", "seats"
    table = Table("t", "t", [Column(name, name, "text" if "currency" in name else "real") for name in names])
    found = {column.name: MoneyTable(table, []).currency_of(column, "t") for column in table.columns}
    named = {name: sql.find(exp.Column).name for name, sql in found.items() if sql}
    assert named == {"cost": "cost_currency", "price": "price_currency"}


@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.integers(0, 2), st.sampled_from(["USD", "VND", None])), max_size=5),
    st.sampled_from(
        ["sale", "(SELECT * FROM sale)", "(SELECT shop, sum(amount) amount FROM sale GROUP BY 1, currency)"]
    ),
    st.sampled_from(
        ["SELECT sum(amount) FROM {} GROUP BY shop", "SELECT avg(amount) OVER (PARTITION BY shop) FROM {}"]
    ),
)
def test_a_probe_finds_a_row_just_when_some_group_is_mixed(rows, source, query):
    columns = [
        Column("shop", "shop", "integer"),
        Column("amount", "amount", "real"),
        Column("currency", "currency", "text"),
    ]
    money_tables = [MoneyTable(Table("sale", "sale", columns), [])]
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute("CREATE TABLE sale (shop, amount, currency)")
        connection.executemany("INSERT INTO sale VALUES (?, 5, ?)", rows)
        probes = mixing._probes(parse(query.format(source), "sqlite"), money_tables, "sqlite")
        is_found = any(connection.execute(probe).fetchall() for probe in probes)
    assert is_found == any({(shop, "USD"), (shop, "VND")} <= set(rows) for shop in range(3))
