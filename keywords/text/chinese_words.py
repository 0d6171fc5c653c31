"""Chinese words that analysis passes over, in Simplified characters."""

from keywords.text.language import word_set

PARTICLES = word_set("的 了 和 与 及")
# Words of science that rjieba knows only as adverbs, pronouns or measures.
MISTAGGED_NOUNS = word_set(
    "仿真 随机 同步 最优 自然 异常 互动 刚度 几何 自我 对照 阵列 周期 二维 三维"
)
STOP_WORDS = word_set(
    """
    的 了 是 在 和 与 及 或 等 对 为 以 从 由 将 把 被 也 都 就 而 并 且 但 又 还 更 最 很 较 其 该
    此 这 那 之 所 中 有 能 可 要 会 使 来 到 于 时 后 下 上 不 已 均 则 即 如 一个 一种 一些 一定
    一系列 可以 能够 需要 应该 必须 进行 具有 存在 成为 作为 基于 通过 根据 针对 以及 本文 文章
    文中 笔者 我们 其中 之间 分别 同时 进一步 为了 对于 关于 随着 由于 因此 从而 没有 不是 就是
    已经 是否
    """
)
# Verbs of reporting and words of praise. They stand beside a phrase, and are no part of it.
OUTSIDE_PHRASES = word_set(
    """
    提出 给出 得出 指出 表明 显示 说明 证明 认为 发现 介绍 阐述 论述 探讨 讨论 探究 探析 浅析 浅谈
    试论 初探 综述 概述 总结 采用 利用 运用 使用 选取 选用 结合 建立 构建 实现 得到 获得 取得 提供
    提高 降低 增加 减少 达到 导致 引起 产生 形成 出现 发生 包括 考虑 解决 促进 加强 推动 推进 开展
    完成 满足 验证 揭示 考察 确定 呈现 体现 反映 表现 有效 有利于 有助于 主要 重要 不同 相应 相关
    显著 明显 良好 新型 较大 较高 较好 较低 较小 高于 低于 大于 小于 当前 目前 现有 具体 充分 深入
    详细 初步 影响 研究 结果 目的 结论 面临 适用 用于 分为 引入 受到 做出 造成 保持 保证 改善 增强
    增大 减小 提升 发挥 有着 优于 接近 构成 大幅 广泛 密切 随之 给予 予以 值得 旨在 力图 试图 尝试
    深化 呈 达 约 相比 相同 类似 各种 多种 有关
    """
)
# Nouns with which papers speak of themselves. A phrase that ends in one names no subject.
BOILERPLATE_HEADS = word_set(
    """
    研究 结果 目的 结论 意义 问题 方面 情况 作用 影响 基础 角度 视角 特点 现状 进展 依据 参考 建议
    对策 思考 启示 探讨 探索 综述 论文 作者 内容 因素 原因 效果 有效性 可行性 重要性 必要性 优点
    思路 途径 趋势 前景 程度 条件 要求 措施 差异 实例 观点 成果 经验 背景 环节 切入点 组成部分 方向
    正确性 适用性 参考价值 算例 借鉴 对象 手段
    """
)
# These name nothing alone or together, but can end a term, as in 因子分析.
GENERAL_WORDS = BOILERPLATE_HEADS | word_set(
    """
    方法 分析 应用 实验 试验 发展 过程 理论 比较 对比 关系 特征 特性 性能 水平 方式 方案 变化 工作
    技术 系统 模型 设计 计算 数据 实践 实际 基本 我国 国内 国内外 领域 价值 规律 提出 传统 能力
    结构 时间
    """
)
PREFIXES = word_set("自 非 多 超 反 抗 微")  # which the segmenter cuts from terms such as 自适应
TRIMMED_ENDS = BOILERPLATE_HEADS | word_set("方法 分析 应用 过程")
