"""The closed classes of words that show how a sentence is built. They are model-written, in simplified characters."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# What a clause is to the main one, by the word that opens it.
LINKS = {
    **dict.fromkeys(_words("因为 由于 因 正因为"), "Reason"),
    **dict.fromkeys(_words("为了"), "Purpose"),
    **dict.fromkeys(_words("如果 一旦 若 假如 要是 倘若 若是 如果说"), "Premise"),
    **dict.fromkeys(_words("只要 只有 即使 即便 无论 不管 不论 除非 哪怕 就算 既然 与其 万一 要想"), "Condition"),
    **dict.fromkeys(_words("虽然 尽管 虽"), "Concession"),
    **dict.fromkeys(_words("当 每当 等到 直到 自从"), "Occasion"),
}
# These open a reason or a purpose that follows its clause.
EXPLAINING = _words("这是因为 是因为 这是由于 是由于 原因是 这是为了 是为了 为的是 目的是 以便")
RESULT = _words("所以 因此 因而 故")
CONNECTIVES = RESULT | _words(
    "但 但是 可是 不过 然而 而 而且 并 并且 于是 然后 接着 随后 此外 另外 同时 其实 总之 例如 比如 譬如 首先 其次 "
    "最后 当然 当然了 可见 那么 否则 或者 或 从而 进而 甚至 后来 原来 结果 相反 相比之下 与此同时 换言之 事实上 "
    "实际上 换句话说 也就是说 除此之外 忽然 突然 幸好 可惜 这时 此时 此后 从此 本报讯 接下来 一般来说 简单来说 "
    "总的来说 据悉 据了解"
)
# These begin a new clause without a comma.
JOINING = _words("并 并且 而 而且 但 从而")
# Some are verbs too, and are that if no other verb follows.
PREPOSITIONS = _words(
    "在 于 从 自 向 往 朝 对 给 为 替 把 将 被 由 用 以 靠 比 与 同 跟 按 按照 根据 依据 据 通过 利用 借助 依靠 "
    "经过 随着 沿着 对于 关于 至于 除了 除 作为 凭借 趁 离 距 距离 透过 每到 早在 截至 除去"
)
# A stretch that one of these opens, and that has no verb, sets the scene.
FRAMING = PREPOSITIONS - _words("把 将 被 给 为 用 向 比 由 以 利用 在 从 对 于") | {"到"}
ABILITY = _words("可以 能 能够 会")
MODALS = _words("会 能 能够 可以 可 可能 应 应该 应当 必须 要 须 需 肯 敢 将 将要")
NEGATIONS = _words("不 没 未 无法 没有 别 并非 并未 从未 尚未 不曾 难以 不得 不宜 无需 勿")
ADVERBS = _words(
    "也 还 又 都 就 才 则 却 便 再 已 已经 曾 曾经 正 正在 只 仅 约 大约 共 一共 总共 主要 通常 一般 往往 常常 经常 "
    "先 首先 仍 仍然 一直 终于 逐渐 最终 后来 很 最 更 非常 十分 比较 均 皆 亦 大多 之所以 不仅 不但 随之 一起 共同 "
    "首次 正式 容易 请"
)
BEFORE_A_VERB = MODALS | ADVERBS | NEGATIONS | RESULT
ASPECTS = _words("了 着 过")
# What clings to a verb, and tells its result or direction.
COMPLEMENTS = _words("在 到 给 为 成 于 作 做 来 去 出 进 回 入 上 下 起 住 好 完 向 往 自 有 起来 出来 下来 开 掉 满")
# These are the main verb, whatever the parser takes them for.
MAIN_VERBS = _words("是 叫作 叫做 称为 称作 分为 位于 包括 含有 具有 成为 属于 需要 负责 导致")
# These take a means or a place, and then another verb.
SERIAL = _words("用 利用 通过 依靠 靠 借助 去 到 在")
NAMING = _words("叫 叫作 叫做 称为 称作 称之为 统称为 称")
# Their object may be a whole clause.
REPORTING = _words(
    "获悉 说 表示 认为 指出 称 介绍 发现 证明 表明 显示 说明 宣布 预计 估计 相信 觉得 知道 提醒 建议 强调 透露 反映 "
    "明白 意识到 意味着 希望 担心 预测 承诺 告诉 以为 推测 想 问 解释 规定 要求 呼吁 看到 听到 看见 听说"
)
CAUSING = _words(
    "使 让 令 使得 导致 造成 引起 引发 防止 避免 帮助 帮 允许 促使 保证 确保 阻止 有助于 便于 以便 以免 以 组织 "
    "鼓励 邀请 教 派"
)
TAKING_A_CLAUSE = REPORTING | CAUSING
EXISTING = _words("有 出现 存在 传来 发生 来 住着 没有 包括 含有 形成 产生")
MAKING = _words("组成 构成 制成 建成 做成 形成 合成")
SHORT_VERBS = _words("说 问 想 看 听 走 跑 落 笑 哭 拿 用 把 在 是 有 去 来 站 坐 带 帮 找 爬 飞 跳 喊")
PRONOUNS = _words("我 你 他 她 它 我们 你们 他们 她们 它们")
LOCALISERS = _words(
    "上 下 里 中 内 外 间 旁 之间 之中 之上 之下 之内 当中 里面 上面 下面 以外 之外 以上 以下 左右 等 等等 之一"
)
TIME_ENDINGS = _words("时 后 前 以后 以前 之后 之前 时候 期间 以来 同时 之际")
ENDINGS = LOCALISERS | TIME_ENDINGS
DATE_PARTS = _words("年 月 日 号 世纪 年代 点")
TIMES = _words(
    "今天 明天 昨天 今年 去年 明年 目前 现在 如今 过去 当时 近日 日前 近年来 每天 每年 本月 现今 最初 起初 当天 "
    "那天 那时"
)
LIST_JOINERS = _words("、 和 与 及 以及 或 或者")
QUANTIFIERS = _words(
    "许多 很多 大量 一些 不少 大部分 大多数 部分 一部分 所有 各种 其他 其它 有些 少数 少量 好多 众多 整个 任何 全部 "
    "多种 多个 整整 近 约 大约 这 那 这些 那些 这个 那个 这种 那种 该 此 每 每个 各 某 某些 另 更多 一系列"
)
PERSON_ENDINGS = _words("人 者 员 家 师 帝 王 侯 们 先生 女士 老师 爷爷 奶奶 阿姨 叔叔 师傅 医生 教授 博士 大爷 伯伯")
