<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- Generated from the JSON locale files by scripts/translate. -->
<TS version="2.1" language="zh_CN">
<context>
    <name>lanescope</name>
    <message>
        <source>cache.freed</source>
        <translation>已释放 {size}。</translation>
    </message>
    <message>
        <source>cache.usage</source>
        <translation>索引 {count} 个，占用 {size}，上限 {limit} GB。</translation>
    </message>
    <message>
        <source>cli.cache</source>
        <translation>查看或清空索引缓存。</translation>
    </message>
    <message>
        <source>cli.commands</source>
        <translation>命令（均支持 --help）：</translation>
    </message>
    <message>
        <source>cli.demo</source>
        <translation>生成合成的演示数据。</translation>
    </message>
    <message>
        <source>cli.demo_written</source>
        <translation>合成演示数据已写入 {path}</translation>
    </message>
    <message>
        <source>cli.index</source>
        <translation>预先建立索引。</translation>
    </message>
    <message>
        <source>cli.indexed</source>
        <translation>{path}：已建立索引的卡数：{count}</translation>
    </message>
    <message>
        <source>cli.info</source>
        <translation>建立索引并输出 trace 的概况。</translation>
    </message>
    <message>
        <source>cli.no_display</source>
        <translation>没有显示器，无法打开窗口；`lanescope info` 和 `lanescope sql` 不需要显示器</translation>
    </message>
    <message>
        <source>cli.no_qt</source>
        <translation>Qt 加载失败，无法打开窗口（{cause}）</translation>
    </message>
    <message>
        <source>cli.option.clear</source>
        <translation>删除所有未打开的索引</translation>
    </message>
    <message>
        <source>cli.option.demo</source>
        <translation>打开合成的训练性能数据</translation>
    </message>
    <message>
        <source>cli.option.json</source>
        <translation>输出 JSON</translation>
    </message>
    <message>
        <source>cli.option.limit</source>
        <translation>设置缓存上限，超出后删除最久未用的索引</translation>
    </message>
    <message>
        <source>cli.option.query</source>
        <translation>针对 slices、instants、flows、counters 和 lanes 的 SELECT 语句</translation>
    </message>
    <message>
        <source>cli.option.screenshot</source>
        <translation>绘制完成后保存窗口截图并退出</translation>
    </message>
    <message>
        <source>cli.option.size</source>
        <translation>所有卡的总大小</translation>
    </message>
    <message>
        <source>cli.option.version</source>
        <translation>输出版本号</translation>
    </message>
    <message>
        <source>cli.sql</source>
        <translation>执行一条只读 SQL 查询。</translation>
    </message>
    <message>
        <source>cli.window</source>
        <translation>在窗口中打开 trace 和性能数据文件夹。</translation>
    </message>
    <message>
        <source>error.one_select</source>
        <translation>查询必须是一条 SELECT 语句</translation>
    </message>
    <message>
        <source>error.set_aside</source>
        <translation>无法读取已保存的设置，原文件保留在 {path}</translation>
    </message>
    <message>
        <source>error.unexpected</source>
        <translation>出现意外错误（{cause}）。详情见 {log}</translation>
    </message>
    <message>
        <source>hint.export_cap</source>
        <translation>事件恰好有 1,000,000 个，这是 TensorFlow 和 XLA 的默认导出上限，之后的事件可能缺失</translation>
    </message>
    <message>
        <source>info.counter_samples</source>
        <translation>计数器采样</translation>
    </message>
    <message>
        <source>info.flows</source>
        <translation>连线</translation>
    </message>
    <message>
        <source>info.instants</source>
        <translation>瞬时事件</translation>
    </message>
    <message>
        <source>info.none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>info.notice</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>info.rank</source>
        <translation>卡序号</translation>
    </message>
    <message>
        <source>info.slices</source>
        <translation>色块</translation>
    </message>
    <message>
        <source>info.span</source>
        <translation>时间跨度</translation>
    </message>
    <message>
        <source>info.synthetic</source>
        <translation>合成数据</translation>
    </message>
    <message>
        <source>info.undrawn</source>
        <translation>未绘制</translation>
    </message>
    <message>
        <source>lane.async</source>
        <translation>异步 {name}</translation>
    </message>
    <message>
        <source>lane.global_instants</source>
        <translation>全局瞬时事件</translation>
    </message>
    <message>
        <source>lane.instants</source>
        <translation>瞬时事件</translation>
    </message>
    <message>
        <source>lane.process</source>
        <translation>进程 {name}</translation>
    </message>
    <message>
        <source>lane.python_stack</source>
        <translation>Python 调用栈</translation>
    </message>
    <message>
        <source>lane.thread</source>
        <translation>线程 {name}</translation>
    </message>
    <message>
        <source>lane.unclosed_async</source>
        <translation>未结束的异步 {name}</translation>
    </message>
    <message>
        <source>notice.at_bytes</source>
        <translation>{notice}（字节位置 {offsets}）</translation>
    </message>
    <message>
        <source>notice.damaged_gzip</source>
        <translation>gzip 数据已损坏，已保留损坏处之前的事件</translation>
    </message>
    <message>
        <source>notice.negative_dur</source>
        <translation>时长为负的事件（按 0 显示）：{count}</translation>
    </message>
    <message>
        <source>notice.orphan_flow</source>
        <translation>没有配对的连线事件（在 PyTorch trace 中属正常）：{count}</translation>
    </message>
    <message>
        <source>notice.overlap</source>
        <translation>相互重叠但不嵌套的色块（在设备流上属正常）：{count}</translation>
    </message>
    <message>
        <source>notice.oversized_event</source>
        <translation>因超过 64 MB 上限而跳过的事件：{count}</translation>
    </message>
    <message>
        <source>notice.skipped_event</source>
        <translation>已跳过损坏的事件：{count}</translation>
    </message>
    <message>
        <source>notice.stray_end</source>
        <translation>没有对应开始的结束事件：{count}</translation>
    </message>
    <message>
        <source>notice.too_deep</source>
        <translation>因嵌套超过 200 层上限而跳过的事件：{count}</translation>
    </message>
    <message>
        <source>notice.truncated</source>
        <translation>文件不完整，已保留全部完整的事件</translation>
    </message>
    <message>
        <source>notice.unclosed</source>
        <translation>未结束的事件（已画至 trace 末尾）：{count}</translation>
    </message>
    <message>
        <source>notice.zero_ts</source>
        <translation>时间为 0 的事件（已保留，但不在初始视图内）：{count}</translation>
    </message>
    <message>
        <source>refused.archive</source>
        <translation>这是压缩包，请解压后再打开其中的内容</translation>
    </message>
    <message>
        <source>refused.binary</source>
        <translation>这是二进制文件，不是 trace</translation>
    </message>
    <message>
        <source>refused.cache_unusable</source>
        <translation>无法在 {folder} 保存它的索引，请把 LANESCOPE_CACHE_DIR 设为其他文件夹。{cause}</translation>
    </message>
    <message>
        <source>refused.damaged_gzip</source>
        <translation>gzip 数据已损坏</translation>
    </message>
    <message>
        <source>refused.disk_full</source>
        <translation>{folder} 所在磁盘放不下它的索引，请释放空间或设置 LANESCOPE_CACHE_DIR</translation>
    </message>
    <message>
        <source>refused.empty</source>
        <translation>文件为空</translation>
    </message>
    <message>
        <source>refused.in_the_way</source>
        <translation>该路径已存在且不是演示数据，未作改动</translation>
    </message>
    <message>
        <source>refused.indexer_died</source>
        <translation>索引进程意外退出（状态 {status}），可能是内存或磁盘空间不足</translation>
    </message>
    <message>
        <source>refused.indexer_failed</source>
        <translation>建立索引失败（{cause}），详情见日志文件</translation>
    </message>
    <message>
        <source>refused.missing</source>
        <translation>没有这个文件或文件夹</translation>
    </message>
    <message>
        <source>refused.no_events</source>
        <translation>没有可绘制的事件</translation>
    </message>
    <message>
        <source>refused.no_traces</source>
        <translation>该文件夹及其子文件夹中没有 trace</translation>
    </message>
    <message>
        <source>refused.not_a_file</source>
        <translation>这是管道或设备而不是文件，请先把 trace 保存为文件</translation>
    </message>
    <message>
        <source>refused.not_a_trace</source>
        <translation>不是 trace：应为由事件组成的 JSON 数组，或含有“traceEvents”的对象</translation>
    </message>
    <message>
        <source>refused.not_utf8</source>
        <translation>这是 UTF-16 文本，请另存为 UTF-8</translation>
    </message>
    <message>
        <source>refused.oversized_event</source>
        <translation>其中的事件均超过单个 64 MB 的上限</translation>
    </message>
    <message>
        <source>refused.protobuf</source>
        <translation>这是 protobuf 格式的 trace，请导出为 Trace Event JSON 后再打开</translation>
    </message>
    <message>
        <source>refused.too_deep</source>
        <translation>其中的事件嵌套均超过 200 层的上限</translation>
    </message>
    <message>
        <source>refused.too_large</source>
        <translation>超过 {limit} GB（解压后）的上限</translation>
    </message>
    <message>
        <source>refused.too_many_slices</source>
        <translation>超过 {limit} 个色块的上限</translation>
    </message>
    <message>
        <source>refused.unreadable</source>
        <translation>无法读取（{cause}）</translation>
    </message>
    <message>
        <source>refused.unwritable</source>
        <translation>无法写入（{cause}）</translation>
    </message>
    <message>
        <source>status.compiling</source>
        <translation>正在为本机编译，仅需一次，约半分钟…</translation>
    </message>
</context>
</TS>
