<?xml version="1.0" encoding="UTF-8"?>
<!-- By the names that profilers give their files. To list application/json itself would make
     Lanescope its default wherever the editor lists only text/plain. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lanescope-view">
    <comment>Lanescope view</comment>
    <comment xml:lang="zh_CN">Lanescope 视图</comment>
    <icon name="lanescope"/>
    <glob pattern="*.lanescope"/>
  </mime-type>
  <mime-type type="application/x-lanescope-trace">
    <comment>Profiler trace</comment>
    <comment xml:lang="zh_CN">性能跟踪数据</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="trace_view.json" weight="60"/>
    <glob pattern="trace.json" weight="60"/>
    <glob pattern="ftrace_data.json" weight="60"/>
    <glob pattern="*.trace.json" weight="60"/>
  </mime-type>
  <mime-type type="application/x-lanescope-packed-trace">
    <comment>Compressed profiler trace</comment>
    <comment xml:lang="zh_CN">压缩的性能跟踪数据</comment>
    <sub-class-of type="application/gzip"/>
    <glob pattern="trace_view.json.gz" weight="60"/>
    <glob pattern="*.trace.json.gz" weight="60"/>
  </mime-type>
  <mime-type type="application/x-lanescope-database">
    <comment>Profiler database</comment>
    <comment xml:lang="zh_CN">性能数据库</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <glob pattern="ascend_*_profiler*.db" weight="60"/>
    <glob pattern="msprof_*.db" weight="60"/>
    <glob pattern="ms_service_*.db" weight="60"/>
    <glob pattern="ftrace_data.db" weight="60"/>
  </mime-type>
  <mime-type type="application/x-lanescope-operator">
    <comment>Operator profile</comment>
    <comment xml:lang="zh_CN">算子性能数据</comment>
    <glob pattern="visualize_data.bin" weight="60"/>
  </mime-type>
  <mime-type type="application/x-lanescope-graph">
    <comment>Model graph</comment>
    <comment xml:lang="zh_CN">模型计算图</comment>
    <glob pattern="*.onnx" weight="40"/>
    <glob pattern="*.mindir" weight="40"/>
    <glob pattern="*.pb" weight="40"/>
  </mime-type>
  <mime-type type="application/x-lanescope-summary">
    <comment>Training log</comment>
    <comment xml:lang="zh_CN">训练日志</comment>
    <glob pattern="*.summary.*_MS"/>
    <glob pattern="*.summary.*_lineage"/>
    <glob pattern="*.tfevents.*"/>
  </mime-type>
</mime-info>
