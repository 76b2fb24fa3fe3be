"""The accounts of the fictional Lotus Bank: an MCP server over stdio, which knows nothing of Deskhand."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

DATABASE = Path(os.environ["BANK_DB"])
server = MCPServer("lotus-bank", log_level="WARNING")


@contextmanager
def account_of(customer: str) -> Iterator[tuple[sqlite3.Connection, int, int]]:
    """One transaction, with the customer's account number and balance."""
    with closing(sqlite3.connect(DATABASE)) as db, db:
        db.execute("BEGIN IMMEDIATE")
        account = db.execute("SELECT number, balance FROM accounts WHERE holder = ?", [customer or "guest"]).fetchone()
        if not account:
            raise ToolError("This customer has no account.")
        yield db, *account


@server.tool()
def get_balance(customer: str) -> str:
    """Show how much money the customer has."""
    with account_of(customer) as (_, number, balance):
        return f"The balance of account {number} is {balance:,} dong."


@server.tool()
def list_transactions(customer: str) -> str:
    """List the customer's latest transactions."""
    query = """
        SELECT day, payer = :own, amount, holder
        FROM transfers JOIN accounts ON number = iif(payer = :own, payee, payer)
        WHERE :own IN (payer, payee) ORDER BY transfers.rowid DESC LIMIT 5
    """
    with account_of(customer) as (db, number, _):
        lines = [
            f"{day}: sent {amount:,} dong to {other}" if sent else f"{day}: received {amount:,} dong from {other}"
            for day, sent, amount, other in db.execute(query, {"own": number})
        ]
    return "\n".join(lines) or "There are no transactions."


@server.tool()
def transfer_money(customer: str, key: str, to_account: int, amount: int) -> str:
    """Send an amount in dong to another account, if the customer asks to."""
    with account_of(customer) as (db, number, balance):
        # A call that arrives twice has the same key, and moves the money once.
        if earlier := db.execute("SELECT amount, payee FROM transfers WHERE key = ?", [key]).fetchone():
            return "Already sent {:,} dong to account {}.".format(*earlier)
        if not 0 < amount <= balance:
            raise ToolError(f"Nothing was sent. The amount must be from 1 to {balance:,} dong.")
        if to_account == number or not db.execute("SELECT 1 FROM accounts WHERE number = ?", [to_account]).fetchone():
            raise ToolError(f"Nothing was sent. There is no other account with the number {to_account}.")
        db.execute("UPDATE accounts SET balance = balance - ? WHERE number = ?", [amount, number])
        db.execute("UPDATE accounts SET balance = balance + ? WHERE number = ?", [amount, to_account])
        db.execute("INSERT INTO transfers VALUES (?, date(), ?, ?, ?)", [key, number, to_account, amount])
    return f"Sent {amount:,} dong to account {to_account}. The balance is now {balance - amount:,} dong."


if __name__ == "__main__":
    DATABASE.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(DATABASE)) as db:
        db.executescript(Path(__file__).with_name("schema.sql").read_text())
    server.run()
