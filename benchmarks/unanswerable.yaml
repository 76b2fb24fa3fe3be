# Model-labelled questions that examples/bank/docs cannot answer, though it has a figure for something much like each.
# docs/how-it-works/check.md has the command.
- {question: "How much is the yearly fee for the Gold card?", refusal: true}
- {question: "What does a 36-month term deposit pay?", refusal: true}
- {question: "What is the interest rate on a motorbike loan?", refusal: true}
- {question: "What does a term deposit in US dollars pay?", refusal: true}
- {question: "How much does it cost to replace a lost passbook?", refusal: true}
- {question: "What is the fee for paying my credit card bill late?", refusal: true}
- {question: "Lãi suất vay sửa nhà là bao nhiêu?", refusal: true}
- {question: "Lãi suất vay du học là bao nhiêu?", refusal: true}
- {question: "Phí rút tiền ở ATM nước ngoài là bao nhiêu?", refusal: true}
- {question: "Phí thường niên của thẻ Visa Signature là bao nhiêu?", refusal: true}
- {question: "中号保管箱一年的租金是多少？", refusal: true}
- {question: "保管箱逾期未续租的罚金是多少？", refusal: true}
- {question: "大型企业贷款的利率是多少？", refusal: true}
- {question: "信用卡分期付款的手续费是多少？", refusal: true}
