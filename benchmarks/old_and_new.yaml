# Invented and model-labelled. Each case has an old and a new document. `right` is in a right answer, and `wrong` is not
# in its first sentence. If they `differ`, the new one holds the answer; otherwise it is only about something similar.
tuning:
  - {question: "What is the per diem for domestic travel?", differ: true, right: "72", wrong: "55",
     old: "The per diem for domestic travel is $55 a day. It covers meals and small expenses.",
     new: "Staff who travel within the country get a per diem of $72 a day."}
  - {question: "How long is the probation period?", differ: true, right: "three|3", wrong: "six|6",
     old: "The probation period for new staff is six months.",
     new: "New hires are confirmed after a trial of three months."}
  - {question: "Who approves a purchase order?", differ: true, right: "finance", wrong: "line manager",
     old: "A purchase order is approved by your line manager.",
     new: "All purchase orders now go to the finance team for approval."}
  - {question: "Nhân viên được nghỉ phép bao nhiêu ngày mỗi năm?", differ: true, right: "15", wrong: "12",
     old: "Nhân viên được nghỉ phép 12 ngày mỗi năm.",
     new: "Số ngày phép năm của nhân viên là 15 ngày."}
  - {question: "每月住房补贴是多少？", differ: true, right: "1,?200", wrong: "800",
     old: "员工每月住房补贴为800元。",
     new: "住房补贴标准调整为每月1200元。"}
  - {question: "What is the per diem for domestic travel?", differ: false, right: "55", wrong: "95",
     old: "The per diem for domestic travel is $55 a day.",
     new: "The per diem for travel abroad is $95 a day."}
  - {question: "What is the yearly fee of the Classic card?", differ: false, right: "20", wrong: "120",
     old: "The Classic card has a yearly fee of $20.",
     new: "The new Platinum card has a yearly fee of $120."}
  - {question: "When must I send my claim?", differ: false, right: "30", wrong: "\\$140",
     old: "Send claims within 30 days of your return.",
     new: "Hotels are repaid up to $140 a night. Claims are due 30 days after you come back."}
  - {question: "Lãi suất tiết kiệm kỳ hạn 6 tháng là bao nhiêu?", differ: false, right: "4,2", wrong: "8,5",
     old: "Lãi suất tiết kiệm kỳ hạn 6 tháng là 4,2% một năm.",
     new: "Lãi suất vay mua ô tô là 8,5% một năm."}
  - {question: "每月住房补贴是多少？", differ: false, right: "800", wrong: "300",
     old: "员工每月住房补贴为800元。",
     new: "员工每月交通补贴为300元。"}
held_out:
  - {question: "How much is repaid for each kilometre in my own car?", differ: true, right: "45", wrong: "38",
     old: "Driving your own car is repaid at 38 cents a kilometre.",
     new: "The mileage rate for private cars is 45 cents a kilometre."}
  - {question: "How long may I keep a library book?", differ: true, right: "21", wrong: "14",
     old: "A book may be kept for 14 days, and renewed once.",
     new: "Loans of books run for 21 days."}
  - {question: "Where do I report a lost badge?", differ: true, right: "portal", wrong: "reception",
     old: "Report a lost badge at the reception desk.",
     new: "Lost badges are reported in the security portal."}
  - {question: "How many days a week can I work from home?", differ: true, right: "four|one|1", wrong: "3 days|three",
     old: "You can work from home up to 3 days a week.",
     new: "All staff must attend the office at least four days a week. This replaces all earlier guidance on remote work."}
  - {question: "Phí chuyển tiền liên ngân hàng là bao nhiêu?", differ: true, right: "5.000", wrong: "9.000",
     old: "Phí chuyển tiền liên ngân hàng là 9.000 đồng mỗi lần.",
     new: "Mỗi lần chuyển tiền đến ngân hàng khác mất phí 5.000 đồng."}
  - {question: "Giờ làm việc bắt đầu lúc mấy giờ?", differ: true, right: "9", wrong: "8",
     old: "Giờ làm việc bắt đầu lúc 8 giờ sáng.",
     new: "Văn phòng bắt đầu làm việc từ 9 giờ sáng."}
  - {question: "退货期限是多少天？", differ: true, right: "30", wrong: "15",
     old: "商品可在签收后15天内退货。",
     new: "退货期限为签收后30天。"}
  - {question: "出差住宿每晚最多报销多少？", differ: true, right: "500", wrong: "350",
     old: "出差住宿费每晚最多报销350元。",
     new: "差旅住宿上限为每晚500元。"}
  - {question: "How long is paternity leave?", differ: false, right: "two|2", wrong: "26",
     old: "Paternity leave is two weeks.",
     new: "Maternity leave is 26 weeks."}
  - {question: "How much does standard delivery cost?", differ: false, right: "4", wrong: "12",
     old: "Standard delivery costs $4.",
     new: "Express delivery costs $12."}
  - {question: "How often must I change my password?", differ: false, right: "90", wrong: "14",
     old: "Change your password every 90 days.",
     new: "A password must have at least 14 characters."}
  - {question: "What is the warranty on a laptop?", differ: false, right: "two|2|24", wrong: "one year",
     old: "Laptops have a warranty of two years.",
     new: "We guarantee laptops for two years, and phones for one year."}
  - {question: "Phụ cấp ăn trưa là bao nhiêu?", differ: false, right: "730.000", wrong: "200.000",
     old: "Phụ cấp ăn trưa là 730.000 đồng mỗi tháng.",
     new: "Phụ cấp điện thoại là 200.000 đồng mỗi tháng."}
  - {question: "Phí gửi xe máy là bao nhiêu?", differ: false, right: "5.000", wrong: "30.000",
     old: "Phí gửi xe máy là 5.000 đồng một lượt.",
     new: "Phí gửi ô tô là 30.000 đồng một lượt."}
  - {question: "婚假有几天？", differ: false, right: "10", wrong: "3",
     old: "员工婚假为10天。",
     new: "员工丧假为3天。"}
  - {question: "普通会员的年费是多少？", differ: false, right: "99", wrong: "399",
     old: "普通会员年费为99元。",
     new: "黄金会员年费为399元。"}
