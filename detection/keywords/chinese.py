"""Chinese names and subjects, from the segmenter's parts of speech."""

import re
from collections.abc import Iterator

from detection.keywords.chinese_names import KINDS
from detection.keywords.names import ORGANISATIONS, PEOPLE, PLACES, UNSORTED, Mention
from detection.text.analyser import segmenter
from detection.text.languages import stop_words_of

_HAN = re.compile("[\u4e00-\u9fff]")
_KANA = re.compile("[\u3040-\u30ff]")
_SURNAMES = frozenset(
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪"
    "廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严莫孔向常汤习温薄俞楼柳易傅庄聂章鲁岳翟殷詹"
)
_PLACE_ENDINGS = tuple("省市县区镇乡村州岛坡港湾洋江河湖山")
_ORGANISATION_ENDINGS = (
    "公司",
    "集团",
    "银行",
    "大学",
    "委员会",
    "法院",
    "航空",
    "证券",
    "协会",
    "局",
    "部",
    "委",
    "航",
)
_SUBJECTS = frozenset(("n", "nz", "vn", "j", "l", "eng"))
_TOO_GENERAL = (
    "记者 问题 方面 情况 工作 时间 有关 相关 部门 公司 银行 集团 委员会 大学 协会 全部 内部 总部 干部 上市 城市 中心"
)
_GENERAL = frozenset(_TOO_GENERAL.split())


def is_chinese(text: str) -> bool:
    return not text.isascii() and len(_HAN.findall(text, 0, 200)) * 5 > len(text[:200]) and not _KANA.search(text)


def chinese_mentions(text: str) -> Iterator[Mention]:
    """Names, and other nouns as unsorted. The dictionary calls many foreign places people, hence the surnames."""
    stop_words = stop_words_of("english")
    for word, tag in segmenter().tag(text):
        if len(word) < 2 or word.lower() in stop_words or word in _GENERAL or word.isdigit():
            continue
        if word in KINDS:
            yield Mention(word, KINDS[word])
        elif word.endswith(("化", "常委")):  # a process or an office, which the dictionary may file with organisations
            yield Mention(word, UNSORTED)
        elif tag == "nt" or (tag in ("nr", "nz", "j") and word.endswith(_ORGANISATION_ENDINGS)):
            yield Mention(word, ORGANISATIONS)
        elif tag == "ns" or (tag.startswith("nr") and word[0] not in _SURNAMES and word.endswith(_PLACE_ENDINGS)):
            yield Mention(word, PLACES)
        elif tag.startswith("nr"):
            person = len(word) == 3 and (word[0] in _SURNAMES or tag == "nrt")
            yield Mention(word, PEOPLE if person else UNSORTED)
        elif tag in _SUBJECTS:
            yield Mention(word, UNSORTED)
