<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- Generated from the JSON locale files by scripts/translate. -->
<TS version="2.1" language="en">
<context>
    <name>lanescope</name>
    <message>
        <source>action.add_capture</source>
        <translation>Add Capture to Profile…</translation>
    </message>
    <message>
        <source>action.add_marker</source>
        <translation>Add Marker</translation>
    </message>
    <message>
        <source>action.alias</source>
        <translation>Set Alias…</translation>
    </message>
    <message>
        <source>action.align_left</source>
        <translation>Align Ranks Left</translation>
    </message>
    <message>
        <source>action.align_right</source>
        <translation>Align Ranks Right</translation>
    </message>
    <message>
        <source>action.analyse_and_zoom</source>
        <translation>Time Range Analysis and Zoom In</translation>
    </message>
    <message>
        <source>action.analyse_area</source>
        <translation>Time Range Analysis</translation>
    </message>
    <message>
        <source>action.analyse_slice</source>
        <translation>Apply Time Range Analysis</translation>
    </message>
    <message>
        <source>action.base_left</source>
        <translation>Align Start to Base</translation>
    </message>
    <message>
        <source>action.base_right</source>
        <translation>Align End to Base</translation>
    </message>
    <message>
        <source>action.bottom_panel</source>
        <translation>Bottom Panel</translation>
    </message>
    <message>
        <source>action.cache</source>
        <translation>Index Cache…</translation>
    </message>
    <message>
        <source>action.cancel_loading</source>
        <translation>Cancel</translation>
    </message>
    <message>
        <source>action.chart_durations</source>
        <translation>Chart Durations</translation>
    </message>
    <message>
        <source>action.chart_gaps</source>
        <translation>Chart Bubbles</translation>
    </message>
    <message>
        <source>action.clear_base</source>
        <translation>Clear Base Slice</translation>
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
        <source>action.collapse_all</source>
        <translation>Collapse All</translation>
    </message>
    <message>
        <source>action.demo</source>
        <translation>Try the Demo</translation>
    </message>
    <message>
        <source>action.end_analysis</source>
        <translation>Remove Time Range Analysis</translation>
    </message>
    <message>
        <source>action.expand_all</source>
        <translation>Expand All</translation>
    </message>
    <message>
        <source>action.export_timeline</source>
        <translation>Export Timeline Picture…</translation>
    </message>
    <message>
        <source>action.export_view</source>
        <translation>Export View for a Colleague…</translation>
    </message>
    <message>
        <source>action.filter</source>
        <translation>Filter Cards and Lanes…</translation>
    </message>
    <message>
        <source>action.find_lane</source>
        <translation>Find a Lane…</translation>
    </message>
    <message>
        <source>action.fit_heights</source>
        <translation>Auto Fit Lane Height</translation>
    </message>
    <message>
        <source>action.fit_selection</source>
        <translation>Fit to Screen</translation>
    </message>
    <message>
        <source>action.flows</source>
        <translation>Flows</translation>
    </message>
    <message>
        <source>action.follow_incoming</source>
        <translation>Follow Incoming Flow</translation>
    </message>
    <message>
        <source>action.follow_outgoing</source>
        <translation>Follow Outgoing Flow</translation>
    </message>
    <message>
        <source>action.group_loaded</source>
        <translation>Ranks of This Group Are Loaded</translation>
    </message>
    <message>
        <source>action.hide</source>
        <translation>Hide</translation>
    </message>
    <message>
        <source>action.hide_flags</source>
        <translation>Hide Flag Events</translation>
    </message>
    <message>
        <source>action.hide_python_stacks</source>
        <translation>Hide Python Call Stacks</translation>
    </message>
    <message>
        <source>action.load_all</source>
        <translation>Load All Ranks</translation>
    </message>
    <message>
        <source>action.load_group</source>
        <translation>Load Ranks of This Group ({ranks})</translation>
    </message>
    <message>
        <source>action.lock</source>
        <translation>Lock Selection Area</translation>
    </message>
    <message>
        <source>action.marker_list</source>
        <translation>Markers…</translation>
    </message>
    <message>
        <source>action.merge</source>
        <translation>Merge Streams</translation>
    </message>
    <message>
        <source>action.mode_pan</source>
        <translation>Pan Mode</translation>
    </message>
    <message>
        <source>action.mode_rows</source>
        <translation>Slice Selection Mode</translation>
    </message>
    <message>
        <source>action.mode_select</source>
        <translation>Default Mode</translation>
    </message>
    <message>
        <source>action.next_slice</source>
        <translation>Next Slice in the Row</translation>
    </message>
    <message>
        <source>action.offset</source>
        <translation>Offset…</translation>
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
        <source>action.palette</source>
        <translation>Find a Command…</translation>
    </message>
    <message>
        <source>action.pin</source>
        <translation>Pin</translation>
    </message>
    <message>
        <source>action.pin_by_name</source>
        <translation>Pin by Name ({name})</translation>
    </message>
    <message>
        <source>action.previous_slice</source>
        <translation>Previous Slice in the Row</translation>
    </message>
    <message>
        <source>action.quit</source>
        <translation>Quit</translation>
    </message>
    <message>
        <source>action.recolour</source>
        <translation>Colour of This Name…</translation>
    </message>
    <message>
        <source>action.redo_offset</source>
        <translation>Redo Offset</translation>
    </message>
    <message>
        <source>action.reset_colours</source>
        <translation>Reset Colours</translation>
    </message>
    <message>
        <source>action.reset_layout</source>
        <translation>Reset Layout</translation>
    </message>
    <message>
        <source>action.reset_offsets</source>
        <translation>Reset All Offsets</translation>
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
        <source>action.search_hides_others</source>
        <translation>Hide Slices That Do Not Match</translation>
    </message>
    <message>
        <source>action.search_in_args</source>
        <translation>Search Args Too</translation>
    </message>
    <message>
        <source>action.search_is_regex</source>
        <translation>Regular Expression</translation>
    </message>
    <message>
        <source>action.search_match_case</source>
        <translation>Match Case</translation>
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
        <source>action.search_whole_name</source>
        <translation>Match the Whole Name</translation>
    </message>
    <message>
        <source>action.select_all</source>
        <translation>Select Everything</translation>
    </message>
    <message>
        <source>action.select_namesakes</source>
        <translation>Select Same Name</translation>
    </message>
    <message>
        <source>action.set_base</source>
        <translation>Set Base Slice</translation>
    </message>
    <message>
        <source>action.shade_span</source>
        <translation>Highlight Span</translation>
    </message>
    <message>
        <source>action.shortcuts</source>
        <translation>Keys and Mouse</translation>
    </message>
    <message>
        <source>action.show_all</source>
        <translation>Show All</translation>
    </message>
    <message>
        <source>action.show_find</source>
        <translation>List All Matches</translation>
    </message>
    <message>
        <source>action.show_flags</source>
        <translation>Show Flag Events</translation>
    </message>
    <message>
        <source>action.show_python_stacks</source>
        <translation>Show Python Call Stacks</translation>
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
        <source>action.undo_offset</source>
        <translation>Undo Offset</translation>
    </message>
    <message>
        <source>action.undo_zoom</source>
        <translation>Undo Zoom ({count})</translation>
    </message>
    <message>
        <source>action.unlock</source>
        <translation>Unlock Selection Area</translation>
    </message>
    <message>
        <source>action.unmerge</source>
        <translation>Unmerge Streams</translation>
    </message>
    <message>
        <source>action.unpin</source>
        <translation>Unpin</translation>
    </message>
    <message>
        <source>action.unpin_all</source>
        <translation>Unpin All</translation>
    </message>
    <message>
        <source>action.unpin_by_name</source>
        <translation>Unpin by Name ({name})</translation>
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
        <source>action.zoom_to_area</source>
        <translation>Zoom into Selection</translation>
    </message>
    <message>
        <source>analysis.any.empty</source>
        <translation>Nothing falls in this scope.</translation>
    </message>
    <message>
        <source>analysis.any.needs</source>
        <translation>It is for another kind of trace.</translation>
    </message>
    <message>
        <source>analysis.cann-summary.gpu.needs</source>
        <translation>Profile with ProfilerActivity.CUDA among the activities.</translation>
    </message>
    <message>
        <source>analysis.cann-summary.gpu.tip</source>
        <translation>The host's calls into CUDA or HIP, summed by name. Long synchronising calls mean that the host waits for the device.</translation>
    </message>
    <message>
        <source>analysis.cann-summary.gpu.title</source>
        <translation>Runtime API Summary</translation>
    </message>
    <message>
        <source>analysis.cann-summary.needs</source>
        <translation>Profile with ProfilerActivity.NPU, and profiler_level Level1 or higher.</translation>
    </message>
    <message>
        <source>analysis.cann-summary.tip</source>
        <translation>The host's calls into CANN, summed by name. Long synchronising calls mean that the host waits for the device. Nested calls count at every level.</translation>
    </message>
    <message>
        <source>analysis.cann-summary.title</source>
        <translation>CANN API Summary</translation>
    </message>
    <message>
        <source>analysis.communication-summary.gpu.needs</source>
        <translation>Profile a job that communicates through NCCL or RCCL, with ProfilerActivity.CUDA.</translation>
    </message>
    <message>
        <source>analysis.communication-summary.gpu.tip</source>
        <translation>The NCCL or RCCL kernels, summed by name. Their time includes waiting for other ranks.</translation>
    </message>
    <message>
        <source>analysis.communication-summary.needs</source>
        <translation>Profile a job that communicates, with ProfilerActivity.NPU. Its tasks need profiler_level Level1 or higher.</translation>
    </message>
    <message>
        <source>analysis.communication-summary.tip</source>
        <translation>Communication ops, and the tasks that carry them out, summed by name. Tasks repeat their ops' time, so an op's share is among ops and a task's among tasks.</translation>
    </message>
    <message>
        <source>analysis.communication-summary.title</source>
        <translation>Communication Summary</translation>
    </message>
    <message>
        <source>analysis.events.needs</source>
        <translation>It needs a timeline with slices.</translation>
    </message>
    <message>
        <source>analysis.events.tip</source>
        <translation>Slices one to a row, by start time. To list one process or lane, right-click its name on the timeline and choose Show in Events View.</translation>
    </message>
    <message>
        <source>analysis.events.title</source>
        <translation>Events View</translation>
    </message>
    <message>
        <source>analysis.hardware-summary.gpu.needs</source>
        <translation>Profile with ProfilerActivity.CUDA among the activities.</translation>
    </message>
    <message>
        <source>analysis.hardware-summary.gpu.tip</source>
        <translation>The kernels, copies and memsets on the device's streams, summed by name. Streams run side by side, so the total can exceed elapsed time.</translation>
    </message>
    <message>
        <source>analysis.hardware-summary.needs</source>
        <translation>Profile with ProfilerActivity.NPU among the activities.</translation>
    </message>
    <message>
        <source>analysis.hardware-summary.tip</source>
        <translation>Every task on the device's streams, summed by name: kernels, copies, waits and communication tasks. Streams run side by side, so the total can exceed elapsed time.</translation>
    </message>
    <message>
        <source>analysis.hardware-summary.title</source>
        <translation>Hardware Task Summary</translation>
    </message>
    <message>
        <source>analysis.python-summary.needs</source>
        <translation>Profile with ProfilerActivity.CPU among the activities.</translation>
    </message>
    <message>
        <source>analysis.python-summary.tip</source>
        <translation>The framework's operators, annotations and Python frames, summed by name. A nested slice counts at every level, so the share is of this table's total, not of elapsed time. Self time leaves out what a slice's children took.</translation>
    </message>
    <message>
        <source>analysis.python-summary.title</source>
        <translation>Python API Summary</translation>
    </message>
    <message>
        <source>analysis.slice-summary.needs</source>
        <translation>It needs a timeline with slices.</translation>
    </message>
    <message>
        <source>analysis.slice-summary.tip</source>
        <translation>Every slice of the trace, summed by name. Self time leaves out what a slice's children took.</translation>
    </message>
    <message>
        <source>analysis.slice-summary.title</source>
        <translation>Slice Summary</translation>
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
        <source>chart.durations</source>
        <translation>Mean {mean} · {name}</translation>
    </message>
    <message>
        <source>chart.empty</source>
        <translation>Right-click a slice and choose a chart, to see how its duration or the gaps after it vary.</translation>
    </message>
    <message>
        <source>chart.export</source>
        <translation>Export the chart as PNG or SVG…</translation>
    </message>
    <message>
        <source>chart.gaps</source>
        <translation>Mean gap {mean} · {name}</translation>
    </message>
    <message>
        <source>chart.mean</source>
        <translation>Mean {mean}</translation>
    </message>
    <message>
        <source>chart.no_gaps</source>
        <translation>There is no idle gap between slices of this name on this lane.</translation>
    </message>
    <message>
        <source>choose.all</source>
        <translation>All</translation>
    </message>
    <message>
        <source>choose.none</source>
        <translation>None</translation>
    </message>
    <message>
        <source>choose.search</source>
        <translation>Search</translation>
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
        <source>cli.export</source>
        <translation>Saves a picture of a view, as PNG or SVG.</translation>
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
        <source>cli.no_connection</source>
        <translation>no display can be reached, so the window cannot open; Qt's reasons are in {log}</translation>
    </message>
    <message>
        <source>cli.no_display</source>
        <translation>there is no display, so the window cannot open; `lanescope info` and `lanescope sql` work without one</translation>
    </message>
    <message>
        <source>cli.no_qt</source>
        <translation>Qt does not load, and both the window and pictures need it ({cause})</translation>
    </message>
    <message>
        <source>cli.option.choice</source>
        <translation>one of the table's options, such as stacks=without</translation>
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
        <source>cli.option.from</source>
        <translation>where the time range starts, in the file's own nanoseconds</translation>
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
        <source>cli.option.picture</source>
        <translation>the name must end in .png or .svg</translation>
    </message>
    <message>
        <source>cli.option.query</source>
        <translation>a SELECT over slices, instants, flows, counters, lanes and the analysis tables</translation>
    </message>
    <message>
        <source>cli.option.rank</source>
        <translation>only this rank</translation>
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
        <source>cli.option.table</source>
        <translation>the table; without it, the tables that apply are listed</translation>
    </message>
    <message>
        <source>cli.option.to</source>
        <translation>where it ends</translation>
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
        <source>cli.table</source>
        <translation>Prints one analysis table, or lists those that apply.</translation>
    </message>
    <message>
        <source>cli.window</source>
        <translation>Opens traces and profile folders in a window.</translation>
    </message>
    <message>
        <source>column.analysis_type</source>
        <translation>Analysis Type</translation>
    </message>
    <message>
        <source>column.calls</source>
        <translation>Calls</translation>
    </message>
    <message>
        <source>column.category</source>
        <translation>Category</translation>
    </message>
    <message>
        <source>column.core</source>
        <translation>Accelerator Core</translation>
    </message>
    <message>
        <source>column.count</source>
        <translation>Count</translation>
    </message>
    <message>
        <source>column.depth</source>
        <translation>Depth</translation>
    </message>
    <message>
        <source>column.device</source>
        <translation>Device</translation>
    </message>
    <message>
        <source>column.dur_ns</source>
        <translation>Duration</translation>
    </message>
    <message>
        <source>column.end_ns</source>
        <translation>End Time</translation>
    </message>
    <message>
        <source>column.gap_ns</source>
        <translation>Bubble</translation>
    </message>
    <message>
        <source>column.group</source>
        <translation>Group</translation>
    </message>
    <message>
        <source>column.index</source>
        <translation>Index</translation>
    </message>
    <message>
        <source>column.kind</source>
        <translation>Kind</translation>
    </message>
    <message>
        <source>column.lane</source>
        <translation>Lane</translation>
    </message>
    <message>
        <source>column.max_bytes</source>
        <translation>Max Size</translation>
    </message>
    <message>
        <source>column.max_ns</source>
        <translation>Max</translation>
    </message>
    <message>
        <source>column.mean_bytes</source>
        <translation>Average Size</translation>
    </message>
    <message>
        <source>column.mean_ns</source>
        <translation>Average</translation>
    </message>
    <message>
        <source>column.min_bytes</source>
        <translation>Min Size</translation>
    </message>
    <message>
        <source>column.min_ns</source>
        <translation>Min</translation>
    </message>
    <message>
        <source>column.name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>column.notes</source>
        <translation>Notes</translation>
    </message>
    <message>
        <source>column.path</source>
        <translation>Path</translation>
    </message>
    <message>
        <source>column.percent</source>
        <translation>Share</translation>
    </message>
    <message>
        <source>column.pid</source>
        <translation>PID</translation>
    </message>
    <message>
        <source>column.plane</source>
        <translation>Plane</translation>
    </message>
    <message>
        <source>column.process</source>
        <translation>Process</translation>
    </message>
    <message>
        <source>column.rank</source>
        <translation>Rank ID</translation>
    </message>
    <message>
        <source>column.self_ns</source>
        <translation>Self Time</translation>
    </message>
    <message>
        <source>column.size_bytes</source>
        <translation>Size</translation>
    </message>
    <message>
        <source>column.start_ns</source>
        <translation>Start Time</translation>
    </message>
    <message>
        <source>column.step</source>
        <translation>Step</translation>
    </message>
    <message>
        <source>column.stream</source>
        <translation>Stream</translation>
    </message>
    <message>
        <source>column.thread</source>
        <translation>Thread</translation>
    </message>
    <message>
        <source>column.tid</source>
        <translation>TID</translation>
    </message>
    <message>
        <source>column.time_ns</source>
        <translation>Time</translation>
    </message>
    <message>
        <source>column.total_bytes</source>
        <translation>Total Size</translation>
    </message>
    <message>
        <source>column.total_ns</source>
        <translation>Total Time</translation>
    </message>
    <message>
        <source>column.type</source>
        <translation>Type</translation>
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
        <source>detail.call</source>
        <translation>Launch call</translation>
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
        <source>detail.delay</source>
        <translation>Launch delay</translation>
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
        <source>detail.incoming</source>
        <translation>Incoming flows</translation>
    </message>
    <message>
        <source>detail.kernel_row</source>
        <translation>Kernel table</translation>
    </message>
    <message>
        <source>detail.launch</source>
        <translation>Launch</translation>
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
        <source>detail.negative_delay</source>
        <translation>It starts before its launch, so the host and device clocks disagree by at least this much.</translation>
    </message>
    <message>
        <source>detail.no_launch</source>
        <translation>No flow leads here. Of tasks launched as a batch only the first may have one, and graph replays often have none.</translation>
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
        <source>detail.operator</source>
        <translation>Operator</translation>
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
        <source>detail.python_stack</source>
        <translation>Python stack</translation>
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
        <source>detail.tensor.input_data_types</source>
        <translation>Input Data Types</translation>
    </message>
    <message>
        <source>detail.tensor.input_formats</source>
        <translation>Input Formats</translation>
    </message>
    <message>
        <source>detail.tensor.input_shapes</source>
        <translation>Input Shapes</translation>
    </message>
    <message>
        <source>detail.tensor.output_data_types</source>
        <translation>Output Data Types</translation>
    </message>
    <message>
        <source>detail.tensor.output_formats</source>
        <translation>Output Formats</translation>
    </message>
    <message>
        <source>detail.tensor.output_shapes</source>
        <translation>Output Shapes</translation>
    </message>
    <message>
        <source>detail.tensors</source>
        <translation>Tensors</translation>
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
        <source>dock.chart</source>
        <translation>Chart</translation>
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
        <source>dock.find</source>
        <translation>Find</translation>
    </message>
    <message>
        <source>dock.flame</source>
        <translation>Flame Graph</translation>
    </message>
    <message>
        <source>dock.slice_list</source>
        <translation>Slice List</translation>
    </message>
    <message>
        <source>dock.sql</source>
        <translation>SQL Console</translation>
    </message>
    <message>
        <source>dock.system_view</source>
        <translation>System View</translation>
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
        <translation>A file of saved settings could not be read. It is kept as {path}</translation>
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
        <source>explorer.load_all</source>
        <translation>Load all ({count} more)</translation>
    </message>
    <message>
        <source>explorer.not_loaded</source>
        <translation>Not loaded yet. Click to load it.</translation>
    </message>
    <message>
        <source>file.exists</source>
        <translation>{path} exists already, and was left alone. Choose another name.</translation>
    </message>
    <message>
        <source>file.save</source>
        <translation>Save As</translation>
    </message>
    <message>
        <source>filter.cards</source>
        <translation>Card Filter</translation>
    </message>
    <message>
        <source>filter.lanes</source>
        <translation>Lane Filter</translation>
    </message>
    <message>
        <source>filter.note</source>
        <translation>With none ticked, all are shown.</translation>
    </message>
    <message>
        <source>find.all_hosts</source>
        <translation>All hosts</translation>
    </message>
    <message>
        <source>find.all_ranks</source>
        <translation>All ranks</translation>
    </message>
    <message>
        <source>find.caption</source>
        <translation>Matches: {count}. Click one to see it on the timeline.</translation>
    </message>
    <message>
        <source>find.empty</source>
        <translation>Search in the timeline (Ctrl+F), and every match is listed here.</translation>
    </message>
    <message>
        <source>find.more_ranks</source>
        <translation>Enter searches {count} more ranks</translation>
    </message>
    <message>
        <source>flows.many</source>
        <translation>With more than 10 categories, some share a colour.</translation>
    </message>
    <message>
        <source>flows.none</source>
        <translation>This profile has no flows.</translation>
    </message>
    <message>
        <source>flows.thinned</source>
        <translation>Where flows are dense, an even sample is drawn. Zoom in to see them all.</translation>
    </message>
    <message>
        <source>gesture.area</source>
        <translation>Select an area</translation>
    </message>
    <message>
        <source>gesture.area_keys</source>
        <translation>Drag</translation>
    </message>
    <message>
        <source>gesture.drag_zoom</source>
        <translation>Zoom to a range</translation>
    </message>
    <message>
        <source>gesture.drag_zoom_keys</source>
        <translation>Alt + drag</translation>
    </message>
    <message>
        <source>gesture.pan</source>
        <translation>Pan</translation>
    </message>
    <message>
        <source>gesture.pan_keys</source>
        <translation>A, D, Left, Right; Ctrl, Shift or Space + drag</translation>
    </message>
    <message>
        <source>gesture.same_name</source>
        <translation>Select same name</translation>
    </message>
    <message>
        <source>gesture.same_name_keys</source>
        <translation>Double click</translation>
    </message>
    <message>
        <source>gesture.scroll</source>
        <translation>Scroll lanes</translation>
    </message>
    <message>
        <source>gesture.scroll_keys</source>
        <translation>Wheel, Up, Down</translation>
    </message>
    <message>
        <source>gesture.select</source>
        <translation>Select a slice</translation>
    </message>
    <message>
        <source>gesture.select_keys</source>
        <translation>Click</translation>
    </message>
    <message>
        <source>gesture.zoom</source>
        <translation>Zoom</translation>
    </message>
    <message>
        <source>gesture.zoom_keys</source>
        <translation>W, S; Ctrl or Alt + wheel</translation>
    </message>
    <message>
        <source>group.expert</source>
        <translation>Expert Rules</translation>
    </message>
    <message>
        <source>group.ftrace</source>
        <translation>Ftrace</translation>
    </message>
    <message>
        <source>group.memory</source>
        <translation>Memory</translation>
    </message>
    <message>
        <source>group.operators</source>
        <translation>Operator</translation>
    </message>
    <message>
        <source>group.serving</source>
        <translation>Servitization</translation>
    </message>
    <message>
        <source>group.statistics</source>
        <translation>Statistics</translation>
    </message>
    <message>
        <source>guide.fit_heights</source>
        <translation>Lanes shrink to the depth in view.</translation>
    </message>
    <message>
        <source>guide.fold</source>
        <translation>Collapse</translation>
    </message>
    <message>
        <source>guide.mode_pan</source>
        <translation>Drag to move, as Ctrl + drag always does.</translation>
    </message>
    <message>
        <source>guide.mode_rows</source>
        <translation>A box takes only the rows that it crosses.</translation>
    </message>
    <message>
        <source>guide.mode_select</source>
        <translation>Click a slice, or drag a box over lanes.</translation>
    </message>
    <message>
        <source>guide.title</source>
        <translation>Mouse modes</translation>
    </message>
    <message>
        <source>guide.unfold</source>
        <translation>Show mouse modes</translation>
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
        <source>lane.hidden</source>
        <translation>Hidden lanes: {name}</translation>
    </message>
    <message>
        <source>lane.instants</source>
        <translation>Instants</translation>
    </message>
    <message>
        <source>lane.merged</source>
        <translation>Stream Merged ({name})</translation>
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
        <source>marker.clear</source>
        <translation>Delete All</translation>
    </message>
    <message>
        <source>marker.colour</source>
        <translation>Colour</translation>
    </message>
    <message>
        <source>marker.delete</source>
        <translation>Delete</translation>
    </message>
    <message>
        <source>marker.edit</source>
        <translation>Edit Marker</translation>
    </message>
    <message>
        <source>marker.edit_hint</source>
        <translation>Marker. Double-click its flag to rename, recolour or delete it.</translation>
    </message>
    <message>
        <source>marker.empty</source>
        <translation>Press K to mark the selection, or the time under the pointer.</translation>
    </message>
    <message>
        <source>marker.hint</source>
        <translation>Click, or press K, to create a marker</translation>
    </message>
    <message>
        <source>marker.length</source>
        <translation>Length</translation>
    </message>
    <message>
        <source>marker.new</source>
        <translation>Marker {number}</translation>
    </message>
    <message>
        <source>marker.recolour</source>
        <translation>Change…</translation>
    </message>
    <message>
        <source>marker.title</source>
        <translation>Markers</translation>
    </message>
    <message>
        <source>menu.align</source>
        <translation>&amp;Align</translation>
    </message>
    <message>
        <source>menu.file</source>
        <translation>&amp;File</translation>
    </message>
    <message>
        <source>menu.from</source>
        <translation>From</translation>
    </message>
    <message>
        <source>menu.help</source>
        <translation>&amp;Help</translation>
    </message>
    <message>
        <source>menu.jump_to_link</source>
        <translation>Jump to Linked Slice</translation>
    </message>
    <message>
        <source>menu.lane</source>
        <translation>Lane</translation>
    </message>
    <message>
        <source>menu.lanes</source>
        <translation>&amp;Lanes</translation>
    </message>
    <message>
        <source>menu.language</source>
        <translation>Language / 语言</translation>
    </message>
    <message>
        <source>menu.no_links</source>
        <translation>This slice has no flows</translation>
    </message>
    <message>
        <source>menu.recent</source>
        <translation>Open Recent</translation>
    </message>
    <message>
        <source>menu.selection</source>
        <translation>&amp;Selection</translation>
    </message>
    <message>
        <source>menu.theme</source>
        <translation>Theme</translation>
    </message>
    <message>
        <source>menu.time_alignment</source>
        <translation>Time Alignment</translation>
    </message>
    <message>
        <source>menu.timeline</source>
        <translation>&amp;Timeline</translation>
    </message>
    <message>
        <source>menu.to</source>
        <translation>To</translation>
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
        <source>message.view_waits</source>
        <translation>{path} is not for a profile that is open. It has been kept, and applies when you open its profile.</translation>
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
        <source>offset.calculating</source>
        <translation>Calculating offsets…</translation>
    </message>
    <message>
        <source>offset.field</source>
        <translation>Offset (ns)</translation>
    </message>
    <message>
        <source>offset.label</source>
        <translation>Offset</translation>
    </message>
    <message>
        <source>offset.note</source>
        <translation>A positive offset moves left.</translation>
    </message>
    <message>
        <source>offset.title</source>
        <translation>Timestamp Offset</translation>
    </message>
    <message>
        <source>offset.to_start</source>
        <translation>Align to Start</translation>
    </message>
    <message>
        <source>offset.too_few</source>
        <translation>These have too few slices named {name}, and were not moved: {cards}</translation>
    </message>
    <message>
        <source>option.stacks.with</source>
        <translation>With stack frames</translation>
    </message>
    <message>
        <source>option.stacks.without</source>
        <translation>Without stack frames</translation>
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
        <source>refused.changed_since</source>
        <translation>it has changed or gone since it was opened; open it again</translation>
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
        <source>refused.newer_view</source>
        <translation>it was saved by a newer version of Lanescope</translation>
    </message>
    <message>
        <source>refused.no_columns</source>
        <translation>it has no header with the columns {columns}</translation>
    </message>
    <message>
        <source>refused.no_data</source>
        <translation>it has no data for the table {table}. {needs}</translation>
    </message>
    <message>
        <source>refused.no_events</source>
        <translation>it has no events that can be drawn</translation>
    </message>
    <message>
        <source>refused.no_such_option</source>
        <translation>the table has no option {option}; its options are: {options}</translation>
    </message>
    <message>
        <source>refused.no_such_rank</source>
        <translation>it has no rank {rank}; its ranks are: {ranks}</translation>
    </message>
    <message>
        <source>refused.no_such_table</source>
        <translation>there is no table {table}; those that apply are: {tables}</translation>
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
        <source>refused.not_a_number</source>
        <translation>its column {column} holds "{value}", which is not a number</translation>
    </message>
    <message>
        <source>refused.not_a_trace</source>
        <translation>it is not a trace: expected a JSON array of events, or an object with "traceEvents"</translation>
    </message>
    <message>
        <source>refused.not_a_view</source>
        <translation>it is not a view file of Lanescope</translation>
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
        <source>refused.rank_twice</source>
        <translation>rank {rank} fits several profiles; name one of them: {places}</translation>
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
        <source>search.bad_pattern</source>
        <translation>Not a valid regular expression</translation>
    </message>
    <message>
        <source>search.failed</source>
        <translation>The search stopped unexpectedly</translation>
    </message>
    <message>
        <source>search.nothing</source>
        <translation>No matches</translation>
    </message>
    <message>
        <source>search.placeholder</source>
        <translation>Search slices</translation>
    </message>
    <message>
        <source>search.position_tip</source>
        <translation>Type a number to go to that match</translation>
    </message>
    <message>
        <source>search.running</source>
        <translation>Searching…</translation>
    </message>
    <message>
        <source>search.source_changed</source>
        <translation>The file has changed; open it again to search args</translation>
    </message>
    <message>
        <source>slice_list.busy</source>
        <translation>Busy {busy}</translation>
    </message>
    <message>
        <source>slice_list.busy_of_range</source>
        <translation>Busy {busy} of {length} ({share})</translation>
    </message>
    <message>
        <source>slice_list.busy_tip</source>
        <translation>Busy time is the union of the slices, cut to the range. The totals below count every slice in full, so nested and parallel slices add up to more.</translation>
    </message>
    <message>
        <source>slice_list.choose</source>
        <translation>Choose a name to list its instances.</translation>
    </message>
    <message>
        <source>slice_list.empty</source>
        <translation>Drag across the timeline to sum up the slices there, or double-click a slice for all of its name.</translation>
    </message>
    <message>
        <source>slice_list.instances</source>
        <translation>Instances: {count}</translation>
    </message>
    <message>
        <source>slice_list.nothing</source>
        <translation>No slice touches the selected area.</translation>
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
        <source>summary.op</source>
        <translation>Op</translation>
    </message>
    <message>
        <source>summary.task</source>
        <translation>Task</translation>
    </message>
    <message>
        <source>summary.untimed</source>
        <translation>api_statistic.csv has no start times, so this is the whole profile.</translation>
    </message>
    <message>
        <source>table.export</source>
        <translation>Export as CSV or JSON…</translation>
    </message>
    <message>
        <source>table.exporting</source>
        <translation>Exporting…</translation>
    </message>
    <message>
        <source>table.filter</source>
        <translation>Filter rows</translation>
    </message>
    <message>
        <source>table.filtered</source>
        <translation>{shown} of {total} rows</translation>
    </message>
    <message>
        <source>table.too_many_to_copy</source>
        <translation>At most {most} rows can be copied. Export the table instead.</translation>
    </message>
    <message>
        <source>table.totals</source>
        <translation>Totals</translation>
    </message>
    <message>
        <source>table.working</source>
        <translation>Working…</translation>
    </message>
    <message>
        <source>timeline.alias_hint</source>
        <translation>Leave it empty for no alias</translation>
    </message>
    <message>
        <source>timeline.button.check</source>
        <translation>Select this lane too</translation>
    </message>
    <message>
        <source>timeline.button.offset</source>
        <translation>Offset</translation>
    </message>
    <message>
        <source>timeline.button.pin</source>
        <translation>Pin or unpin</translation>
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
        <source>timeline.locked</source>
        <translation>{length} (locked)</translation>
    </message>
    <message>
        <source>timeline.merge_one_card</source>
        <translation>Choose Stream lanes of a single card to merge.</translation>
    </message>
    <message>
        <source>timeline.merge_one_process</source>
        <translation>Choose Stream lanes of a single device to merge.</translation>
    </message>
    <message>
        <source>timeline.merge_streams_only</source>
        <translation>Only Stream lanes can be merged.</translation>
    </message>
    <message>
        <source>timeline.merged_hint</source>
        <translation>Merged lane: {names}</translation>
    </message>
    <message>
        <source>timeline.no_timeline</source>
        <translation>This profile has tables but no timeline</translation>
    </message>
    <message>
        <source>timeline.overview</source>
        <translation>Overview</translation>
    </message>
    <message>
        <source>timeline.render_error</source>
        <translation>This lane cannot be drawn. Clear the index cache and open the trace again.</translation>
    </message>
    <message>
        <source>timeline.show_hidden</source>
        <translation>Click to show all</translation>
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
        <source>timeline.time_filter</source>
        <translation>Time Filter {start} to {end}</translation>
    </message>
    <message>
        <source>timeline.too_many_pins</source>
        <translation>{count} lanes have this name. Only the first {most} were pinned.</translation>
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
