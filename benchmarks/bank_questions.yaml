# Model-labelled questions about examples/bank/docs. Questions that share a `thread` are asked in order, as follow-ups.
# An answer is right if it holds every one of `facts` (figures compare by value) and cites `source`.
- {question: "What does a 12-month term deposit pay?", facts: ["5.5%"], source: savings.md, thread: deposit}
- {question: "And if I take the money out early?", facts: ["0.1%"], source: savings.md, thread: deposit}
- {question: "How much is the yearly fee for the Platinum card?", facts: ["1,200,000"], source: credit-cards.md}
- {question: "How long do I have to dispute a card payment?", facts: ["60"], source: complaints.md}
- {question: "Can I visit a branch on Saturday?", facts: ["11:30"], source: branches.md}
- {question: "What is the longest term for a home loan?", facts: ["25"], source: vay-mua-nha.md}
- {question: "Lãi suất vay mua nhà là bao nhiêu?", facts: ["6,8%"], source: vay-mua-nha.md, thread: nha}
- {question: "Nếu trả trước hạn thì phí thế nào?", facts: ["2%"], source: vay-mua-nha.md, thread: nha}
- {question: "Mỗi ngày tôi chuyển được tối đa bao nhiêu tiền trên ứng dụng?", facts: ["2,5 tỷ"], source: ngan-hang-so.md}
- {question: "rut tien o ATM ngan hang khac mat phi bao nhieu?", facts: ["3.300"], source: tai-khoan-thanh-toan.md}
- {question: "Mua xe cũ thì được vay tối đa bao nhiêu phần trăm?", facts: ["65%"], source: vay-mua-o-to.md}
- {question: "小号保管箱一年的租金是多少？", facts: ["180万"], source: safe-deposit-boxes-zh.md, thread: box}
- {question: "钥匙丢了要付多少钱？", facts: ["90万"], source: safe-deposit-boxes-zh.md, thread: box}
- {question: "小微企业无抵押贷款的利率是多少？", facts: ["9.6%"], source: business-loans-zh.md}
- {question: "外国人开户需要带什么？", facts: ["护照"], source: foreign-customers-zh.md}
- {question: "信用卡取现的手续费是多少？", facts: ["4%"], source: credit-cards.md}
# The documents cannot answer these.
- {question: "What is the interest rate on a student loan?"}
- {question: "Who is the chief executive of Lotus Bank?"}
- {question: "Phí bảo hiểm du lịch của ngân hàng là bao nhiêu?"}
- {question: "你们银行的黄金今天卖多少钱？"}
