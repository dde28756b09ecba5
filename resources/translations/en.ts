<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- Generated from the JSON locale files by scripts/translate. -->
<TS version="2.1" language="en">
<context>
    <name>lanescope</name>
    <message>
        <source>action.cache</source>
        <translation>Index Cache…</translation>
    </message>
    <message>
        <source>action.cancel_loading</source>
        <translation>Cancel</translation>
    </message>
    <message>
        <source>action.clear_recent</source>
        <translation>Clear the List</translation>
    </message>
    <message>
        <source>action.clear_selection</source>
        <translation>Clear Selection</translation>
    </message>
    <message>
        <source>action.close</source>
        <translation>Close Profile</translation>
    </message>
    <message>
        <source>action.demo</source>
        <translation>Try the Demo</translation>
    </message>
    <message>
        <source>action.fit_selection</source>
        <translation>Fit to Screen</translation>
    </message>
    <message>
        <source>action.open</source>
        <translation>Open File…</translation>
    </message>
    <message>
        <source>action.open_folder</source>
        <translation>Open Folder…</translation>
    </message>
    <message>
        <source>action.quit</source>
        <translation>Quit</translation>
    </message>
    <message>
        <source>action.reset_layout</source>
        <translation>Reset Layout</translation>
    </message>
    <message>
        <source>action.reset_view</source>
        <translation>Reset Zoom</translation>
    </message>
    <message>
        <source>action.search</source>
        <translation>Search</translation>
    </message>
    <message>
        <source>action.search_next</source>
        <translation>Next Match</translation>
    </message>
    <message>
        <source>action.search_previous</source>
        <translation>Previous Match</translation>
    </message>
    <message>
        <source>action.theme_dark</source>
        <translation>Dark</translation>
    </message>
    <message>
        <source>action.theme_light</source>
        <translation>Light</translation>
    </message>
    <message>
        <source>action.zoom_in</source>
        <translation>Zoom In</translation>
    </message>
    <message>
        <source>action.zoom_out</source>
        <translation>Zoom Out</translation>
    </message>
    <message>
        <source>cache.about</source>
        <translation>An index lets a trace open again at once. Above the limit, those unused for longest are deleted. Open ones always stay.</translation>
    </message>
    <message>
        <source>cache.clear</source>
        <translation>Clear Cache</translation>
    </message>
    <message>
        <source>cache.done</source>
        <translation>Done</translation>
    </message>
    <message>
        <source>cache.folder</source>
        <translation>Folder</translation>
    </message>
    <message>
        <source>cache.freed</source>
        <translation>Freed {size}.</translation>
    </message>
    <message>
        <source>cache.limit</source>
        <translation>Limit</translation>
    </message>
    <message>
        <source>cache.title</source>
        <translation>Index Cache</translation>
    </message>
    <message>
        <source>cache.usage</source>
        <translation>Indexes: {count}, using {size} of at most {limit} GB.</translation>
    </message>
    <message>
        <source>cache.used</source>
        <translation>In use</translation>
    </message>
    <message>
        <source>cli.cache</source>
        <translation>Shows or empties the index cache.</translation>
    </message>
    <message>
        <source>cli.commands</source>
        <translation>commands (each takes --help):</translation>
    </message>
    <message>
        <source>cli.demo</source>
        <translation>Writes the synthetic demo profile.</translation>
    </message>
    <message>
        <source>cli.demo_written</source>
        <translation>Synthetic demo profile written to {path}</translation>
    </message>
    <message>
        <source>cli.index</source>
        <translation>Builds indexes ahead of time.</translation>
    </message>
    <message>
        <source>cli.indexed</source>
        <translation>{path}: ranks indexed: {count}</translation>
    </message>
    <message>
        <source>cli.info</source>
        <translation>Indexes traces and prints what they hold.</translation>
    </message>
    <message>
        <source>cli.no_display</source>
        <translation>there is no display, so the window cannot open; `lanescope info` and `lanescope sql` work without one</translation>
    </message>
    <message>
        <source>cli.no_qt</source>
        <translation>the window cannot open, because Qt does not load ({cause})</translation>
    </message>
    <message>
        <source>cli.option.clear</source>
        <translation>delete every index that is not open</translation>
    </message>
    <message>
        <source>cli.option.demo</source>
        <translation>open a synthetic training profile</translation>
    </message>
    <message>
        <source>cli.option.json</source>
        <translation>print JSON</translation>
    </message>
    <message>
        <source>cli.option.limit</source>
        <translation>set the size above which the oldest indexes are deleted</translation>
    </message>
    <message>
        <source>cli.option.query</source>
        <translation>a SELECT over slices, instants, flows, counters and lanes</translation>
    </message>
    <message>
        <source>cli.option.screenshot</source>
        <translation>save the window once all is drawn, then exit</translation>
    </message>
    <message>
        <source>cli.option.size</source>
        <translation>total size over all ranks</translation>
    </message>
    <message>
        <source>cli.option.version</source>
        <translation>print the version</translation>
    </message>
    <message>
        <source>cli.sql</source>
        <translation>Runs one read-only SQL query.</translation>
    </message>
    <message>
        <source>cli.window</source>
        <translation>Opens traces and profile folders in a window.</translation>
    </message>
    <message>
        <source>detail.arg.call_stack</source>
        <translation>Call stack</translation>
    </message>
    <message>
        <source>detail.arg.forward_thread</source>
        <translation>Fwd thread id</translation>
    </message>
    <message>
        <source>detail.arg.input_dims</source>
        <translation>Input Dims</translation>
    </message>
    <message>
        <source>detail.arg.input_type</source>
        <translation>Input type</translation>
    </message>
    <message>
        <source>detail.arg.sequence_number</source>
        <translation>Sequence number</translation>
    </message>
    <message>
        <source>detail.args</source>
        <translation>Args</translation>
    </message>
    <message>
        <source>detail.category</source>
        <translation>Category</translation>
    </message>
    <message>
        <source>detail.contents</source>
        <translation>Contents</translation>
    </message>
    <message>
        <source>detail.copy</source>
        <translation>Copy</translation>
    </message>
    <message>
        <source>detail.copy_all</source>
        <translation>Copy All</translation>
    </message>
    <message>
        <source>detail.copy_for_rest</source>
        <translation>(Copy All gives the rest)</translation>
    </message>
    <message>
        <source>detail.duration</source>
        <translation>Wall Duration</translation>
    </message>
    <message>
        <source>detail.empty</source>
        <translation>Click a slice to see its times, flows and args, or a rank in the Explorer to see what its file holds.</translation>
    </message>
    <message>
        <source>detail.file_info</source>
        <translation>File information</translation>
    </message>
    <message>
        <source>detail.how.fit</source>
        <translation>Fit selection</translation>
    </message>
    <message>
        <source>detail.how.fit_keys</source>
        <translation>F</translation>
    </message>
    <message>
        <source>detail.how.pan</source>
        <translation>Pan</translation>
    </message>
    <message>
        <source>detail.how.pan_keys</source>
        <translation>A, D or Shift+drag</translation>
    </message>
    <message>
        <source>detail.how.scroll</source>
        <translation>Scroll lanes</translation>
    </message>
    <message>
        <source>detail.how.scroll_keys</source>
        <translation>Wheel, Up, Down</translation>
    </message>
    <message>
        <source>detail.how.search</source>
        <translation>Search</translation>
    </message>
    <message>
        <source>detail.how.search_keys</source>
        <translation>Ctrl+F or /</translation>
    </message>
    <message>
        <source>detail.how.zoom</source>
        <translation>Zoom</translation>
    </message>
    <message>
        <source>detail.how.zoom_keys</source>
        <translation>W, S or Ctrl+wheel</translation>
    </message>
    <message>
        <source>detail.incoming</source>
        <translation>Incoming flows</translation>
    </message>
    <message>
        <source>detail.more</source>
        <translation>more</translation>
    </message>
    <message>
        <source>detail.moving</source>
        <translation>Getting around</translation>
    </message>
    <message>
        <source>detail.no_slice</source>
        <translation>no slice at that end</translation>
    </message>
    <message>
        <source>detail.notices</source>
        <translation>Import notices</translation>
    </message>
    <message>
        <source>detail.outgoing</source>
        <translation>Outgoing flows</translation>
    </message>
    <message>
        <source>detail.parent</source>
        <translation>Inside</translation>
    </message>
    <message>
        <source>detail.raw_end</source>
        <translation>Raw End</translation>
    </message>
    <message>
        <source>detail.raw_start</source>
        <translation>Raw Start</translation>
    </message>
    <message>
        <source>detail.self_time</source>
        <translation>Self Time</translation>
    </message>
    <message>
        <source>detail.source_changed</source>
        <translation>The file has changed or moved since it was opened. Open it again to see args.</translation>
    </message>
    <message>
        <source>detail.start</source>
        <translation>Start</translation>
    </message>
    <message>
        <source>detail.synthetic</source>
        <translation>Synthetic data: it was generated, not measured.</translation>
    </message>
    <message>
        <source>detail.timing</source>
        <translation>Slice</translation>
    </message>
    <message>
        <source>detail.unnamed</source>
        <translation>(no name)</translation>
    </message>
    <message>
        <source>dock.button.close</source>
        <translation>Close</translation>
    </message>
    <message>
        <source>dock.button.float</source>
        <translation>Float or dock</translation>
    </message>
    <message>
        <source>dock.detail</source>
        <translation>Slice Detail</translation>
    </message>
    <message>
        <source>dock.explorer</source>
        <translation>Explorer</translation>
    </message>
    <message>
        <source>dock.timeline</source>
        <translation>Timeline</translation>
    </message>
    <message>
        <source>error.one_select</source>
        <translation>the query must be exactly one SELECT</translation>
    </message>
    <message>
        <source>error.set_aside</source>
        <translation>Saved settings could not be read. They are kept in {path}</translation>
    </message>
    <message>
        <source>error.unexpected</source>
        <translation>Something went wrong ({cause}). The details are in {log}</translation>
    </message>
    <message>
        <source>explorer.demo</source>
        <translation>Demo (synthetic)</translation>
    </message>
    <message>
        <source>hint.export_cap</source>
        <translation>There are exactly 1,000,000 events, the default export limit of TensorFlow and XLA: later ones may be missing</translation>
    </message>
    <message>
        <source>info.counter_samples</source>
        <translation>Counter samples</translation>
    </message>
    <message>
        <source>info.devices</source>
        <translation>Devices</translation>
    </message>
    <message>
        <source>info.flows</source>
        <translation>Flows</translation>
    </message>
    <message>
        <source>info.host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>info.instants</source>
        <translation>Instants</translation>
    </message>
    <message>
        <source>info.no_timeline</source>
        <translation>none; this profile has only tables</translation>
    </message>
    <message>
        <source>info.none</source>
        <translation>none</translation>
    </message>
    <message>
        <source>info.notice</source>
        <translation>Notice</translation>
    </message>
    <message>
        <source>info.parts</source>
        <translation>Files</translation>
    </message>
    <message>
        <source>info.rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>info.slices</source>
        <translation>Slices</translation>
    </message>
    <message>
        <source>info.span</source>
        <translation>Time span</translation>
    </message>
    <message>
        <source>info.synthetic</source>
        <translation>synthetic</translation>
    </message>
    <message>
        <source>info.timeline</source>
        <translation>Timeline</translation>
    </message>
    <message>
        <source>info.undrawn</source>
        <translation>Not drawn</translation>
    </message>
    <message>
        <source>kernel_table.ambiguous</source>
        <translation>Several rows of the kernel table have this kernel's name and times, so none is shown.</translation>
    </message>
    <message>
        <source>kernel_table.no_columns</source>
        <translation>The kernel table (kernel_details.csv or op_summary) has no UTF-8 header with a name and a start time.</translation>
    </message>
    <message>
        <source>kernel_table.rounded</source>
        <translation>The start times in the kernel table were rounded, probably by a spreadsheet, so this kernel's row cannot be told. Use the file as the profiler wrote it.</translation>
    </message>
    <message>
        <source>kernel_table.unreadable</source>
        <translation>The kernel table (kernel_details.csv or op_summary) cannot be read.</translation>
    </message>
    <message>
        <source>lane.async</source>
        <translation>Async {name}</translation>
    </message>
    <message>
        <source>lane.global_instants</source>
        <translation>Global instants</translation>
    </message>
    <message>
        <source>lane.instants</source>
        <translation>Instants</translation>
    </message>
    <message>
        <source>lane.process</source>
        <translation>Process {name}</translation>
    </message>
    <message>
        <source>lane.python_stack</source>
        <translation>Python stack</translation>
    </message>
    <message>
        <source>lane.rank</source>
        <translation>Rank {name}</translation>
    </message>
    <message>
        <source>lane.thread</source>
        <translation>Thread {name}</translation>
    </message>
    <message>
        <source>lane.unclosed_async</source>
        <translation>Unclosed async {name}</translation>
    </message>
    <message>
        <source>menu.file</source>
        <translation>&amp;File</translation>
    </message>
    <message>
        <source>menu.language</source>
        <translation>Language / 语言</translation>
    </message>
    <message>
        <source>menu.recent</source>
        <translation>Open Recent</translation>
    </message>
    <message>
        <source>menu.theme</source>
        <translation>Theme</translation>
    </message>
    <message>
        <source>menu.timeline</source>
        <translation>&amp;Timeline</translation>
    </message>
    <message>
        <source>menu.view</source>
        <translation>&amp;View</translation>
    </message>
    <message>
        <source>message.more</source>
        <translation>… and {count} more</translation>
    </message>
    <message>
        <source>message.not_local</source>
        <translation>Cannot open {address}: it is not a file on this machine</translation>
    </message>
    <message>
        <source>message.not_saved</source>
        <translation>Cannot save {path}: {cause}</translation>
    </message>
    <message>
        <source>message.refused</source>
        <translation>Cannot open {path}: {cause}</translation>
    </message>
    <message>
        <source>notice.at_bytes</source>
        <translation>{notice} (at byte {offsets})</translation>
    </message>
    <message>
        <source>notice.damaged_gzip</source>
        <translation>The gzip data is damaged; the events before the damage were kept</translation>
    </message>
    <message>
        <source>notice.damaged_table</source>
        <translation>Damaged tables, missing in whole or in part: {count}</translation>
    </message>
    <message>
        <source>notice.negative_dur</source>
        <translation>Negative durations, shown as 0: {count}</translation>
    </message>
    <message>
        <source>notice.orphan_flow</source>
        <translation>Flow events without a partner, normal in PyTorch traces: {count}</translation>
    </message>
    <message>
        <source>notice.overlap</source>
        <translation>Slices that overlap without nesting, normal on device streams: {count}</translation>
    </message>
    <message>
        <source>notice.oversized_event</source>
        <translation>Events skipped for exceeding the limit of 64 MB: {count}</translation>
    </message>
    <message>
        <source>notice.skipped_event</source>
        <translation>Damaged events skipped: {count}</translation>
    </message>
    <message>
        <source>notice.skipped_file</source>
        <translation>Files of this split export that could not be read: {count}</translation>
    </message>
    <message>
        <source>notice.stray_end</source>
        <translation>Ends without a begin: {count}</translation>
    </message>
    <message>
        <source>notice.too_deep</source>
        <translation>Events skipped for nesting deeper than the limit of 200 levels: {count}</translation>
    </message>
    <message>
        <source>notice.truncated</source>
        <translation>The file is cut short; all whole events were kept</translation>
    </message>
    <message>
        <source>notice.unclosed</source>
        <translation>Begins that never end, drawn to the end of the trace: {count}</translation>
    </message>
    <message>
        <source>notice.zero_ts</source>
        <translation>Events at time 0, kept outside the first view: {count}</translation>
    </message>
    <message>
        <source>refused.archive</source>
        <translation>it is an archive; unpack it and open what is inside</translation>
    </message>
    <message>
        <source>refused.binary</source>
        <translation>it is a binary file, not a trace</translation>
    </message>
    <message>
        <source>refused.cache_unusable</source>
        <translation>its index cannot be kept in {folder}; set LANESCOPE_CACHE_DIR to another folder. {cause}</translation>
    </message>
    <message>
        <source>refused.damaged_database</source>
        <translation>the database is damaged ({cause}); copy or export it again</translation>
    </message>
    <message>
        <source>refused.damaged_gzip</source>
        <translation>its gzip data is damaged</translation>
    </message>
    <message>
        <source>refused.damaged_tables</source>
        <translation>the tables of its timeline are damaged; copy or export it again</translation>
    </message>
    <message>
        <source>refused.disk_full</source>
        <translation>the disk of {folder} has no room for its index; free some, or set LANESCOPE_CACHE_DIR</translation>
    </message>
    <message>
        <source>refused.empty</source>
        <translation>the file is empty</translation>
    </message>
    <message>
        <source>refused.empty_export</source>
        <translation>its output folder has neither a timeline nor tables; the export may have failed</translation>
    </message>
    <message>
        <source>refused.in_the_way</source>
        <translation>it exists and is not demo data, so it was left alone</translation>
    </message>
    <message>
        <source>refused.indexer_died</source>
        <translation>the indexer stopped unexpectedly (status {status}); the machine may be short of memory or disk</translation>
    </message>
    <message>
        <source>refused.indexer_failed</source>
        <translation>indexing failed ({cause}); the log file has the details</translation>
    </message>
    <message>
        <source>refused.missing</source>
        <translation>there is no such file or folder</translation>
    </message>
    <message>
        <source>refused.no_columns</source>
        <translation>it has no header with the columns {columns}</translation>
    </message>
    <message>
        <source>refused.no_events</source>
        <translation>it has no events that can be drawn</translation>
    </message>
    <message>
        <source>refused.no_timeline</source>
        <translation>this database holds no timeline; open the profile's folder, or a database such as ascend_pytorch_profiler_0.db or msprof_*.db</translation>
    </message>
    <message>
        <source>refused.no_traces</source>
        <translation>no trace was found in this folder or below it</translation>
    </message>
    <message>
        <source>refused.not_a_file</source>
        <translation>it is a pipe or a device, not a file; save the trace to a file first</translation>
    </message>
    <message>
        <source>refused.not_a_trace</source>
        <translation>it is not a trace: expected a JSON array of events, or an object with "traceEvents"</translation>
    </message>
    <message>
        <source>refused.not_utf8</source>
        <translation>it is UTF-16 text; save it as UTF-8</translation>
    </message>
    <message>
        <source>refused.only_tables</source>
        <translation>it holds tables, not a timeline; open the profile's folder, {folder}</translation>
    </message>
    <message>
        <source>refused.oversized_event</source>
        <translation>its only events exceed the limit of 64 MB each</translation>
    </message>
    <message>
        <source>refused.protobuf</source>
        <translation>it is a protobuf trace; export it as Trace Event JSON and open that</translation>
    </message>
    <message>
        <source>refused.too_deep</source>
        <translation>its only events are nested deeper than the limit of 200 levels</translation>
    </message>
    <message>
        <source>refused.too_large</source>
        <translation>it exceeds the limit of {limit} GB (unpacked)</translation>
    </message>
    <message>
        <source>refused.too_many_slices</source>
        <translation>it exceeds the limit of {limit} slices</translation>
    </message>
    <message>
        <source>refused.unexported</source>
        <translation>it holds raw profiler data that was never exported; where the profiler is installed, run: {command}</translation>
    </message>
    <message>
        <source>refused.unreadable</source>
        <translation>it cannot be read ({cause})</translation>
    </message>
    <message>
        <source>refused.unwritable</source>
        <translation>it cannot be written ({cause})</translation>
    </message>
    <message>
        <source>search.count</source>
        <translation>Matches: {count}</translation>
    </message>
    <message>
        <source>search.placeholder</source>
        <translation>Search slice names</translation>
    </message>
    <message>
        <source>status.compiling</source>
        <translation>Compiling for this machine. This happens once, and takes about half a minute…</translation>
    </message>
    <message>
        <source>status.contents</source>
        <translation>Ranks: {ranks}  ·  Slices: {slices}  ·  Time span: {span}</translation>
    </message>
    <message>
        <source>status.notices</source>
        <translation>Notices: {count}</translation>
    </message>
    <message>
        <source>status.opening</source>
        <translation>Opening {name}…</translation>
    </message>
    <message>
        <source>timeline.counter_peak</source>
        <translation>peak {value}</translation>
    </message>
    <message>
        <source>timeline.counter_range</source>
        <translation>From {low} to {high} over the trace</translation>
    </message>
    <message>
        <source>timeline.folded_counters</source>
        <translation>Counters: {count}</translation>
    </message>
    <message>
        <source>timeline.slice_tip</source>
        <translation>{duration} (self {own})</translation>
    </message>
    <message>
        <source>timeline.span_tip</source>
        <translation>{visible} in view, of {total}</translation>
    </message>
    <message>
        <source>welcome.formats</source>
        <translation>Ascend profiler output, PyTorch traces and any Trace Event JSON, plain or gzip.
Files are read in place and never changed.</translation>
    </message>
    <message>
        <source>welcome.headline</source>
        <translation>Drop a trace or a profile folder here</translation>
    </message>
    <message>
        <source>welcome.opening</source>
        <translation>Opening… {percent}</translation>
    </message>
    <message>
        <source>welcome.recent</source>
        <translation>Recent</translation>
    </message>
</context>
</TS>
