"""Words that tell what kind of sentence they are in. A language with no list does without."""

from functools import cache

_LISTS = {
    # People who speak for themselves use these; reporters do not.
    "personal": {
        "en": "i me my i'm i've i'd i'll we us our we're we've we'll you your you're",
        "zh": "我 你 我们 你们 咱们 大家 这个 那个 就是 其实 然后 的话 吧 呢 啊 嗯",
        "de": "ich mir mich wir uns unser unsere du",
        "es": "yo me mi nos nosotros nuestro nuestra tú te usted bueno pues",
        "fr": "je j me moi nous notre nos tu vous",
        "it": "io mi noi ci nostro nostra tu ti voi",
        "nl": "ik mij we wij ons onze je jij",
        "pt": "eu me meu minha nós nosso nossa você",
        "ru": "я мне меня мы нас нам ты вы вас",
    },
    # Hedges, and words that point to something outside the sentence.
    "vague": {
        "en": """i me my i'm i've i'd i'll you your you're he she it they him her them his their
            this that these those it's that's he's they're maybe just like really very so but not
            don't well actually kind something yeah think know if or""",
        "zh": "我 你 他 她 它 他们 这 那 这个 那个 什么 吧 啊 嗯",
    },
    "company": {
        "en": "quarter q1 q2 q3 q4 revenue sales earnings eps ebitda ffo guidance margin dividend",
        "zh": "营收 净利润 每股 季度 毛利率",
    },
    "headline": {
        "en": """per share diluted adjusted net income revenues total consolidated reported
            outlook expect expects raising range full year""",
        "zh": "收入 利润 同比 预计 全年",
    },
    "amounts": {"en": "percent cents million billion", "zh": "亿元 万元"},
    "courtesy": {
        "en": """thank thanks welcome hello hi bye goodbye regards cheers sincerely applause
            gentlemen bless""",
        "zh": "谢谢 感谢 欢迎 你好 您好 再见",
    },
}

FORMULAS = {
    "en": (
        "forward looking", "safe harbor", "safe harbour", "differ materially", "and uncertainties",
        "no obligation", "undue reliance", "sec filings", "risk factors", "gaap financial",
        "gaap measures", "investor relations", "conference call", "earnings call", "call over",
        "being recorded", "listen only", "operator instructions", "next question",
        "first question", "answer session", "now disconnect", "good morning", "good afternoon",
        "good evening", "rights reserved", "click here", "intended recipient",
    ),
}  # fmt: skip
"""Pairs of words from the set phrases that open calls, disclaim liability and sign off."""


@cache
def cue_words(kind: str, language: str) -> frozenset[str]:
    return frozenset(_LISTS[kind].get(language, "").split())
