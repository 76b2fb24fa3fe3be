"""What a file says in its own voice, in English, Vietnamese and Chinese."""

from dataclasses import dataclass

from deskhand.agents.notices import in_language
from deskhand.core.text.language import Language

_WORDS = {
    "answer": ("Answer", "Câu trả lời", "回答"),
    "sources": ("Sources", "Nguồn", "来源"),
    "source": ("Source {}", "Nguồn {}", "来源 {}"),
    "table": ("Table {}", "Bảng {}", "表 {}"),
    "documents": ("Documents {}", "Tài liệu {}", "文档 {}"),
    "data": ("Data behind the answer", "Dữ liệu của câu trả lời", "回答所依据的数据"),
    "query_result": ("Query result", "Kết quả truy vấn", "查询结果"),
    "program_output": ("Program output", "Kết quả chương trình", "程序输出"),
    "whole_table": ("Table of documents", "Bảng tổng hợp tài liệu", "文档汇总表"),
    "marker": ("Marker", "Ký hiệu", "标记"),
    "excerpt": ("Excerpt", "Trích đoạn", "摘录"),
    "request": ("Query or code", "Truy vấn hoặc mã", "查询或代码"),
    "superseded": ("superseded", "đã bị thay thế", "已被取代"),
    "sourced": ("Checked against its sources", "Đã đối chiếu với nguồn", "已对照来源核查"),
    "PASS": ("Checked, but it cites no source", "Đã kiểm tra, nhưng không dẫn nguồn nào", "已核查，但未引用来源"),
    "FAIL": ("Did not pass the check", "Không qua bước kiểm tra", "未通过核查"),
    "AMBIGUOUS": ("Not confirmed", "Chưa được xác nhận", "未经确认"),
    "UNCHECKED": ("Not checked", "Chưa kiểm tra", "未核查"),
    "not_found": ("Not found in the sources", "Không có trong các nguồn", "来源中未找到"),
    "needs_input": ("Needs a reply", "Cần thêm thông tin", "需要补充信息"),
    "unverified": (
        "These figures were not found in the evidence: {}",
        "Các số liệu này không có trong bằng chứng: {}",
        "以下数字在证据中未找到：{}",
    ),
    "doubted": ("The check doubts this: {}", "Bước kiểm tra nghi ngờ câu này: {}", "核查对此存疑：{}"),
    "seen": (
        "These figures were read off a picture: {}",
        "Các số liệu này được đọc từ hình ảnh: {}",
        "以下数字读自图片：{}",
    ),
    "cut_short": (
        "The work reached a limit, so the answer may be incomplete.",
        "Công việc đã chạm giới hạn, nên câu trả lời có thể chưa đầy đủ.",
        "处理已达到上限，回答可能不完整。",
    ),
    "restricted": (
        "Sources and charts that you may not read are left out.",
        "Các nguồn và biểu đồ mà bạn không được xem đã được lược bỏ.",
        "您无权查看的来源和图表已略去。",
    ),
    "cut": (
        "This is partial: the result went on beyond what is shown.",
        "Đây chỉ là một phần: kết quả còn dài hơn phần được hiển thị.",
        "这只是一部分：结果还有更多内容未显示。",
    ),
    "gone": (
        "This may be partial: the whole table of documents is no longer stored.",
        "Đây có thể chỉ là một phần: bảng tổng hợp tài liệu đầy đủ không còn được lưu.",
        "这可能只是一部分：完整的文档汇总表已不再保存。",
    ),
    "only_used": (
        "This is partial: only the values that the answer uses are shown.",
        "Đây chỉ là một phần: chỉ hiển thị các giá trị mà câu trả lời sử dụng.",
        "这只是一部分：仅显示回答用到的值。",
    ),
    "no_font": (
        "The server has no font for some of this chart's labels. Its values are: {}",
        "Máy chủ không có phông chữ cho một số nhãn của biểu đồ này. Các giá trị là: {}",
        "服务器缺少此图表部分标签所需的字体。图表数值为：{}",
    ),
}


@dataclass(frozen=True)
class FileWording:
    language: Language | None

    def __call__(self, name: str, subject: object = "") -> str:
        return in_language(_WORDS[name], self.language).format(subject)

    @property
    def locale(self) -> str:
        return in_language(("en-GB", "vi-VN", "zh-CN"), self.language)
