"""What Deskhand itself says on chat platforms, in English, Vietnamese and Chinese."""

from deskhand.agents.notices import in_language
from deskhand.core.text.language import Language

_WORDS = {
    "working": ("Working on it…", "Đang xử lý…", "正在处理…"),
    "stopped": ("Stopped.", "Đã dừng.", "已停止。"),
    "blank": ("What would you like to know?", "Bạn muốn hỏi điều gì?", "您想了解什么？"),
    "too_long": (
        "That is too long. Shorten it, and ask again.",
        "Nội dung quá dài. Hãy rút ngắn rồi hỏi lại.",
        "内容太长，请缩短后再问。",
    ),
    "busy": (
        "There are too many requests just now. Ask again in a minute.",
        "Hiện có quá nhiều yêu cầu. Hãy hỏi lại sau một phút.",
        "当前请求过多，请一分钟后再问。",
    ),
    "no_guests": (
        "I answer only members of this organisation.",
        "Tôi chỉ trả lời thành viên của tổ chức này.",
        "我只回答本组织成员的问题。",
    ),
    "no_outsiders": (
        "People of other companies may be able to read this. Ask me in a direct message.",
        "Người của công ty khác có thể đọc được nội dung ở đây. Hãy nhắn tin riêng cho tôi.",
        "其他公司的人可能看到这里的内容，请私信向我提问。",
    ),
    "unposted": (
        "The reply could not be posted here.",
        "Không thể đăng câu trả lời ở đây.",
        "回复无法在此发布。",
    ),
    "files": (
        "Only pictures are read here. Attach other files in the console.",
        "Ở đây chỉ đọc được ảnh. Hãy đính kèm các tệp khác trong bảng điều khiển.",
        "此处只读取图片，其他文件请在控制台中添加。",
    ),
    "no_pictures": (
        "This team takes no pictures. Write the text instead.",
        "Trợ lý này không nhận ảnh. Hãy nhập nội dung bằng chữ.",
        "本助手不接收图片，请改用文字输入。",
    ),
    "unread_pictures": (
        "These pictures could not be read: {}",
        "Không đọc được các ảnh này: {}",
        "无法读取这些图片：{}",
    ),
    "seen": ("Read off a picture: {}", "Đọc từ hình ảnh: {}", "从图片中读取：{}"),
    "charts": (
        "A chart cannot be shown here. Ask in the console to see it.",
        "Không thể hiển thị biểu đồ ở đây. Hãy hỏi trong bảng điều khiển để xem.",
        "此处无法显示图表，请在控制台中提问以查看。",
    ),
    "saved_files": (
        "A file cannot be sent here. Ask in the console to download it.",
        "Không thể gửi tệp ở đây. Hãy hỏi trong bảng điều khiển để tải về.",
        "此处无法发送文件，请在控制台中提问以下载。",
    ),
    "checked": ("✓ Checked against its sources", "✓ Đã đối chiếu với nguồn", "✓ 已对照来源核查"),
    "FAIL": ("⚠ Did not pass the check", "⚠ Không qua bước kiểm tra", "⚠ 未通过核查"),
    "AMBIGUOUS": ("⚠ Not confirmed", "⚠ Chưa được xác nhận", "⚠ 未经确认"),
    "UNCHECKED": ("Not checked", "Chưa kiểm tra", "未核查"),
    "unverified": ("Not found in the evidence: {}", "Không có trong bằng chứng: {}", "证据中未找到：{}"),
    "doubted": ("The check doubts: {}", "Bước kiểm tra nghi ngờ: {}", "核查存疑：{}"),
    "asks_to_run": ("Approval is needed to run {}", "Cần phê duyệt để chạy {}", "运行 {} 需要审批"),
    "has_a_question": ("{} has a question", "{} có một câu hỏi", "{} 有一个问题"),
    "group_decides": (
        "Someone in the group {} must decide.",
        "Một người trong nhóm {} phải quyết định.",
        "须由 {} 组的成员决定。",
    ),
    "your_answer": ("Your answer", "Câu trả lời của bạn", "您的回答"),
    "send_answer": ("Send answer", "Gửi câu trả lời", "发送回答"),
    "approve": ("Approve", "Phê duyệt", "批准"),
    "decline": ("Decline", "Từ chối", "拒绝"),
    "up": ("👍 Good answer", "👍 Trả lời tốt", "👍 回答得好"),
    "down": ("👎 Bad answer", "👎 Trả lời chưa tốt", "👎 回答得不好"),
    "ask_person": ("Talk to a person", "Gặp nhân viên", "转人工"),
    "leave_person": ("Back to the assistant", "Quay lại với trợ lý", "返回智能助手"),
    "approved": ("Approved", "Đã phê duyệt", "已批准"),
    "rejected": ("Declined", "Đã từ chối", "已拒绝"),
    "expired": ("Expired", "Đã hết hạn", "已过期"),
    "cancelled": ("Cancelled", "Đã hủy", "已取消"),
    "noted": ("Thank you. That is noted.", "Cảm ơn bạn. Đã ghi nhận.", "谢谢，已记录。"),
    "not_yours": ("That button is for somebody else.", "Nút này dành cho người khác.", "此按钮供他人使用。"),
    "too_late": ("That has changed in the meantime.", "Việc này đã thay đổi.", "情况已发生变化。"),
    "write_an_answer": (
        "Write an answer, or decline the question.",
        "Hãy viết câu trả lời, hoặc từ chối câu hỏi.",
        "请填写回答，或拒绝该问题。",
    ),
}


def say(name: str, language: Language | None, subject: str = "") -> str:
    return in_language(_WORDS[name], language).format(subject)
