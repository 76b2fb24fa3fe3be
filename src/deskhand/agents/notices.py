"""What Deskhand itself says to the user, in English, Vietnamese and Chinese."""

from deskhand.core.text.language import Language

_NOTICES = {
    "unconfirmed": (
        "Note: this is a best effort. It could not be confirmed against the sources.",
        "Lưu ý: đây là câu trả lời tốt nhất hiện có, nhưng chưa được xác nhận theo các nguồn.",
        "注意：这是目前能给出的最佳回答，但未能依据来源核实。",
    ),
    "cut_short": (
        "Note: this is a best effort. The work reached its limit before it was finished.",
        "Lưu ý: đây là câu trả lời tốt nhất hiện có. Công việc đã chạm giới hạn trước khi hoàn tất.",
        "注意：这是目前能给出的最佳回答。处理在完成前已达到上限。",
    ),
    "part_of_document": (
        "Note: only part of {} was read.",
        "Lưu ý: mới chỉ đọc một phần của {}.",
        "注意：只阅读了 {} 的一部分。",
    ),
    "outdated": (
        "Note: an older document also covers this, and may differ {}.",
        "Lưu ý: một tài liệu cũ hơn cũng nói về điều này, và có thể khác {}.",
        "注意：一份较旧的文档也涉及此事，内容可能不同 {}。",
    ),
    "part_of_list": (
        "Note: only part of the list of documents was seen ({}).",
        "Lưu ý: mới chỉ xem một phần danh sách tài liệu ({}).",
        "注意：只查看了文档列表的一部分（{}）。",
    ),
    "part_of_search": (
        "Note: this rests on the best matches of a search. Other documents may belong here too.",
        "Lưu ý: câu trả lời dựa trên các kết quả tìm kiếm phù hợp nhất. Có thể còn tài liệu khác.",
        "注意：这只依据最相关的搜索结果，可能还有其他文档。",
    ),
    "unseen": (
        "Note: the model could not see {}. Describe it in words, or paste its text.",
        "Lưu ý: mô hình không xem được {}. Hãy mô tả bằng lời hoặc dán phần chữ trong ảnh.",
        "注意：模型无法查看 {}。请用文字描述，或粘贴其中的文字。",
    ),
    "only_ocr": (
        "Note: the model could not see {}. It could use only any text that OCR found there.",
        "Lưu ý: mô hình không xem được {}, nên chỉ dùng được phần chữ mà OCR nhận ra trong ảnh, nếu có.",
        "注意：模型无法查看 {}，只能使用 OCR 从中识别出的文字（如有）。",
    ),
    "no_answer": (
        "I could not finish an answer within my limits. Please try again, or ask a narrower question.",
        "Tôi chưa thể hoàn tất câu trả lời trong giới hạn cho phép. Vui lòng thử lại hoặc hỏi cụ thể hơn.",
        "我未能在限额内完成回答。请重试，或把问题问得更具体一些。",
    ),
    "withheld": (
        "I could not find an answer that I can confirm.",
        "Tôi không tìm được câu trả lời có thể xác nhận.",
        "我没有找到能够核实的答案。",
    ),
    "not_found": (
        "I could not find that in the sources I have.",
        "Tôi không tìm thấy thông tin này trong các nguồn hiện có.",
        "我在现有资料中没有找到相关信息。",
    ),
    "unavailable": (
        "I could not look that up just now. Please try again later.",
        "Hiện tôi chưa tra cứu được thông tin này. Vui lòng thử lại sau.",
        "目前无法查询该信息，请稍后再试。",
    ),
    "model_silent": (
        "The language model did not answer in time. Please ask again.",
        "Mô hình ngôn ngữ không trả lời kịp. Vui lòng hỏi lại.",
        "语言模型未能及时响应，请重新提问。",
    ),
    "model_busy": (
        "The language model is busy. Please ask again in a minute.",
        "Mô hình ngôn ngữ đang bận. Vui lòng hỏi lại sau ít phút.",
        "语言模型正忙，请稍后重新提问。",
    ),
    "model_declined": (
        "The language model declined to answer. Try other words.",
        "Mô hình ngôn ngữ từ chối trả lời. Hãy thử diễn đạt cách khác.",
        "语言模型拒绝回答，请换一种说法。",
    ),
    "model_failed": (
        "The language model is not working just now. If this goes on, tell your administrator.",
        "Mô hình ngôn ngữ hiện không hoạt động. Nếu vẫn tiếp diễn, hãy báo cho quản trị viên.",
        "语言模型目前无法使用。如果问题持续，请联系管理员。",
    ),
    "tool_failed": (
        "A source or tool was not working, so it could not be used.",
        "Một nguồn hoặc công cụ không hoạt động nên không dùng được.",
        "某个来源或工具出现故障，未能使用。",
    ),
    "check_failed": (
        "The check was not working, so the answer is not confirmed.",
        "Bước kiểm tra không hoạt động nên câu trả lời chưa được xác nhận.",
        "核查功能出现故障，回答未经确认。",
    ),
    "budget": (
        "Today's budget is spent. Please ask again tomorrow.",
        "Ngân sách hôm nay đã hết. Vui lòng hỏi lại vào ngày mai.",
        "今天的预算已用完，请明天再问。",
    ),
    "ended": ("This request could not go on.", "Yêu cầu này không thể tiếp tục.", "此请求无法继续。"),
    "internal": (
        "Something went wrong on the server. If this goes on, tell your administrator.",
        "Máy chủ gặp sự cố. Nếu vẫn tiếp diễn, hãy báo cho quản trị viên.",
        "服务器出现故障。如果问题持续，请联系管理员。",
    ),
    "person_asked": (
        "I have asked a person to join. Until they do, you can go on asking me.",
        "Tôi đã mời một nhân viên tham gia. Trong lúc chờ, bạn vẫn có thể hỏi tôi.",
        "已为您联系人工客服。等待期间，您可以继续向我提问。",
    ),
    "nobody_there": (
        "Nobody is there just now. Your request is waiting, and the reply will come here.",
        "Hiện chưa có nhân viên nào trực. Yêu cầu của bạn đang chờ, và câu trả lời sẽ được gửi về đây.",
        "目前没有人工客服在线。您的请求已在排队，回复会发送到这里。",
    ),
    "a_person": ("A member of staff", "Một nhân viên", "人工客服"),
    "person_joined": ("{} has joined the conversation.", "{} đã tham gia cuộc trò chuyện.", "{} 已加入对话。"),
    "person_reply": (
        "{} (a person; not checked):",
        "{} (nhân viên; chưa qua kiểm tra):",
        "{}（人工回复，未经核查）：",
    ),
    "person_message": (
        "{} has your message. Write again to see the reply.",
        "{} đã nhận tin nhắn của bạn. Hãy nhắn lại để xem câu trả lời.",
        "{} 已收到您的消息。再次发送消息即可查看回复。",
    ),
    "team_back": (
        "You are talking to the assistant again.",
        "Bạn đang trò chuyện lại với trợ lý.",
        "已转回智能助手。",
    ),
    "restricted": (
        "This answer rests on something that is closed to you.",
        "Câu trả lời này dựa trên nội dung mà bạn không có quyền xem.",
        "此回答依据的内容您无权查看。",
    ),
    "approved": ("Approved answer, {}", "Câu trả lời đã duyệt, {}", "已审定的回答，{}"),
    "sources": ("That answer came from {}.", "Câu trả lời đó lấy từ {}.", "该回答来自 {}。"),
    "waiting": ("Waiting for approval: {}.", "Đang chờ phê duyệt: {}.", "等待审批：{}。"),
    "done": ("{} was carried out.", "{} đã được thực hiện.", "{} 已执行。"),
    "failed": ("{} was tried, and failed.", "{} đã được gọi nhưng thất bại.", "{} 执行失败。"),
    "not_run": (
        "{} did not run: it is no longer available.",
        "{} không được thực hiện: thao tác này không còn khả dụng.",
        "{} 未执行：该操作已不可用。",
    ),
    "rejected": (
        "{} was declined, and did not run.",
        "{} đã bị từ chối và không được thực hiện.",
        "{} 已被拒绝，未执行。",
    ),
    "expired": (
        "{} did not run: its approval lapsed.",
        "{} không được thực hiện: yêu cầu phê duyệt đã hết hiệu lực.",
        "{} 未执行：审批已失效。",
    ),
    "cancelled": (
        "{} did not run: the request was cancelled.",
        "{} không được thực hiện: yêu cầu đã bị hủy.",
        "{} 未执行：请求已取消。",
    ),
    "unanswered": (
        "Note: a question from {} expired, since nobody answered it in time.",
        "Lưu ý: câu hỏi của {} đã hết hạn vì không ai trả lời kịp.",
        "注意：{} 提出的问题无人及时回答，已过期。",
    ),
    "sign_in": (
        "{} did not run: sign in first, so that you can approve it.",
        "{} chưa được thực hiện: vui lòng đăng nhập trước để có thể phê duyệt.",
        "{} 未执行：请先登录，才能进行审批。",
    ),
    "ask_privately": (
        "{} did not run, since others can read this conversation. Ask me in a direct message.",
        "{} chưa được thực hiện vì người khác có thể đọc cuộc trò chuyện này. Hãy nhắn tin riêng cho tôi.",
        "{} 未执行，因为其他人也能看到此对话。请私信向我提问。",
    ),
    "no_writes": (
        "{} did not run: this was a trial, and it may change something.",
        "{} không được thực hiện: đây là lần chạy thử, và thao tác này có thể thay đổi dữ liệu.",
        "{} 未执行：这是一次试运行，而该操作可能会更改数据。",
    ),
    "nobody_to_ask": (
        "{} did not run: this was a trial, so nobody could approve it.",
        "{} không được thực hiện: đây là lần chạy thử nên không có ai phê duyệt.",
        "{} 未执行：这是一次试运行，无人可以审批。",
    ),
    "outside_text": (
        "This may change something, and the team has read text that could hold somebody else's instructions. "
        "Approve it only if it is what you asked for.",
        "Thao tác này có thể thay đổi dữ liệu, và trợ lý đã đọc nội dung có thể chứa chỉ dẫn của người khác. "
        "Chỉ phê duyệt nếu đây đúng là điều bạn yêu cầu.",
        "此操作可能会更改数据，而助手读过的内容可能含有他人植入的指令。请仅在这确实是您的要求时批准。",
    ),
    "cost": (
        "A model will read {} documents for this. In tokens, that is about {}.",
        "Mô hình sẽ đọc {} tài liệu cho việc này. Số token ước tính là {}.",
        "模型将为此阅读 {} 份文档，预计 token 用量约为 {}。",
    ),
    "private_text": (
        "These words will go to an outside service, and the team has read text that not everybody may see. "
        "Approve them only if they give nothing away.",
        "Những từ này sẽ được gửi tới một dịch vụ bên ngoài, và trợ lý đã đọc nội dung không công khai. "
        "Chỉ phê duyệt nếu chúng không làm lộ thông tin.",
        "这些文字将发送给外部服务，而助手读过非公开的内容。请仅在其中不含敏感信息时批准。",
    ),
    "from_source": (
        "From a source, and not from the person who asked: {}.",
        "Lấy từ một nguồn, không phải từ người hỏi: {}.",
        "来自资料而非提问者：{}。",
    ),
    "from_model": (
        "Written by the model, and not by the person who asked: {}.",
        "Do mô hình viết, không phải từ người hỏi: {}.",
        "由模型撰写而非提问者：{}。",
    ),
    "hidden_arguments": (
        "Some arguments are hidden, since they rest on something that is closed to you. So you cannot approve this.",
        "Một số tham số bị ẩn vì chúng dựa trên nội dung mà bạn không có quyền xem. Do đó bạn không thể phê duyệt.",
        "部分参数已隐藏，因为其依据的内容您无权查看，因此您无法批准。",
    ),
    "repeated": (
        "The same call was interrupted earlier, and may have taken effect. Check that before you approve this one.",
        "Thao tác này trước đó đã bị gián đoạn và có thể đã có hiệu lực. Hãy kiểm tra trước khi phê duyệt.",
        "同一操作此前曾中断，可能已经生效。请先确认再批准。",
    ),
    "restored": (
        "The server's data was restored or moved after this was asked, so it may have been carried out already. "
        "Check that before you approve it again.",
        "Dữ liệu của máy chủ đã được khôi phục hoặc di chuyển sau khi có yêu cầu này, nên thao tác có thể đã được "
        "thực hiện. Hãy kiểm tra trước khi phê duyệt lại.",
        "提出此请求后，服务器的数据曾被恢复或迁移，该操作可能已经执行过。请先确认再重新批准。",
    ),
    "unknown": (
        "{} was interrupted, and its outcome is unknown. Check whether it took effect before you try again.",
        "{} bị gián đoạn và chưa rõ kết quả. Hãy kiểm tra xem thao tác đã có hiệu lực chưa trước khi thử lại.",
        "{} 执行中断，结果未知。重试前请先确认是否已生效。",
    ),
}


def notice(name: str, language: Language | None, subject: str = "", *more: str) -> str:
    return in_language(_NOTICES[name], language).format(subject, *more)


def in_language(wordings: tuple[str, str, str], language: Language | None) -> str:
    english, vietnamese, chinese = wordings
    return {"Vietnamese": vietnamese, "Chinese": chinese}.get(language or "", english)
