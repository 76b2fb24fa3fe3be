-- Fiction: these accounts and payments are invented. Amounts are in dong.
CREATE TABLE IF NOT EXISTS accounts (
    number  INTEGER PRIMARY KEY,
    holder  TEXT NOT NULL UNIQUE,
    balance INTEGER NOT NULL CHECK (balance >= 0)
);
CREATE TABLE IF NOT EXISTS transfers (
    key    TEXT PRIMARY KEY,
    day    TEXT NOT NULL,
    payer  INTEGER NOT NULL REFERENCES accounts,
    payee  INTEGER NOT NULL REFERENCES accounts,
    amount INTEGER NOT NULL CHECK (amount > 0)
);

INSERT OR IGNORE INTO accounts VALUES
    (1000, 'guest', 5000000),
    (1001, 'an', 12500000),
    (1002, 'binh', 3200000),
    (2001, 'Payroll', 900000000),
    (2002, 'City Power', 70000000);
INSERT OR IGNORE INTO transfers VALUES
    ('seed-1', '2025-03-01', 2001, 1000, 8000000),
    ('seed-2', '2025-03-01', 2001, 1001, 18000000),
    ('seed-3', '2025-03-04', 1000, 2002, 410000),
    ('seed-4', '2025-03-05', 1001, 2002, 640000),
    ('seed-5', '2025-03-09', 1002, 2002, 275000);
