<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- Generated from the JSON locale files by scripts/translate. -->
<TS version="2.1" language="en">
<context>
    <name>lanescope</name>
    <message>
        <source>about.built_on</source>
        <translation>Built on</translation>
    </message>
    <message>
        <source>about.cache</source>
        <translation>Index cache</translation>
    </message>
    <message>
        <source>about.copy</source>
        <translation>Copy</translation>
    </message>
    <message>
        <source>about.data</source>
        <translation>Settings and views</translation>
    </message>
    <message>
        <source>about.licences</source>
        <translation>Third-Party Licences</translation>
    </message>
    <message>
        <source>about.log</source>
        <translation>Log file</translation>
    </message>
    <message>
        <source>about.no_opengl</source>
        <translation>Not in use; drawing is slower</translation>
    </message>
    <message>
        <source>about.summary</source>
        <translation>A viewer for traces, operators, model graphs and training runs.</translation>
    </message>
    <message>
        <source>about.system</source>
        <translation>System</translation>
    </message>
    <message>
        <source>action.about</source>
        <translation>About Lanescope</translation>
    </message>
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
        <source>action.align_clocks</source>
        <translation>Align Clocks of All Ranks</translation>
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
        <source>action.align_with_baseline</source>
        <translation>Show Beside Baseline…</translation>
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
        <source>action.clear_baseline</source>
        <translation>Clear Baseline</translation>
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
        <source>action.find_in_communication</source>
        <translation>Find in Communication</translation>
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
        <source>action.full_screen</source>
        <translation>Full Screen</translation>
    </message>
    <message>
        <source>action.graph_aggregates</source>
        <translation>Aggregate Operators by Type</translation>
    </message>
    <message>
        <source>action.graph_close_all</source>
        <translation>Close All Scopes Within</translation>
    </message>
    <message>
        <source>action.graph_downstream</source>
        <translation>Highlight Downstream</translation>
    </message>
    <message>
        <source>action.graph_export_view</source>
        <translation>Export Graph in View…</translation>
    </message>
    <message>
        <source>action.graph_export_whole</source>
        <translation>Export Whole Graph…</translation>
    </message>
    <message>
        <source>action.graph_fit</source>
        <translation>Fit to Window</translation>
    </message>
    <message>
        <source>action.graph_guide</source>
        <translation>Graph Guide</translation>
    </message>
    <message>
        <source>action.graph_legend</source>
        <translation>Legend</translation>
    </message>
    <message>
        <source>action.graph_open_all</source>
        <translation>Open All Scopes Within</translation>
    </message>
    <message>
        <source>action.graph_search</source>
        <translation>Find Node</translation>
    </message>
    <message>
        <source>action.graph_simplified</source>
        <translation>Simplified View</translation>
    </message>
    <message>
        <source>action.graph_slices</source>
        <translation>Show Its Slices</translation>
    </message>
    <message>
        <source>action.graph_table</source>
        <translation>Operator Table</translation>
    </message>
    <message>
        <source>action.graph_times</source>
        <translation>Colour by Time</translation>
    </message>
    <message>
        <source>action.graph_toggle</source>
        <translation>Open or Close Scope</translation>
    </message>
    <message>
        <source>action.graph_upstream</source>
        <translation>Highlight Upstream</translation>
    </message>
    <message>
        <source>action.graph_zoom_in</source>
        <translation>Zoom In</translation>
    </message>
    <message>
        <source>action.graph_zoom_out</source>
        <translation>Zoom Out</translation>
    </message>
    <message>
        <source>action.group_loaded</source>
        <translation>Ranks of This Group Are Loaded</translation>
    </message>
    <message>
        <source>action.hardware</source>
        <translation>Hardware Monitor</translation>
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
        <source>action.leave_side_by_side</source>
        <translation>Leave Side-by-Side View</translation>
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
        <source>action.manual</source>
        <translation>Manual</translation>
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
        <source>action.refresh_runs</source>
        <translation>Refresh Runs</translation>
    </message>
    <message>
        <source>action.remove_captures</source>
        <translation>Remove Added Captures</translation>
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
        <source>action.save_report</source>
        <translation>Save Report…</translation>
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
        <source>action.set_baseline</source>
        <translation>Set as Baseline</translation>
    </message>
    <message>
        <source>action.set_baseline_rank</source>
        <translation>Set Selected Rank as Baseline</translation>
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
        <source>action.show_events</source>
        <translation>Show in Events View</translation>
    </message>
    <message>
        <source>action.show_expert</source>
        <translation>Expert Rules</translation>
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
        <source>action.show_in_graph</source>
        <translation>Show in Graph</translation>
    </message>
    <message>
        <source>action.show_memory</source>
        <translation>Memory</translation>
    </message>
    <message>
        <source>action.show_operators</source>
        <translation>Operator</translation>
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
        <source>analysis.aclnn.empty</source>
        <translation>Counted the runs of each aclnn kernel over the whole profile, and found no frequent one in this scope.</translation>
    </message>
    <message>
        <source>analysis.aclnn.needs</source>
        <translation>Profile with ProfilerActivity.NPU among the activities.</translation>
    </message>
    <message>
        <source>analysis.aclnn.tip</source>
        <translation>The aclnn kernels that run often. Each run is dispatched on its own, so these are the places where fewer, larger calls would save the most host time. Running often is no fault in itself.</translation>
    </message>
    <message>
        <source>analysis.aclnn.title</source>
        <translation>ACLNN Operators</translation>
    </message>
    <message>
        <source>analysis.advice.needs</source>
        <translation>mindspore.Profiler collects it; its analyse() writes the files.</translation>
    </message>
    <message>
        <source>analysis.advice.tip</source>
        <translation>Where the step trace, the queues and the data pipeline suggest that time is lost, and what to try.</translation>
    </message>
    <message>
        <source>analysis.advice.title</source>
        <translation>Advice</translation>
    </message>
    <message>
        <source>analysis.affinity-api.empty</source>
        <translation>Checked each thread's outermost operators for runs that torch_npu has one call for, and found none in this scope.</translation>
    </message>
    <message>
        <source>analysis.affinity-api.needs</source>
        <translation>Profile with ProfilerActivity.CPU among the activities.</translation>
    </message>
    <message>
        <source>analysis.affinity-api.tip</source>
        <translation>Runs of outermost operators on one thread that a single torch_npu call could replace. A row is the run's first operator; selecting it highlights them all. Only names are compared, so check that the operators really feed each other.</translation>
    </message>
    <message>
        <source>analysis.affinity-api.title</source>
        <translation>Affinity API</translation>
    </message>
    <message>
        <source>analysis.affinity-optimizer.empty</source>
        <translation>Checked the optimizer steps for optimizers that have a fused version, and found none in this scope.</translation>
    </message>
    <message>
        <source>analysis.affinity-optimizer.needs</source>
        <translation>Profile with ProfilerActivity.CPU among the activities.</translation>
    </message>
    <message>
        <source>analysis.affinity-optimizer.tip</source>
        <translation>Steps of an optimizer that torch_npu has a fused version of. That version updates all parameters with a few kernels, at the price of more memory.</translation>
    </message>
    <message>
        <source>analysis.affinity-optimizer.title</source>
        <translation>Affinity Optimizer</translation>
    </message>
    <message>
        <source>analysis.aicpu.empty</source>
        <translation>Checked the AI CPU kernels for replaceable operators, unsupported data types and long durations, and found none in this scope.</translation>
    </message>
    <message>
        <source>analysis.aicpu.needs</source>
        <translation>Profile with ProfilerActivity.NPU, and profiler_level Level1 or higher.</translation>
    </message>
    <message>
        <source>analysis.aicpu.tip</source>
        <translation>Kernels that ran on the AI CPU, which is far slower than the AI Core, and that have an equivalent, have a data type that the AI Core lacks, or took long.</translation>
    </message>
    <message>
        <source>analysis.aicpu.title</source>
        <translation>AICPU Operators</translation>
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
        <source>analysis.cache-lines.empty</source>
        <translation>The file lists no cache lines.</translation>
    </message>
    <message>
        <source>analysis.cache-lines.needs</source>
        <translation>Compile the kernel with -g, and run msprof op with --aic-metrics=Source, or run msprof op simulator.</translation>
    </message>
    <message>
        <source>analysis.cache-lines.tip</source>
        <translation>How often each line of the L2 cache was hit and missed, and at which addresses. A few lines with most of the misses point to data that keeps evicting itself.</translation>
    </message>
    <message>
        <source>analysis.cache-lines.title</source>
        <translation>Cache Lines</translation>
    </message>
    <message>
        <source>analysis.call-tree.needs</source>
        <translation>It needs a timeline with slices.</translation>
    </message>
    <message>
        <source>analysis.call-tree.tip</source>
        <translation>Slices merged by their path of callers, and clipped to the time range. The top rows keep apart what runs at the same time, such as host and device, or Python frames and operators, so a share is of its own top row. Children that overlap each other can add up to more than their parent. A row leads to its longest slice.</translation>
    </message>
    <message>
        <source>analysis.call-tree.title</source>
        <translation>Call Tree</translation>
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
        <source>analysis.clock-offsets.needs</source>
        <translation>Open at least two ranks that share a collective.</translation>
    </message>
    <message>
        <source>analysis.clock-offsets.tip</source>
        <translation>How far each rank's clock is ahead, measured at the ends of its collectives.</translation>
    </message>
    <message>
        <source>analysis.clock-offsets.title</source>
        <translation>Clock Offsets</translation>
    </message>
    <message>
        <source>analysis.communication-bandwidth.needs</source>
        <translation>Profile several Ascend ranks at Level1 or above. GPU traces do not record it.</translation>
    </message>
    <message>
        <source>analysis.communication-bandwidth.tip</source>
        <translation>What each rank sent over each transport, and how fast. SDMA repeats HCCS, PCIE and SIO: do not add it to them.</translation>
    </message>
    <message>
        <source>analysis.communication-bandwidth.title</source>
        <translation>Bandwidth</translation>
    </message>
    <message>
        <source>analysis.communication-groups.needs</source>
        <translation>Profile a job of several ranks.</translation>
    </message>
    <message>
        <source>analysis.communication-groups.tip</source>
        <translation>The communication groups, their ranks, and how many of their collectives were found on several ranks.</translation>
    </message>
    <message>
        <source>analysis.communication-groups.title</source>
        <translation>Groups</translation>
    </message>
    <message>
        <source>analysis.communication-matrix.needs</source>
        <translation>Profile several Ascend ranks at Level1 or above. GPU traces do not record it.</translation>
    </message>
    <message>
        <source>analysis.communication-matrix.tip</source>
        <translation>What each rank sent to each other rank. Compare links of the same transport that carry about as much.</translation>
    </message>
    <message>
        <source>analysis.communication-matrix.title</source>
        <translation>Link Matrix</translation>
    </message>
    <message>
        <source>analysis.communication-packets.needs</source>
        <translation>Profile several Ascend ranks at Level1 or above. GPU traces do not record it.</translation>
    </message>
    <message>
        <source>analysis.communication-packets.tip</source>
        <translation>The packets that each rank sent, by size. Small packets do not reach the speed of a link.</translation>
    </message>
    <message>
        <source>analysis.communication-packets.title</source>
        <translation>Packet Sizes</translation>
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
        <source>analysis.communication.needs</source>
        <translation>Profile a job of several ranks with device activity.</translation>
    </message>
    <message>
        <source>analysis.communication.tip</source>
        <translation>Each rank's time in each collective. All ranks end it together, so the one with the shortest time arrived last.</translation>
    </message>
    <message>
        <source>analysis.communication.title</source>
        <translation>Communication Time</translation>
    </message>
    <message>
        <source>analysis.compute-workload.needs</source>
        <translation>Run msprof op with Default, or PipeUtilization and ArithmeticUtilization, in --aic-metrics.</translation>
    </message>
    <message>
        <source>analysis.compute-workload.tip</source>
        <translation>For each unit of each block, the share of its cycles in which each pipe was busy, and what it executed. The busiest pipe is the first to tune. Compute Data Size counts operations.</translation>
    </message>
    <message>
        <source>analysis.compute-workload.title</source>
        <translation>Compute Workload</translation>
    </message>
    <message>
        <source>analysis.data-lineage.needs</source>
        <translation>No run has recorded its data pipeline. Train with MindSpore's SummaryCollector, and leave collect_dataset_graph on.</translation>
    </message>
    <message>
        <source>analysis.data-lineage.tip</source>
        <translation>One row for each run, and one column for each step of the data pipeline, from the source on. A blank cell means that the run has no such step.</translation>
    </message>
    <message>
        <source>analysis.data-lineage.title</source>
        <translation>Data lineage</translation>
    </message>
    <message>
        <source>analysis.dispatch.empty</source>
        <translation>Counted the calls that compile operators online, and found too few in the profile to matter, or none in this scope.</translation>
    </message>
    <message>
        <source>analysis.dispatch.needs</source>
        <translation>Profile with ProfilerActivity.NPU, and profiler_level Level1 or higher.</translation>
    </message>
    <message>
        <source>analysis.dispatch.tip</source>
        <translation>Calls that may compile an operator while the job runs, which holds up dispatch. They are listed only if the profile has many.</translation>
    </message>
    <message>
        <source>analysis.dispatch.title</source>
        <translation>Operators Dispatch</translation>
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
        <source>analysis.findings.needs</source>
        <translation>Findings need the tasks of a device. Profile with ProfilerActivity.NPU or ProfilerActivity.CUDA, and with ProfilerActivity.CPU for the causes of idle time.</translation>
    </message>
    <message>
        <source>analysis.findings.tip</source>
        <translation>Why the job is slow, ranked by the device time at stake. The rank, step and times of a row are those of its worst place.</translation>
    </message>
    <message>
        <source>analysis.findings.title</source>
        <translation>Findings</translation>
    </message>
    <message>
        <source>analysis.frequency.empty</source>
        <translation>Looked for AI Core Freq samples, and found none up to the end of this range.</translation>
    </message>
    <message>
        <source>analysis.frequency.needs</source>
        <translation>The profile has no AI Core Freq samples. Profile with ProfilerActivity.NPU, on a chip and CANN version that report the frequency.</translation>
    </message>
    <message>
        <source>analysis.frequency.tip</source>
        <translation>How far the AI Core's clock fell below its highest value. A lower clock slows every kernel. Select a row to see the lowest point on the timeline.</translation>
    </message>
    <message>
        <source>analysis.frequency.title</source>
        <translation>AI Core Frequency</translation>
    </message>
    <message>
        <source>analysis.ftrace-irq.needs</source>
        <translation>Record ftrace with the irq_handler and softirq entry and exit events.</translation>
    </message>
    <message>
        <source>analysis.ftrace-irq.tip</source>
        <translation>The interrupts that each CPU handled, and those that held up each task. Every interrupt is in a CPU's row and in a task's, so do not add the rows up. Move frequent interrupts away from the cores that dispatch operators.</translation>
    </message>
    <message>
        <source>analysis.ftrace-irq.title</source>
        <translation>Ftrace IRQ</translation>
    </message>
    <message>
        <source>analysis.ftrace-sched.needs</source>
        <translation>Record ftrace with the sched_switch event.</translation>
    </message>
    <message>
        <source>analysis.ftrace-sched.tip</source>
        <translation>How often each task left a CPU, because it was preempted or had to wait. Select a row to see its switches.</translation>
    </message>
    <message>
        <source>analysis.ftrace-sched.title</source>
        <translation>Ftrace Sched</translation>
    </message>
    <message>
        <source>analysis.ftrace-time.needs</source>
        <translation>Record ftrace with the sched_switch and sched_wakeup events.</translation>
    </message>
    <message>
        <source>analysis.ftrace-time.tip</source>
        <translation>How long each task ran, waited for a CPU (runnable) and slept. Much runnable time means that tasks compete for CPUs: bind busy threads to cores of their own.</translation>
    </message>
    <message>
        <source>analysis.ftrace-time.title</source>
        <translation>Ftrace Time Consuming</translation>
    </message>
    <message>
        <source>analysis.fusion.empty</source>
        <translation>Checked each stream's kernel types for runs that have a fused operator, and found none in this scope.</translation>
    </message>
    <message>
        <source>analysis.fusion.needs</source>
        <translation>Profile with ProfilerActivity.NPU, and profiler_level Level1 or higher.</translation>
    </message>
    <message>
        <source>analysis.fusion.tip</source>
        <translation>Consecutive kernels on one stream that one fused operator could replace. A row is the run's first kernel; selecting it highlights them all.</translation>
    </message>
    <message>
        <source>analysis.fusion.title</source>
        <translation>Operators Fusion</translation>
    </message>
    <message>
        <source>analysis.graph-nodes.needs</source>
        <translation>Open an ONNX, MindIR or .pb graph, or a run that logged its graph with MindSpore's SummaryCollector or TensorBoard's add_graph.</translation>
    </message>
    <message>
        <source>analysis.graph-nodes.tip</source>
        <translation>A row for each operator of the graph, in the file's order. Inputs counts an input as often as it is listed; Consumers counts each node that takes an output once. Shapes are those that the file records, and are not inferred.</translation>
    </message>
    <message>
        <source>analysis.graph-nodes.title</source>
        <translation>Graph Nodes</translation>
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
        <source>analysis.instructions.empty</source>
        <translation>The file lists no instructions.</translation>
    </message>
    <message>
        <source>analysis.instructions.needs</source>
        <translation>Compile the kernel with -g, and run msprof op with --aic-metrics=Source, or run msprof op simulator.</translation>
    </message>
    <message>
        <source>analysis.instructions.tip</source>
        <translation>Each instruction with its pipe, its disassembly and its figures, over all cores: counts are summed, rates are the mean of the cores, and registers the largest.</translation>
    </message>
    <message>
        <source>analysis.instructions.title</source>
        <translation>Instructions</translation>
    </message>
    <message>
        <source>analysis.kernel-e2e.empty</source>
        <translation>No ACLOP call or aclnn kernel falls in this scope.</translation>
    </message>
    <message>
        <source>analysis.kernel-e2e.needs</source>
        <translation>Profile with ProfilerActivity.CPU and ProfilerActivity.NPU, with_stack=True, and profiler_level Level1 or higher.</translation>
    </message>
    <message>
        <source>analysis.kernel-e2e.tip</source>
        <translation>The host's time to dispatch each operator, from the Python call through the task queue to the end of the launch. Device time is not included. Select a row to highlight its chain on the timeline. A low match rate is usual: the backward thread has no Python frames, so its chains are incomplete.</translation>
    </message>
    <message>
        <source>analysis.kernel-e2e.title</source>
        <translation>Kernel E2E Time</translation>
    </message>
    <message>
        <source>analysis.kernel-roofline.empty</source>
        <translation>No kernel in this scope has an estimate.</translation>
    </message>
    <message>
        <source>analysis.kernel-roofline.needs</source>
        <translation>Profile on an Ascend NPU with profiler_level Level1 or higher, which records shapes. With aic_metrics ArithmeticUtilization, operations are counted for every kernel.</translation>
    </message>
    <message>
        <source>analysis.kernel-roofline.tip</source>
        <translation>Compute kernels of one type and one set of tensors make one point, sized by their total time. Operations are estimated from counters or shapes, and bytes are those of all inputs and outputs. A point under the slope is limited by GM bandwidth, and one under the flat top by its unit's peak. Data that stays in L2 can lift a point above the slope. The slowest tiny kernels may lie below the view until their row is selected.</translation>
    </message>
    <message>
        <source>analysis.kernel-roofline.title</source>
        <translation>Kernel Roofline</translation>
    </message>
    <message>
        <source>analysis.kernels.gpu.needs</source>
        <translation>Profile with ProfilerActivity.CUDA among the activities.</translation>
    </message>
    <message>
        <source>analysis.kernels.gpu.tip</source>
        <translation>Each kernel, in start order. Its type is the function's name without namespaces, template arguments or parameters. Wait Time is the gap since the row before ended, on whichever stream. Hardware metrics add the launch configuration.</translation>
    </message>
    <message>
        <source>analysis.kernels.needs</source>
        <translation>Profile with ProfilerActivity.NPU. Types, shapes and counters need profiler_level Level1 or higher.</translation>
    </message>
    <message>
        <source>analysis.kernels.tip</source>
        <translation>Each compute kernel and communication op, in start order. Wait Time is the gap since the row before ended, on whichever stream. Hardware metrics add the PMU counters.</translation>
    </message>
    <message>
        <source>analysis.kernels.title</source>
        <translation>Kernel Details</translation>
    </message>
    <message>
        <source>analysis.launch-latency.empty</source>
        <translation>No device work with a launch call falls in this scope.</translation>
    </message>
    <message>
        <source>analysis.launch-latency.gpu.needs</source>
        <translation>Profile with ProfilerActivity.CUDA among the activities.</translation>
    </message>
    <message>
        <source>analysis.launch-latency.needs</source>
        <translation>Profile with ProfilerActivity.NPU, and profiler_level Level1 or higher.</translation>
    </message>
    <message>
        <source>analysis.launch-latency.tip</source>
        <translation>How long each kernel, copy or communication op waited after the call that launched it. A short latency after a long idle time means that the device was waiting for the host. A long latency with no idle time means that the stream's queue was full, and the host is ahead.</translation>
    </message>
    <message>
        <source>analysis.launch-latency.title</source>
        <translation>Launch Latency</translation>
    </message>
    <message>
        <source>analysis.lineage.needs</source>
        <translation>No run has lineage. Train with MindSpore's SummaryCollector, and leave collect_train_lineage and collect_eval_lineage on.</translation>
    </message>
    <message>
        <source>analysis.lineage.tip</source>
        <translation>One row for each run: how it was trained, its final loss and metrics, and the values that its script defined. Compare rows to see which settings led to the best result.</translation>
    </message>
    <message>
        <source>analysis.lineage.title</source>
        <translation>Model lineage</translation>
    </message>
    <message>
        <source>analysis.memcpy.gpu.needs</source>
        <translation>Profile a job that copies data, with ProfilerActivity.CUDA among the activities.</translation>
    </message>
    <message>
        <source>analysis.memcpy.needs</source>
        <translation>Profile with ProfilerActivity.NPU. Sizes and directions need profiler_level Level2.</translation>
    </message>
    <message>
        <source>analysis.memcpy.tip</source>
        <translation>The copies on each stream, by direction. Bandwidth is size over time, for the copies whose size is known. Many small copies reach only a small part of what the link can carry.</translation>
    </message>
    <message>
        <source>analysis.memcpy.title</source>
        <translation>Memcpy Overall</translation>
    </message>
    <message>
        <source>analysis.memory-allocations.empty</source>
        <translation>No recorded block is alive in this scope.</translation>
    </message>
    <message>
        <source>analysis.memory-allocations.gpu.needs</source>
        <translation>Profile with profile_memory=True.</translation>
    </message>
    <message>
        <source>analysis.memory-allocations.needs</source>
        <translation>Profile with profile_memory=True, and ProfilerActivity.NPU among the activities.</translation>
    </message>
    <message>
        <source>analysis.memory-allocations.tip</source>
        <translation>The blocks that are alive at any moment of the range, largest first. Drag across the curves to choose a range. A block without a release time was still held at the end; one without an allocation time dates from before profiling.</translation>
    </message>
    <message>
        <source>analysis.memory-allocations.title</source>
        <translation>Memory Allocations</translation>
    </message>
    <message>
        <source>analysis.memory-modules.needs</source>
        <translation>Profile with profile_memory=True, and ProfilerActivity.NPU among the activities.</translation>
    </message>
    <message>
        <source>analysis.memory-modules.tip</source>
        <translation>The most device memory that each module of CANN had reserved, such as HCCL's buffers. It is sampled, so a short peak can be missed.</translation>
    </message>
    <message>
        <source>analysis.memory-modules.title</source>
        <translation>Module Memory</translation>
    </message>
    <message>
        <source>analysis.memory-paths.needs</source>
        <translation>Run msprof op with Memory, MemoryL0, MemoryUB and L2Cache in --aic-metrics, as it does by default.</translation>
    </message>
    <message>
        <source>analysis.memory-paths.tip</source>
        <translation>What each block moved along each path between memories. A path near its peak bounds the kernel. Where two sources are named, the counter does not tell them apart.</translation>
    </message>
    <message>
        <source>analysis.memory-paths.title</source>
        <translation>Memory Paths</translation>
    </message>
    <message>
        <source>analysis.memory-peaks.gpu.needs</source>
        <translation>Profile with profile_memory=True.</translation>
    </message>
    <message>
        <source>analysis.memory-peaks.gpu.tip</source>
        <translation>The highest totals of each device's allocator, and when it first reached them. A value holds until the next record, so a range starts with the value before it. On the CPU, only blocks allocated while profiling count.</translation>
    </message>
    <message>
        <source>analysis.memory-peaks.needs</source>
        <translation>Profile with profile_memory=True, and ProfilerActivity.NPU among the activities.</translation>
    </message>
    <message>
        <source>analysis.memory-peaks.tip</source>
        <translation>Each component's highest totals, and when it first reached them. A value holds until the next record, so a range starts with the value before it. PTA is PyTorch's allocator, GE the graph engine, PTA+GE their sum and APP the whole process: do not add the rows.</translation>
    </message>
    <message>
        <source>analysis.memory-peaks.title</source>
        <translation>Memory Peaks</translation>
    </message>
    <message>
        <source>analysis.memory-static.needs</source>
        <translation>Profile MindSpore in graph mode, with profile_memory=True.</translation>
    </message>
    <message>
        <source>analysis.memory-static.tip</source>
        <translation>The blocks that MindSpore planned for a compiled graph, largest first. Each lives from its first node to its last, in the order of execution.</translation>
    </message>
    <message>
        <source>analysis.memory-static.title</source>
        <translation>Static Graph Memory</translation>
    </message>
    <message>
        <source>analysis.memory-tables.needs</source>
        <translation>Open the visualize_data.bin that msprof op writes on a device.</translation>
    </message>
    <message>
        <source>analysis.memory-tables.tip</source>
        <translation>Every cell of the profiler's memory tables, one to a row. A row's name starts with its subject: "L1 Read GM" is data flowing into L1.</translation>
    </message>
    <message>
        <source>analysis.memory-tables.title</source>
        <translation>Memory Tables</translation>
    </message>
    <message>
        <source>analysis.memory-units.needs</source>
        <translation>Run msprof op with Memory, MemoryL0, MemoryUB and L2Cache in --aic-metrics, as it does by default.</translation>
    </message>
    <message>
        <source>analysis.memory-units.tip</source>
        <translation>For each block, the L2 hit rate, and the share of their cycles in which Cube and Vector computed. A low ratio means that the unit mostly waits.</translation>
    </message>
    <message>
        <source>analysis.memory-units.title</source>
        <translation>Hit Rate and Ratios</translation>
    </message>
    <message>
        <source>analysis.memory.gpu.needs</source>
        <translation>Profile with profile_memory=True.</translation>
    </message>
    <message>
        <source>analysis.memory.needs</source>
        <translation>Profile with profile_memory=True, and ProfilerActivity.NPU among the activities.</translation>
    </message>
    <message>
        <source>analysis.memory.tip</source>
        <translation>A component's totals after each change. Allocated is what tensors hold; Active adds what is freed but still in use by a stream; Reserved is the allocator's whole pool. By stream, a curve shows the same totals at that stream's records.</translation>
    </message>
    <message>
        <source>analysis.memory.title</source>
        <translation>Memory Records</translation>
    </message>
    <message>
        <source>analysis.occupancy.needs</source>
        <translation>Run msprof op with Occupancy in --aic-metrics, or open the folder with its CSV files.</translation>
    </message>
    <message>
        <source>analysis.occupancy.tip</source>
        <translation>The cycles, bytes moved and L2 hit rate of each unit. A level compares it with the other units of its kind: 4 to 6 is near their mean. It is 0 far below the mean, and also where all are equal.</translation>
    </message>
    <message>
        <source>analysis.occupancy.title</source>
        <translation>Core Occupancy</translation>
    </message>
    <message>
        <source>analysis.operator-blocks.needs</source>
        <translation>Run msprof op on a device, with Default or PipeUtilization in --aic-metrics.</translation>
    </message>
    <message>
        <source>analysis.operator-blocks.tip</source>
        <translation>How long each unit of each block ran. The kernel waits for its slowest block, so uneven times call for another tiling.</translation>
    </message>
    <message>
        <source>analysis.operator-blocks.title</source>
        <translation>Block Durations</translation>
    </message>
    <message>
        <source>analysis.operator-communication.empty</source>
        <translation>No communication op falls in this scope.</translation>
    </message>
    <message>
        <source>analysis.operator-communication.gpu.needs</source>
        <translation>Profile a job that communicates through NCCL or RCCL, with ProfilerActivity.CUDA.</translation>
    </message>
    <message>
        <source>analysis.operator-communication.needs</source>
        <translation>Profile a job that communicates, with ProfilerActivity.NPU.</translation>
    </message>
    <message>
        <source>analysis.operator-communication.tip</source>
        <translation>Communication ops summed by type. Their time includes waiting for other ranks. The share is of all ops' time. Select a row to list its ops.</translation>
    </message>
    <message>
        <source>analysis.operator-communication.title</source>
        <translation>Communication by Type</translation>
    </message>
    <message>
        <source>analysis.operator-info.needs</source>
        <translation>Run msprof op on a device. A simulator run has no base info.</translation>
    </message>
    <message>
        <source>analysis.operator-info.tip</source>
        <translation>The kernel, the chip that ran it, its duration and its number of blocks. For a mix kernel, Block Dim counts Cube units and Mix Block Dim counts Vector units.</translation>
    </message>
    <message>
        <source>analysis.operator-info.title</source>
        <translation>Base Info</translation>
    </message>
    <message>
        <source>analysis.operator-shapes.gpu.needs</source>
        <translation>Profile with ProfilerActivity.CUDA among the activities.</translation>
    </message>
    <message>
        <source>analysis.operator-shapes.gpu.tip</source>
        <translation>Compute kernels summed by their full name, template arguments included. Select a row to list its kernels.</translation>
    </message>
    <message>
        <source>analysis.operator-shapes.gpu.title</source>
        <translation>Operators by Name</translation>
    </message>
    <message>
        <source>analysis.operator-shapes.needs</source>
        <translation>Profile with ProfilerActivity.NPU. Shapes need profiler_level Level1 or higher.</translation>
    </message>
    <message>
        <source>analysis.operator-shapes.tip</source>
        <translation>Compute kernels summed by name, input shapes and core. Kernels in one row do the same work, so a wide gap between Min and Max deserves a look. Select a row to list its kernels.</translation>
    </message>
    <message>
        <source>analysis.operator-shapes.title</source>
        <translation>Operators by Shape</translation>
    </message>
    <message>
        <source>analysis.operator-types.gpu.needs</source>
        <translation>Profile with ProfilerActivity.CUDA among the activities.</translation>
    </message>
    <message>
        <source>analysis.operator-types.gpu.tip</source>
        <translation>Compute kernels summed by function, whatever their template arguments. The share is of all compute kernels' time. Select a row to list its kernels.</translation>
    </message>
    <message>
        <source>analysis.operator-types.needs</source>
        <translation>Profile with ProfilerActivity.NPU, and profiler_level Level1 or higher.</translation>
    </message>
    <message>
        <source>analysis.operator-types.tip</source>
        <translation>Compute kernels summed by type and core, as in op_statistic.csv. The share is of all compute kernels' time. Select a row to list its kernels.</translation>
    </message>
    <message>
        <source>analysis.operator-types.title</source>
        <translation>Operators by Type</translation>
    </message>
    <message>
        <source>analysis.overall.gpu.needs</source>
        <translation>Profile with ProfilerActivity.CUDA among the activities.</translation>
    </message>
    <message>
        <source>analysis.overall.gpu.tip</source>
        <translation>Where the device's time goes. Computing, communication and copies that nothing hides, and free time add up to E2E Time, from the first task's start to the last one's end. A kernel's category comes from the operator that launched it, else from its name. Categories are sums, so on parallel streams they can exceed Computing Time. Select a row to list what it counts.</translation>
    </message>
    <message>
        <source>analysis.overall.needs</source>
        <translation>Profile with ProfilerActivity.NPU. Kernel categories also need ProfilerActivity.CPU, profiler_level Level1 or higher, and aic_metrics PipeUtilization.</translation>
    </message>
    <message>
        <source>analysis.overall.tip</source>
        <translation>Where the device's time goes. Computing, communication that computing does not hide, and free time add up to E2E Time, from the first task's start to the last one's end. Categories and groups are sums, so on parallel streams they can exceed their parent. Much Wait Time points at a slower rank, and much Free Time at the host. Select a row to list what it counts.</translation>
    </message>
    <message>
        <source>analysis.overall.title</source>
        <translation>Overall Metrics</translation>
    </message>
    <message>
        <source>analysis.overlap.gpu.needs</source>
        <translation>Profile with ProfilerActivity.CUDA among the activities.</translation>
    </message>
    <message>
        <source>analysis.overlap.gpu.tip</source>
        <translation>How long the device computes, communicates through NCCL or RCCL, copies and idles. The Not Overlapped rows are what no other work hides. Shares are of E2E time, and hidden communication counts in two rows, so they can add up to more than 100. Calls is the number of stretches.</translation>
    </message>
    <message>
        <source>analysis.overlap.needs</source>
        <translation>Profile with ProfilerActivity.NPU among the activities.</translation>
    </message>
    <message>
        <source>analysis.overlap.tip</source>
        <translation>How long the device computes, communicates and idles. Communication(Not Overlapped) is the part that computing does not hide. Shares are of E2E time, and hidden communication counts in two rows, so they can add up to more than 100. Calls is the number of stretches.</translation>
    </message>
    <message>
        <source>analysis.overlap.title</source>
        <translation>Overlap Analysis</translation>
    </message>
    <message>
        <source>analysis.pipeline.needs</source>
        <translation>mindspore.Profiler collects it with data_process=True; its analyse() writes the files.</translation>
    </message>
    <message>
        <source>analysis.pipeline.tip</source>
        <translation>Each operator of the data pipeline, and how full its output queue was. A suspect has input enough and still leaves its output empty.</translation>
    </message>
    <message>
        <source>analysis.pipeline.title</source>
        <translation>Data Pipeline</translation>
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
        <source>analysis.rank-summary.needs</source>
        <translation>Profile with device activity, or open cluster_analysis_output.</translation>
    </message>
    <message>
        <source>analysis.rank-summary.tip</source>
        <translation>How each rank spent each step. Look for a rank with more computing or free time than the others, which then show more communication. A group of the parallel strategy has the maximum of its ranks.</translation>
    </message>
    <message>
        <source>analysis.rank-summary.title</source>
        <translation>Rank Summary</translation>
    </message>
    <message>
        <source>analysis.roofline.empty</source>
        <translation>No roofline chart is stored, and there are no complete counts of operations to estimate one from.</translation>
    </message>
    <message>
        <source>analysis.roofline.needs</source>
        <translation>Collect with msprof op --aic-metrics=Roofline. An estimate needs the ArithmeticUtilization and Memory metrics.</translation>
    </message>
    <message>
        <source>analysis.roofline.tip</source>
        <translation>For each memory, path and pipe: the operations per byte, the operations per second, and how near that comes to the roof of the whole chip. Left of the ridge, bandwidth sets the roof; right of it, the compute peak does.</translation>
    </message>
    <message>
        <source>analysis.roofline.title</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>analysis.runs.needs</source>
        <translation>Open a folder with MindSpore summaries or TensorBoard event files.</translation>
    </message>
    <message>
        <source>analysis.runs.tip</source>
        <translation>Every folder with training logs, the latest first.</translation>
    </message>
    <message>
        <source>analysis.runs.title</source>
        <translation>Runs</translation>
    </message>
    <message>
        <source>analysis.scalars.needs</source>
        <translation>Log scalars with SummaryCollector, SummaryRecord or a TensorBoard writer.</translation>
    </message>
    <message>
        <source>analysis.scalars.tip</source>
        <translation>Every point of every scalar, after restarts are resolved.</translation>
    </message>
    <message>
        <source>analysis.scalars.title</source>
        <translation>Scalars</translation>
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
        <source>analysis.slow-ranks.needs</source>
        <translation>Open a folder with at least two ranks of one job that communicate.</translation>
    </message>
    <message>
        <source>analysis.slow-ranks.tip</source>
        <translation>The ranks by how long they held up the others, worst first. A rank has a cause only if it stands out from its peers. One that is late because it waited elsewhere passes the blame on.</translation>
    </message>
    <message>
        <source>analysis.slow-ranks.title</source>
        <translation>Slow Ranks</translation>
    </message>
    <message>
        <source>analysis.source-lines.empty</source>
        <translation>No source line has figures.</translation>
    </message>
    <message>
        <source>analysis.source-lines.needs</source>
        <translation>Compile the kernel with -g, and run msprof op with --aic-metrics=Source, or run msprof op simulator.</translation>
    </message>
    <message>
        <source>analysis.source-lines.tip</source>
        <translation>The figures of each source line, over all cores: counts are summed, rates are the mean of the cores, and registers the largest. Inlined code also counts for the line that calls it, so the lines do not add up to the kernel.</translation>
    </message>
    <message>
        <source>analysis.source-lines.title</source>
        <translation>Source Lines</translation>
    </message>
    <message>
        <source>analysis.stall-reasons.empty</source>
        <translation>The file lists no stall reasons.</translation>
    </message>
    <message>
        <source>analysis.stall-reasons.needs</source>
        <translation>Only msprof op on an Ascend 950 records stall reasons.</translation>
    </message>
    <message>
        <source>analysis.stall-reasons.tip</source>
        <translation>How often warps were found waiting, by reason. Start with the most frequent.</translation>
    </message>
    <message>
        <source>analysis.stall-reasons.title</source>
        <translation>Stall Reasons</translation>
    </message>
    <message>
        <source>analysis.step-changes.needs</source>
        <translation>Both runs need the kernels of a device, with their start times: profile with NPU or CUDA activities.</translation>
    </message>
    <message>
        <source>analysis.step-changes.tip</source>
        <translation>What makes up the change in mean step time. A kernel counts for the step that launched it, and time that streams share counts once. Communication and copies count only where no computing hides them. The parts add up exactly.</translation>
    </message>
    <message>
        <source>analysis.step-changes.title</source>
        <translation>Step Changes</translation>
    </message>
    <message>
        <source>analysis.step-operators.needs</source>
        <translation>mindspore.Profiler collects it; its analyse() writes the files.</translation>
    </message>
    <message>
        <source>analysis.step-operators.tip</source>
        <translation>Each operator type, followed by its operators, slowest first. The basis says whether a time is that of one step or of all.</translation>
    </message>
    <message>
        <source>analysis.step-operators.title</source>
        <translation>Step Operators</translation>
    </message>
    <message>
        <source>analysis.step-trace.needs</source>
        <translation>mindspore.Profiler collects it in graph mode, on Ascend and on GPUs; its analyse() writes the files.</translation>
    </message>
    <message>
        <source>analysis.step-trace.tip</source>
        <translation>Each step's gap, forward and backward time, tail and all-reduce time. The average leaves out step 1, unless it is the only one.</translation>
    </message>
    <message>
        <source>analysis.step-trace.title</source>
        <translation>Step Trace</translation>
    </message>
    <message>
        <source>analysis.steps.empty</source>
        <translation>No numbered step falls in this scope. Steps are numbered when the profiler has a schedule, and its step() is called after each iteration.</translation>
    </message>
    <message>
        <source>analysis.steps.needs</source>
        <translation>Give the profiler a schedule, and call its step() after each iteration.</translation>
    </message>
    <message>
        <source>analysis.steps.tip</source>
        <translation>Each profiler step, and how the device spent its time on it. The device runs behind the host, so a task counts for the step that launched it, whenever it runs. Start Time and Duration are those of the step's slice; without one, those of its kernels. A time range cuts the device's figures, but not these two or Preparing.</translation>
    </message>
    <message>
        <source>analysis.steps.title</source>
        <translation>Steps</translation>
    </message>
    <message>
        <source>base_info.absent</source>
        <translation>This file has no base info.</translation>
    </message>
    <message>
        <source>base_info.advice</source>
        <translation>Advice</translation>
    </message>
    <message>
        <source>base_info.as_fast</source>
        <translation>As fast as the baseline, within 0.5 %.</translation>
    </message>
    <message>
        <source>base_info.block</source>
        <translation>Block</translation>
    </message>
    <message>
        <source>base_info.both</source>
        <translation>{text} (both)</translation>
    </message>
    <message>
        <source>base_info.change</source>
        <translation>Diff.</translation>
    </message>
    <message>
        <source>base_info.durations</source>
        <translation>Block Durations (µs)</translation>
    </message>
    <message>
        <source>base_info.faster</source>
        <translation>{times}× as fast as the baseline: it takes {percent}% less time.</translation>
    </message>
    <message>
        <source>base_info.field.block_dim</source>
        <translation>Block Dim</translation>
    </message>
    <message>
        <source>base_info.field.device_id</source>
        <translation>Device ID</translation>
    </message>
    <message>
        <source>base_info.field.duration_us</source>
        <translation>Duration (µs)</translation>
    </message>
    <message>
        <source>base_info.field.frequency_mhz</source>
        <translation>Clock (MHz)</translation>
    </message>
    <message>
        <source>base_info.field.mix_block_dim</source>
        <translation>Mix Block Dim</translation>
    </message>
    <message>
        <source>base_info.field.name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>base_info.field.op_type</source>
        <translation>Op Type</translation>
    </message>
    <message>
        <source>base_info.field.pid</source>
        <translation>PID</translation>
    </message>
    <message>
        <source>base_info.field.rated_mhz</source>
        <translation>Rated (MHz)</translation>
    </message>
    <message>
        <source>base_info.field.soc</source>
        <translation>Chip</translation>
    </message>
    <message>
        <source>base_info.get_baseline</source>
        <translation>To compare, open a second operator too.</translation>
    </message>
    <message>
        <source>base_info.imbalance</source>
        <translation>Slowest Blocks</translation>
    </message>
    <message>
        <source>base_info.incomparable</source>
        <translation>Not compared: the baseline is of type {own}, and this operator is of type {wanted}.</translation>
    </message>
    <message>
        <source>base_info.is_baseline</source>
        <translation>This operator is the baseline. Choose another in the Explorer to compare with it.</translation>
    </message>
    <message>
        <source>base_info.low_clock</source>
        <translation>The clock ran at {mhz} MHz, {percent} % of the rated {rated} MHz, so times may be longer than at full speed.</translation>
    </message>
    <message>
        <source>base_info.no_baseline</source>
        <translation>None</translation>
    </message>
    <message>
        <source>base_info.no_other</source>
        <translation>No other operator is open</translation>
    </message>
    <message>
        <source>base_info.of_baseline</source>
        <translation>Baseline: {text}</translation>
    </message>
    <message>
        <source>base_info.slower</source>
        <translation>Slower than the baseline: it takes {times}× as long, or {percent}% more time.</translation>
    </message>
    <message>
        <source>base_info.slowest</source>
        <translation>Block {block} {unit}: {times}× the mean of its kind</translation>
    </message>
    <message>
        <source>base_info.verdict</source>
        <translation>Roofline Verdict</translation>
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
        <source>cache_map.caption</source>
        <translation>A cell is a cache line, {count} to a row. Click one for its addresses.</translation>
    </message>
    <message>
        <source>cache_map.log_mark</source>
        <translation>(log)</translation>
    </message>
    <message>
        <source>cache_map.logarithmic</source>
        <translation>Log scale</translation>
    </message>
    <message>
        <source>cards.full_screen</source>
        <translation>Full screen (Esc returns)</translation>
    </message>
    <message>
        <source>cards.next</source>
        <translation>Next page</translation>
    </message>
    <message>
        <source>cards.none</source>
        <translation>No tag is chosen. Tick one on the left, or change the filter.</translation>
    </message>
    <message>
        <source>cards.previous</source>
        <translation>Previous page</translation>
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
        <source>chart.sweep</source>
        <translation>Drag to choose a range; scroll to zoom</translation>
    </message>
    <message>
        <source>chart.top</source>
        <translation>Top </translation>
    </message>
    <message>
        <source>chart.zoom</source>
        <translation>Scroll to zoom; double-click to fit</translation>
    </message>
    <message>
        <source>chip.choose</source>
        <translation>Choose a chip…</translation>
    </message>
    <message>
        <source>chip.cube_tops_s</source>
        <translation>Cube, FP16 and BF16 (TOps/s)</translation>
    </message>
    <message>
        <source>chip.edit</source>
        <translation>Peaks…</translation>
    </message>
    <message>
        <source>chip.edited</source>
        <translation>{name} (edited)</translation>
    </message>
    <message>
        <source>chip.gm_tb_s</source>
        <translation>GM bandwidth (TB/s)</translation>
    </message>
    <message>
        <source>chip.l2_tb_s</source>
        <translation>L2 bandwidth (TB/s)</translation>
    </message>
    <message>
        <source>chip.not_a_peak</source>
        <translation>A peak is a number from 0.000001 to 1e9.</translation>
    </message>
    <message>
        <source>chip.peaks_note</source>
        <translation>These are for the whole chip. Your figures are kept for this chip, in every profile.</translation>
    </message>
    <message>
        <source>chip.peaks_of</source>
        <translation>Peaks of {name}</translation>
    </message>
    <message>
        <source>chip.reset</source>
        <translation>Reset</translation>
    </message>
    <message>
        <source>chip.tip</source>
        <translation>The chip that the data was collected on. “-mem2” is a board with the second memory type, which no profile reveals.</translation>
    </message>
    <message>
        <source>chip.unlisted</source>
        <translation>No listed figure</translation>
    </message>
    <message>
        <source>chip.vector_tops_s</source>
        <translation>Vector, FP32 (TOps/s)</translation>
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
        <source>cli.digested</source>
        <translation>{path}: ranks summarised: {count}</translation>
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
        <source>cli.no_room</source>
        <translation>the output cannot be written ({cause})</translation>
    </message>
    <message>
        <source>cli.option.baseline</source>
        <translation>a profile or an operator to compare with</translation>
    </message>
    <message>
        <source>cli.option.baseline_rank</source>
        <translation>compare with this rank of the baseline, and not with the rank of the same number</translation>
    </message>
    <message>
        <source>cli.option.block</source>
        <translation>for memory-workload; by default, the first</translation>
    </message>
    <message>
        <source>cli.option.bottom_up</source>
        <translation>for flame: names by self time, above their callers</translation>
    </message>
    <message>
        <source>cli.option.chip</source>
        <translation>for a derived roofline, such as 910B4</translation>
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
        <source>cli.option.depth</source>
        <translation>of a graph: open its scopes this many levels deep</translation>
    </message>
    <message>
        <source>cli.option.from</source>
        <translation>where the time range starts, in the file's own nanoseconds</translation>
    </message>
    <message>
        <source>cli.option.graph</source>
        <translation>which graph, where the path holds several</translation>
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
        <source>cli.option.page</source>
        <translation>the name must end in .html</translation>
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
        <source>cli.option.scheduler</source>
        <translation>a Dask scheduler whose workers see the same files; they summarise the ranks</translation>
    </message>
    <message>
        <source>cli.option.screenshot</source>
        <translation>save the window once all is drawn, then exit</translation>
    </message>
    <message>
        <source>cli.option.simplified</source>
        <translation>of a graph: only the forward pass, without bookkeeping operators</translation>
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
        <source>cli.report</source>
        <translation>Writes the findings, key tables and charts as one HTML file.</translation>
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
        <source>clocks.aligned</source>
        <translation>{count} ranks now follow the clock of {reference}. Ranks that load later follow it too.</translation>
    </message>
    <message>
        <source>clocks.error</source>
        <translation>Remaining error: typically {typical}, and at most {worst} ({rank}). It is how far apart the ends of matched collectives still lie.</translation>
    </message>
    <message>
        <source>clocks.no_timeline</source>
        <translation>No rank that shares a collective with another has a timeline loaded, so there is nothing to move.</translation>
    </message>
    <message>
        <source>clocks.nothing</source>
        <translation>The clocks cannot be aligned: no collective was found on two ranks. Open the folder that holds all ranks, profiled over the same steps.</translation>
    </message>
    <message>
        <source>clocks.replaced</source>
        <translation>Aligning the clocks replaced offsets that you had set ({count}). Undo Offset brings them back.</translation>
    </message>
    <message>
        <source>clocks.untied</source>
        <translation>Left as they are, since no collective ties them to the others: {ranks}</translation>
    </message>
    <message>
        <source>cluster.absent</source>
        <translation>Only {present} of {world} ranks are here, so the slowest may be missing.</translation>
    </message>
    <message>
        <source>cluster.cause.compute</source>
        <translation>compute</translation>
    </message>
    <message>
        <source>cluster.cause.host</source>
        <translation>host</translation>
    </message>
    <message>
        <source>cluster.cause.link</source>
        <translation>link</translation>
    </message>
    <message>
        <source>cluster.estimated</source>
        <translation>Where the profile does not divide a collective's time, Transit is the shortest time of any rank and Wait is the rest.</translation>
    </message>
    <message>
        <source>cluster.left_out</source>
        <translation>{needs} Also check: {causes}</translation>
    </message>
    <message>
        <source>cluster.links_of_type</source>
        <translation>The profiler sums links by type of op, so these are of all such ops in the step.</translation>
    </message>
    <message>
        <source>cluster.other_jobs</source>
        <translation>Captures of another job or another time are left out: {count}, such as {path}. Open them on their own.</translation>
    </message>
    <message>
        <source>cluster.slow_group</source>
        <translation>Transfers in {group} take {factor} times as long as in groups like it: one of its links is slow.</translation>
    </message>
    <message>
        <source>cluster.tip.cause</source>
        <translation>Blank unless the rank stands out from those that do the same work.</translation>
    </message>
    <message>
        <source>cluster.tip.charged_ns</source>
        <translation>The waiting of all other ranks that goes back to it, summed over them.</translation>
    </message>
    <message>
        <source>cluster.tip.clock_error_ns</source>
        <translation>How far the ends of its collectives then lie from their partners': the median.</translation>
    </message>
    <message>
        <source>cluster.tip.clock_offset_ns</source>
        <translation>Subtract it from its times to align them. Blank if no collective ties it to the others.</translation>
    </message>
    <message>
        <source>cluster.tip.communication_percent</source>
        <translation>Communication that computing does not hide, as a share of Total.</translation>
    </message>
    <message>
        <source>cluster.tip.compute_delay_ns</source>
        <translation>The delay from more or slower kernels.</translation>
    </message>
    <message>
        <source>cluster.tip.computing_percent</source>
        <translation>Computing, as a share of Total.</translation>
    </message>
    <message>
        <source>cluster.tip.delay_ns</source>
        <translation>How long it held up the job: its excess over its peers, as far as it was late by it.</translation>
    </message>
    <message>
        <source>cluster.tip.early_ns</source>
        <translation>How long before the last rank it arrived.</translation>
    </message>
    <message>
        <source>cluster.tip.elapsed_ns</source>
        <translation>From the op's start to its end.</translation>
    </message>
    <message>
        <source>cluster.tip.host_delay_ns</source>
        <translation>The delay from a device that waited for its host.</translation>
    </message>
    <message>
        <source>cluster.tip.idle_ns</source>
        <translation>Elapsed, less Transit and Wait.</translation>
    </message>
    <message>
        <source>cluster.tip.large_packet_ratio</source>
        <translation>The share of packets that the profiler counts as large for this transport.</translation>
    </message>
    <message>
        <source>cluster.tip.last_count</source>
        <translation>The collectives at which it arrived last.</translation>
    </message>
    <message>
        <source>cluster.tip.link_delay_ns</source>
        <translation>The delay from slow transfers.</translation>
    </message>
    <message>
        <source>cluster.tip.matched_count</source>
        <translation>Its collectives that were found on other ranks too.</translation>
    </message>
    <message>
        <source>cluster.tip.peer_rank</source>
        <translation>The rank at the other end of a slow link.</translation>
    </message>
    <message>
        <source>cluster.tip.synchronization_ns</source>
        <translation>The part of Wait before the first transfer.</translation>
    </message>
    <message>
        <source>cluster.tip.synchronization_ratio</source>
        <translation>Synchronization / (Synchronization + Transit).</translation>
    </message>
    <message>
        <source>cluster.tip.total_ns</source>
        <translation>Preparing, Computing, what is not overlapped, and Free.</translation>
    </message>
    <message>
        <source>cluster.tip.transit_ns</source>
        <translation>Time in which data moves.</translation>
    </message>
    <message>
        <source>cluster.tip.wait_ns</source>
        <translation>Waiting, as the profiler counts it. Most waiting for other ranks is in Idle.</translation>
    </message>
    <message>
        <source>cluster.tip.wait_ratio</source>
        <translation>Wait / (Wait + Transit).</translation>
    </message>
    <message>
        <source>cluster.tip.waited_ns</source>
        <translation>How long it waited for other ranks.</translation>
    </message>
    <message>
        <source>cluster.unknown_ends</source>
        <translation>Some ranks are blank: the profile gives only their places in a group whose ranks it does not list.</translation>
    </message>
    <message>
        <source>cluster.unmatched</source>
        <translation>No collective was found on more than one rank.</translation>
    </message>
    <message>
        <source>cluster.waited_for_absent</source>
        <translation>Even the last of them to arrive waited {time} in all.</translation>
    </message>
    <message>
        <source>cluster_page.all_steps</source>
        <translation>All steps</translation>
    </message>
    <message>
        <source>cluster_page.device</source>
        <translation>{rank}, device {device}</translation>
    </message>
    <message>
        <source>cluster_page.first_time</source>
        <translation>Each rank is read once, and then remembered.</translation>
    </message>
    <message>
        <source>cluster_page.hands</source>
        <translation>Scroll to zoom, drag to pan, and click to go to the timeline.</translation>
    </message>
    <message>
        <source>cluster_page.no_data</source>
        <translation>This profile does not have the data. {needs}</translation>
    </message>
    <message>
        <source>cluster_page.no_rows</source>
        <translation>Nothing was recorded for this choice.</translation>
    </message>
    <message>
        <source>cluster_page.no_step</source>
        <translation>Whole profile</translation>
    </message>
    <message>
        <source>cluster_page.no_timeline</source>
        <translation>{rank} has no timeline to show.</translation>
    </message>
    <message>
        <source>cluster_page.pooled</source>
        <translation>Shown for its neighbours too, since it stands out most. Scroll to zoom in.</translation>
    </message>
    <message>
        <source>cluster_page.reading</source>
        <translation>Reading the ranks: {done}</translation>
    </message>
    <message>
        <source>cluster_page.resume</source>
        <translation>Resume</translation>
    </message>
    <message>
        <source>cluster_page.step</source>
        <translation>Step {step}</translation>
    </message>
    <message>
        <source>cluster_page.stop</source>
        <translation>Stop</translation>
    </message>
    <message>
        <source>cluster_page.stopped</source>
        <translation>Stopped before all ranks were read.</translation>
    </message>
    <message>
        <source>cluster_page.strategy.cp</source>
        <translation>Context parallel</translation>
    </message>
    <message>
        <source>cluster_page.strategy.dp</source>
        <translation>Data parallel</translation>
    </message>
    <message>
        <source>cluster_page.strategy.ep</source>
        <translation>Expert parallel</translation>
    </message>
    <message>
        <source>cluster_page.strategy.host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>cluster_page.strategy.pp</source>
        <translation>Pipeline parallel</translation>
    </message>
    <message>
        <source>cluster_page.strategy.stage</source>
        <translation>Pipeline stage</translation>
    </message>
    <message>
        <source>cluster_page.strategy.tp</source>
        <translation>Tensor parallel</translation>
    </message>
    <message>
        <source>cluster_page.total</source>
        <translation>Total</translation>
    </message>
    <message>
        <source>cluster_page.whole</source>
        <translation>Show all</translation>
    </message>
    <message>
        <source>column.active_bytes</source>
        <translation>Active</translation>
    </message>
    <message>
        <source>column.active_lifetime_ns</source>
        <translation>Active Lifetime</translation>
    </message>
    <message>
        <source>column.active_release_ns</source>
        <translation>Active Release Time</translation>
    </message>
    <message>
        <source>column.address</source>
        <translation>Address</translation>
    </message>
    <message>
        <source>column.allocated_bytes</source>
        <translation>Allocated</translation>
    </message>
    <message>
        <source>column.allocation_active_bytes</source>
        <translation>Active at Allocation</translation>
    </message>
    <message>
        <source>column.allocation_allocated_bytes</source>
        <translation>Allocated at Allocation</translation>
    </message>
    <message>
        <source>column.allocation_ns</source>
        <translation>Allocation Time</translation>
    </message>
    <message>
        <source>column.allocation_reserved_bytes</source>
        <translation>Reserved at Allocation</translation>
    </message>
    <message>
        <source>column.analysis_type</source>
        <translation>Analysis Type</translation>
    </message>
    <message>
        <source>column.bandwidth_gb_per_s</source>
        <translation>Bandwidth (GB/s)</translation>
    </message>
    <message>
        <source>column.bandwidth_tb_s</source>
        <translation>Bandwidth (TB/s)</translation>
    </message>
    <message>
        <source>column.block</source>
        <translation>Block</translation>
    </message>
    <message>
        <source>column.block_id</source>
        <translation>Block ID</translation>
    </message>
    <message>
        <source>column.block_num</source>
        <translation>Block Num</translation>
    </message>
    <message>
        <source>column.bubble_ns</source>
        <translation>Bubble</translation>
    </message>
    <message>
        <source>column.cache_hits</source>
        <translation>Hit</translation>
    </message>
    <message>
        <source>column.cache_line_id</source>
        <translation>Cache Line</translation>
    </message>
    <message>
        <source>column.cache_misses</source>
        <translation>Miss</translation>
    </message>
    <message>
        <source>column.calls</source>
        <translation>Calls</translation>
    </message>
    <message>
        <source>column.cann_api</source>
        <translation>CANN API</translation>
    </message>
    <message>
        <source>column.category</source>
        <translation>Category</translation>
    </message>
    <message>
        <source>column.cause</source>
        <translation>Cause</translation>
    </message>
    <message>
        <source>column.charged_ns</source>
        <translation>Others' Waiting</translation>
    </message>
    <message>
        <source>column.chart</source>
        <translation>Chart</translation>
    </message>
    <message>
        <source>column.clock_error_ns</source>
        <translation>Remaining Error</translation>
    </message>
    <message>
        <source>column.clock_offset_ns</source>
        <translation>Clock Offset</translation>
    </message>
    <message>
        <source>column.collectives</source>
        <translation>Collectives</translation>
    </message>
    <message>
        <source>column.communication_not_overlapped_and_exclude_receive_ns</source>
        <translation>Excluding Receive</translation>
    </message>
    <message>
        <source>column.communication_not_overlapped_ns</source>
        <translation>Not Overlapped</translation>
    </message>
    <message>
        <source>column.communication_ns</source>
        <translation>Communication</translation>
    </message>
    <message>
        <source>column.communication_percent</source>
        <translation>Communication Ratio</translation>
    </message>
    <message>
        <source>column.component</source>
        <translation>Component</translation>
    </message>
    <message>
        <source>column.compute_delay_ns</source>
        <translation>From Compute</translation>
    </message>
    <message>
        <source>column.computing_ns</source>
        <translation>Computing</translation>
    </message>
    <message>
        <source>column.computing_percent</source>
        <translation>Computing Ratio</translation>
    </message>
    <message>
        <source>column.consumer_count</source>
        <translation>Consumers</translation>
    </message>
    <message>
        <source>column.context_switch_count</source>
        <translation>Context Switches</translation>
    </message>
    <message>
        <source>column.control_input_count</source>
        <translation>Control Inputs</translation>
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
        <source>column.counted_ns</source>
        <translation>Counted</translation>
    </message>
    <message>
        <source>column.cp_ranks</source>
        <translation>CP Group</translation>
    </message>
    <message>
        <source>column.created</source>
        <translation>Created</translation>
    </message>
    <message>
        <source>column.delay_ns</source>
        <translation>Delay</translation>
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
        <source>column.disassembly</source>
        <translation>Instruction</translation>
    </message>
    <message>
        <source>column.dispatch_path</source>
        <translation>Path</translation>
    </message>
    <message>
        <source>column.dp_ranks</source>
        <translation>DP Group</translation>
    </message>
    <message>
        <source>column.drop_percent</source>
        <translation>Drop</translation>
    </message>
    <message>
        <source>column.dur_ns</source>
        <translation>Duration</translation>
    </message>
    <message>
        <source>column.early_ns</source>
        <translation>Early By</translation>
    </message>
    <message>
        <source>column.elapsed_ns</source>
        <translation>Elapsed</translation>
    </message>
    <message>
        <source>column.end_ns</source>
        <translation>End Time</translation>
    </message>
    <message>
        <source>column.ep_ranks</source>
        <translation>EP Group</translation>
    </message>
    <message>
        <source>column.evidence</source>
        <translation>Evidence</translation>
    </message>
    <message>
        <source>column.file</source>
        <translation>File</translation>
    </message>
    <message>
        <source>column.finding</source>
        <translation>Finding</translation>
    </message>
    <message>
        <source>column.first_node</source>
        <translation>First Node</translation>
    </message>
    <message>
        <source>column.free_ns</source>
        <translation>Free</translation>
    </message>
    <message>
        <source>column.fused_operator</source>
        <translation>Fused Operator</translation>
    </message>
    <message>
        <source>column.gap_ns</source>
        <translation>Bubble</translation>
    </message>
    <message>
        <source>column.graph_id</source>
        <translation>Graph ID</translation>
    </message>
    <message>
        <source>column.grid</source>
        <translation>Grid</translation>
    </message>
    <message>
        <source>column.group</source>
        <translation>Group</translation>
    </message>
    <message>
        <source>column.hard_irq_count</source>
        <translation>Hard IRQs</translation>
    </message>
    <message>
        <source>column.hard_irq_duration_ns</source>
        <translation>Hard IRQ Time</translation>
    </message>
    <message>
        <source>column.hit_addresses</source>
        <translation>Hit Addresses</translation>
    </message>
    <message>
        <source>column.hit_share_percent</source>
        <translation>Hit Share</translation>
    </message>
    <message>
        <source>column.holds</source>
        <translation>Holds</translation>
    </message>
    <message>
        <source>column.host</source>
        <translation>Host</translation>
    </message>
    <message>
        <source>column.host_delay_ns</source>
        <translation>From Host</translation>
    </message>
    <message>
        <source>column.id</source>
        <translation>ID</translation>
    </message>
    <message>
        <source>column.idle_ns</source>
        <translation>Idle</translation>
    </message>
    <message>
        <source>column.index</source>
        <translation>Index</translation>
    </message>
    <message>
        <source>column.input_count</source>
        <translation>Inputs</translation>
    </message>
    <message>
        <source>column.input_data_types</source>
        <translation>Input Data Types</translation>
    </message>
    <message>
        <source>column.input_formats</source>
        <translation>Input Formats</translation>
    </message>
    <message>
        <source>column.input_shapes</source>
        <translation>Input Shapes</translation>
    </message>
    <message>
        <source>column.instruction_mix</source>
        <translation>Instruction Mix</translation>
    </message>
    <message>
        <source>column.is_estimate</source>
        <translation>Estimate</translation>
    </message>
    <message>
        <source>column.kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>column.kind</source>
        <translation>Kind</translation>
    </message>
    <message>
        <source>column.l2_bytes</source>
        <translation>L2 Traffic</translation>
    </message>
    <message>
        <source>column.lane</source>
        <translation>Lane</translation>
    </message>
    <message>
        <source>column.large_packet_ratio</source>
        <translation>Large Packet Ratio</translation>
    </message>
    <message>
        <source>column.last_count</source>
        <translation>Arrived Last</translation>
    </message>
    <message>
        <source>column.last_node</source>
        <translation>Last Node</translation>
    </message>
    <message>
        <source>column.latency_ns</source>
        <translation>Latency</translation>
    </message>
    <message>
        <source>column.launch_call</source>
        <translation>Launch Call</translation>
    </message>
    <message>
        <source>column.launch_dur_ns</source>
        <translation>Launch Duration</translation>
    </message>
    <message>
        <source>column.launch_start_ns</source>
        <translation>Launch Start</translation>
    </message>
    <message>
        <source>column.lifetime_ns</source>
        <translation>Lifetime</translation>
    </message>
    <message>
        <source>column.line</source>
        <translation>Line</translation>
    </message>
    <message>
        <source>column.link_delay_ns</source>
        <translation>From Link</translation>
    </message>
    <message>
        <source>column.log_size_bytes</source>
        <translation>Size</translation>
    </message>
    <message>
        <source>column.matched_count</source>
        <translation>Matched</translation>
    </message>
    <message>
        <source>column.max_bytes</source>
        <translation>Max Size</translation>
    </message>
    <message>
        <source>column.max_mhz</source>
        <translation>Highest (MHz)</translation>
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
        <source>column.memory_not_overlapped_ns</source>
        <translation>Memory(Not Overlapped)</translation>
    </message>
    <message>
        <source>column.min_at_ns</source>
        <translation>Lowest At</translation>
    </message>
    <message>
        <source>column.min_bytes</source>
        <translation>Min Size</translation>
    </message>
    <message>
        <source>column.min_mhz</source>
        <translation>Lowest (MHz)</translation>
    </message>
    <message>
        <source>column.min_ns</source>
        <translation>Min</translation>
    </message>
    <message>
        <source>column.miss_addresses</source>
        <translation>Miss Addresses</translation>
    </message>
    <message>
        <source>column.miss_share_percent</source>
        <translation>Miss Share</translation>
    </message>
    <message>
        <source>column.model</source>
        <translation>Model</translation>
    </message>
    <message>
        <source>column.module</source>
        <translation>Module</translation>
    </message>
    <message>
        <source>column.name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>column.not_finite</source>
        <translation>Not Finite</translation>
    </message>
    <message>
        <source>column.notes</source>
        <translation>Notes</translation>
    </message>
    <message>
        <source>column.only_in</source>
        <translation>Only In</translation>
    </message>
    <message>
        <source>column.op</source>
        <translation>Collective</translation>
    </message>
    <message>
        <source>column.operations</source>
        <translation>Operations</translation>
    </message>
    <message>
        <source>column.operator</source>
        <translation>Operator</translation>
    </message>
    <message>
        <source>column.ops_per_byte</source>
        <translation>Intensity (Ops/Byte)</translation>
    </message>
    <message>
        <source>column.origin</source>
        <translation>Source Line</translation>
    </message>
    <message>
        <source>column.origin_api</source>
        <translation>Origin API</translation>
    </message>
    <message>
        <source>column.origin_operators</source>
        <translation>Origin Operators</translation>
    </message>
    <message>
        <source>column.origin_optimizer</source>
        <translation>Origin Optimizer</translation>
    </message>
    <message>
        <source>column.outer_operator</source>
        <translation>Outermost Operator</translation>
    </message>
    <message>
        <source>column.output_data_types</source>
        <translation>Output Data Types</translation>
    </message>
    <message>
        <source>column.output_formats</source>
        <translation>Output Formats</translation>
    </message>
    <message>
        <source>column.output_shapes</source>
        <translation>Output Shapes</translation>
    </message>
    <message>
        <source>column.output_tensors</source>
        <translation>Output Type and Shape</translation>
    </message>
    <message>
        <source>column.overlapped_ns</source>
        <translation>Overlapped</translation>
    </message>
    <message>
        <source>column.packet_bytes</source>
        <translation>Packet Size</translation>
    </message>
    <message>
        <source>column.packets</source>
        <translation>Packets</translation>
    </message>
    <message>
        <source>column.path</source>
        <translation>Path</translation>
    </message>
    <message>
        <source>column.peak_active_at_ns</source>
        <translation>Active Peaks At</translation>
    </message>
    <message>
        <source>column.peak_active_bytes</source>
        <translation>Peak Active</translation>
    </message>
    <message>
        <source>column.peak_allocated_at_ns</source>
        <translation>Allocated Peaks At</translation>
    </message>
    <message>
        <source>column.peak_allocated_bytes</source>
        <translation>Peak Allocated</translation>
    </message>
    <message>
        <source>column.peak_reserved_at_ns</source>
        <translation>Reserved Peaks At</translation>
    </message>
    <message>
        <source>column.peak_reserved_bytes</source>
        <translation>Peak Reserved</translation>
    </message>
    <message>
        <source>column.peak_tops_s</source>
        <translation>Peak (TOps/s)</translation>
    </message>
    <message>
        <source>column.peer_rank</source>
        <translation>Other End</translation>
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
        <source>column.pipe</source>
        <translation>Pipe</translation>
    </message>
    <message>
        <source>column.plane</source>
        <translation>Plane</translation>
    </message>
    <message>
        <source>column.pp_ranks</source>
        <translation>PP Group</translation>
    </message>
    <message>
        <source>column.preparing_ns</source>
        <translation>Preparing</translation>
    </message>
    <message>
        <source>column.present_ranks</source>
        <translation>Ranks Here</translation>
    </message>
    <message>
        <source>column.priority</source>
        <translation>Priority</translation>
    </message>
    <message>
        <source>column.problem</source>
        <translation>Problem</translation>
    </message>
    <message>
        <source>column.process</source>
        <translation>Process</translation>
    </message>
    <message>
        <source>column.python_call</source>
        <translation>Python Call</translation>
    </message>
    <message>
        <source>column.python_op</source>
        <translation>Framework Operator</translation>
    </message>
    <message>
        <source>column.rank</source>
        <translation>Rank ID</translation>
    </message>
    <message>
        <source>column.rank_count</source>
        <translation>Size</translation>
    </message>
    <message>
        <source>column.ranks</source>
        <translation>Ranks</translation>
    </message>
    <message>
        <source>column.ratio_percent</source>
        <translation>Performance Ratio</translation>
    </message>
    <message>
        <source>column.reason</source>
        <translation>Reason</translation>
    </message>
    <message>
        <source>column.records</source>
        <translation>Records</translation>
    </message>
    <message>
        <source>column.registers_per_thread</source>
        <translation>Registers per Thread</translation>
    </message>
    <message>
        <source>column.release_active_bytes</source>
        <translation>Active at Release</translation>
    </message>
    <message>
        <source>column.release_allocated_bytes</source>
        <translation>Allocated at Release</translation>
    </message>
    <message>
        <source>column.release_ns</source>
        <translation>Release Time</translation>
    </message>
    <message>
        <source>column.release_reserved_bytes</source>
        <translation>Reserved at Release</translation>
    </message>
    <message>
        <source>column.replacement_api</source>
        <translation>Replacement API</translation>
    </message>
    <message>
        <source>column.replacement_optimizer</source>
        <translation>Replacement Optimizer</translation>
    </message>
    <message>
        <source>column.reserved_bytes</source>
        <translation>Reserved</translation>
    </message>
    <message>
        <source>column.ridge_ops_per_byte</source>
        <translation>Ridge (Ops/Byte)</translation>
    </message>
    <message>
        <source>column.role</source>
        <translation>Role</translation>
    </message>
    <message>
        <source>column.run</source>
        <translation>Run</translation>
    </message>
    <message>
        <source>column.runnable_ns</source>
        <translation>Runnable</translation>
    </message>
    <message>
        <source>column.running_ns</source>
        <translation>Running</translation>
    </message>
    <message>
        <source>column.self_ns</source>
        <translation>Self Time</translation>
    </message>
    <message>
        <source>column.series</source>
        <translation>Series</translation>
    </message>
    <message>
        <source>column.share_percent</source>
        <translation>Share</translation>
    </message>
    <message>
        <source>column.shared_memory_bytes</source>
        <translation>Shared Memory</translation>
    </message>
    <message>
        <source>column.size_bytes</source>
        <translation>Size</translation>
    </message>
    <message>
        <source>column.sleeping_ns</source>
        <translation>Sleeping</translation>
    </message>
    <message>
        <source>column.slow_steps</source>
        <translation>Slow In Steps</translation>
    </message>
    <message>
        <source>column.soft_irq_count</source>
        <translation>Soft IRQs</translation>
    </message>
    <message>
        <source>column.soft_irq_duration_ns</source>
        <translation>Soft IRQ Time</translation>
    </message>
    <message>
        <source>column.source_rank</source>
        <translation>From Rank</translation>
    </message>
    <message>
        <source>column.source_text</source>
        <translation>Source</translation>
    </message>
    <message>
        <source>column.stage_ns</source>
        <translation>Stage</translation>
    </message>
    <message>
        <source>column.stage_ranks</source>
        <translation>Pipeline Stage</translation>
    </message>
    <message>
        <source>column.stall_reason</source>
        <translation>Reason</translation>
    </message>
    <message>
        <source>column.start_ns</source>
        <translation>Start Time</translation>
    </message>
    <message>
        <source>column.status</source>
        <translation>Status</translation>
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
        <source>column.stream_idle_ns</source>
        <translation>Idle Before</translation>
    </message>
    <message>
        <source>column.synchronization_ns</source>
        <translation>Synchronization</translation>
    </message>
    <message>
        <source>column.synchronization_ratio</source>
        <translation>Synchronization Ratio</translation>
    </message>
    <message>
        <source>column.tag</source>
        <translation>Tag</translation>
    </message>
    <message>
        <source>column.target_rank</source>
        <translation>To Rank</translation>
    </message>
    <message>
        <source>column.task_id</source>
        <translation>Task ID</translation>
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
        <source>column.time_at_stake_ns</source>
        <translation>Time at Stake</translation>
    </message>
    <message>
        <source>column.time_ns</source>
        <translation>Time</translation>
    </message>
    <message>
        <source>column.tops_s</source>
        <translation>Performance (TOps/s)</translation>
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
        <source>column.tp_ranks</source>
        <translation>TP Group</translation>
    </message>
    <message>
        <source>column.transit_ns</source>
        <translation>Transit</translation>
    </message>
    <message>
        <source>column.transport</source>
        <translation>Transport</translation>
    </message>
    <message>
        <source>column.type</source>
        <translation>Type</translation>
    </message>
    <message>
        <source>column.unit</source>
        <translation>Unit</translation>
    </message>
    <message>
        <source>column.updated</source>
        <translation>Updated</translation>
    </message>
    <message>
        <source>column.value</source>
        <translation>Value</translation>
    </message>
    <message>
        <source>column.wait_ns</source>
        <translation>Wait Time</translation>
    </message>
    <message>
        <source>column.wait_ratio</source>
        <translation>Wait Ratio</translation>
    </message>
    <message>
        <source>column.waited_ns</source>
        <translation>Own Waiting</translation>
    </message>
    <message>
        <source>column.wall_time_s</source>
        <translation>Wall Time (Unix s)</translation>
    </message>
    <message>
        <source>column.what_to_try</source>
        <translation>What to Try</translation>
    </message>
    <message>
        <source>column.worst_op</source>
        <translation>Worst Collective</translation>
    </message>
    <message>
        <source>communication_page.all_groups</source>
        <translation>All groups</translation>
    </message>
    <message>
        <source>communication_page.arrived_last</source>
        <translation>Arrived last</translation>
    </message>
    <message>
        <source>communication_page.column.last_rank</source>
        <translation>Last</translation>
    </message>
    <message>
        <source>communication_page.column.longest_ns</source>
        <translation>Longest</translation>
    </message>
    <message>
        <source>communication_page.column.spread_ns</source>
        <translation>Spread</translation>
    </message>
    <message>
        <source>communication_page.count</source>
        <translation>Collectives: {count}</translation>
    </message>
    <message>
        <source>communication_page.from</source>
        <translation>From</translation>
    </message>
    <message>
        <source>communication_page.last</source>
        <translation>{rank} arrived last, {time} after the first.</translation>
    </message>
    <message>
        <source>communication_page.link</source>
        <translation>Rank {source} → {target}</translation>
    </message>
    <message>
        <source>communication_page.measure.bandwidth</source>
        <translation>Bandwidth</translation>
    </message>
    <message>
        <source>communication_page.measure.size</source>
        <translation>Size</translation>
    </message>
    <message>
        <source>communication_page.measure.time</source>
        <translation>Transit time</translation>
    </message>
    <message>
        <source>communication_page.measure.transport</source>
        <translation>Transport</translation>
    </message>
    <message>
        <source>communication_page.most_awaited</source>
        <translation>The others waited longest for {rank}: {time} in all.</translation>
    </message>
    <message>
        <source>communication_page.not_found</source>
        <translation>{name} is not among the collectives of this job.</translation>
    </message>
    <message>
        <source>communication_page.nothing</source>
        <translation>This profile has no collectives. Profile a job of several ranks with device activity, and open the folder that holds them all.</translation>
    </message>
    <message>
        <source>communication_page.part.elapsed_ns</source>
        <translation>Wait or transit</translation>
    </message>
    <message>
        <source>communication_page.part.idle_ns</source>
        <translation>Idle (mostly waiting too)</translation>
    </message>
    <message>
        <source>communication_page.part.transit_ns</source>
        <translation>Transit</translation>
    </message>
    <message>
        <source>communication_page.part.wait_ns</source>
        <translation>Wait</translation>
    </message>
    <message>
        <source>communication_page.slow_link</source>
        <translation>{link} is slow: {speed}, against {usual}.</translation>
    </message>
    <message>
        <source>communication_page.tip.last_rank</source>
        <translation>The rank that arrived last, and so has the shortest time.</translation>
    </message>
    <message>
        <source>communication_page.tip.longest_ns</source>
        <translation>Its longest time on any rank.</translation>
    </message>
    <message>
        <source>communication_page.tip.spread_ns</source>
        <translation>Its longest time on any rank less its shortest: how long the first to arrive waited for the last.</translation>
    </message>
    <message>
        <source>communication_page.tip.total</source>
        <translation>Sums all collectives of the chosen step and group.</translation>
    </message>
    <message>
        <source>communication_page.to</source>
        <translation>To</translation>
    </message>
    <message>
        <source>communication_page.total</source>
        <translation>Total</translation>
    </message>
    <message>
        <source>communication_page.unmatched</source>
        <translation>Found on this rank only. Open the others too, to see who arrived last.</translation>
    </message>
    <message>
        <source>compare.baseline</source>
        <translation>Baseline</translation>
    </message>
    <message>
        <source>compare.baseline_of</source>
        <translation>{name}: Baseline</translation>
    </message>
    <message>
        <source>compare.comparison</source>
        <translation>Comparison</translation>
    </message>
    <message>
        <source>compare.difference</source>
        <translation>Difference</translation>
    </message>
    <message>
        <source>compare.difference_of</source>
        <translation>{name}: Difference</translation>
    </message>
    <message>
        <source>comparing.baseline</source>
        <translation>Baseline: {title}</translation>
    </message>
    <message>
        <source>comparing.baseline_rows</source>
        <translation>In the baseline: {count}</translation>
    </message>
    <message>
        <source>comparing.flame.change</source>
        <translation>Difference: {change}</translation>
    </message>
    <message>
        <source>comparing.flame.colours</source>
        <translation>Orange is slower, blue is faster</translation>
    </message>
    <message>
        <source>comparing.flame.width</source>
        <translation>Its width is the time of both runs together.</translation>
    </message>
    <message>
        <source>comparing.gathering</source>
        <translation>Reading the baseline…</translation>
    </message>
    <message>
        <source>comparing.in_part</source>
        <translation>Not compared: only whole runs are</translation>
    </message>
    <message>
        <source>comparing.is_baseline</source>
        <translation>This is the baseline</translation>
    </message>
    <message>
        <source>comparing.lacks</source>
        <translation>Not compared: the baseline has no such data</translation>
    </message>
    <message>
        <source>comparing.loading</source>
        <translation>Loading the baseline's rank…</translation>
    </message>
    <message>
        <source>comparing.max_of</source>
        <translation>Max {name}</translation>
    </message>
    <message>
        <source>comparing.mean_of</source>
        <translation>Average {name}</translation>
    </message>
    <message>
        <source>comparing.of_baseline</source>
        <translation>Baseline: {text}</translation>
    </message>
    <message>
        <source>comparing.only.baseline</source>
        <translation>Baseline</translation>
    </message>
    <message>
        <source>comparing.only.current</source>
        <translation>This run</translation>
    </message>
    <message>
        <source>comparing.per_step</source>
        <translation>Per step (steps: {own} here, {other} in the baseline)</translation>
    </message>
    <message>
        <source>comparing.refused</source>
        <translation>Not compared: {cause}</translation>
    </message>
    <message>
        <source>comparing.set_rank</source>
        <translation>Set Only {rank} as Baseline</translation>
    </message>
    <message>
        <source>comparing.stand_in</source>
        <translation>{text}, as it has no rank {rank}</translation>
    </message>
    <message>
        <source>comparing.strays</source>
        <translation>Includes tasks outside any step ({own} here, {other} in the baseline)</translation>
    </message>
    <message>
        <source>comparing.switch</source>
        <translation>Compare</translation>
    </message>
    <message>
        <source>comparing.switch_tip</source>
        <translation>Shows this run beside the baseline. Orange is worse, and blue is better. Switch it off to see this run alone.</translation>
    </message>
    <message>
        <source>comparing.total_of</source>
        <translation>Total {name}</translation>
    </message>
    <message>
        <source>comparing.totals.baseline</source>
        <translation>Totals, since the baseline has no steps</translation>
    </message>
    <message>
        <source>comparing.totals.both</source>
        <translation>Totals, since neither run has steps</translation>
    </message>
    <message>
        <source>comparing.totals.current</source>
        <translation>Totals, since this run has no steps</translation>
    </message>
    <message>
        <source>compute.cycles</source>
        <translation>Cycles</translation>
    </message>
    <message>
        <source>compute.measure.bytes</source>
        <translation>Data Volume (B)</translation>
    </message>
    <message>
        <source>compute.measure.duration_us</source>
        <translation>Duration (µs)</translation>
    </message>
    <message>
        <source>compute.measure.instructions</source>
        <translation>Instructions</translation>
    </message>
    <message>
        <source>compute.measure.operations</source>
        <translation>Operations</translation>
    </message>
    <message>
        <source>compute.measure.percent</source>
        <translation>Share (%)</translation>
    </message>
    <message>
        <source>compute.measured_in</source>
        <translation>Measure</translation>
    </message>
    <message>
        <source>compute.no_baseline</source>
        <translation>The baseline has no data for this block.</translation>
    </message>
    <message>
        <source>compute.no_figures</source>
        <translation>This block has no instruction counts.</translation>
    </message>
    <message>
        <source>compute.no_pipes</source>
        <translation>This block has no pipe utilization.</translation>
    </message>
    <message>
        <source>compute.pipes</source>
        <translation>Pipe Utilization · {block}</translation>
    </message>
    <message>
        <source>compute.use</source>
        <translation>{percent}, {cycles} cycles</translation>
    </message>
    <message>
        <source>compute.value</source>
        <translation>Value</translation>
    </message>
    <message>
        <source>curves.box_zoom</source>
        <translation>Box zoom. When it is off, a drag pans.</translation>
    </message>
    <message>
        <source>curves.drag_pans</source>
        <translation>Drag to pan; scroll to zoom</translation>
    </message>
    <message>
        <source>curves.drag_zooms</source>
        <translation>Drag to zoom; Shift + drag to pan</translation>
    </message>
    <message>
        <source>curves.export</source>
        <translation>Export the chart (PNG, SVG) or its points (CSV, JSON)…</translation>
    </message>
    <message>
        <source>curves.gestures</source>
        <translation>The wheel zooms the X axis, and with Ctrl the Y axis. A flat box zooms X alone. A double-click restores the chart.</translation>
    </message>
    <message>
        <source>curves.invalid</source>
        <translation>Contains invalid data ({count})</translation>
    </message>
    <message>
        <source>curves.invalid_tip</source>
        <translation>NaN and infinite values are gaps, marked on the X axis.</translation>
    </message>
    <message>
        <source>curves.left_out</source>
        <translation>Values ≤ 0 left out ({count})</translation>
    </message>
    <message>
        <source>curves.log</source>
        <translation>Logarithmic Y axis</translation>
    </message>
    <message>
        <source>curves.name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>curves.no_run_chosen</source>
        <translation>Tick the runs to compare on the left.</translation>
    </message>
    <message>
        <source>curves.no_runs</source>
        <translation>No run has a summary or TensorBoard file to compare.</translation>
    </message>
    <message>
        <source>curves.no_scalars</source>
        <translation>This run has logged no scalars.</translation>
    </message>
    <message>
        <source>curves.none_in_runs</source>
        <translation>The chosen runs have logged no scalars.</translation>
    </message>
    <message>
        <source>curves.restore</source>
        <translation>Restore the whole chart (double-click)</translation>
    </message>
    <message>
        <source>curves.smoothed</source>
        <translation>Smoothed</translation>
    </message>
    <message>
        <source>curves.smoothing</source>
        <translation>Smoothing</translation>
    </message>
    <message>
        <source>curves.smoothing_tip</source>
        <translation>The weight of earlier values in a moving average. The raw curve stays behind it, faintly.</translation>
    </message>
    <message>
        <source>curves.synthesis</source>
        <translation>Synthesis</translation>
    </message>
    <message>
        <source>curves.synthesis_cut</source>
        <translation>Synthesis: the first {shown} of {count} tags</translation>
    </message>
    <message>
        <source>curves.synthesis_tip</source>
        <translation>Overlays the chosen tags in one chart, each with its own Y scale.</translation>
    </message>
    <message>
        <source>curves.undo</source>
        <translation>Undo the last zoom</translation>
    </message>
    <message>
        <source>curves.value</source>
        <translation>Value</translation>
    </message>
    <message>
        <source>curves.x.relative</source>
        <translation>Relative time</translation>
    </message>
    <message>
        <source>curves.x.step</source>
        <translation>Step</translation>
    </message>
    <message>
        <source>curves.x.wall</source>
        <translation>Wall time</translation>
    </message>
    <message>
        <source>curves.x_axis</source>
        <translation>X axis</translation>
    </message>
    <message>
        <source>dashboard.card.graph</source>
        <translation>Graph</translation>
    </message>
    <message>
        <source>dashboard.card.histograms</source>
        <translation>Histograms</translation>
    </message>
    <message>
        <source>dashboard.card.images</source>
        <translation>Images</translation>
    </message>
    <message>
        <source>dashboard.card.pipeline</source>
        <translation>Data Graph</translation>
    </message>
    <message>
        <source>dashboard.card.scalars</source>
        <translation>Scalars</translation>
    </message>
    <message>
        <source>dashboard.card.tensors</source>
        <translation>Tensors</translation>
    </message>
    <message>
        <source>dashboard.card.texts</source>
        <translation>Text</translation>
    </message>
    <message>
        <source>dashboard.empty</source>
        <translation>This run has logged nothing to show yet. If it is still training, refresh or switch on auto-refresh.</translation>
    </message>
    <message>
        <source>dashboard.file</source>
        <translation>Switch the graph</translation>
    </message>
    <message>
        <source>dashboard.more_notices</source>
        <translation>and {count} more</translation>
    </message>
    <message>
        <source>dashboard.not_logged</source>
        <translation>Not logged: {kinds}</translation>
    </message>
    <message>
        <source>dashboard.only_profile</source>
        <translation>This run has profiler data, and no logged values.</translation>
    </message>
    <message>
        <source>dashboard.open</source>
        <translation>Open this page</translation>
    </message>
    <message>
        <source>dashboard.open_profiler</source>
        <translation>Open the profiler</translation>
    </message>
    <message>
        <source>dashboard.path</source>
        <translation>Log folder: {path}</translation>
    </message>
    <message>
        <source>dashboard.separator</source>
        <translation>, </translation>
    </message>
    <message>
        <source>dashboard.tag</source>
        <translation>Switch the tag</translation>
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
        <source>dispatch.counts</source>
        <translation>All {all} · Normal {normal} · Fallback {fallback} · Incomplete {incomplete} · Match Rate {rate} %</translation>
    </message>
    <message>
        <source>dispatch.finding.ends_at_dequeue</source>
        <translation>No launch: timed to the end of the dequeue</translation>
    </message>
    <message>
        <source>dispatch.finding.no_api</source>
        <translation>No CANN API</translation>
    </message>
    <message>
        <source>dispatch.finding.no_call</source>
        <translation>No Python call</translation>
    </message>
    <message>
        <source>dispatch.finding.no_dequeue</source>
        <translation>No dequeue</translation>
    </message>
    <message>
        <source>dispatch.finding.no_enqueue</source>
        <translation>No enqueue</translation>
    </message>
    <message>
        <source>dispatch.finding.no_launch</source>
        <translation>No launch</translation>
    </message>
    <message>
        <source>dispatch.finding.out_of_order</source>
        <translation>Out of order</translation>
    </message>
    <message>
        <source>dispatch.no_cann</source>
        <translation>This profile has no CANN calls to go by. To record them, profile with ProfilerActivity.NPU, and profiler_level Level1 or higher.</translation>
    </message>
    <message>
        <source>dispatch.stage.e2e_ns</source>
        <translation>E2E Time</translation>
    </message>
    <message>
        <source>dispatch.stage.enqueue_ns</source>
        <translation>Enqueue Time</translation>
    </message>
    <message>
        <source>dispatch.stage.launch_ns</source>
        <translation>Launch Time</translation>
    </message>
    <message>
        <source>dispatch.stage.pipeline2_ns</source>
        <translation>Pipeline2 Time</translation>
    </message>
    <message>
        <source>dispatch.stage.prepare_ns</source>
        <translation>Prepare Time</translation>
    </message>
    <message>
        <source>dispatch.stage.python_api_ns</source>
        <translation>Python API Time</translation>
    </message>
    <message>
        <source>dispatch.stage.queue_ns</source>
        <translation>Queue Time</translation>
    </message>
    <message>
        <source>dispatch.status.fallback</source>
        <translation>Fallback</translation>
    </message>
    <message>
        <source>dispatch.status.incomplete</source>
        <translation>Incomplete</translation>
    </message>
    <message>
        <source>dispatch.status.normal</source>
        <translation>Normal</translation>
    </message>
    <message>
        <source>dispatch.tip.e2e_ns</source>
        <translation>From the start of the Python call to the end of the launch or, without one, of the dequeue. A parent takes the longest of the rows under it.</translation>
    </message>
    <message>
        <source>dispatch.tip.enqueue_ns</source>
        <translation>Putting the operator into the task queue. A CANN API counts it once for all its launches; a Python call adds up the rows directly under it.</translation>
    </message>
    <message>
        <source>dispatch.tip.launch_ns</source>
        <translation>The launch, which hands the task to the device. A parent adds up the rows directly under it.</translation>
    </message>
    <message>
        <source>dispatch.tip.path</source>
        <translation>ACLOP operators go through aclopCompileAndExecute, and may be compiled as they run. ACLNN operators are compiled ahead.</translation>
    </message>
    <message>
        <source>dispatch.tip.pipeline2_ns</source>
        <translation>From the start of the dequeue to the end of the launch or, without one, of the dequeue. A CANN API takes the longest of its launches, since they share one start; a Python call adds up the rows directly under it.</translation>
    </message>
    <message>
        <source>dispatch.tip.prepare_ns</source>
        <translation>From the start of the Python call to the start of the enqueue. A Python call with several enqueues counts to its first.</translation>
    </message>
    <message>
        <source>dispatch.tip.python_api_ns</source>
        <translation>The whole Python call. The rows under one call all show that call's duration.</translation>
    </message>
    <message>
        <source>dispatch.tip.queue_ns</source>
        <translation>Waiting in the task queue, from the end of the enqueue to the start of the dequeue. A CANN API counts it once for all its launches; a Python call adds up the rows directly under it.</translation>
    </message>
    <message>
        <source>dispatch.tip.status</source>
        <translation>Normal: the chain is whole and in order. Fallback: the same, but without a launch. Incomplete: Notes says what is wrong. A parent has the worst status under it.</translation>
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
        <source>dock.cache_map</source>
        <translation>L2 Cache Map</translation>
    </message>
    <message>
        <source>dock.chart</source>
        <translation>Chart</translation>
    </message>
    <message>
        <source>dock.cluster_summary</source>
        <translation>Summary</translation>
    </message>
    <message>
        <source>dock.communication</source>
        <translation>Communication</translation>
    </message>
    <message>
        <source>dock.comparison</source>
        <translation>Comparison</translation>
    </message>
    <message>
        <source>dock.compute_workload</source>
        <translation>Compute Workload</translation>
    </message>
    <message>
        <source>dock.dashboard</source>
        <translation>Dashboard</translation>
    </message>
    <message>
        <source>dock.data_lineage</source>
        <translation>Data Lineage</translation>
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
        <source>dock.findings</source>
        <translation>Findings</translation>
    </message>
    <message>
        <source>dock.flame</source>
        <translation>Flame Graph</translation>
    </message>
    <message>
        <source>dock.graph</source>
        <translation>Graph</translation>
    </message>
    <message>
        <source>dock.histograms</source>
        <translation>Histograms</translation>
    </message>
    <message>
        <source>dock.images</source>
        <translation>Images</translation>
    </message>
    <message>
        <source>dock.kernel_roofline</source>
        <translation>Kernel Roofline</translation>
    </message>
    <message>
        <source>dock.memory_workload</source>
        <translation>Memory Workload</translation>
    </message>
    <message>
        <source>dock.model_lineage</source>
        <translation>Model Lineage</translation>
    </message>
    <message>
        <source>dock.occupancy</source>
        <translation>Core Occupancy</translation>
    </message>
    <message>
        <source>dock.operator_info</source>
        <translation>Base Info</translation>
    </message>
    <message>
        <source>dock.roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>dock.runs</source>
        <translation>Runs</translation>
    </message>
    <message>
        <source>dock.scalars</source>
        <translation>Scalars</translation>
    </message>
    <message>
        <source>dock.slice_list</source>
        <translation>Slice List</translation>
    </message>
    <message>
        <source>dock.source</source>
        <translation>Source</translation>
    </message>
    <message>
        <source>dock.sql</source>
        <translation>SQL Console</translation>
    </message>
    <message>
        <source>dock.stalls</source>
        <translation>Stall Reasons</translation>
    </message>
    <message>
        <source>dock.step_changes</source>
        <translation>Step Changes</translation>
    </message>
    <message>
        <source>dock.step_profile</source>
        <translation>Profiler</translation>
    </message>
    <message>
        <source>dock.system_view</source>
        <translation>System View</translation>
    </message>
    <message>
        <source>dock.tensors</source>
        <translation>Tensors</translation>
    </message>
    <message>
        <source>dock.texts</source>
        <translation>Text</translation>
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
        <source>expert.aclnn_from</source>
        <translation>A kernel is listed if the whole profile runs it {least} times or more.</translation>
    </message>
    <message>
        <source>expert.avoid_aicpu</source>
        <translation>It took {limit} µs or more on the AI CPU. Change the code so that it avoids this operator.</translation>
    </message>
    <message>
        <source>expert.batch_aclnn</source>
        <translation>It runs {count} times in the profile. If the device idles between runs, batch the calls, fuse them or use graph mode; if not, leave it.</translation>
    </message>
    <message>
        <source>expert.compiles</source>
        <translation>Calls of {api} in the whole profile: {count}. They are listed from {least} on.</translation>
    </message>
    <message>
        <source>expert.convert_types</source>
        <translation>Convert {found} to a type that the AI Core supports. Inputs: {inputs}. Outputs: {outputs}.</translation>
    </message>
    <message>
        <source>expert.dropped.notes</source>
        <translation>The frequency dropped by more than {limit} %, which slows the kernels that ran then. Check the device's temperature and power limit with npu-smi.</translation>
    </message>
    <message>
        <source>expert.dropped.problem</source>
        <translation>Yes</translation>
    </message>
    <message>
        <source>expert.fuse</source>
        <translation>Replace these {count} kernels with the fused operator {fused}, and check that the results still agree.</translation>
    </message>
    <message>
        <source>expert.no_kernel_types</source>
        <translation>The profile does not give its kernels' types and cores, so this rule could not check them. To record them, use profiler_level Level1 or higher.</translation>
    </message>
    <message>
        <source>expert.no_streams</source>
        <translation>The profile does not say which stream each kernel ran on. All were taken as one stream, so check that a run's kernels belong together.</translation>
    </message>
    <message>
        <source>expert.replace_aicpu</source>
        <translation>Replace this {type} with an equivalent that runs on the AI Core, such as a mask with torch.where, or index_select.</translation>
    </message>
    <message>
        <source>expert.steady.notes</source>
        <translation>The frequency dropped by no more than {limit} %. Nothing needs doing.</translation>
    </message>
    <message>
        <source>expert.steady.problem</source>
        <translation>No</translation>
    </message>
    <message>
        <source>expert.stop_compiling</source>
        <translation>Turn off online compilation: call torch_npu.npu.set_compile_mode(jit_compile=False) before the model runs.</translation>
    </message>
    <message>
        <source>expert.use_api</source>
        <translation>Call {api} instead, and check that the results still agree.</translation>
    </message>
    <message>
        <source>expert.use_api_since</source>
        <translation>Call {api} instead, and check that the results still agree. It needs CANN {version} or later.</translation>
    </message>
    <message>
        <source>expert.use_optimizer</source>
        <translation>Replace {optimizer} with {fused}, if the device has memory to spare.</translation>
    </message>
    <message>
        <source>explorer.baseline</source>
        <translation>{title} (baseline)</translation>
    </message>
    <message>
        <source>explorer.demo</source>
        <translation>Demo (synthetic)</translation>
    </message>
    <message>
        <source>explorer.load_all</source>
        <translation>Load all (+{count})</translation>
    </message>
    <message>
        <source>explorer.not_loaded</source>
        <translation>Not loaded yet. Click to load it.</translation>
    </message>
    <message>
        <source>explorer.runs</source>
        <translation>Training runs ({count})</translation>
    </message>
    <message>
        <source>file.exists</source>
        <translation>{path} exists already, and was left alone. Choose another name.</translation>
    </message>
    <message>
        <source>file.folder</source>
        <translation>Folder:</translation>
    </message>
    <message>
        <source>file.save</source>
        <translation>Save As</translation>
    </message>
    <message>
        <source>file.type</source>
        <translation>File type:</translation>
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
        <source>finding.affinity_api.advice</source>
        <translation>Make that call instead, and check that the results still agree.</translation>
    </message>
    <message>
        <source>finding.affinity_api.chief</source>
        <translation>Those for {name} have {name_time} of the time.</translation>
    </message>
    <message>
        <source>finding.affinity_api.evidence</source>
        <translation>The device waited {time} while the host ran operators that one torch_npu call could replace. Places: {count}.</translation>
    </message>
    <message>
        <source>finding.affinity_api.title</source>
        <translation>Operators with an affinity API</translation>
    </message>
    <message>
        <source>finding.affinity_optimizer.advice</source>
        <translation>Use the fused optimizer, if the device has memory to spare.</translation>
    </message>
    <message>
        <source>finding.affinity_optimizer.chief</source>
        <translation>The fused version is {name}.</translation>
    </message>
    <message>
        <source>finding.affinity_optimizer.evidence</source>
        <translation>The device waited {time} for the host during optimizer steps.</translation>
    </message>
    <message>
        <source>finding.affinity_optimizer.title</source>
        <translation>Optimizer has a fused version</translation>
    </message>
    <message>
        <source>finding.aicpu.advice</source>
        <translation>Use an equivalent operator, or a data type that the AI Core supports. The table has advice for each.</translation>
    </message>
    <message>
        <source>finding.aicpu.chief</source>
        <translation>{name} took {name_time}.</translation>
    </message>
    <message>
        <source>finding.aicpu.evidence</source>
        <translation>Kernels that could avoid the AI CPU ran there for {time}. Runs: {count}.</translation>
    </message>
    <message>
        <source>finding.aicpu.title</source>
        <translation>Kernels on the AI CPU</translation>
    </message>
    <message>
        <source>finding.clock_skew.advice</source>
        <translation>Align the clocks before you compare ranks on the timeline, and synchronise the hosts with NTP or PTP.</translation>
    </message>
    <message>
        <source>finding.clock_skew.evidence</source>
        <translation>By the ends of matched collectives, the clock of rank {rank} is {offset} {direction} the others'. That costs no time, but shifts its lanes.</translation>
    </message>
    <message>
        <source>finding.clock_skew.title</source>
        <translation>Clocks disagree</translation>
    </message>
    <message>
        <source>finding.data_loading.advice</source>
        <translation>Raise num_workers and prefetch_factor, set pin_memory and persistent_workers, and check how fast the storage is.</translation>
    </message>
    <message>
        <source>finding.data_loading.evidence</source>
        <translation>The device had no work for {time} while the host waited for the DataLoader. Batches: {count}; the longest wait was {longest}.</translation>
    </message>
    <message>
        <source>finding.data_loading.reason</source>
        <translation>Waiting for the DataLoader explains {reason_time}.</translation>
    </message>
    <message>
        <source>finding.data_loading.title</source>
        <translation>Idle while data loads</translation>
    </message>
    <message>
        <source>finding.exposed_communication.advice</source>
        <translation>Start it earlier or in smaller buckets so that it overlaps computing, send less (lower precision, gradient accumulation), and check the links' bandwidth.</translation>
    </message>
    <message>
        <source>finding.exposed_communication.chief</source>
        <translation>{name} has {name_time} of it.</translation>
    </message>
    <message>
        <source>finding.exposed_communication.evidence</source>
        <translation>Communication ran for {time} with no computing to hide it. Operations: {count}; the longest stretch was {longest}.</translation>
    </message>
    <message>
        <source>finding.exposed_communication.title</source>
        <translation>Exposed communication</translation>
    </message>
    <message>
        <source>finding.exposed_communication.waiting</source>
        <translation>For {waiting} of the exposed time, nothing was sent: it only waited for other ranks.</translation>
    </message>
    <message>
        <source>finding.exposed_communication.waiting_advice</source>
        <translation>Find the rank that arrives last: open the profiles of all ranks of the group together, over several steps.</translation>
    </message>
    <message>
        <source>finding.exposed_copies.advice</source>
        <translation>Prefetch inputs from pinned memory on a stream of their own, and remove copies within the device, such as needless clone() and contiguous().</translation>
    </message>
    <message>
        <source>finding.exposed_copies.chief</source>
        <translation>{name} has {name_time} of it.</translation>
    </message>
    <message>
        <source>finding.exposed_copies.evidence</source>
        <translation>Copies and fills ran for {time} with nothing else running. Operations: {count}.</translation>
    </message>
    <message>
        <source>finding.exposed_copies.title</source>
        <translation>Exposed memory copies</translation>
    </message>
    <message>
        <source>finding.frequency_drop.advice</source>
        <translation>Check the device's temperature and power limit with npu-smi, and move the job if one card keeps throttling.</translation>
    </message>
    <message>
        <source>finding.frequency_drop.evidence</source>
        <translation>The clock fell from {most} MHz to {least} MHz while kernels ran. The missing cycles make up {time} of their time.</translation>
    </message>
    <message>
        <source>finding.frequency_drop.reason</source>
        <translation>A lower AI Core frequency explains {reason_time}.</translation>
    </message>
    <message>
        <source>finding.frequency_drop.title</source>
        <translation>AI Core frequency drop</translation>
    </message>
    <message>
        <source>finding.frequent_aclnn.advice</source>
        <translation>Batch the calls, fuse them or use graph mode.</translation>
    </message>
    <message>
        <source>finding.frequent_aclnn.chief</source>
        <translation>Waiting for {name} took {name_time}.</translation>
    </message>
    <message>
        <source>finding.frequent_aclnn.evidence</source>
        <translation>The device waited {time} for launches of aclnn kernels that run often.</translation>
    </message>
    <message>
        <source>finding.frequent_aclnn.title</source>
        <translation>Frequent aclnn kernels</translation>
    </message>
    <message>
        <source>finding.fusion.advice</source>
        <translation>Call the fused operator, and check that the results still agree.</translation>
    </message>
    <message>
        <source>finding.fusion.chief</source>
        <translation>Those for {name} took {name_time}.</translation>
    </message>
    <message>
        <source>finding.fusion.evidence</source>
        <translation>Runs of kernels that one fused operator could replace took {time}. Runs: {count}.</translation>
    </message>
    <message>
        <source>finding.fusion.title</source>
        <translation>Kernels that could be fused</translation>
    </message>
    <message>
        <source>finding.garbage_collection.advice</source>
        <translation>Call gc.freeze() after set-up, or turn automatic collection off and collect at the same step on all ranks.</translation>
    </message>
    <message>
        <source>finding.garbage_collection.evidence</source>
        <translation>The device had no work for {time} while Python collected garbage. Collections: {count}; the longest wait was {longest}.</translation>
    </message>
    <message>
        <source>finding.garbage_collection.reason</source>
        <translation>Garbage collection explains {reason_time}.</translation>
    </message>
    <message>
        <source>finding.garbage_collection.title</source>
        <translation>Idle during garbage collection</translation>
    </message>
    <message>
        <source>finding.late_launch.advice</source>
        <translation>See what the host does in the gaps. Try larger batches, less Python per operator, graph mode or binding cores. Recording stacks and shapes slows the host too.</translation>
    </message>
    <message>
        <source>finding.late_launch.chief</source>
        <translation>Waiting for {name} took {name_time}.</translation>
    </message>
    <message>
        <source>finding.late_launch.evidence</source>
        <translation>The device was idle for {time} because its next task had not been launched yet. Gaps: {count}; the longest was {longest}.</translation>
    </message>
    <message>
        <source>finding.late_launch.reason</source>
        <translation>Late launches explain {reason_time}.</translation>
    </message>
    <message>
        <source>finding.late_launch.title</source>
        <translation>Idle until the host launches</translation>
    </message>
    <message>
        <source>finding.online_compilation.advice</source>
        <translation>Call torch_npu.npu.set_compile_mode(jit_compile=False) before the model runs.</translation>
    </message>
    <message>
        <source>finding.online_compilation.evidence</source>
        <translation>The device waited {time} for calls that may compile an operator. Calls: {count}.</translation>
    </message>
    <message>
        <source>finding.online_compilation.title</source>
        <translation>Idle during online compilation</translation>
    </message>
    <message>
        <source>finding.other_idle.advice</source>
        <translation>Short gaps are the cost of starting a task. In long ones, look for a wait on an event or another stream, or for tasks that were not recorded.</translation>
    </message>
    <message>
        <source>finding.other_idle.evidence</source>
        <translation>The device was idle for {time} although its next task had been launched, or the profile has no launch for it. Gaps: {count}; the longest was {longest}.</translation>
    </message>
    <message>
        <source>finding.other_idle.title</source>
        <translation>Idle for other reasons</translation>
    </message>
    <message>
        <source>finding.outlier_step.advice</source>
        <translation>Compare it with a neighbour. Look for a checkpoint, an evaluation, logging, or a batch of another size.</translation>
    </message>
    <message>
        <source>finding.outlier_step.evidence</source>
        <translation>Step {step} took {step_time}, against a usual {usual}. No other finding explains {longest} of that, mostly {state}. Such steps: {count} of {steps}.</translation>
    </message>
    <message>
        <source>finding.outlier_step.title</source>
        <translation>Outlier steps</translation>
    </message>
    <message>
        <source>finding.slow_link.advice</source>
        <translation>Check the link's ports, cables and switch for errors and retransmissions, and whether other traffic shares it.</translation>
    </message>
    <message>
        <source>finding.slow_link.between</source>
        <translation>{transport} from rank {source} to rank {target} ran at {speed} GB/s, against a usual {usual_speed} GB/s. That added {delay} to its transfers.</translation>
    </message>
    <message>
        <source>finding.slow_link.from</source>
        <translation>{transport} transfers of rank {source} ran at {speed} GB/s, against a usual {usual_speed} GB/s. That added {delay} to them.</translation>
    </message>
    <message>
        <source>finding.slow_link.group</source>
        <translation>Transfers in the group {group} took {factor} times as long as in groups like it, which added {delay}. The profile does not tell on which link.</translation>
    </message>
    <message>
        <source>finding.slow_link.pair</source>
        <translation>Transfers between ranks {source} and {target} took {delay} longer than those of pairs like them.</translation>
    </message>
    <message>
        <source>finding.slow_link.rank</source>
        <translation>The groups of rank {source} transferred more slowly than groups like them, by {delay} in all.</translation>
    </message>
    <message>
        <source>finding.slow_link.title</source>
        <translation>Slow link</translation>
    </message>
    <message>
        <source>finding.slow_rank.compute.advice</source>
        <translation>Compare its kernels with another rank's. More of them, or larger shapes, mean uneven load; the same but slower mean the device.</translation>
    </message>
    <message>
        <source>finding.slow_rank.compute.evidence</source>
        <translation>Its kernels took longer than those of the others.</translation>
    </message>
    <message>
        <source>finding.slow_rank.evidence</source>
        <translation>Rank {rank} arrived last at {last} of {matched} collectives, and held up the job by {delay}.</translation>
    </message>
    <message>
        <source>finding.slow_rank.for.compute</source>
        <translation>Slow rank: its kernels</translation>
    </message>
    <message>
        <source>finding.slow_rank.for.data_loading</source>
        <translation>Slow rank: data loading</translation>
    </message>
    <message>
        <source>finding.slow_rank.for.frequency_drop</source>
        <translation>Slow rank: frequency drop</translation>
    </message>
    <message>
        <source>finding.slow_rank.for.garbage_collection</source>
        <translation>Slow rank: garbage collection</translation>
    </message>
    <message>
        <source>finding.slow_rank.for.host</source>
        <translation>Slow rank: its host</translation>
    </message>
    <message>
        <source>finding.slow_rank.for.late_launch</source>
        <translation>Slow rank: late launches</translation>
    </message>
    <message>
        <source>finding.slow_rank.for.synchronization</source>
        <translation>Slow rank: synchronising calls</translation>
    </message>
    <message>
        <source>finding.slow_rank.host.advice</source>
        <translation>See what its host did before the collective. Look for work that only this rank does, and for other processes on its cores.</translation>
    </message>
    <message>
        <source>finding.slow_rank.host.evidence</source>
        <translation>Its device sat idle, waiting for its host.</translation>
    </message>
    <message>
        <source>finding.slow_rank.title</source>
        <translation>Slow rank</translation>
    </message>
    <message>
        <source>finding.synchronization.advice</source>
        <translation>Keep values on the device: avoid .item(), .cpu(), printed tensors and branches on tensors within a step, and copy with non_blocking=True.</translation>
    </message>
    <message>
        <source>finding.synchronization.chief</source>
        <translation>Of that time, {name_time} came after {name}.</translation>
    </message>
    <message>
        <source>finding.synchronization.evidence</source>
        <translation>The host waited for the device, which emptied its queue and left it idle for {time}. Calls: {count}.</translation>
    </message>
    <message>
        <source>finding.synchronization.reason</source>
        <translation>Synchronising calls explain {reason_time}.</translation>
    </message>
    <message>
        <source>finding.synchronization.title</source>
        <translation>Idle after synchronising calls</translation>
    </message>
    <message>
        <source>finding.tiny_kernels.advice</source>
        <translation>Do the same work with fewer kernels: a fused or foreach optimizer, torch.compile, or a captured graph.</translation>
    </message>
    <message>
        <source>finding.tiny_kernels.evidence</source>
        <translation>{kernels} kernels under {limit} each ran in swarms, and took {time} with the gaps between them. The commonest is {commonest}.</translation>
    </message>
    <message>
        <source>finding.tiny_kernels.title</source>
        <translation>Swarms of tiny kernels</translation>
    </message>
    <message>
        <source>finding.warm_up.advice</source>
        <translation>This is probably not the job's usual state. To be sure, profile several steps after a few of warm-up.</translation>
    </message>
    <message>
        <source>finding.warm_up.evidence</source>
        <translation>{time} went by before a capture's first task, before kernels' first runs, or in a first step that is longer than the rest.</translation>
    </message>
    <message>
        <source>finding.warm_up.title</source>
        <translation>Warm-up and profiler start-up</translation>
    </message>
    <message>
        <source>findings.all_examined</source>
        <translation>all {count} ranks examined</translation>
    </message>
    <message>
        <source>findings.all_shared</source>
        <translation>All of that time counts under other findings.</translation>
    </message>
    <message>
        <source>findings.click</source>
        <translation>Click to show the place on the timeline.</translation>
    </message>
    <message>
        <source>findings.comparing</source>
        <translation>Comparing ranks… {percent} %</translation>
    </message>
    <message>
        <source>findings.direction.ahead</source>
        <translation>ahead of</translation>
    </message>
    <message>
        <source>findings.direction.behind</source>
        <translation>behind</translation>
    </message>
    <message>
        <source>findings.empty</source>
        <translation>Open a profile to see why its job is slow.</translation>
    </message>
    <message>
        <source>findings.examining</source>
        <translation>Looking for what slows the job…</translation>
    </message>
    <message>
        <source>findings.lag</source>
        <translation>Another {lag} counts under Slow rank.</translation>
    </message>
    <message>
        <source>findings.meaning</source>
        <translation>Time at stake is measured device time, and no two findings share any of it. It is not a promised speed-up: removing one cause can expose another.</translation>
    </message>
    <message>
        <source>findings.minor</source>
        <translation>Minor findings ({count})</translation>
    </message>
    <message>
        <source>findings.needs_ranks</source>
        <translation>These files only summarise the ranks. For the causes within a rank, open its profile too.</translation>
    </message>
    <message>
        <source>findings.nothing</source>
        <translation>Nothing stands out: warm-up aside, no cause takes 2 % of the time.</translation>
    </message>
    <message>
        <source>findings.on_rank</source>
        <translation>Rank {rank} has the most. {evidence}</translation>
    </message>
    <message>
        <source>findings.open</source>
        <translation>Open {name}</translation>
    </message>
    <message>
        <source>findings.rank</source>
        <translation>rank {ranks}</translation>
    </message>
    <message>
        <source>findings.ranks</source>
        <translation>ranks {ranks}</translation>
    </message>
    <message>
        <source>findings.scope.all</source>
        <translation>Mean of {total} devices, over {time}.</translation>
    </message>
    <message>
        <source>findings.scope.none</source>
        <translation>Only the comparison of ranks: the profile has no tasks to examine.</translation>
    </message>
    <message>
        <source>findings.scope.one</source>
        <translation>Examined {time} of the device's time.</translation>
    </message>
    <message>
        <source>findings.scope.some</source>
        <translation>Mean of {count} of {total} devices, over {time}. Ranks examined: {ranks}.</translation>
    </message>
    <message>
        <source>findings.sentences</source>
        <translation>{first} {second}</translation>
    </message>
    <message>
        <source>findings.shared</source>
        <translation>Of the {time}, {shared} counts under other findings.</translation>
    </message>
    <message>
        <source>findings.state.communicating</source>
        <translation>communication</translation>
    </message>
    <message>
        <source>findings.state.computing</source>
        <translation>computing</translation>
    </message>
    <message>
        <source>findings.state.copying</source>
        <translation>copies</translation>
    </message>
    <message>
        <source>findings.state.idle</source>
        <translation>idle time</translation>
    </message>
    <message>
        <source>findings.step</source>
        <translation>step {step}</translation>
    </message>
    <message>
        <source>findings.stopped</source>
        <translation>The ranks were not compared. Compare them</translation>
    </message>
    <message>
        <source>findings.try</source>
        <translation>Try: {advice}</translation>
    </message>
    <message>
        <source>flame.bottom_up</source>
        <translation>Bottom-up</translation>
    </message>
    <message>
        <source>flame.bottom_up_tip</source>
        <translation>Names lie above their callers. Width is self time.</translation>
    </message>
    <message>
        <source>flame.caption_tip</source>
        <translation>The graph follows the timeline: drag a box, click a slice, or double-click one for all of its name. With nothing selected, it shows the whole profile. Click a frame to zoom in, and press Esc to go back.</translation>
    </message>
    <message>
        <source>flame.copy_name</source>
        <translation>Copy name</translation>
    </message>
    <message>
        <source>flame.empty</source>
        <translation>Nothing here takes time.
Drag a box over slices on the timeline, click a slice, or press Esc for the whole profile.</translation>
    </message>
    <message>
        <source>flame.first_rows</source>
        <translation>first {count} rows</translation>
    </message>
    <message>
        <source>flame.found</source>
        <translation>Names: {count} · {share}</translation>
    </message>
    <message>
        <source>flame.found_tip</source>
        <translation>How many names match, and their share of the whole graph: by total time top-down, and by self time bottom-up. Each top frame gives the share within it.</translation>
    </message>
    <message>
        <source>flame.layer.async</source>
        <translation>{name} (async)</translation>
    </message>
    <message>
        <source>flame.layer.device</source>
        <translation>Device: {name}</translation>
    </message>
    <message>
        <source>flame.layer.host</source>
        <translation>Host: {name}</translation>
    </message>
    <message>
        <source>flame.layer.stack</source>
        <translation>{name} stack (overlaps operators)</translation>
    </message>
    <message>
        <source>flame.layer_matches</source>
        <translation>{share} match</translation>
    </message>
    <message>
        <source>flame.narrow</source>
        <translation>{count} narrow frames</translation>
    </message>
    <message>
        <source>flame.not_found</source>
        <translation>No match</translation>
    </message>
    <message>
        <source>flame.of.area</source>
        <translation>Selected area, {length}</translation>
    </message>
    <message>
        <source>flame.of.loaded</source>
        <translation>Whole profile, the {count} of {all} ranks that are loaded</translation>
    </message>
    <message>
        <source>flame.of.name</source>
        <translation>Every {name}, with what it calls</translation>
    </message>
    <message>
        <source>flame.of.profile</source>
        <translation>Whole profile</translation>
    </message>
    <message>
        <source>flame.of.ranks</source>
        <translation>Whole profile, {count} ranks merged</translation>
    </message>
    <message>
        <source>flame.of.slice</source>
        <translation>Selected slice {name}, with what it calls</translation>
    </message>
    <message>
        <source>flame.reset</source>
        <translation>Reset zoom</translation>
    </message>
    <message>
        <source>flame.search</source>
        <translation>Highlight names</translation>
    </message>
    <message>
        <source>flame.show_longest</source>
        <translation>Show longest on the timeline</translation>
    </message>
    <message>
        <source>flame.tip.calls</source>
        <translation>Calls: {count}</translation>
    </message>
    <message>
        <source>flame.tip.layer</source>
        <translation>Top frames run side by side, so their times do not add up. A short one is widened.</translation>
    </message>
    <message>
        <source>flame.tip.narrow</source>
        <translation>Zoom in to widen them. The Call Tree table lists every frame.</translation>
    </message>
    <message>
        <source>flame.tip.own</source>
        <translation>Self: {time}</translation>
    </message>
    <message>
        <source>flame.tip.share</source>
        <translation>{share} of {name}</translation>
    </message>
    <message>
        <source>flame.tip.through</source>
        <translation>{name}, when called by way of this:</translation>
    </message>
    <message>
        <source>flame.tip.total</source>
        <translation>Total: {time}</translation>
    </message>
    <message>
        <source>flame.top_down</source>
        <translation>Top-down</translation>
    </message>
    <message>
        <source>flame.top_down_tip</source>
        <translation>Callers lie above what they call. Width is total time.</translation>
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
        <source>graph.attributes</source>
        <translation>Attributes ({count})</translation>
    </message>
    <message>
        <source>graph.children</source>
        <translation>Children</translation>
    </message>
    <message>
        <source>graph.control_inputs</source>
        <translation>Control: runs after ({count})</translation>
    </message>
    <message>
        <source>graph.control_outputs</source>
        <translation>Control: runs before ({count})</translation>
    </message>
    <message>
        <source>graph.data</source>
        <translation>Data graph</translation>
    </message>
    <message>
        <source>graph.edges</source>
        <translation>{count} edges</translation>
    </message>
    <message>
        <source>graph.empty</source>
        <translation>No operator is left to draw.</translation>
    </message>
    <message>
        <source>graph.fact.consts</source>
        <translation>Constants</translation>
    </message>
    <message>
        <source>graph.fact.control_entries</source>
        <translation>Control dependencies</translation>
    </message>
    <message>
        <source>graph.fact.damaged</source>
        <translation>Damaged attributes</translation>
    </message>
    <message>
        <source>graph.fact.description</source>
        <translation>Description</translation>
    </message>
    <message>
        <source>graph.fact.device</source>
        <translation>Device</translation>
    </message>
    <message>
        <source>graph.fact.distinct_op_to_op_edges</source>
        <translation>Edges between operators</translation>
    </message>
    <message>
        <source>graph.fact.domain</source>
        <translation>Domain</translation>
    </message>
    <message>
        <source>graph.fact.format</source>
        <translation>Format</translation>
    </message>
    <message>
        <source>graph.fact.function</source>
        <translation>Function</translation>
    </message>
    <message>
        <source>graph.fact.gives</source>
        <translation>Output names</translation>
    </message>
    <message>
        <source>graph.fact.graph</source>
        <translation>Graph</translation>
    </message>
    <message>
        <source>graph.fact.id</source>
        <translation>ID</translation>
    </message>
    <message>
        <source>graph.fact.input_entries</source>
        <translation>Inputs of operators</translation>
    </message>
    <message>
        <source>graph.fact.inputs</source>
        <translation>Inputs</translation>
    </message>
    <message>
        <source>graph.fact.instance</source>
        <translation>Instance</translation>
    </message>
    <message>
        <source>graph.fact.name</source>
        <translation>Name in the file</translation>
    </message>
    <message>
        <source>graph.fact.op_nodes</source>
        <translation>Operators</translation>
    </message>
    <message>
        <source>graph.fact.opset</source>
        <translation>Opset</translation>
    </message>
    <message>
        <source>graph.fact.output_i</source>
        <translation>Output index</translation>
    </message>
    <message>
        <source>graph.fact.outputs</source>
        <translation>Outputs</translation>
    </message>
    <message>
        <source>graph.fact.parameter_elements</source>
        <translation>Parameter elements</translation>
    </message>
    <message>
        <source>graph.fact.parameters</source>
        <translation>Parameters</translation>
    </message>
    <message>
        <source>graph.fact.producer</source>
        <translation>Producer</translation>
    </message>
    <message>
        <source>graph.fact.source</source>
        <translation>Source line</translation>
    </message>
    <message>
        <source>graph.fact.stored_in</source>
        <translation>Stored in</translation>
    </message>
    <message>
        <source>graph.fact.types</source>
        <translation>Most common types</translation>
    </message>
    <message>
        <source>graph.gesture.open</source>
        <translation>Open or close</translation>
    </message>
    <message>
        <source>graph.gesture.open_keys</source>
        <translation>Double click; Enter</translation>
    </message>
    <message>
        <source>graph.gesture.pan</source>
        <translation>Pan</translation>
    </message>
    <message>
        <source>graph.gesture.pan_keys</source>
        <translation>Drag; arrow keys</translation>
    </message>
    <message>
        <source>graph.gesture.select</source>
        <translation>Describe a node</translation>
    </message>
    <message>
        <source>graph.gesture.select_keys</source>
        <translation>Click</translation>
    </message>
    <message>
        <source>graph.gesture.zoom</source>
        <translation>Zoom</translation>
    </message>
    <message>
        <source>graph.gesture.zoom_keys</source>
        <translation>Wheel; + and −</translation>
    </message>
    <message>
        <source>graph.gives</source>
        <translation>Output shape</translation>
    </message>
    <message>
        <source>graph.guide.done</source>
        <translation>Done</translation>
    </message>
    <message>
        <source>graph.guide.edges.text</source>
        <translation>Data flows down, and an edge names its shape or how many edges it merges. A control edge only fixes the order. Where closed scopes feed each other, one edge leads back up.</translation>
    </message>
    <message>
        <source>graph.guide.edges.title</source>
        <translation>Edges</translation>
    </message>
    <message>
        <source>graph.guide.moving.text</source>
        <translation>Drag to pan, and turn the wheel to zoom. Double-click a box to look inside. Click a node to see its inputs and outputs on the right, where each leads to its node.</translation>
    </message>
    <message>
        <source>graph.guide.moving.title</source>
        <translation>Getting around</translation>
    </message>
    <message>
        <source>graph.guide.next</source>
        <translation>Next</translation>
    </message>
    <message>
        <source>graph.guide.nodes.text</source>
        <translation>A namespace is a part of the model: Default is the forward pass with the optimizer, Gradients the backward pass. An aggregation holds many nodes of one type. A virtual node stands for one elsewhere; click it to go there.</translation>
    </message>
    <message>
        <source>graph.guide.nodes.title</source>
        <translation>Nodes</translation>
    </message>
    <message>
        <source>graph.guide.skip</source>
        <translation>Skip</translation>
    </message>
    <message>
        <source>graph.hits</source>
        <translation>{count} found</translation>
    </message>
    <message>
        <source>graph.inputs</source>
        <translation>Inputs ({count})</translation>
    </message>
    <message>
        <source>graph.kind.aggregation</source>
        <translation>Aggregation</translation>
    </message>
    <message>
        <source>graph.kind.back</source>
        <translation>Edge leading back</translation>
    </message>
    <message>
        <source>graph.kind.constant</source>
        <translation>Constant</translation>
    </message>
    <message>
        <source>graph.kind.control</source>
        <translation>Control edge</translation>
    </message>
    <message>
        <source>graph.kind.data</source>
        <translation>Data edge</translation>
    </message>
    <message>
        <source>graph.kind.namespace</source>
        <translation>Namespace</translation>
    </message>
    <message>
        <source>graph.kind.operator</source>
        <translation>Operator</translation>
    </message>
    <message>
        <source>graph.kind.parameter</source>
        <translation>Parameter</translation>
    </message>
    <message>
        <source>graph.kind.virtual</source>
        <translation>Virtual node</translation>
    </message>
    <message>
        <source>graph.model</source>
        <translation>Model graph</translation>
    </message>
    <message>
        <source>graph.more</source>
        <translation>{count} more</translation>
    </message>
    <message>
        <source>graph.name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>graph.no_such_node</source>
        <translation>The graph has no operator named {name}.</translation>
    </message>
    <message>
        <source>graph.operator_count</source>
        <translation>Operators</translation>
    </message>
    <message>
        <source>graph.operators</source>
        <translation>{count} operators</translation>
    </message>
    <message>
        <source>graph.outputs</source>
        <translation>Outputs ({count})</translation>
    </message>
    <message>
        <source>graph.path</source>
        <translation>Path</translation>
    </message>
    <message>
        <source>graph.reading</source>
        <translation>Reading the graph…</translation>
    </message>
    <message>
        <source>graph.scaled</source>
        <translation>At full size {path} would be too large for a PNG, so it was saved at {percent}%. SVG keeps every detail.</translation>
    </message>
    <message>
        <source>graph.search</source>
        <translation>Find a node by name or type</translation>
    </message>
    <message>
        <source>graph.time</source>
        <translation>Time per step</translation>
    </message>
    <message>
        <source>graph.tuple</source>
        <translation>{count} outputs</translation>
    </message>
    <message>
        <source>graph.type</source>
        <translation>Type</translation>
    </message>
    <message>
        <source>graph_files.lost_inputs</source>
        <translation>Inputs that name nothing in the graph, and are left out: {count}</translation>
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
        <source>hardware.breakdown</source>
        <translation>CPU time by state</translation>
    </message>
    <message>
        <source>hardware.chips</source>
        <translation>Ascend Processors ({count})</translation>
    </message>
    <message>
        <source>hardware.core</source>
        <translation>Core {core}</translation>
    </message>
    <message>
        <source>hardware.cpu</source>
        <translation>CPU ×{count}: {busy} % busy</translation>
    </message>
    <message>
        <source>hardware.cpu_state.dpc</source>
        <translation>Serving deferred procedure calls. It is part of system.</translation>
    </message>
    <message>
        <source>hardware.cpu_state.guest</source>
        <translation>Running a virtual machine. It is part of user.</translation>
    </message>
    <message>
        <source>hardware.cpu_state.guest_nice</source>
        <translation>Running a virtual machine of lowered priority. It is part of nice.</translation>
    </message>
    <message>
        <source>hardware.cpu_state.idle</source>
        <translation>Nothing to do.</translation>
    </message>
    <message>
        <source>hardware.cpu_state.interrupt</source>
        <translation>Serving hardware interrupts. It is part of system.</translation>
    </message>
    <message>
        <source>hardware.cpu_state.iowait</source>
        <translation>Idle while waiting for input or output.</translation>
    </message>
    <message>
        <source>hardware.cpu_state.irq</source>
        <translation>Serving hardware interrupts.</translation>
    </message>
    <message>
        <source>hardware.cpu_state.nice</source>
        <translation>Running programs of lowered priority in user mode.</translation>
    </message>
    <message>
        <source>hardware.cpu_state.softirq</source>
        <translation>Serving software interrupts.</translation>
    </message>
    <message>
        <source>hardware.cpu_state.steal</source>
        <translation>Given to other virtual machines by the host.</translation>
    </message>
    <message>
        <source>hardware.cpu_state.system</source>
        <translation>Running the kernel.</translation>
    </message>
    <message>
        <source>hardware.cpu_state.user</source>
        <translation>Running programs in user mode.</translation>
    </message>
    <message>
        <source>hardware.failure.no_table</source>
        <translation>npu-smi listed no chip.</translation>
    </message>
    <message>
        <source>hardware.failure.start</source>
        <translation>npu-smi could not be started: {cause}</translation>
    </message>
    <message>
        <source>hardware.failure.status</source>
        <translation>npu-smi failed with status {status}. {said}</translation>
    </message>
    <message>
        <source>hardware.failure.timeout</source>
        <translation>npu-smi did not answer within {seconds} s.</translation>
    </message>
    <message>
        <source>hardware.failure.unread</source>
        <translation>Entries of npu-smi that could not be read: {count}.</translation>
    </message>
    <message>
        <source>hardware.heading.ai_core_percent</source>
        <translation>AI Core</translation>
    </message>
    <message>
        <source>hardware.heading.all_cores_percent</source>
        <translation>All Cores</translation>
    </message>
    <message>
        <source>hardware.heading.bus_id</source>
        <translation>Bus ID</translation>
    </message>
    <message>
        <source>hardware.heading.chip</source>
        <translation>Chip</translation>
    </message>
    <message>
        <source>hardware.heading.core_percent</source>
        <translation>Core {core}</translation>
    </message>
    <message>
        <source>hardware.heading.cpu_state</source>
        <translation>State</translation>
    </message>
    <message>
        <source>hardware.heading.health</source>
        <translation>Health</translation>
    </message>
    <message>
        <source>hardware.heading.ip_address</source>
        <translation>IP Address</translation>
    </message>
    <message>
        <source>hardware.heading.memory_mb</source>
        <translation>Memory (MB)</translation>
    </message>
    <message>
        <source>hardware.heading.memory_percent</source>
        <translation>Memory</translation>
    </message>
    <message>
        <source>hardware.heading.name</source>
        <translation>Name</translation>
    </message>
    <message>
        <source>hardware.heading.npu</source>
        <translation>NPU</translation>
    </message>
    <message>
        <source>hardware.heading.physical_id</source>
        <translation>Device</translation>
    </message>
    <message>
        <source>hardware.heading.pid</source>
        <translation>PID</translation>
    </message>
    <message>
        <source>hardware.heading.power_w</source>
        <translation>Power (W)</translation>
    </message>
    <message>
        <source>hardware.heading.process</source>
        <translation>Process</translation>
    </message>
    <message>
        <source>hardware.heading.query</source>
        <translation>Query</translation>
    </message>
    <message>
        <source>hardware.heading.state</source>
        <translation>State</translation>
    </message>
    <message>
        <source>hardware.heading.temperature_c</source>
        <translation>Temp. (°C)</translation>
    </message>
    <message>
        <source>hardware.heading.total_mb</source>
        <translation>Total (MB)</translation>
    </message>
    <message>
        <source>hardware.heading.used_mb</source>
        <translation>Used (MB)</translation>
    </message>
    <message>
        <source>hardware.health.alarm</source>
        <translation>Major alarm</translation>
    </message>
    <message>
        <source>hardware.health.critical</source>
        <translation>Critical alarm</translation>
    </message>
    <message>
        <source>hardware.health.ok</source>
        <translation>Normal</translation>
    </message>
    <message>
        <source>hardware.health.unknown</source>
        <translation>Absent or not started</translation>
    </message>
    <message>
        <source>hardware.health.warning</source>
        <translation>Minor alarm</translation>
    </message>
    <message>
        <source>hardware.interval</source>
        <translation>Refresh every</translation>
    </message>
    <message>
        <source>hardware.interval_tip</source>
        <translation>From {low} to {high} seconds. Nothing is polled while this window is closed or minimised.</translation>
    </message>
    <message>
        <source>hardware.load</source>
        <translation>Core {core}: {busy} % busy</translation>
    </message>
    <message>
        <source>hardware.looking</source>
        <translation>Looking for Ascend processors…</translation>
    </message>
    <message>
        <source>hardware.measuring</source>
        <translation>Measuring…</translation>
    </message>
    <message>
        <source>hardware.memory</source>
        <translation>Memory</translation>
    </message>
    <message>
        <source>hardware.memory_tip</source>
        <translation>Available is what programs can still get without swapping. Others is neither used nor available, such as shared memory.</translation>
    </message>
    <message>
        <source>hardware.no_chips</source>
        <translation>No Ascend processor was found on this machine.</translation>
    </message>
    <message>
        <source>hardware.no_npu_smi</source>
        <translation>Chips are listed where the Ascend driver has installed npu-smi.</translation>
    </message>
    <message>
        <source>hardware.no_processes</source>
        <translation>npu-smi lists no process on any chip.</translation>
    </message>
    <message>
        <source>hardware.part.available</source>
        <translation>Available</translation>
    </message>
    <message>
        <source>hardware.part.others</source>
        <translation>Others</translation>
    </message>
    <message>
        <source>hardware.part.used</source>
        <translation>Used</translation>
    </message>
    <message>
        <source>hardware.processes</source>
        <translation>Processes ({count})</translation>
    </message>
    <message>
        <source>hardware.query.fresh</source>
        <translation>OK</translation>
    </message>
    <message>
        <source>hardware.query.stale</source>
        <translation>Failed; as at {time}</translation>
    </message>
    <message>
        <source>hardware.seconds</source>
        <translation> s</translation>
    </message>
    <message>
        <source>hardware.stale</source>
        <translation>Chips that show their last known values: {count} of {total}.</translation>
    </message>
    <message>
        <source>hardware.state.busy</source>
        <translation>Busy</translation>
    </message>
    <message>
        <source>hardware.state.free</source>
        <translation>Free</translation>
    </message>
    <message>
        <source>hardware.state.unavailable</source>
        <translation>Unavailable</translation>
    </message>
    <message>
        <source>hardware.status</source>
        <translation>{host}, at {time}</translation>
    </message>
    <message>
        <source>hardware.tip.ai_core_percent</source>
        <translation>How busy its AI Cores are.</translation>
    </message>
    <message>
        <source>hardware.tip.all_cores_percent</source>
        <translation>The share of the time of all cores since the last refresh.</translation>
    </message>
    <message>
        <source>hardware.tip.bus_id</source>
        <translation>Its PCIe address.</translation>
    </message>
    <message>
        <source>hardware.tip.chip</source>
        <translation>The chip on its card.</translation>
    </message>
    <message>
        <source>hardware.tip.core_percent</source>
        <translation>The same for the chosen core. Click a tile to choose another.</translation>
    </message>
    <message>
        <source>hardware.tip.cpu_state</source>
        <translation>Choose a row to read what it means.</translation>
    </message>
    <message>
        <source>hardware.tip.health</source>
        <translation>The gravest alarm that the chip has raised.</translation>
    </message>
    <message>
        <source>hardware.tip.ip_address</source>
        <translation>Of its RoCE port, from the driver’s DCMI library. Blank where that does not load, or no address is set.</translation>
    </message>
    <message>
        <source>hardware.tip.memory_mb</source>
        <translation>What it holds on this chip.</translation>
    </message>
    <message>
        <source>hardware.tip.memory_percent</source>
        <translation>The used share of its HBM, or of its memory where it has no HBM.</translation>
    </message>
    <message>
        <source>hardware.tip.name</source>
        <translation>The model of the chip.</translation>
    </message>
    <message>
        <source>hardware.tip.npu</source>
        <translation>The card, as npu-smi numbers it.</translation>
    </message>
    <message>
        <source>hardware.tip.physical_id</source>
        <translation>The number across all cards: Device or Phy-ID in npu-smi.</translation>
    </message>
    <message>
        <source>hardware.tip.pid</source>
        <translation>The id of the process.</translation>
    </message>
    <message>
        <source>hardware.tip.power_w</source>
        <translation>Blank where the chip does not report it.</translation>
    </message>
    <message>
        <source>hardware.tip.process</source>
        <translation>Blank where npu-smi cannot see its name.</translation>
    </message>
    <message>
        <source>hardware.tip.query</source>
        <translation>After a failed query, the row keeps the values of the time that it names.</translation>
    </message>
    <message>
        <source>hardware.tip.state</source>
        <translation>Free means that npu-smi lists no process on it. In a container it may not see all processes.</translation>
    </message>
    <message>
        <source>hardware.tip.temperature_c</source>
        <translation>The temperature of the chip.</translation>
    </message>
    <message>
        <source>hardware.tip.total_mb</source>
        <translation>All of its HBM, or of its memory where it has no HBM.</translation>
    </message>
    <message>
        <source>hardware.tip.used_mb</source>
        <translation>The driver itself holds some, even on a free chip.</translation>
    </message>
    <message>
        <source>hardware.title</source>
        <translation>Hardware Monitor</translation>
    </message>
    <message>
        <source>hardware.unwell</source>
        <translation>Not healthy (NPU/chip): {chips}</translation>
    </message>
    <message>
        <source>hint.export_cap</source>
        <translation>There are exactly 1,000,000 events, the default export limit of TensorFlow and XLA: later ones may be missing</translation>
    </message>
    <message>
        <source>hint.no_start_info</source>
        <translation>Ftrace is not on the profile's clock: no start_info file was found under a PROF_* folder. It is drawn from 0, as a separate run</translation>
    </message>
    <message>
        <source>histograms.angle.offset</source>
        <translation>Offset</translation>
    </message>
    <message>
        <source>histograms.angle.overlay</source>
        <translation>Overlay</translation>
    </message>
    <message>
        <source>histograms.centre</source>
        <translation>Bin centre</translation>
    </message>
    <message>
        <source>histograms.count</source>
        <translation>Count</translation>
    </message>
    <message>
        <source>histograms.damaged</source>
        <translation>Unreadable steps: {count}</translation>
    </message>
    <message>
        <source>histograms.depth</source>
        <translation>Depth axis</translation>
    </message>
    <message>
        <source>histograms.first</source>
        <translation>From</translation>
    </message>
    <message>
        <source>histograms.invalid</source>
        <translation>Steps with NaN or Inf: {count}</translation>
    </message>
    <message>
        <source>histograms.last</source>
        <translation>To</translation>
    </message>
    <message>
        <source>histograms.reading</source>
        <translation>{done} read</translation>
    </message>
    <message>
        <source>histograms.span</source>
        <translation>Steps {first} to {last}</translation>
    </message>
    <message>
        <source>histograms.thinned</source>
        <translation>{shown} of {all} drawn</translation>
    </message>
    <message>
        <source>histograms.thinned_tip</source>
        <translation>A long series is thinned evenly. The steps with the lowest value, the highest value and the first NaN or infinity are always drawn. Narrow the range with the sliders to see every step.</translation>
    </message>
    <message>
        <source>histograms.value</source>
        <translation>Value</translation>
    </message>
    <message>
        <source>histograms.view</source>
        <translation>Layout</translation>
    </message>
    <message>
        <source>hot_spots.all_cores</source>
        <translation>All cores</translation>
    </message>
    <message>
        <source>hot_spots.baseline_lacks</source>
        <translation>The baseline has no such data, so nothing is compared.</translation>
    </message>
    <message>
        <source>hot_spots.baseline_lacks_core</source>
        <translation>The baseline has no core {core}, so nothing is compared.</translation>
    </message>
    <message>
        <source>hot_spots.core_tip</source>
        <translation>Core. Over all cores, counts are summed.</translation>
    </message>
    <message>
        <source>hot_spots.details_of</source>
        <translation>{name}: Details</translation>
    </message>
    <message>
        <source>hot_spots.file_tip</source>
        <translation>Source file</translation>
    </message>
    <message>
        <source>hot_spots.find</source>
        <translation>Find</translation>
    </message>
    <message>
        <source>hot_spots.find_tip</source>
        <translation>Enter goes to the next match, and Shift+Enter to the one before</translation>
    </message>
    <message>
        <source>hot_spots.hottest</source>
        <translation>Hottest</translation>
    </message>
    <message>
        <source>hot_spots.hottest_tip</source>
        <translation>Go to the largest value of the chosen metric; click again for the next</translation>
    </message>
    <message>
        <source>hot_spots.instructions</source>
        <translation>Instructions: {total}</translation>
    </message>
    <message>
        <source>hot_spots.linked</source>
        <translation>{count} of {total} instructions</translation>
    </message>
    <message>
        <source>hot_spots.max_of</source>
        <translation>{name}, Max</translation>
    </message>
    <message>
        <source>hot_spots.mean_of</source>
        <translation>{name}, Mean</translation>
    </message>
    <message>
        <source>hot_spots.metric.cycles</source>
        <translation>Cycles</translation>
    </message>
    <message>
        <source>hot_spots.metric.gpr_count</source>
        <translation>GPR Count</translation>
    </message>
    <message>
        <source>hot_spots.metric.instructions_executed</source>
        <translation>Instructions Executed</translation>
    </message>
    <message>
        <source>hot_spots.metric.l2cache_hit_rate</source>
        <translation>L2 Hit Rate</translation>
    </message>
    <message>
        <source>hot_spots.metric.process_bytes</source>
        <translation>Process Bytes</translation>
    </message>
    <message>
        <source>hot_spots.metric.real_stall_cycles</source>
        <translation>Real Stall Cycles</translation>
    </message>
    <message>
        <source>hot_spots.metric.ub_read_conflict</source>
        <translation>UB Read Conflict</translation>
    </message>
    <message>
        <source>hot_spots.metric.ub_write_conflict</source>
        <translation>UB Write Conflict</translation>
    </message>
    <message>
        <source>hot_spots.metric_tip</source>
        <translation>The metric that is shown as heat</translation>
    </message>
    <message>
        <source>hot_spots.no_baseline_file</source>
        <translation>This file is not compared: the baseline has no file of its name, or the name is not unique.</translation>
    </message>
    <message>
        <source>hot_spots.no_text_to_match</source>
        <translation>Lines are matched by their text, which one side lacks, so none is compared. The baseline's come last.</translation>
    </message>
    <message>
        <source>hot_spots.not_embedded</source>
        <translation>The profile does not hold the text of this file, so only its measured lines are listed.</translation>
    </message>
    <message>
        <source>hot_spots.only_baseline_file</source>
        <translation>Only the baseline has this file.</translation>
    </message>
    <message>
        <source>hot_spots.only_linked</source>
        <translation>Show only the instructions of the chosen line</translation>
    </message>
    <message>
        <source>hot_spots.other_program</source>
        <translation>Instructions are not compared, since the baseline does not have the same ones.</translation>
    </message>
    <message>
        <source>hot_spots.unmatched</source>
        <translation>Lines not compared: {count}. Their text is changed, repeated or absent. The baseline's own come last.</translation>
    </message>
    <message>
        <source>images.actual_size</source>
        <translation>Show at actual size</translation>
    </message>
    <message>
        <source>images.brightness</source>
        <translation>Brightness</translation>
    </message>
    <message>
        <source>images.contrast</source>
        <translation>Contrast</translation>
    </message>
    <message>
        <source>images.reset_brightness</source>
        <translation>Reset the brightness</translation>
    </message>
    <message>
        <source>images.reset_contrast</source>
        <translation>Reset the contrast</translation>
    </message>
    <message>
        <source>images.save</source>
        <translation>Save the image as PNG…</translation>
    </message>
    <message>
        <source>images.size</source>
        <translation>{width} × {height} px</translation>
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
        <source>info.operator.block_dim</source>
        <translation>Block dim</translation>
    </message>
    <message>
        <source>info.operator.duration_us</source>
        <translation>Duration (µs)</translation>
    </message>
    <message>
        <source>info.operator.mix_block_dim</source>
        <translation>Mix block dim</translation>
    </message>
    <message>
        <source>info.operator.name</source>
        <translation>Operator</translation>
    </message>
    <message>
        <source>info.operator.op_type</source>
        <translation>Type</translation>
    </message>
    <message>
        <source>info.operator.sections</source>
        <translation>Sections</translation>
    </message>
    <message>
        <source>info.operator.soc</source>
        <translation>Chip</translation>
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
        <source>kernel_roofline.amount</source>
        <translation>Kernels: {count}, in {time}</translation>
    </message>
    <message>
        <source>kernel_roofline.ask</source>
        <translation>Choose the chip to draw its roofs: the profile does not name it.</translation>
    </message>
    <message>
        <source>kernel_roofline.basis.counters</source>
        <translation>fops counters</translation>
    </message>
    <message>
        <source>kernel_roofline.basis.mac_ratio</source>
        <translation>MAC ratio</translation>
    </message>
    <message>
        <source>kernel_roofline.basis.moves_data</source>
        <translation>data movement only</translation>
    </message>
    <message>
        <source>kernel_roofline.basis.no_rule</source>
        <translation>operations unknown</translation>
    </message>
    <message>
        <source>kernel_roofline.basis.no_shapes</source>
        <translation>no shapes, or only scalars</translation>
    </message>
    <message>
        <source>kernel_roofline.basis.no_time</source>
        <translation>no duration</translation>
    </message>
    <message>
        <source>kernel_roofline.basis.other_core</source>
        <translation>not on an AI Core</translation>
    </message>
    <message>
        <source>kernel_roofline.basis.shapes</source>
        <translation>shapes</translation>
    </message>
    <message>
        <source>kernel_roofline.column.bound.tip</source>
        <translation>The limit that the kernels would meet first: memory left of the ridge, compute right of it. Far below the roof, something else holds them back, such as start-up time.</translation>
    </message>
    <message>
        <source>kernel_roofline.column.bound.title</source>
        <translation>Bound</translation>
    </message>
    <message>
        <source>kernel_roofline.column.gm_percent.tip</source>
        <translation>Traffic over time, as a share of the chip's GM bandwidth.</translation>
    </message>
    <message>
        <source>kernel_roofline.column.gm_percent.title</source>
        <translation>Of GM Peak</translation>
    </message>
    <message>
        <source>kernel_roofline.column.operations.tip</source>
        <translation>Of one kernel. From counters, it is the mean.</translation>
    </message>
    <message>
        <source>kernel_roofline.column.operations.title</source>
        <translation>Operations</translation>
    </message>
    <message>
        <source>kernel_roofline.column.precision.tip</source>
        <translation>The operands' data type, which picks the roof.</translation>
    </message>
    <message>
        <source>kernel_roofline.column.precision.title</source>
        <translation>Precision</translation>
    </message>
    <message>
        <source>kernel_roofline.column.roof_percent.tip</source>
        <translation>Performance as a share of the roof at this intensity. Blank where the chip's peak for this unit and precision is unknown. Data that stays in L2 can take it above 100%.</translation>
    </message>
    <message>
        <source>kernel_roofline.column.roof_percent.title</source>
        <translation>Of Roof</translation>
    </message>
    <message>
        <source>kernel_roofline.column.source.tip</source>
        <translation>Where the operations come from: the fops counters, else the shapes, else the busy cycles of the Cube (MAC ratio), which leave out Vector work.</translation>
    </message>
    <message>
        <source>kernel_roofline.column.source.title</source>
        <translation>Source</translation>
    </message>
    <message>
        <source>kernel_roofline.column.traffic_bytes.tip</source>
        <translation>The size of one kernel's inputs and outputs, each counted once.</translation>
    </message>
    <message>
        <source>kernel_roofline.column.traffic_bytes.title</source>
        <translation>Traffic</translation>
    </message>
    <message>
        <source>kernel_roofline.compute</source>
        <translation>compute</translation>
    </message>
    <message>
        <source>kernel_roofline.estimates</source>
        <translation>Estimates</translation>
    </message>
    <message>
        <source>kernel_roofline.estimates_for</source>
        <translation>Estimates for {chip}</translation>
    </message>
    <message>
        <source>kernel_roofline.from</source>
        <translation>Estimated from: {source}</translation>
    </message>
    <message>
        <source>kernel_roofline.left_out</source>
        <translation>Left out: {count} of {total} compute kernels, {share} of their time</translation>
    </message>
    <message>
        <source>kernel_roofline.left_out_for</source>
        <translation>{reason}: {count}, {share}</translation>
    </message>
    <message>
        <source>kernel_roofline.memory</source>
        <translation>memory</translation>
    </message>
    <message>
        <source>kernel_roofline.no_peaks</source>
        <translation>The profile gives no clock for this chip. Enter its compute peaks to draw the roofs.</translation>
    </message>
    <message>
        <source>kernel_roofline.no_roof</source>
        <translation>No roof for {names}: no such peak is published</translation>
    </message>
    <message>
        <source>kernel_roofline.selected_out</source>
        <translation>The selected kernel has no point: {reason}</translation>
    </message>
    <message>
        <source>kernel_roofline.selected_outside</source>
        <translation>The selected kernel is outside the time range</translation>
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
        <source>kernels.damaged</source>
        <translation>Part of the database cannot be read, so some kernels or their details are missing.</translation>
    </message>
    <message>
        <source>kernels.incomplete</source>
        <translation>The kernel table is cut short, or has rows without a start or a duration. Those rows are left out.</translation>
    </message>
    <message>
        <source>kernels.no_info</source>
        <translation>The database has no table COMPUTE_TASK_INFO. The kernels are taken from the timeline, without names, types or shapes.</translation>
    </message>
    <message>
        <source>kernels.no_metrics</source>
        <translation>This profile has no hardware metrics. On Ascend they need profiler_level Level1 or higher, and aic_metrics.</translation>
    </message>
    <message>
        <source>kernels.no_rows</source>
        <translation>The kernel table has no rows. The kernels are taken from the timeline, without types or shapes.</translation>
    </message>
    <message>
        <source>kernels.other_run</source>
        <translation>The kernel table does not fit this timeline, and may belong to another run or rank. The kernels are taken from the timeline, without types or shapes.</translation>
    </message>
    <message>
        <source>kernels.partial</source>
        <translation>The kernel table covers only part of the timeline. Kernels without a row are not counted.</translation>
    </message>
    <message>
        <source>kernels.retimed</source>
        <translation>The kernel table's start times were rounded or changed, probably by a spreadsheet. They are taken from the timeline, where each row fits exactly one slice.</translation>
    </message>
    <message>
        <source>kernels.rounded</source>
        <translation>The kernel table's start times were rounded, probably by a spreadsheet, and are not used. Kernels that the timeline cannot place for certain have no start. Use the file as the profiler wrote it.</translation>
    </message>
    <message>
        <source>kernels.untimed</source>
        <translation>Without start times a range cannot be applied, so this is the whole profile.</translation>
    </message>
    <message>
        <source>kernels.untyped</source>
        <translation>Kernels without a type share one row. Types need profiler_level Level1 or higher; Operators by Shape tells these kernels apart.</translation>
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
        <source>latency.spread</source>
        <translation>Launched {count} · Median latency {median} µs · p95 {p95} µs</translation>
    </message>
    <message>
        <source>latency.tip.idle</source>
        <translation>How long the stream had had nothing to run when the work began. It is blank for a stream's first task.</translation>
    </message>
    <message>
        <source>latency.tip.latency</source>
        <translation>From the end of the launch call to the start of the work. It is negative if the work began before the call returned.</translation>
    </message>
    <message>
        <source>lineage.advice</source>
        <translation>Drag along an axis to filter, and click it to clear. Click a heading to colour by it, or a line to choose its run.</translation>
    </message>
    <message>
        <source>lineage.bad_metric</source>
        <translation>{path}: the metrics are no JSON object, and were skipped</translation>
    </message>
    <message>
        <source>lineage.blank</source>
        <translation>none</translation>
    </message>
    <message>
        <source>lineage.brush_tip</source>
        <translation>Drag to keep the runs in a range, drag the range to move it, and click to clear it.</translation>
    </message>
    <message>
        <source>lineage.caption</source>
        <translation>Runs: {count}</translation>
    </message>
    <message>
        <source>lineage.colour_tip</source>
        <translation>Click to colour the lines by this column.</translation>
    </message>
    <message>
        <source>lineage.column.batch_size</source>
        <translation>Batch size</translation>
    </message>
    <message>
        <source>lineage.column.dataset_mark</source>
        <translation>Dataset mark</translation>
    </message>
    <message>
        <source>lineage.column.device_num</source>
        <translation>Devices</translation>
    </message>
    <message>
        <source>lineage.column.epoch</source>
        <translation>Epochs</translation>
    </message>
    <message>
        <source>lineage.column.learning_rate</source>
        <translation>Learning rate</translation>
    </message>
    <message>
        <source>lineage.column.loss</source>
        <translation>Loss</translation>
    </message>
    <message>
        <source>lineage.column.loss_function</source>
        <translation>Loss function</translation>
    </message>
    <message>
        <source>lineage.column.merge</source>
        <translation>Merge</translation>
    </message>
    <message>
        <source>lineage.column.model_path</source>
        <translation>Checkpoint</translation>
    </message>
    <message>
        <source>lineage.column.model_size</source>
        <translation>Model size</translation>
    </message>
    <message>
        <source>lineage.column.network</source>
        <translation>Network</translation>
    </message>
    <message>
        <source>lineage.column.optimizer</source>
        <translation>Optimizer</translation>
    </message>
    <message>
        <source>lineage.column.parallel_mode</source>
        <translation>Parallel mode</translation>
    </message>
    <message>
        <source>lineage.column.remark</source>
        <translation>Remark</translation>
    </message>
    <message>
        <source>lineage.column.run</source>
        <translation>Run</translation>
    </message>
    <message>
        <source>lineage.column.tag</source>
        <translation>Tag</translation>
    </message>
    <message>
        <source>lineage.column.train_dataset_path</source>
        <translation>Training set</translation>
    </message>
    <message>
        <source>lineage.column.train_dataset_size</source>
        <translation>Training samples</translation>
    </message>
    <message>
        <source>lineage.column.valid_dataset_path</source>
        <translation>Test set</translation>
    </message>
    <message>
        <source>lineage.column.valid_dataset_size</source>
        <translation>Test samples</translation>
    </message>
    <message>
        <source>lineage.dataset_mark_tip</source>
        <translation>Runs with the same number have the same data pipeline, with the same parameters.</translation>
    </message>
    <message>
        <source>lineage.details</source>
        <translation>Details</translation>
    </message>
    <message>
        <source>lineage.group.hyper</source>
        <translation>Hyper</translation>
    </message>
    <message>
        <source>lineage.group.metric</source>
        <translation>Metric</translation>
    </message>
    <message>
        <source>lineage.group.other</source>
        <translation>Other</translation>
    </message>
    <message>
        <source>lineage.group.steps</source>
        <translation>Steps</translation>
    </message>
    <message>
        <source>lineage.group.user_defined</source>
        <translation>User Defined</translation>
    </message>
    <message>
        <source>lineage.key</source>
        <translation>Key</translation>
    </message>
    <message>
        <source>lineage.log_scale</source>
        <translation>log scale</translation>
    </message>
    <message>
        <source>lineage.merge_tip</source>
        <translation>This step merges several inputs. The columns follow only the first; the run's data graph shows all.</translation>
    </message>
    <message>
        <source>lineage.metric</source>
        <translation>{key} (metric)</translation>
    </message>
    <message>
        <source>lineage.metric_tip</source>
        <translation>A metric of the run's latest evaluation.</translation>
    </message>
    <message>
        <source>lineage.mixed</source>
        <translation>mixed types</translation>
    </message>
    <message>
        <source>lineage.mixed_tip</source>
        <translation>This column mixes numbers and text, so it cannot be filtered by range.</translation>
    </message>
    <message>
        <source>lineage.more_notices</source>
        <translation>{count} more faults were found in lineage files.</translation>
    </message>
    <message>
        <source>lineage.no_parameters</source>
        <translation>This step has no parameters.</translation>
    </message>
    <message>
        <source>lineage.remark_rule</source>
        <translation>Up to 128 letters, digits, Chinese characters and the signs _ - . without spaces. Leave it empty to remove the remark.</translation>
    </message>
    <message>
        <source>lineage.row.details</source>
        <translation>Details…</translation>
    </message>
    <message>
        <source>lineage.row.hide</source>
        <translation>Hide</translation>
    </message>
    <message>
        <source>lineage.row.open</source>
        <translation>Open the run's dashboard</translation>
    </message>
    <message>
        <source>lineage.row.remark</source>
        <translation>Remark…</translation>
    </message>
    <message>
        <source>lineage.row.tag</source>
        <translation>Tag</translation>
    </message>
    <message>
        <source>lineage.show_all</source>
        <translation>Show all data</translation>
    </message>
    <message>
        <source>lineage.step_tip</source>
        <translation>A step of the data pipeline. Double-click a cell for all its parameters.</translation>
    </message>
    <message>
        <source>lineage.tags.bad</source>
        <translation>Bad</translation>
    </message>
    <message>
        <source>lineage.tags.bolt</source>
        <translation>Bolt</translation>
    </message>
    <message>
        <source>lineage.tags.bookmark</source>
        <translation>Bookmark</translation>
    </message>
    <message>
        <source>lineage.tags.circle</source>
        <translation>Circle</translation>
    </message>
    <message>
        <source>lineage.tags.flag</source>
        <translation>Flag</translation>
    </message>
    <message>
        <source>lineage.tags.good</source>
        <translation>Good</translation>
    </message>
    <message>
        <source>lineage.tags.heart</source>
        <translation>Heart</translation>
    </message>
    <message>
        <source>lineage.tags.none</source>
        <translation>No tag</translation>
    </message>
    <message>
        <source>lineage.tags.question</source>
        <translation>Question</translation>
    </message>
    <message>
        <source>lineage.tags.star</source>
        <translation>Star</translation>
    </message>
    <message>
        <source>lineage.tags.triangle</source>
        <translation>Triangle</translation>
    </message>
    <message>
        <source>lineage.unhide</source>
        <translation>Unhide ({count})</translation>
    </message>
    <message>
        <source>lineage.user_defined_tip</source>
        <translation>A value that the training script defined.</translation>
    </message>
    <message>
        <source>lineage.value</source>
        <translation>Value</translation>
    </message>
    <message>
        <source>logs.also</source>
        <translation>Also</translation>
    </message>
    <message>
        <source>logs.closed</source>
        <translation>Folders that cannot be read, and may hold more runs: {count} ({paths})</translation>
    </message>
    <message>
        <source>logs.damaged</source>
        <translation>{path}: damaged records skipped: {count}</translation>
    </message>
    <message>
        <source>logs.has.graph</source>
        <translation>a graph</translation>
    </message>
    <message>
        <source>logs.has.lineage</source>
        <translation>lineage</translation>
    </message>
    <message>
        <source>logs.has.profiler</source>
        <translation>profiler data</translation>
    </message>
    <message>
        <source>logs.holds.graph_files</source>
        <translation>graph files</translation>
    </message>
    <message>
        <source>logs.holds.lineages</source>
        <translation>lineage</translation>
    </message>
    <message>
        <source>logs.holds.profilers</source>
        <translation>profiler</translation>
    </message>
    <message>
        <source>logs.holds.summaries</source>
        <translation>summaries</translation>
    </message>
    <message>
        <source>logs.no_steps</source>
        <translation>{path}: logged without steps, and so numbered from 0 in their order: {tags}</translation>
    </message>
    <message>
        <source>logs.others</source>
        <translation>Not read: {plugins}</translation>
    </message>
    <message>
        <source>logs.oversized</source>
        <translation>{path}: records skipped for exceeding the limit of 1 GB: {count}</translation>
    </message>
    <message>
        <source>logs.replaced</source>
        <translation>Overwritten points ({count})</translation>
    </message>
    <message>
        <source>logs.replaced_tip</source>
        <translation>A step that is logged again replaces the earlier value, and a restart voids what was logged beyond its first step.</translation>
    </message>
    <message>
        <source>logs.stray</source>
        <translation>{path}: damaged records skipped: at least {count}; {bytes} bytes belong to no record</translation>
    </message>
    <message>
        <source>manual.no_match</source>
        <translation>No page has this text. Try fewer words.</translation>
    </message>
    <message>
        <source>manual.search</source>
        <translation>Search the manual</translation>
    </message>
    <message>
        <source>manual.title</source>
        <translation>Lanescope Manual</translation>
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
        <source>media.axis.relative</source>
        <translation>Relative time</translation>
    </message>
    <message>
        <source>media.axis.step</source>
        <translation>Step</translation>
    </message>
    <message>
        <source>media.axis.wall</source>
        <translation>Wall time</translation>
    </message>
    <message>
        <source>media.fact</source>
        <translation>{name}: {value}</translation>
    </message>
    <message>
        <source>media.step</source>
        <translation>Step {step}</translation>
    </message>
    <message>
        <source>memory.caption</source>
        <translation>{title}: {peaks}</translation>
    </message>
    <message>
        <source>memory.curve</source>
        <translation>{component} {total}</translation>
    </message>
    <message>
        <source>memory.notice.cut</source>
        <translation>{file} ends in the middle of a row, so the rest is missing.</translation>
    </message>
    <message>
        <source>memory.notice.damaged</source>
        <translation>The table {table} in {file} is damaged, so some of its rows are missing.</translation>
    </message>
    <message>
        <source>memory.notice.incomplete</source>
        <translation>Rows of {file} that are left out for lack of a name, a time or a size: {count}.</translation>
    </message>
    <message>
        <source>memory.notice.rounded</source>
        <translation>The times in {file} are rounded to about {precision}, as a spreadsheet does. For exact times, use the file as the profiler wrote it.</translation>
    </message>
    <message>
        <source>memory.notice.static</source>
        <translation>A graph's plan has no times, so this is the whole profile.</translation>
    </message>
    <message>
        <source>memory.notice.unseen</source>
        <translation>Blocks whose release was not recorded: {count}. Each is shown as released when its address was allocated again.</translation>
    </message>
    <message>
        <source>memory.stream_curve</source>
        <translation>{component} {total}, stream {stream}</translation>
    </message>
    <message>
        <source>memory_workload.baseline</source>
        <translation>Baseline: {name}</translation>
    </message>
    <message>
        <source>memory_workload.column.bandwidth_gb_s</source>
        <translation>Bandwidth (GB/s)</translation>
    </message>
    <message>
        <source>memory_workload.column.cycles</source>
        <translation>Busy Cycles</translation>
    </message>
    <message>
        <source>memory_workload.column.header</source>
        <translation>Header</translation>
    </message>
    <message>
        <source>memory_workload.column.hits</source>
        <translation>Hits</translation>
    </message>
    <message>
        <source>memory_workload.column.misses</source>
        <translation>Misses</translation>
    </message>
    <message>
        <source>memory_workload.column.path_id</source>
        <translation>Path</translation>
    </message>
    <message>
        <source>memory_workload.column.peak_percent</source>
        <translation>Share of Peak</translation>
    </message>
    <message>
        <source>memory_workload.column.percent</source>
        <translation>Hit Rate or Ratio</translation>
    </message>
    <message>
        <source>memory_workload.column.remark</source>
        <translation>Remark</translation>
    </message>
    <message>
        <source>memory_workload.column.requests</source>
        <translation>Requests</translation>
    </message>
    <message>
        <source>memory_workload.column.source</source>
        <translation>From</translation>
    </message>
    <message>
        <source>memory_workload.column.table</source>
        <translation>Table</translation>
    </message>
    <message>
        <source>memory_workload.column.target</source>
        <translation>To</translation>
    </message>
    <message>
        <source>memory_workload.column.total_cycles</source>
        <translation>Total Cycles</translation>
    </message>
    <message>
        <source>memory_workload.column.value</source>
        <translation>Value</translation>
    </message>
    <message>
        <source>memory_workload.figure.bandwidth_gb_s</source>
        <translation>Bandwidth</translation>
    </message>
    <message>
        <source>memory_workload.figure.cycles</source>
        <translation>Busy Cycles</translation>
    </message>
    <message>
        <source>memory_workload.figure.hit_rate</source>
        <translation>Hit Rate</translation>
    </message>
    <message>
        <source>memory_workload.figure.hits</source>
        <translation>Hits</translation>
    </message>
    <message>
        <source>memory_workload.figure.misses</source>
        <translation>Misses</translation>
    </message>
    <message>
        <source>memory_workload.figure.peak_percent</source>
        <translation>Share of Peak</translation>
    </message>
    <message>
        <source>memory_workload.figure.ratio</source>
        <translation>Ratio</translation>
    </message>
    <message>
        <source>memory_workload.figure.requests</source>
        <translation>Requests</translation>
    </message>
    <message>
        <source>memory_workload.figure.total_cycles</source>
        <translation>Total Cycles</translation>
    </message>
    <message>
        <source>memory_workload.footnote</source>
        <translation>{mark} From {sources}</translation>
    </message>
    <message>
        <source>memory_workload.formula.Cube</source>
        <translation>The ratio is the share of the unit's cycles in which Cube computed.</translation>
    </message>
    <message>
        <source>memory_workload.formula.L2</source>
        <translation>The hit rate is the share of hits among all hits and misses.</translation>
    </message>
    <message>
        <source>memory_workload.formula.Vector</source>
        <translation>The ratio is the share of the unit's cycles in which Vector computed.</translation>
    </message>
    <message>
        <source>memory_workload.formula.bandwidth</source>
        <translation>A path's bandwidth is the bytes that it moved, divided by the time that the operator ran. 1 GB/s is 2³⁰ bytes a second.</translation>
    </message>
    <message>
        <source>memory_workload.header.active_bandwidth</source>
        <translation>Active Bandwidth (GB/s)</translation>
    </message>
    <message>
        <source>memory_workload.header.active_rate</source>
        <translation>Active Rate (%)</translation>
    </message>
    <message>
        <source>memory_workload.header.bare_throughput</source>
        <translation>Throughput</translation>
    </message>
    <message>
        <source>memory_workload.header.cycles</source>
        <translation>Cycles</translation>
    </message>
    <message>
        <source>memory_workload.header.data_volume</source>
        <translation>Data Volume (KB)</translation>
    </message>
    <message>
        <source>memory_workload.header.hit</source>
        <translation>Hit</translation>
    </message>
    <message>
        <source>memory_workload.header.hit_rate</source>
        <translation>Hit Rate (%)</translation>
    </message>
    <message>
        <source>memory_workload.header.instructions</source>
        <translation>Instructions</translation>
    </message>
    <message>
        <source>memory_workload.header.miss</source>
        <translation>Miss</translation>
    </message>
    <message>
        <source>memory_workload.header.peak</source>
        <translation>Peak (%)</translation>
    </message>
    <message>
        <source>memory_workload.header.requests</source>
        <translation>Requests</translation>
    </message>
    <message>
        <source>memory_workload.header.throughput</source>
        <translation>Throughput (GB/s)</translation>
    </message>
    <message>
        <source>memory_workload.header.time</source>
        <translation>Time (µs)</translation>
    </message>
    <message>
        <source>memory_workload.header.total</source>
        <translation>Total</translation>
    </message>
    <message>
        <source>memory_workload.header.total_cycles</source>
        <translation>Total Cycles</translation>
    </message>
    <message>
        <source>memory_workload.header.wait_cycles</source>
        <translation>Wait Cycles</translation>
    </message>
    <message>
        <source>memory_workload.no_peak</source>
        <translation>Peak unknown</translation>
    </message>
    <message>
        <source>memory_workload.node.Cube</source>
        <translation>The matrix unit</translation>
    </message>
    <message>
        <source>memory_workload.node.DCache</source>
        <translation>The data cache of SIMT code</translation>
    </message>
    <message>
        <source>memory_workload.node.FIXP</source>
        <translation>The pipe that drains L0C</translation>
    </message>
    <message>
        <source>memory_workload.node.GM</source>
        <translation>Global memory of the device, formerly HBM</translation>
    </message>
    <message>
        <source>memory_workload.node.L0A</source>
        <translation>Holds Cube's left matrix</translation>
    </message>
    <message>
        <source>memory_workload.node.L0B</source>
        <translation>Holds Cube's right matrix</translation>
    </message>
    <message>
        <source>memory_workload.node.L0C</source>
        <translation>Accumulates Cube's results</translation>
    </message>
    <message>
        <source>memory_workload.node.L1</source>
        <translation>Holds matrices on their way to L0A and L0B</translation>
    </message>
    <message>
        <source>memory_workload.node.L2</source>
        <translation>The cache that all cores share</translation>
    </message>
    <message>
        <source>memory_workload.node.UB</source>
        <translation>Unified buffer: Vector's inputs and results</translation>
    </message>
    <message>
        <source>memory_workload.node.Vector</source>
        <translation>The vector unit</translation>
    </message>
    <message>
        <source>memory_workload.or</source>
        <translation> or </translation>
    </message>
    <message>
        <source>memory_workload.path</source>
        <translation>Path {id}</translation>
    </message>
    <message>
        <source>memory_workload.paths</source>
        <translation>Paths</translation>
    </message>
    <message>
        <source>memory_workload.show_as</source>
        <translation>Show As</translation>
    </message>
    <message>
        <source>memory_workload.theoretical</source>
        <translation>(theoretical value)</translation>
    </message>
    <message>
        <source>memory_workload.theoretical_baseline</source>
        <translation>(baseline: theoretical)</translation>
    </message>
    <message>
        <source>memory_workload.tip_line</source>
        <translation>{name}: {value}</translation>
    </message>
    <message>
        <source>memory_workload.undrawn</source>
        <translation>Only in the Paths table: {paths}</translation>
    </message>
    <message>
        <source>memory_workload.unit.gb_s</source>
        <translation>{value} GB/s</translation>
    </message>
    <message>
        <source>memory_workload.unit.percent</source>
        <translation>{value}%</translation>
    </message>
    <message>
        <source>memory_workload.unit.requests</source>
        <translation>{value} req</translation>
    </message>
    <message>
        <source>memory_workload.units</source>
        <translation>Hit Rate and Ratios</translation>
    </message>
    <message>
        <source>menu.align</source>
        <translation>&amp;Align</translation>
    </message>
    <message>
        <source>menu.analysis</source>
        <translation>A&amp;nalysis</translation>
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
        <source>menu.graph</source>
        <translation>&amp;Graph</translation>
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
        <source>message.exporting</source>
        <translation>A table is still being exported. Quit again to abandon it.</translation>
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
        <source>message.unsaved</source>
        <translation>Your latest changes are not saved. Make room or export the view; closing again gives them up.</translation>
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
        <source>notice.bad_line</source>
        <translation>Lines of ftrace text that could not be read: {count}</translation>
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
        <source>notice.lost_events</source>
        <translation>Places where the kernel lost events, so that times around them may be wrong: {count}</translation>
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
        <source>occupancy.busy</source>
        <translation>Cores in use: {busy}</translation>
    </message>
    <message>
        <source>occupancy.busy_of</source>
        <translation>Cores in use: {busy}; the chip has {cores}</translation>
    </message>
    <message>
        <source>occupancy.compared</source>
        <translation>{name}: comparison (baseline), difference Δ</translation>
    </message>
    <message>
        <source>occupancy.core</source>
        <translation>Core {id}</translation>
    </message>
    <message>
        <source>occupancy.core_id</source>
        <translation>Core</translation>
    </message>
    <message>
        <source>occupancy.figures</source>
        <translation>Figures by Unit</translation>
    </message>
    <message>
        <source>occupancy.issue_rate</source>
        <translation>Instructions per Cycle</translation>
    </message>
    <message>
        <source>occupancy.level</source>
        <translation>Level {level}: {standing}</translation>
    </message>
    <message>
        <source>occupancy.level_of</source>
        <translation>{name} Level</translation>
    </message>
    <message>
        <source>occupancy.level_tip</source>
        <translation>Level = floor(10 / (1 + e^-z)), where z is the distance from the mean of the units of the same kind, in standard deviations. It is 0 where all are equal. A small spread also gives high and low levels, and the profiler's advice follows another rule.</translation>
    </message>
    <message>
        <source>occupancy.mean_of</source>
        <translation>Mean of the {kind} units</translation>
    </message>
    <message>
        <source>occupancy.metric.cycles</source>
        <translation>Cycles</translation>
    </message>
    <message>
        <source>occupancy.metric.l2cache_hit_rate</source>
        <translation>Cache Hit Rate</translation>
    </message>
    <message>
        <source>occupancy.metric.simt_instructions</source>
        <translation>SIMT VF Instructions</translation>
    </message>
    <message>
        <source>occupancy.metric.throughput</source>
        <translation>Throughput</translation>
    </message>
    <message>
        <source>occupancy.no_baseline</source>
        <translation>The baseline has no core occupancy.</translation>
    </message>
    <message>
        <source>occupancy.show_as</source>
        <translation>Show As</translation>
    </message>
    <message>
        <source>occupancy.spread</source>
        <translation>{kind} {least} to {most} ({percent} % apart)</translation>
    </message>
    <message>
        <source>occupancy.standing.above</source>
        <translation>above</translation>
    </message>
    <message>
        <source>occupancy.standing.below</source>
        <translation>below</translation>
    </message>
    <message>
        <source>occupancy.standing.equal</source>
        <translation>all equal</translation>
    </message>
    <message>
        <source>occupancy.standing.far_below</source>
        <translation>far below</translation>
    </message>
    <message>
        <source>occupancy.standing.idle</source>
        <translation>idle</translation>
    </message>
    <message>
        <source>occupancy.standing.near</source>
        <translation>near the mean</translation>
    </message>
    <message>
        <source>occupancy.standing.unknown</source>
        <translation>not measured</translation>
    </message>
    <message>
        <source>occupancy.tip.cycles</source>
        <translation>The clock cycles for which the unit ran.</translation>
    </message>
    <message>
        <source>occupancy.tip.l2cache_hit_rate</source>
        <translation>The share of the unit's L2 requests that hit. Here a high level is good.</translation>
    </message>
    <message>
        <source>occupancy.tip.simt_instructions</source>
        <translation>The instructions that the unit executed in SIMT vector functions.</translation>
    </message>
    <message>
        <source>occupancy.tip.throughput</source>
        <translation>The bytes that the unit moved: a volume, not a rate. A KB is 1024 bytes.</translation>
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
        <source>operator.all_cores</source>
        <translation>Average of all cores</translation>
    </message>
    <message>
        <source>operator.block</source>
        <translation>Block {id}</translation>
    </message>
    <message>
        <source>operator.no_data</source>
        <translation>This operator has no data for this panel.</translation>
    </message>
    <message>
        <source>operator_loss.cells</source>
        <translation>{section}: values that cannot be read, and are shown as missing: {count}</translation>
    </message>
    <message>
        <source>operator_loss.cut</source>
        <translation>{section}: the file ends inside this section. Sections after it are missing too.</translation>
    </message>
    <message>
        <source>operator_loss.cut_table</source>
        <translation>{name}: the file ends inside a row. The rest of that row, and any rows after it, are missing.</translation>
    </message>
    <message>
        <source>operator_loss.damaged</source>
        <translation>{section}: this section is damaged and cannot be read.</translation>
    </message>
    <message>
        <source>operator_loss.file</source>
        <translation>{name} is not read: {cause}</translation>
    </message>
    <message>
        <source>operator_loss.gap</source>
        <translation>Bytes {first} to {last} of the file are damaged or cut short. Any section in them is missing.</translation>
    </message>
    <message>
        <source>operator_loss.nothing</source>
        <translation>There is no section that can be shown.</translation>
    </message>
    <message>
        <source>operator_loss.other_kernel</source>
        <translation>The CSV files beside this file are of another kernel, {name}, and are not used.</translation>
    </message>
    <message>
        <source>operator_loss.rows</source>
        <translation>{section}: rows left out because they cannot be read: {count}</translation>
    </message>
    <message>
        <source>operator_loss.shape</source>
        <translation>{section}: this section does not have the expected structure and is left out.</translation>
    </message>
    <message>
        <source>operator_section.cache_lines</source>
        <translation>L2 cache map</translation>
    </message>
    <message>
        <source>operator_section.figures</source>
        <translation>Compute workload table</translation>
    </message>
    <message>
        <source>operator_section.info</source>
        <translation>Base info</translation>
    </message>
    <message>
        <source>operator_section.instructions</source>
        <translation>Instruction hot spots</translation>
    </message>
    <message>
        <source>operator_section.lines</source>
        <translation>Source-line hot spots</translation>
    </message>
    <message>
        <source>operator_section.occupancy</source>
        <translation>Core occupancy</translation>
    </message>
    <message>
        <source>operator_section.other</source>
        <translation>Record of type {kind}</translation>
    </message>
    <message>
        <source>operator_section.paths</source>
        <translation>Memory diagram</translation>
    </message>
    <message>
        <source>operator_section.pipes</source>
        <translation>Compute workload chart</translation>
    </message>
    <message>
        <source>operator_section.roofline</source>
        <translation>Roofline</translation>
    </message>
    <message>
        <source>operator_section.source</source>
        <translation>Source file</translation>
    </message>
    <message>
        <source>operator_section.stalls</source>
        <translation>Stall reasons</translation>
    </message>
    <message>
        <source>operator_section.tables</source>
        <translation>Memory tables</translation>
    </message>
    <message>
        <source>operator_section.trace</source>
        <translation>Timeline</translation>
    </message>
    <message>
        <source>option.by.component</source>
        <translation>Curves by component</translation>
    </message>
    <message>
        <source>option.by.stream</source>
        <translation>Curves by stream</translation>
    </message>
    <message>
        <source>option.metrics.with</source>
        <translation>With hardware metrics</translation>
    </message>
    <message>
        <source>option.metrics.without</source>
        <translation>Without hardware metrics</translation>
    </message>
    <message>
        <source>option.path.aclnn</source>
        <translation>ACLNN</translation>
    </message>
    <message>
        <source>option.path.aclop</source>
        <translation>ACLOP</translation>
    </message>
    <message>
        <source>option.path.all</source>
        <translation>All paths</translation>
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
        <source>overall.category.attention</source>
        <translation>Attention</translation>
    </message>
    <message>
        <source>overall.category.backward</source>
        <translation>Backward</translation>
    </message>
    <message>
        <source>overall.category.conv</source>
        <translation>Conv</translation>
    </message>
    <message>
        <source>overall.category.cube</source>
        <translation>Cube</translation>
    </message>
    <message>
        <source>overall.category.elementwise</source>
        <translation>Elementwise</translation>
    </message>
    <message>
        <source>overall.category.embedding</source>
        <translation>Embedding</translation>
    </message>
    <message>
        <source>overall.category.flash_attention</source>
        <translation>Flash Attention</translation>
    </message>
    <message>
        <source>overall.category.forward</source>
        <translation>Forward</translation>
    </message>
    <message>
        <source>overall.category.indexing</source>
        <translation>Sort and Index</translation>
    </message>
    <message>
        <source>overall.category.layout</source>
        <translation>Copy and Layout</translation>
    </message>
    <message>
        <source>overall.category.matmul</source>
        <translation>Matmul</translation>
    </message>
    <message>
        <source>overall.category.multi_tensor</source>
        <translation>Multi-Tensor</translation>
    </message>
    <message>
        <source>overall.category.no_trans</source>
        <translation>No Trans</translation>
    </message>
    <message>
        <source>overall.category.normalization</source>
        <translation>Normalization</translation>
    </message>
    <message>
        <source>overall.category.other_cube</source>
        <translation>Other Cube</translation>
    </message>
    <message>
        <source>overall.category.other_kernels</source>
        <translation>Other Kernels</translation>
    </message>
    <message>
        <source>overall.category.other_vector</source>
        <translation>Other Vector</translation>
    </message>
    <message>
        <source>overall.category.paged_attention</source>
        <translation>Paged Attention</translation>
    </message>
    <message>
        <source>overall.category.pooling</source>
        <translation>Pooling</translation>
    </message>
    <message>
        <source>overall.category.reduction</source>
        <translation>Reduction</translation>
    </message>
    <message>
        <source>overall.category.sdma</source>
        <translation>SDMA</translation>
    </message>
    <message>
        <source>overall.category.softmax</source>
        <translation>Softmax</translation>
    </message>
    <message>
        <source>overall.category.tensor_move</source>
        <translation>Tensor Move</translation>
    </message>
    <message>
        <source>overall.category.trans</source>
        <translation>Trans</translation>
    </message>
    <message>
        <source>overall.category.vector</source>
        <translation>Vector</translation>
    </message>
    <message>
        <source>overall.communication_not_overlapped</source>
        <translation>Communication(Not Overlapped) Time</translation>
    </message>
    <message>
        <source>overall.computing</source>
        <translation>Computing Time</translation>
    </message>
    <message>
        <source>overall.counted_tip</source>
        <translation>How much of it the selected row counts.</translation>
    </message>
    <message>
        <source>overall.e2e</source>
        <translation>E2E Time</translation>
    </message>
    <message>
        <source>overall.free</source>
        <translation>Free Time</translation>
    </message>
    <message>
        <source>overall.memory_not_overlapped</source>
        <translation>Memory(Not Overlapped) Time</translation>
    </message>
    <message>
        <source>overall.other</source>
        <translation>Other</translation>
    </message>
    <message>
        <source>overall.transmit</source>
        <translation>Transmit Time</translation>
    </message>
    <message>
        <source>overall.unread</source>
        <translation>{file} was not used: {cause}. The kernels are taken from the timeline.</translation>
    </message>
    <message>
        <source>overall.wait</source>
        <translation>Wait Time</translation>
    </message>
    <message>
        <source>overlap.caption</source>
        <translation>E2E Time: {time}</translation>
    </message>
    <message>
        <source>overlap.communication</source>
        <translation>Communication</translation>
    </message>
    <message>
        <source>overlap.communication_not_overlapped</source>
        <translation>Communication(Not Overlapped)</translation>
    </message>
    <message>
        <source>overlap.computing</source>
        <translation>Computing</translation>
    </message>
    <message>
        <source>overlap.free</source>
        <translation>Free</translation>
    </message>
    <message>
        <source>overlap.memory_not_overlapped</source>
        <translation>Memory(Not Overlapped)</translation>
    </message>
    <message>
        <source>profiler.advice.common-profiler_tutorial</source>
        <translation>Start with the longest phase of the step trace: a gap leads to data preparation, forward and backward to the operators, and a tail to all-reduce. MindSpore's guide to performance profiling has more.</translation>
    </message>
    <message>
        <source>profiler.advice.minddata_cpu_utilization</source>
        <translation>The host's CPUs were {load}% busy on average, so more workers may not help. Stop other work on the host, or make the processing cheaper.</translation>
    </message>
    <message>
        <source>profiler.advice.minddata_device_queue</source>
        <translation>The host queue was empty for {empty} of {total} batches, and full for {full}.</translation>
    </message>
    <message>
        <source>profiler.advice.minddata_get_next_queue</source>
        <translation>The device queue was empty for {empty} of {total} batches.</translation>
    </message>
    <message>
        <source>profiler.advice.minddata_pipeline-batch_op</source>
        <translation>For {names}, try a larger prefetch_size.</translation>
    </message>
    <message>
        <source>profiler.advice.minddata_pipeline-dataset_op</source>
        <translation>For {names}, try another num_parallel_workers.</translation>
    </message>
    <message>
        <source>profiler.advice.minddata_pipeline-general</source>
        <translation>The pipeline may be held up by {names}.</translation>
    </message>
    <message>
        <source>profiler.advice.minddata_pipeline-generator_op</source>
        <translation>For {names}, try another num_parallel_workers or speed up the generator. If that does not help, convert the data to MindRecord.</translation>
    </message>
    <message>
        <source>profiler.advice.minddata_pipeline-map_op</source>
        <translation>For {names}, try another num_parallel_workers, and speed up or replace the operations written in Python.</translation>
    </message>
    <message>
        <source>profiler.advice.minddata_warning_op</source>
        <translation>By these queues, the bottleneck may be in: {stages}.</translation>
    </message>
    <message>
        <source>profiler.advice.step_trace-iter_interval</source>
        <translation>The average step gap is {gap} ms, above {limit} ms. In graph mode with data sinking, the way from the data to the graph may be made faster.</translation>
    </message>
    <message>
        <source>profiler.advice_on.common</source>
        <translation>Guide</translation>
    </message>
    <message>
        <source>profiler.advice_on.minddata</source>
        <translation>Data preparation</translation>
    </message>
    <message>
        <source>profiler.advice_on.minddata_pipeline</source>
        <translation>Data pipeline</translation>
    </message>
    <message>
        <source>profiler.advice_on.step_trace</source>
        <translation>Step trace</translation>
    </message>
    <message>
        <source>profiler.advice_title</source>
        <translation>Advice</translation>
    </message>
    <message>
        <source>profiler.average_of</source>
        <translation>average of steps {first} to {last}</translation>
    </message>
    <message>
        <source>profiler.batch</source>
        <translation>Batch</translation>
    </message>
    <message>
        <source>profiler.batches</source>
        <translation>Batches queued</translation>
    </message>
    <message>
        <source>profiler.boundary.first</source>
        <translation>The forward pass starts at {name}</translation>
    </message>
    <message>
        <source>profiler.boundary.last</source>
        <translation>The backward pass ends at {name}</translation>
    </message>
    <message>
        <source>profiler.choose_operator</source>
        <translation>Choose an operator to see its inputs and outputs.</translation>
    </message>
    <message>
        <source>profiler.column.all_reduce_count</source>
        <translation>All-reduces</translation>
    </message>
    <message>
        <source>profiler.column.all_reduce_ns</source>
        <translation>All-reduce Time</translation>
    </message>
    <message>
        <source>profiler.column.basis</source>
        <translation>Basis</translation>
    </message>
    <message>
        <source>profiler.column.capacity</source>
        <translation>Capacity</translation>
    </message>
    <message>
        <source>profiler.column.children</source>
        <translation>Fed By</translation>
    </message>
    <message>
        <source>profiler.column.cuda_calls</source>
        <translation>CUDA Calls</translation>
    </message>
    <message>
        <source>profiler.column.cuda_ns</source>
        <translation>CUDA Time</translation>
    </message>
    <message>
        <source>profiler.column.data_type</source>
        <translation>Data Type</translation>
    </message>
    <message>
        <source>profiler.column.dispatch_ns</source>
        <translation>Dispatch Time</translation>
    </message>
    <message>
        <source>profiler.column.execution_ns</source>
        <translation>Execution Time</translation>
    </message>
    <message>
        <source>profiler.column.folder</source>
        <translation>Folder</translation>
    </message>
    <message>
        <source>profiler.column.format</source>
        <translation>Format</translation>
    </message>
    <message>
        <source>profiler.column.fp_and_bp_ns</source>
        <translation>Forward and backward</translation>
    </message>
    <message>
        <source>profiler.column.fp_and_bp_percent</source>
        <translation>Forward and backward, share</translation>
    </message>
    <message>
        <source>profiler.column.fp_ns</source>
        <translation>Forward</translation>
    </message>
    <message>
        <source>profiler.column.fp_percent</source>
        <translation>Forward, share</translation>
    </message>
    <message>
        <source>profiler.column.full_name</source>
        <translation>Full Name</translation>
    </message>
    <message>
        <source>profiler.column.interval_ns</source>
        <translation>Sample interval</translation>
    </message>
    <message>
        <source>profiler.column.iteration_interval_ns</source>
        <translation>Step gap</translation>
    </message>
    <message>
        <source>profiler.column.iteration_interval_percent</source>
        <translation>Step gap, share</translation>
    </message>
    <message>
        <source>profiler.column.key</source>
        <translation>Rule</translation>
    </message>
    <message>
        <source>profiler.column.launch_side</source>
        <translation>Side</translation>
    </message>
    <message>
        <source>profiler.column.mean_size</source>
        <translation>Average size</translation>
    </message>
    <message>
        <source>profiler.column.op_id</source>
        <translation>Operator ID</translation>
    </message>
    <message>
        <source>profiler.column.op_info</source>
        <translation>Inputs and Outputs</translation>
    </message>
    <message>
        <source>profiler.column.operator_count</source>
        <translation>Operators</translation>
    </message>
    <message>
        <source>profiler.column.parent</source>
        <translation>Feeds</translation>
    </message>
    <message>
        <source>profiler.column.processor</source>
        <translation>Processor</translation>
    </message>
    <message>
        <source>profiler.column.run</source>
        <translation>Run</translation>
    </message>
    <message>
        <source>profiler.column.run_end_us</source>
        <translation>End (µs)</translation>
    </message>
    <message>
        <source>profiler.column.run_start_us</source>
        <translation>Start (µs)</translation>
    </message>
    <message>
        <source>profiler.column.samples</source>
        <translation>Samples</translation>
    </message>
    <message>
        <source>profiler.column.section</source>
        <translation>Section</translation>
    </message>
    <message>
        <source>profiler.column.shape</source>
        <translation>Shape</translation>
    </message>
    <message>
        <source>profiler.column.subgraph</source>
        <translation>Subgraph</translation>
    </message>
    <message>
        <source>profiler.column.suspect</source>
        <translation>Suspect</translation>
    </message>
    <message>
        <source>profiler.column.tail_ns</source>
        <translation>Step tail</translation>
    </message>
    <message>
        <source>profiler.column.tail_percent</source>
        <translation>Step tail, share</translation>
    </message>
    <message>
        <source>profiler.column.tensor</source>
        <translation>Tensor</translation>
    </message>
    <message>
        <source>profiler.column.usage_percent</source>
        <translation>Usage</translation>
    </message>
    <message>
        <source>profiler.column.workers</source>
        <translation>Workers</translation>
    </message>
    <message>
        <source>profiler.count.launches</source>
        <translation>Launches</translation>
    </message>
    <message>
        <source>profiler.count.operators</source>
        <translation>Operators</translation>
    </message>
    <message>
        <source>profiler.count.streams</source>
        <translation>Streams</translation>
    </message>
    <message>
        <source>profiler.depth</source>
        <translation>Depth</translation>
    </message>
    <message>
        <source>profiler.details</source>
        <translation>Details</translation>
    </message>
    <message>
        <source>profiler.device</source>
        <translation>Device {id}</translation>
    </message>
    <message>
        <source>profiler.form.bars</source>
        <translation>Bars</translation>
    </message>
    <message>
        <source>profiler.form.pie</source>
        <translation>Pie</translation>
    </message>
    <message>
        <source>profiler.grouping.all</source>
        <translation>All operators</translation>
    </message>
    <message>
        <source>profiler.grouping.by_type</source>
        <translation>By type</translation>
    </message>
    <message>
        <source>profiler.may_be_slow</source>
        <translation>May be the bottleneck</translation>
    </message>
    <message>
        <source>profiler.no_data</source>
        <translation>No data</translation>
    </message>
    <message>
        <source>profiler.no_operators</source>
        <translation>No operator times for this device. Profiler.analyse() writes them when training ends.</translation>
    </message>
    <message>
        <source>profiler.no_pipeline</source>
        <translation>No data pipeline for this device. Profiler(data_process=True) collects it.</translation>
    </message>
    <message>
        <source>profiler.no_profile</source>
        <translation>This run has no profiler files that can be read. Collect them with mindspore.Profiler, and call its analyse().</translation>
    </message>
    <message>
        <source>profiler.no_queues</source>
        <translation>No queue data for this device. Profiler(data_process=True) collects it.</translation>
    </message>
    <message>
        <source>profiler.no_samples</source>
        <translation>The profiler recorded no samples of this.</translation>
    </message>
    <message>
        <source>profiler.no_steps</source>
        <translation>No step trace for this device. MindSpore records one in graph mode, on Ascend and on GPUs.</translation>
    </message>
    <message>
        <source>profiler.no_tensors</source>
        <translation>Its inputs and outputs were not recorded.</translation>
    </message>
    <message>
        <source>profiler.no_timeline</source>
        <translation>No timeline for this device. Profiler.analyse() writes one when training ends.</translation>
    </message>
    <message>
        <source>profiler.open_timeline</source>
        <translation>Open</translation>
    </message>
    <message>
        <source>profiler.operator_caption</source>
        <translation>Types: {types} · Operators: {operators} · {time}</translation>
    </message>
    <message>
        <source>profiler.operator_time</source>
        <translation>Operator time</translation>
    </message>
    <message>
        <source>profiler.operator_types</source>
        <translation>Types</translation>
    </message>
    <message>
        <source>profiler.other</source>
        <translation>Other</translation>
    </message>
    <message>
        <source>profiler.per_step</source>
        <translation>Each step</translation>
    </message>
    <message>
        <source>profiler.phase.fp</source>
        <translation>Forward</translation>
    </message>
    <message>
        <source>profiler.phase.fp_and_bp</source>
        <translation>Forward and backward</translation>
    </message>
    <message>
        <source>profiler.phase.iteration_interval</source>
        <translation>Step gap</translation>
    </message>
    <message>
        <source>profiler.phase.tail</source>
        <translation>Step tail</translation>
    </message>
    <message>
        <source>profiler.phases</source>
        <translation>Phases</translation>
    </message>
    <message>
        <source>profiler.processor.ai_core</source>
        <translation>AI Core</translation>
    </message>
    <message>
        <source>profiler.processor.ai_cpu</source>
        <translation>AI CPU</translation>
    </message>
    <message>
        <source>profiler.processor.cpu</source>
        <translation>CPU</translation>
    </message>
    <message>
        <source>profiler.processor.gpu</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>profiler.processor.gpu_activity</source>
        <translation>GPU kernels</translation>
    </message>
    <message>
        <source>profiler.queue.device</source>
        <translation>Device queue</translation>
    </message>
    <message>
        <source>profiler.queue.host</source>
        <translation>Host queue</translation>
    </message>
    <message>
        <source>profiler.queue_empty</source>
        <translation>Empty {count} of {total}</translation>
    </message>
    <message>
        <source>profiler.queue_full</source>
        <translation>Full {count} of {total}</translation>
    </message>
    <message>
        <source>profiler.queue_of</source>
        <translation>Queue: {name}</translation>
    </message>
    <message>
        <source>profiler.queue_size</source>
        <translation>Queue size</translation>
    </message>
    <message>
        <source>profiler.queued</source>
        <translation>Items queued</translation>
    </message>
    <message>
        <source>profiler.sample</source>
        <translation>Sample</translation>
    </message>
    <message>
        <source>profiler.section.operators</source>
        <translation>Operators</translation>
    </message>
    <message>
        <source>profiler.section.overview</source>
        <translation>Overview</translation>
    </message>
    <message>
        <source>profiler.section.pipeline</source>
        <translation>Data Pipeline</translation>
    </message>
    <message>
        <source>profiler.section.queues</source>
        <translation>Data Preparation</translation>
    </message>
    <message>
        <source>profiler.section.steps</source>
        <translation>Step Trace</translation>
    </message>
    <message>
        <source>profiler.stage.get_next</source>
        <translation>GetNext operator</translation>
    </message>
    <message>
        <source>profiler.stage.processing</source>
        <translation>Data processing</translation>
    </message>
    <message>
        <source>profiler.stage.sending</source>
        <translation>Data sending</translation>
    </message>
    <message>
        <source>profiler.stage.transfer</source>
        <translation>Data transfer</translation>
    </message>
    <message>
        <source>profiler.starts_at</source>
        <translation>Starts at {time}</translation>
    </message>
    <message>
        <source>profiler.step</source>
        <translation>step {number}</translation>
    </message>
    <message>
        <source>profiler.step_count</source>
        <translation>Steps</translation>
    </message>
    <message>
        <source>profiler.stream</source>
        <translation>All-reduce, stream {id}</translation>
    </message>
    <message>
        <source>profiler.time.both</source>
        <translation>Both</translation>
    </message>
    <message>
        <source>profiler.time.fetch</source>
        <translation>Fetch</translation>
    </message>
    <message>
        <source>profiler.time.push</source>
        <translation>Push</translation>
    </message>
    <message>
        <source>profiler.time.wait</source>
        <translation>Wait</translation>
    </message>
    <message>
        <source>profiler.time_per_step</source>
        <translation>Time per Step</translation>
    </message>
    <message>
        <source>profiler.timeline</source>
        <translation>Timeline</translation>
    </message>
    <message>
        <source>profiler.tip.device_queue</source>
        <translation>If the step gap is long and the device queue is never empty, the time goes in GetNext itself.</translation>
    </message>
    <message>
        <source>profiler.tip.flow</source>
        <translation>The data pipeline fills the host queue. The sender moves each batch to the device queue, where GetNext takes it for the forward pass. Times are averages per batch.</translation>
    </message>
    <message>
        <source>profiler.tip.fp_and_bp</source>
        <translation>Forward and backward: the network's computation. If it is long, look at Operators and the timeline.</translation>
    </message>
    <message>
        <source>profiler.tip.gap</source>
        <translation>Step gap: the wait for data. If it is long, look at Data Preparation.</translation>
    </message>
    <message>
        <source>profiler.tip.host_queue</source>
        <translation>If the device queue runs empty, look at the host queue: mostly empty means slow processing, and otherwise sending is slow.</translation>
    </message>
    <message>
        <source>profiler.tip.operators</source>
        <translation>A share is a type's part of the time of all types. Older Ascend files hold the time of one step; all others hold the total over the profiled steps.</translation>
    </message>
    <message>
        <source>profiler.tip.phase_chart</source>
        <translation>Click a point to draw that step above. Scroll to zoom; double-click to fit.</translation>
    </message>
    <message>
        <source>profiler.tip.pipeline</source>
        <translation>Data flows from left to right. Each edge is a queue, with its average size and its capacity. Click an operator to see the depth of the queue that it fills.</translation>
    </message>
    <message>
        <source>profiler.tip.stated</source>
        <translation>MindSpore's summary file states other counts. Streams: {streams}; operators: {operators}; launches: {launches}.</translation>
    </message>
    <message>
        <source>profiler.tip.step_box</source>
        <translation>A step from 1 to {last}, or 0 for the average</translation>
    </message>
    <message>
        <source>profiler.tip.steps</source>
        <translation>A step lasts from the end of the one before it to its own end. The average leaves out step 1, the warm-up, unless it is the only one.</translation>
    </message>
    <message>
        <source>profiler.tip.tail</source>
        <translation>Step tail: exchanging gradients and updating parameters. If it is long, look at the all-reduce spans.</translation>
    </message>
    <message>
        <source>profiler.tip.timeline</source>
        <translation>The timeline shows where each operator ran, on which stream, in what order and for how long. These figures are counted from its operator tracks, without the bands of steps and scopes.</translation>
    </message>
    <message>
        <source>profiler.tip.usage</source>
        <translation>A queue's average size over its capacity. An operator whose input is full and whose output is empty is the slow one. Click a bar to see its queue.</translation>
    </message>
    <message>
        <source>profiler.top_types</source>
        <translation>Slowest Operator Types</translation>
    </message>
    <message>
        <source>profiler.total</source>
        <translation>Total</translation>
    </message>
    <message>
        <source>profiler.track.ai_cpu</source>
        <translation>AI CPU</translation>
    </message>
    <message>
        <source>profiler.track.communication</source>
        <translation>Communication</translation>
    </message>
    <message>
        <source>profiler.track.device</source>
        <translation>Device</translation>
    </message>
    <message>
        <source>profiler.track.host_cpu</source>
        <translation>Host CPU</translation>
    </message>
    <message>
        <source>profiler.usage</source>
        <translation>Average Usage of Each Output Queue</translation>
    </message>
    <message>
        <source>profiler.with_mean</source>
        <translation>{name} (average {mean})</translation>
    </message>
    <message>
        <source>profiler.workers_of</source>
        <translation>Workers of {name}</translation>
    </message>
    <message>
        <source>refresh.auto</source>
        <translation>Auto-refresh</translation>
    </message>
    <message>
        <source>refresh.auto_tip</source>
        <translation>Follows the logs as they grow</translation>
    </message>
    <message>
        <source>refresh.busy</source>
        <translation>Refreshing…</translation>
    </message>
    <message>
        <source>refresh.interval</source>
        <translation>Time between refreshes</translation>
    </message>
    <message>
        <source>refresh.now</source>
        <translation>Refresh</translation>
    </message>
    <message>
        <source>refresh.now_tip</source>
        <translation>Reads what was logged since the last time (F5)</translation>
    </message>
    <message>
        <source>refresh.seconds</source>
        <translation> s</translation>
    </message>
    <message>
        <source>refused.ambiguous_number</source>
        <translation>its column {column} holds "{value}", which may have thousands or decimals. Save it without thousands separators</translation>
    </message>
    <message>
        <source>refused.archive</source>
        <translation>it is an archive; unpack it and open what is inside</translation>
    </message>
    <message>
        <source>refused.bad_entries</source>
        <translation>entries that cannot be read are left out: {count}</translation>
    </message>
    <message>
        <source>refused.baseline_is_no_trace</source>
        <translation>it holds no trace, so it cannot be the baseline of one</translation>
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
        <source>refused.cut_row</source>
        <translation>it ends in the middle of a row, which was left out</translation>
    </message>
    <message>
        <source>refused.cut_table</source>
        <translation>it is cut short in its last row</translation>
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
        <source>refused.damaged_record</source>
        <translation>the record at byte {offset} is damaged</translation>
    </message>
    <message>
        <source>refused.damaged_rows</source>
        <translation>rows that lack a value, or have no plain number where one belongs, were left out: {count}. The first is at "{value}"</translation>
    </message>
    <message>
        <source>refused.damaged_tables</source>
        <translation>the tables of its timeline are damaged; copy or export it again</translation>
    </message>
    <message>
        <source>refused.damaged_value</source>
        <translation>the value at byte {offset} is damaged, or the file has changed</translation>
    </message>
    <message>
        <source>refused.digest_failed</source>
        <translation>summarising it failed ({cause}); the log file has the details</translation>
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
        <source>refused.empty_cluster_output</source>
        <translation>it has figures for no rank</translation>
    </message>
    <message>
        <source>refused.empty_export</source>
        <translation>its output folder has neither a timeline nor tables; the export may have failed</translation>
    </message>
    <message>
        <source>refused.endless_row</source>
        <translation>its row that begins "{start}" does not end; a quotation mark may be missing</translation>
    </message>
    <message>
        <source>refused.endless_view</source>
        <translation>its view {name} did not end within {seconds} s and {gigabytes} GB, and was stopped</translation>
    </message>
    <message>
        <source>refused.foreign_communication</source>
        <translation>its communication files are of another step or run, and are left out</translation>
    </message>
    <message>
        <source>refused.graph_cut</source>
        <translation>the graph is cut short: the file ends in the middle of it; copy or export it again</translation>
    </message>
    <message>
        <source>refused.graph_damaged</source>
        <translation>the graph is damaged: its bytes are not a valid protobuf message; copy or export it again</translation>
    </message>
    <message>
        <source>refused.image_damaged</source>
        <translation>The image of this step is damaged, or is not PNG, JPEG, GIF or BMP.</translation>
    </message>
    <message>
        <source>refused.image_too_large</source>
        <translation>This image has {width} × {height} pixels. The limit is {most} in all, and {side} a side.</translation>
    </message>
    <message>
        <source>refused.in_the_way</source>
        <translation>it exists and is not demo data, so it was left alone</translation>
    </message>
    <message>
        <source>refused.index_gone</source>
        <translation>its index was deleted from the cache meanwhile; open it again</translation>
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
        <source>refused.is_input</source>
        <translation>This file is one of the inputs. Choose another name.</translation>
    </message>
    <message>
        <source>refused.log_replaced</source>
        <translation>it has been replaced since it was read; refresh to read it again</translation>
    </message>
    <message>
        <source>refused.missing</source>
        <translation>there is no such file or folder</translation>
    </message>
    <message>
        <source>refused.needs_baseline</source>
        <translation>the table {table} compares two runs: name the other one with --baseline</translation>
    </message>
    <message>
        <source>refused.newer_view</source>
        <translation>it was saved by a newer version of Lanescope</translation>
    </message>
    <message>
        <source>refused.no_chip</source>
        <translation>a roofline needs the peaks of the chip, and this names no chip that is known. Choose one with --chip: {known}</translation>
    </message>
    <message>
        <source>refused.no_columns</source>
        <translation>it has no header with the columns {columns}</translation>
    </message>
    <message>
        <source>refused.no_dask</source>
        <translation>--scheduler needs Dask; install it with: pip install distributed</translation>
    </message>
    <message>
        <source>refused.no_data</source>
        <translation>it has no data for the table {table}. {needs}</translation>
    </message>
    <message>
        <source>refused.no_data_graph</source>
        <translation>it holds no data graph</translation>
    </message>
    <message>
        <source>refused.no_embedded_trace</source>
        <translation>it is an operator's file without a timeline</translation>
    </message>
    <message>
        <source>refused.no_events</source>
        <translation>it has no events that can be drawn</translation>
    </message>
    <message>
        <source>refused.no_flame</source>
        <translation>it has no slice that takes time, so there is no flame graph</translation>
    </message>
    <message>
        <source>refused.no_graph_in_file</source>
        <translation>it holds no graph: it is empty, encrypted, a placeholder, or of another format</translation>
    </message>
    <message>
        <source>refused.no_memory_block</source>
        <translation>it has no memory diagram for block {block}; its blocks run from {first} to {last}</translation>
    </message>
    <message>
        <source>refused.no_memory_diagram</source>
        <translation>it has no memory diagram. {needs}</translation>
    </message>
    <message>
        <source>refused.no_model_graph</source>
        <translation>it holds no model graph</translation>
    </message>
    <message>
        <source>refused.no_operator</source>
        <translation>it holds no output of msprof op. For the kernels of a whole profile, see the table kernel-roofline</translation>
    </message>
    <message>
        <source>refused.no_records</source>
        <translation>it holds no record of a log: it is compressed, a placeholder, or damaged throughout; unpack or copy it again</translation>
    </message>
    <message>
        <source>refused.no_scalar_read</source>
        <translation>no scalar could be read. {notice}</translation>
    </message>
    <message>
        <source>refused.no_scheduler</source>
        <translation>the Dask scheduler at {address} cannot be reached ({cause})</translation>
    </message>
    <message>
        <source>refused.no_scheduling</source>
        <translation>it is ftrace text without scheduling events; record sched_switch, sched_wakeup, irq and softirq events</translation>
    </message>
    <message>
        <source>refused.no_such_chip</source>
        <translation>there is no chip {chip}; the known ones are: {chips}</translation>
    </message>
    <message>
        <source>refused.no_such_choice</source>
        <translation>there is no {option} {choice}; the choices are: {choices}</translation>
    </message>
    <message>
        <source>refused.no_such_graph</source>
        <translation>it has no graph named {name}; there are: {names}</translation>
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
        <source>refused.no_timeline_in_logs</source>
        <translation>it holds training logs or graphs, and no timeline</translation>
    </message>
    <message>
        <source>refused.no_timeline_in_operator</source>
        <translation>it holds operators, and no timeline; `lanescope table` lists their tables</translation>
    </message>
    <message>
        <source>refused.no_traces</source>
        <translation>no trace was found in this folder or below it</translation>
    </message>
    <message>
        <source>refused.no_workers</source>
        <translation>the Dask scheduler at {address} has no workers</translation>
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
        <source>refused.not_for_operators</source>
        <translation>{table} is a table of an operator, and takes no rank, time range or option</translation>
    </message>
    <message>
        <source>refused.not_operator_table</source>
        <translation>it has no UTF-8 header of an operator's table</translation>
    </message>
    <message>
        <source>refused.not_shared</source>
        <translation>a Dask worker does not see the same file at this path; the profile must be on shared storage</translation>
    </message>
    <message>
        <source>refused.not_utf8</source>
        <translation>it is UTF-16 text; save it as UTF-8</translation>
    </message>
    <message>
        <source>refused.nothing_to_draw</source>
        <translation>its graph has no operator to draw</translation>
    </message>
    <message>
        <source>refused.one_collective</source>
        <translation>a single collective has no counterpart in another run; compare the total of its group</translation>
    </message>
    <message>
        <source>refused.only_average_block</source>
        <translation>it has no memory diagram for block {block}, only the average of all cores; leave out --block</translation>
    </message>
    <message>
        <source>refused.only_tables</source>
        <translation>it holds tables, not a timeline; open the profile's folder, {folder}</translation>
    </message>
    <message>
        <source>refused.other_json</source>
        <translation>its JSON is not what MindSpore's profiler writes ({value})</translation>
    </message>
    <message>
        <source>refused.other_op_type</source>
        <translation>it is a {own} operator, and cannot be the baseline of {other}, which is a {wanted} operator</translation>
    </message>
    <message>
        <source>refused.oversized_event</source>
        <translation>its only events exceed the limit of 64 MB each</translation>
    </message>
    <message>
        <source>refused.partial_timeline</source>
        <translation>it holds {count} of {total} launches, so these figures cover a part of the run</translation>
    </message>
    <message>
        <source>refused.protobuf</source>
        <translation>it is a protobuf trace; export it as Trace Event JSON and open that</translation>
    </message>
    <message>
        <source>refused.range_with_baseline</source>
        <translation>a time range means nothing in another run, so it cannot be given with a baseline</translation>
    </message>
    <message>
        <source>refused.rank_cut</source>
        <translation>it is cut short, so the figures of this rank may be too low</translation>
    </message>
    <message>
        <source>refused.rank_twice</source>
        <translation>rank {rank} fits several profiles; name one of them: {places}</translation>
    </message>
    <message>
        <source>refused.reader_died</source>
        <translation>reading it stopped unexpectedly (status {status}); the machine may be short of memory</translation>
    </message>
    <message>
        <source>refused.report_died</source>
        <translation>The process that writes it ended with status {status}. The log may say why: {log}</translation>
    </message>
    <message>
        <source>refused.rounded_for_range</source>
        <translation>its times are rounded to about {precision}, too coarsely to tell what lies in this range; clear the range, or use the file as the profiler wrote it</translation>
    </message>
    <message>
        <source>refused.rounded_kernel_starts</source>
        <translation>its kernels' start times were rounded, as a spreadsheet does on saving, and it has no timeline to take them from; use the file that the profiler wrote</translation>
    </message>
    <message>
        <source>refused.rounded_points</source>
        <translation>its points in time were shortened, as a spreadsheet does on saving ("{value}"), so what depends on them is left out; use the original file</translation>
    </message>
    <message>
        <source>refused.scheduler_lost</source>
        <translation>the connection to the Dask scheduler at {address} was lost; run the command again to do the remaining ranks</translation>
    </message>
    <message>
        <source>refused.several_graphs</source>
        <translation>it holds several graphs; choose one with --graph: {names}</translation>
    </message>
    <message>
        <source>refused.several_operators</source>
        <translation>it holds {count} operators; name one of them: {places}</translation>
    </message>
    <message>
        <source>refused.tensor_not_real</source>
        <translation>Only real numbers can be shown, and this tensor holds {dtype}.</translation>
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
        <source>refused.unreadable_table</source>
        <translation>its table {name} cannot be read: {cause}</translation>
    </message>
    <message>
        <source>refused.unused_option</source>
        <translation>the table {table} does not take the option that was given</translation>
    </message>
    <message>
        <source>refused.unwritable</source>
        <translation>it cannot be written ({cause})</translation>
    </message>
    <message>
        <source>refused.worker_failed</source>
        <translation>a Dask worker failed on it ({cause}); every worker needs this version of Lanescope</translation>
    </message>
    <message>
        <source>report.baseline</source>
        <translation>Baseline: {name}</translation>
    </message>
    <message>
        <source>report.failed</source>
        <translation>The report was not written. {cause}</translation>
    </message>
    <message>
        <source>report.first_rows</source>
        <translation>The first {count} of {total} rows.</translation>
    </message>
    <message>
        <source>report.of</source>
        <translation>{title}: {rank}</translation>
    </message>
    <message>
        <source>report.other_findings</source>
        <translation>Other findings</translation>
    </message>
    <message>
        <source>report.place</source>
        <translation>The main lanes of {rank}. The worst place is shaded.</translation>
    </message>
    <message>
        <source>report.rest</source>
        <translation>Computing, and what is too small to list</translation>
    </message>
    <message>
        <source>report.saved</source>
        <translation>Saved the report as {path}</translation>
    </message>
    <message>
        <source>report.synthetic</source>
        <translation>This profile is synthetic.</translation>
    </message>
    <message>
        <source>report.title</source>
        <translation>Performance report: {name}</translation>
    </message>
    <message>
        <source>report.working</source>
        <translation>Writing the report…</translation>
    </message>
    <message>
        <source>roofline.choose_chip</source>
        <translation>The files name no known chip: choose one to see the roof.</translation>
    </message>
    <message>
        <source>roofline.compared_with</source>
        <translation>Compared with the baseline {name}, whose points are hollow.</translation>
    </message>
    <message>
        <source>roofline.estimate.above</source>
        <translation>The point lies above the roof, so the peaks do not fit this chip or this data type.</translation>
    </message>
    <message>
        <source>roofline.estimate.below</source>
        <translation>The roof is not what holds the kernel back: look for waiting pipes, idle cores or too little data.</translation>
    </message>
    <message>
        <source>roofline.estimate.compute</source>
        <translation>The kernel is probably compute bound.</translation>
    </message>
    <message>
        <source>roofline.estimate.memory</source>
        <translation>The kernel is probably memory bound.</translation>
    </message>
    <message>
        <source>roofline.estimate.under_compute</source>
        <translation>An estimated {percent} % of the compute roof.</translation>
    </message>
    <message>
        <source>roofline.estimate.under_memory</source>
        <translation>An estimated {percent} % of the L2 bandwidth roof.</translation>
    </message>
    <message>
        <source>roofline.estimated.all</source>
        <translation>Estimate: the files hold no whole roofline, so this one is derived from the counts of operations and bytes.</translation>
    </message>
    <message>
        <source>roofline.estimated.baseline</source>
        <translation>The baseline's point is an estimate from its counts of operations and bytes.</translation>
    </message>
    <message>
        <source>roofline.estimated.own</source>
        <translation>The comparison's point is an estimate from its counts of operations and bytes; the baseline's are stored.</translation>
    </message>
    <message>
        <source>roofline.figure.bandwidth</source>
        <translation>Bandwidth: {value} TB/s</translation>
    </message>
    <message>
        <source>roofline.figure.intensity</source>
        <translation>Intensity: {value} Ops/Byte</translation>
    </message>
    <message>
        <source>roofline.figure.peak</source>
        <translation>Peak: {value} TOps/s</translation>
    </message>
    <message>
        <source>roofline.figure.performance</source>
        <translation>Performance: {value} TOps/s</translation>
    </message>
    <message>
        <source>roofline.figure.ratio</source>
        <translation>Performance Ratio: {value} %</translation>
    </message>
    <message>
        <source>roofline.figure.ridge</source>
        <translation>Ridge: {value} Ops/Byte</translation>
    </message>
    <message>
        <source>roofline.in_baseline</source>
        <translation>{name} (baseline)</translation>
    </message>
    <message>
        <source>roofline.no</source>
        <translation>no</translation>
    </message>
    <message>
        <source>roofline.no_baseline</source>
        <translation>The baseline has no roofline.</translation>
    </message>
    <message>
        <source>roofline.no_bytes</source>
        <translation>A point needs the bytes moved, and Memory.csv is missing or not whole.</translation>
    </message>
    <message>
        <source>roofline.no_comparison</source>
        <translation>Only the baseline has a roofline.</translation>
    </message>
    <message>
        <source>roofline.no_duration</source>
        <translation>A point needs the duration, and OpBasicInfo.csv is missing or gives none.</translation>
    </message>
    <message>
        <source>roofline.no_peak</source>
        <translation>No compute peak is listed for {chip}; enter one under Peaks in the window.</translation>
    </message>
    <message>
        <source>roofline.of_baseline</source>
        <translation>Baseline: {text}</translation>
    </message>
    <message>
        <source>roofline.peaks_of</source>
        <translation>Peaks: {chip}.</translation>
    </message>
    <message>
        <source>roofline.picture_title</source>
        <translation>Roofline of {name}</translation>
    </message>
    <message>
        <source>roofline.skipped</source>
        <translation>Not drawn, since a figure is missing or not above 0: {names}.</translation>
    </message>
    <message>
        <source>roofline.tab.other</source>
        <translation>Other</translation>
    </message>
    <message>
        <source>roofline.tab.pipeline</source>
        <translation>Pipeline</translation>
    </message>
    <message>
        <source>roofline.tab.transfer</source>
        <translation>Memory Transfer</translation>
    </message>
    <message>
        <source>roofline.tab.unit</source>
        <translation>Memory Unit</translation>
    </message>
    <message>
        <source>roofline.tab_tip.empty</source>
        <translation>No such chart is stored. Where the chip has one, msprof op --aic-metrics=Roofline collects it.</translation>
    </message>
    <message>
        <source>roofline.tab_tip.other</source>
        <translation>Further charts in the file.</translation>
    </message>
    <message>
        <source>roofline.tab_tip.pipeline</source>
        <translation>Against the bandwidth of each pipe that moves data.</translation>
    </message>
    <message>
        <source>roofline.tab_tip.transfer</source>
        <translation>Against the bandwidth of each path between two memories.</translation>
    </message>
    <message>
        <source>roofline.tab_tip.unit</source>
        <translation>Against the bandwidth of each memory.</translation>
    </message>
    <message>
        <source>roofline.verdict.compute.meaning</source>
        <translation>The kernel reaches over 80 % of the compute peak. Only fewer operations or a cheaper data type will make it much faster.</translation>
    </message>
    <message>
        <source>roofline.verdict.compute.name</source>
        <translation>Compute bound.</translation>
    </message>
    <message>
        <source>roofline.verdict.latency_compute.meaning</source>
        <translation>A compute unit is busy most of the time, yet far from its peak. Give each instruction more data, and look for conflicts and scalar work.</translation>
    </message>
    <message>
        <source>roofline.verdict.latency_compute.name</source>
        <translation>Latency bound, caused by compute.</translation>
    </message>
    <message>
        <source>roofline.verdict.latency_memory.meaning</source>
        <translation>A pipe that moves data is busy most of the time, yet far from its bandwidth. Try larger, aligned transfers.</translation>
    </message>
    <message>
        <source>roofline.verdict.latency_memory.name</source>
        <translation>Latency bound, caused by memory.</translation>
    </message>
    <message>
        <source>roofline.verdict.latency_pipeline.meaning</source>
        <translation>No roof is near, and the pipes wait for each other. Overlap moving and computing, as double buffering does.</translation>
    </message>
    <message>
        <source>roofline.verdict.latency_pipeline.name</source>
        <translation>Latency bound, caused by the pipeline.</translation>
    </message>
    <message>
        <source>roofline.verdict.memory.meaning</source>
        <translation>The kernel uses over 80 % of a bandwidth. Move fewer bytes, or do more with each one while it is on the core.</translation>
    </message>
    <message>
        <source>roofline.verdict.memory.name</source>
        <translation>Memory bound.</translation>
    </message>
    <message>
        <source>roofline.yes</source>
        <translation>yes</translation>
    </message>
    <message>
        <source>runs.caption</source>
        <translation>Runs in {path}: {count}</translation>
    </message>
    <message>
        <source>runs.dashboard_tip</source>
        <translation>Opens the chosen run. So does a double click.</translation>
    </message>
    <message>
        <source>runs.no_profiler</source>
        <translation>This run has no profiler folder.</translation>
    </message>
    <message>
        <source>runs.none</source>
        <translation>No run is left in this folder. Refresh once training has started.</translation>
    </message>
    <message>
        <source>runs.profiler_tip</source>
        <translation>Step times, operators and data preparation of the chosen run</translation>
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
        <source>serving.empty</source>
        <translation>The table has no rows.</translation>
    </message>
    <message>
        <source>serving.needs</source>
        <translation>Collect and parse a profile with the inference-serving profiler.</translation>
    </message>
    <message>
        <source>serving.row</source>
        <translation>Row</translation>
    </message>
    <message>
        <source>serving.since</source>
        <translation>{name} (seconds since {first})</translation>
    </message>
    <message>
        <source>serving.tip</source>
        <translation>The table {name}, as the serving profiler wrote it.</translation>
    </message>
    <message>
        <source>serving.tip_column</source>
        <translation>value_en</translation>
    </message>
    <message>
        <source>serving.untimed</source>
        <translation>The time range does not apply to this table.</translation>
    </message>
    <message>
        <source>side_by_side.baseline_file</source>
        <translation>Baseline {name}</translation>
    </message>
    <message>
        <source>side_by_side.baseline_rank</source>
        <translation>Baseline Rank {name}</translation>
    </message>
    <message>
        <source>side_by_side.button</source>
        <translation>Timelines…</translation>
    </message>
    <message>
        <source>side_by_side.no_timeline</source>
        <translation>The two cannot be shown side by side, since one has no timeline.</translation>
    </message>
    <message>
        <source>side_by_side.step</source>
        <translation>Step {number} ({length})</translation>
    </message>
    <message>
        <source>side_by_side.title</source>
        <translation>Steps That Start Together</translation>
    </message>
    <message>
        <source>side_by_side.whole</source>
        <translation>Whole capture ({length})</translation>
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
        <source>sql.cancel</source>
        <translation>Cancel</translation>
    </message>
    <message>
        <source>sql.cancel_tip</source>
        <translation>Stop the query (Esc)</translation>
    </message>
    <message>
        <source>sql.cancelled</source>
        <translation>The query was cancelled.</translation>
    </message>
    <message>
        <source>sql.choose_chip</source>
        <translation>A roofline needs the peaks of the chip, and the profile names no chip that is known. Choose one above the query.</translation>
    </message>
    <message>
        <source>sql.cut</source>
        <translation>Only the first {count} rows were fetched. lanescope sql writes all of them.</translation>
    </message>
    <message>
        <source>sql.empty</source>
        <translation>Type a query and press Ctrl+Enter, or start from an example.
A row with a slice id or a start_ns leads to its place on the timeline.</translation>
    </message>
    <message>
        <source>sql.empty_without_timeline</source>
        <translation>Type a query and press Ctrl+Enter. The Tables button lists what is there.</translation>
    </message>
    <message>
        <source>sql.example.busy_host</source>
        <translation>Operators that keep the host busy</translation>
    </message>
    <message>
        <source>sql.example.idle_gaps</source>
        <translation>The longest pauses in the device's computing</translation>
    </message>
    <message>
        <source>sql.example.longest_kernels</source>
        <translation>The longest kernels</translation>
    </message>
    <message>
        <source>sql.example.outliers</source>
        <translation>Kernels that are sometimes much slower</translation>
    </message>
    <message>
        <source>sql.example.self_time</source>
        <translation>Where the time goes, by self time</translation>
    </message>
    <message>
        <source>sql.example.slow_rank</source>
        <translation>The rank that the others wait for</translation>
    </message>
    <message>
        <source>sql.example.slow_steps</source>
        <translation>The slowest steps, and where their time went</translation>
    </message>
    <message>
        <source>sql.example.starved</source>
        <translation>Kernels that the device had to wait for</translation>
    </message>
    <message>
        <source>sql.example.synchronizing</source>
        <translation>Where the host waits for the device</translation>
    </message>
    <message>
        <source>sql.example.tiny_kernels</source>
        <translation>Tiny kernels, which may be worth fusing</translation>
    </message>
    <message>
        <source>sql.example.uneven_tasks</source>
        <translation>Device tasks whose time differs most between ranks</translation>
    </message>
    <message>
        <source>sql.examples</source>
        <translation>Examples</translation>
    </message>
    <message>
        <source>sql.examples_tip</source>
        <translation>Run a query that helps to find why a job is slow</translation>
    </message>
    <message>
        <source>sql.history</source>
        <translation>History</translation>
    </message>
    <message>
        <source>sql.history_prompt</source>
        <translation>Search earlier queries</translation>
    </message>
    <message>
        <source>sql.history_tip</source>
        <translation>Bring back an earlier query</translation>
    </message>
    <message>
        <source>sql.outcome</source>
        <translation>Rows: {count}  ·  {time}</translation>
    </message>
    <message>
        <source>sql.placeholder</source>
        <translation>For example:
SELECT * FROM {rows} LIMIT 100</translation>
    </message>
    <message>
        <source>sql.run</source>
        <translation>Run</translation>
    </message>
    <message>
        <source>sql.run_tip</source>
        <translation>Run the query, or the selected part of it (Ctrl+Enter)</translation>
    </message>
    <message>
        <source>sql.tables</source>
        <translation>Tables</translation>
    </message>
    <message>
        <source>sql.tables_tip</source>
        <translation>List the tables and their columns. A double click inserts a name.</translation>
    </message>
    <message>
        <source>sql.too_much_text</source>
        <translation>One column has {size} of text, which is more than half of the memory. Leave it out of the query.</translation>
    </message>
    <message>
        <source>sql.unloaded</source>
        <translation>Ranks left out because they are not loaded: {count}</translation>
    </message>
    <message>
        <source>sql.view.counters</source>
        <translation>Each sample of each counter</translation>
    </message>
    <message>
        <source>sql.view.flows</source>
        <translation>Arrows, such as from a launch to its kernel</translation>
    </message>
    <message>
        <source>sql.view.instants</source>
        <translation>Events without a duration</translation>
    </message>
    <message>
        <source>sql.view.lanes</source>
        <translation>The threads, streams and counters of the timeline</translation>
    </message>
    <message>
        <source>sql.view.slices</source>
        <translation>Everything with a duration, on any lane</translation>
    </message>
    <message>
        <source>stalls.shares</source>
        <translation>Share of all stalls</translation>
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
        <source>step_changes.all</source>
        <translation>All {count}</translation>
    </message>
    <message>
        <source>step_changes.by.name</source>
        <translation>By name</translation>
    </message>
    <message>
        <source>step_changes.by.type</source>
        <translation>By type</translation>
    </message>
    <message>
        <source>step_changes.is_baseline</source>
        <translation>This is the baseline. Choose another profile or rank to compare with it.</translation>
    </message>
    <message>
        <source>step_changes.kind.backlog</source>
        <translation>Work across the edges of the steps</translation>
    </message>
    <message>
        <source>step_changes.kind.communication</source>
        <translation>Exposed communication</translation>
    </message>
    <message>
        <source>step_changes.kind.computing</source>
        <translation>Computing</translation>
    </message>
    <message>
        <source>step_changes.kind.copy</source>
        <translation>Exposed copies</translation>
    </message>
    <message>
        <source>step_changes.kind.idle</source>
        <translation>Device idle</translation>
    </message>
    <message>
        <source>step_changes.no_baseline</source>
        <translation>To see what changed the step time, open two runs. Choose the earlier one in the Explorer, then Analysis › Set as Baseline, and go back to the other.</translation>
    </message>
    <message>
        <source>step_changes.others</source>
        <translation>{count} others</translation>
    </message>
    <message>
        <source>step_changes.short.backlog</source>
        <translation>Backlog</translation>
    </message>
    <message>
        <source>step_changes.short.communication</source>
        <translation>Communication</translation>
    </message>
    <message>
        <source>step_changes.short.computing</source>
        <translation>Kernels</translation>
    </message>
    <message>
        <source>step_changes.short.copy</source>
        <translation>Copies</translation>
    </message>
    <message>
        <source>step_changes.short.idle</source>
        <translation>Idle</translation>
    </message>
    <message>
        <source>step_changes.summary.step</source>
        <translation>Mean step time: {baseline} → {own}, {change}</translation>
    </message>
    <message>
        <source>step_changes.summary.whole</source>
        <translation>Device time: {baseline} → {own}, {change}</translation>
    </message>
    <message>
        <source>step_changes.tip.backlog</source>
        <translation>The device runs behind the host. This is earlier work that ran during the recorded steps, less the steps' own work that ran after them. It shrinks as more steps are recorded.</translation>
    </message>
    <message>
        <source>step_changes.tip.communication</source>
        <translation>Communication that no computing hides, with its waiting.</translation>
    </message>
    <message>
        <source>step_changes.tip.computing</source>
        <translation>Time in kernels. Where streams overlap, the kernel that started first has the time.</translation>
    </message>
    <message>
        <source>step_changes.tip.copy</source>
        <translation>Copies and fills that neither computing nor communication hides.</translation>
    </message>
    <message>
        <source>step_changes.tip.idle</source>
        <translation>Time within the steps in which the device runs nothing.</translation>
    </message>
    <message>
        <source>steps.strays</source>
        <translation>Tasks that belong to no recorded step: {count}</translation>
    </message>
    <message>
        <source>steps.tip.bubble_ns</source>
        <translation>Time in pipeline receives, overlapped or not. Batched sends and receives do not count.</translation>
    </message>
    <message>
        <source>steps.tip.communication_not_overlapped_and_exclude_receive_ns</source>
        <translation>Not Overlapped less Bubble.</translation>
    </message>
    <message>
        <source>steps.tip.communication_not_overlapped_ns</source>
        <translation>The step's communication while nothing computes.</translation>
    </message>
    <message>
        <source>steps.tip.communication_ns</source>
        <translation>Not Overlapped plus Overlapped.</translation>
    </message>
    <message>
        <source>steps.tip.computing_ns</source>
        <translation>When any of the step's compute kernels runs.</translation>
    </message>
    <message>
        <source>steps.tip.free_ns</source>
        <translation>Idle time between the step's first task and its last. Idle time between steps is in no row.</translation>
    </message>
    <message>
        <source>steps.tip.memory_not_overlapped_ns</source>
        <translation>The step's copies and memsets while no kernel runs.</translation>
    </message>
    <message>
        <source>steps.tip.overlapped_ns</source>
        <translation>The step's communication that computing hides.</translation>
    </message>
    <message>
        <source>steps.tip.preparing_ns</source>
        <translation>From the step's start on the host to its first kernel. It is no part of Free.</translation>
    </message>
    <message>
        <source>steps.tip.stage_ns</source>
        <translation>Computing, what is not overlapped and Free, less Bubble.</translation>
    </message>
    <message>
        <source>steps.untimed</source>
        <translation>These are the profiler's own figures, which have no start times, so they are for the whole profile.</translation>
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
        <source>summary_page.alone</source>
        <translation>This is a single rank. To find a slow one, open the folder that holds all ranks of the job.</translation>
    </message>
    <message>
        <source>summary_page.blame</source>
        <translation>{rank} held up the job for {time}: {cause}</translation>
    </message>
    <message>
        <source>summary_page.cause.compute</source>
        <translation>it computes for longer than its peers.</translation>
    </message>
    <message>
        <source>summary_page.cause.host</source>
        <translation>its device waits for its host.</translation>
    </message>
    <message>
        <source>summary_page.cause.link</source>
        <translation>its transfers are slow.</translation>
    </message>
    <message>
        <source>summary_page.cause.peer</source>
        <translation>its link to rank {peer} is slow.</translation>
    </message>
    <message>
        <source>summary_page.from_median</source>
        <translation>{time} from the median of this step</translation>
    </message>
    <message>
        <source>summary_page.healthy</source>
        <translation>No rank stands out from its peers.</translation>
    </message>
    <message>
        <source>summary_page.in_order</source>
        <translation>In rank order</translation>
    </message>
    <message>
        <source>summary_page.mean</source>
        <translation>Mean per step</translation>
    </message>
    <message>
        <source>summary_page.merges</source>
        <translation>Merge</translation>
    </message>
    <message>
        <source>summary_page.more</source>
        <translation>More slow ranks in the table: {count}</translation>
    </message>
    <message>
        <source>summary_page.most</source>
        <translation>Sort: {figure}</translation>
    </message>
    <message>
        <source>summary_page.no_collectives</source>
        <translation>These ranks have no collectives, so their times can be compared but none can be blamed for the others’ waiting.</translation>
    </message>
    <message>
        <source>summary_page.no_device</source>
        <translation>No rank has work on a device, so there is nothing to compare. Profile with the NPU or CUDA activity, and open the folder that holds all ranks.</translation>
    </message>
    <message>
        <source>summary_page.no_figure</source>
        <translation>The profile does not have this figure.</translation>
    </message>
    <message>
        <source>summary_page.part.communication_not_overlapped_ns</source>
        <translation>Communication only</translation>
    </message>
    <message>
        <source>summary_page.part.computing_ns</source>
        <translation>Computing only</translation>
    </message>
    <message>
        <source>summary_page.part.free_ns</source>
        <translation>Free</translation>
    </message>
    <message>
        <source>summary_page.part.memory_not_overlapped_ns</source>
        <translation>Copies</translation>
    </message>
    <message>
        <source>summary_page.part.overlapped_ns</source>
        <translation>Overlapped</translation>
    </message>
    <message>
        <source>summary_page.part.preparing_ns</source>
        <translation>Preparing</translation>
    </message>
    <message>
        <source>summary_page.relative</source>
        <translation>Difference from the median</translation>
    </message>
    <message>
        <source>summary_page.slow</source>
        <translation>Slow</translation>
    </message>
    <message>
        <source>summary_page.tip.by</source>
        <translation>Groups the ranks by parallel strategy or by host, as far as the profile says.</translation>
    </message>
    <message>
        <source>summary_page.tip.merges</source>
        <translation>One bar for each group, with the maximum of its ranks.</translation>
    </message>
    <message>
        <source>summary_page.tip.relative</source>
        <translation>Compares each rank with the others in the same step and pipeline stage. Untick it for the times themselves.</translation>
    </message>
    <message>
        <source>summary_page.title</source>
        <translation>Time of each rank</translation>
    </message>
    <message>
        <source>summary_page.ungrouped</source>
        <translation>Not grouped</translation>
    </message>
    <message>
        <source>system_view.device</source>
        <translation>Device {number}</translation>
    </message>
    <message>
        <source>system_view.in_range</source>
        <translation>Selected range only</translation>
    </message>
    <message>
        <source>system_view.in_range_tip</source>
        <translation>Confines every table to the time range that is selected or under analysis on the timeline.</translation>
    </message>
    <message>
        <source>system_view.no_data</source>
        <translation>This rank has no data for {title}.
{needs}</translation>
    </message>
    <message>
        <source>system_view.not_here</source>
        <translation>That page is for another kind of trace. Choose a table on the left.</translation>
    </message>
    <message>
        <source>system_view.not_loaded</source>
        <translation>This rank is not loaded yet.</translation>
    </message>
    <message>
        <source>system_view.nothing</source>
        <translation>This trace has nothing that a table sums up.</translation>
    </message>
    <message>
        <source>system_view.rows</source>
        <translation>Rows: {count}</translation>
    </message>
    <message>
        <source>table.column_filters</source>
        <translation>Filter by column</translation>
    </message>
    <message>
        <source>table.columns</source>
        <translation>Choose columns…</translation>
    </message>
    <message>
        <source>table.columns_title</source>
        <translation>Columns</translation>
    </message>
    <message>
        <source>table.export</source>
        <translation>Export as CSV or JSON…</translation>
    </message>
    <message>
        <source>table.exporting</source>
        <translation>Exporting… {done}</translation>
    </message>
    <message>
        <source>table.filter</source>
        <translation>Filter rows</translation>
    </message>
    <message>
        <source>table.filter_number</source>
        <translation>&gt;0</translation>
    </message>
    <message>
        <source>table.filter_number_tip</source>
        <translation>In the column's unit: 5, &gt;5, &lt;=5 or 2..5.</translation>
    </message>
    <message>
        <source>table.filter_text</source>
        <translation>contains</translation>
    </message>
    <message>
        <source>table.filter_text_tip</source>
        <translation>Keeps the rows that contain this text, in any letter case.</translation>
    </message>
    <message>
        <source>table.filtered</source>
        <translation>{shown} of {total} rows</translation>
    </message>
    <message>
        <source>table.no_match</source>
        <translation>No row passes the filters.</translation>
    </message>
    <message>
        <source>table.stop_export</source>
        <translation>Stop the export</translation>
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
        <source>tag_list.all_runs</source>
        <translation>All runs</translation>
    </message>
    <message>
        <source>tag_list.all_tags</source>
        <translation>All tags</translation>
    </message>
    <message>
        <source>tag_list.bad_pattern</source>
        <translation>This regular expression is invalid or too slow, so nothing is filtered.</translation>
    </message>
    <message>
        <source>tag_list.filter_runs</source>
        <translation>Filter runs (regex)</translation>
    </message>
    <message>
        <source>tag_list.filter_tags</source>
        <translation>Filter tags (regex)</translation>
    </message>
    <message>
        <source>tensors.decimals</source>
        <translation>Decimals</translation>
    </message>
    <message>
        <source>tensors.empty</source>
        <translation>There are no values to show.</translation>
    </message>
    <message>
        <source>tensors.invalid.count</source>
        <translation>Write one entry for each dimension. This tensor has {count}.</translation>
    </message>
    <message>
        <source>tensors.invalid.entry</source>
        <translation>“{entry}” is neither a whole number nor a range such as 2:8.</translation>
    </message>
    <message>
        <source>tensors.invalid.range</source>
        <translation>Index {index} is outside dimension {dimension}, whose size is {size}.</translation>
    </message>
    <message>
        <source>tensors.invalid.slices</source>
        <translation>A table has two dimensions, so at most two entries can be ranges.</translation>
    </message>
    <message>
        <source>tensors.invalid.step</source>
        <translation>The step of a range cannot be 0.</translation>
    </message>
    <message>
        <source>tensors.invalid.title</source>
        <translation>Invalid input</translation>
    </message>
    <message>
        <source>tensors.max</source>
        <translation>Max</translation>
    </message>
    <message>
        <source>tensors.mean</source>
        <translation>Mean</translation>
    </message>
    <message>
        <source>tensors.min</source>
        <translation>Min</translation>
    </message>
    <message>
        <source>tensors.mode.histogram</source>
        <translation>Histogram</translation>
    </message>
    <message>
        <source>tensors.mode.table</source>
        <translation>Table</translation>
    </message>
    <message>
        <source>tensors.shape</source>
        <translation>Shape {shape} · Type {dtype}</translation>
    </message>
    <message>
        <source>tensors.slice</source>
        <translation>Slice</translation>
    </message>
    <message>
        <source>tensors.slice_tip</source>
        <translation>One entry for each dimension: an index, or a range start:stop:step, as in Python. At most two are ranges, for example [0, -1, 2:8, :]. Enter applies it.</translation>
    </message>
    <message>
        <source>tensors.too_long</source>
        <translation>The end of this slice does not fit in a table. Start the slice later to see it.</translation>
    </message>
    <message>
        <source>tensors.too_many_to_copy</source>
        <translation>At most {most} values can be copied. Choose fewer, or export the slice.</translation>
    </message>
    <message>
        <source>tensors.view</source>
        <translation>View</translation>
    </message>
    <message>
        <source>texts.copy</source>
        <translation>Copy the whole text</translation>
    </message>
    <message>
        <source>texts.cut</source>
        <translation>The last {count} characters are not shown. Copy the text to get them all.</translation>
    </message>
    <message>
        <source>texts.empty</source>
        <translation>The text of this step is empty.</translation>
    </message>
    <message>
        <source>threshold.always_met</source>
        <translation>Illogical: every value meets one of these conditions.</translation>
    </message>
    <message>
        <source>threshold.and</source>
        <translation>and</translation>
    </message>
    <message>
        <source>threshold.condition</source>
        <translation>Red where it is</translation>
    </message>
    <message>
        <source>threshold.current</source>
        <translation>Current threshold</translation>
    </message>
    <message>
        <source>threshold.delete</source>
        <translation>Delete threshold</translation>
    </message>
    <message>
        <source>threshold.delete_all</source>
        <translation>Delete the thresholds of all chosen tags?</translation>
    </message>
    <message>
        <source>threshold.delete_one</source>
        <translation>Delete the threshold of “{tag}”?</translation>
    </message>
    <message>
        <source>threshold.empty</source>
        <translation>Each condition needs a number.</translation>
    </message>
    <message>
        <source>threshold.for_all</source>
        <translation>Apply to all chosen tags ({count})</translation>
    </message>
    <message>
        <source>threshold.greater</source>
        <translation>greater than</translation>
    </message>
    <message>
        <source>threshold.less</source>
        <translation>less than</translation>
    </message>
    <message>
        <source>threshold.never_met</source>
        <translation>Illogical: no value meets both conditions.</translation>
    </message>
    <message>
        <source>threshold.none</source>
        <translation>None</translation>
    </message>
    <message>
        <source>threshold.not_a_number</source>
        <translation>Enter a finite number, such as 0.5 or 1e-3.</translation>
    </message>
    <message>
        <source>threshold.number</source>
        <translation>A number</translation>
    </message>
    <message>
        <source>threshold.only</source>
        <translation>(one condition)</translation>
    </message>
    <message>
        <source>threshold.or</source>
        <translation>or</translation>
    </message>
    <message>
        <source>threshold.remark</source>
        <translation>Threshold {bounds}</translation>
    </message>
    <message>
        <source>threshold.same_operator</source>
        <translation>The two conditions need different operators.</translation>
    </message>
    <message>
        <source>threshold.same_value</source>
        <translation>Illogical: the two conditions need different numbers.</translation>
    </message>
    <message>
        <source>threshold.set</source>
        <translation>Set a threshold…</translation>
    </message>
    <message>
        <source>threshold.spaces</source>
        <translation>A number cannot contain spaces.</translation>
    </message>
    <message>
        <source>threshold.tag</source>
        <translation>Tag</translation>
    </message>
    <message>
        <source>threshold.title</source>
        <translation>Threshold</translation>
    </message>
    <message>
        <source>timeline.alias</source>
        <translation>Alias</translation>
    </message>
    <message>
        <source>timeline.alias_hint</source>
        <translation>Leave it empty for no alias.</translation>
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
        <source>timeline.nothing_passes</source>
        <translation>No lane matches the filters</translation>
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
        <source>training.no_data</source>
        <translation>Nothing of this kind was logged.</translation>
    </message>
    <message>
        <source>unexpected.log</source>
        <translation>The details are in this log file. Please attach it if you report the fault:
{log}</translation>
    </message>
    <message>
        <source>unexpected.text</source>
        <translation>Something went wrong, and the last step may not have finished. You can go on working.</translation>
    </message>
    <message>
        <source>welcome.formats</source>
        <translation>Ascend profiler and msprof op output, PyTorch traces and any Trace Event JSON;
MindSpore and TensorBoard logs, ONNX and MindIR. Files are never changed.</translation>
    </message>
    <message>
        <source>welcome.headline</source>
        <translation>Drop a trace, a graph or a folder here</translation>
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
