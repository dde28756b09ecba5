"""The rules on a device's kernels. They need no timeline."""

from dataclasses import replace

import numpy as np

from lanescope.core.analysis.expert.findings import Advice, Examined, RuleTable, findings_table
from lanescope.core.analysis.expert.rules import rule
from lanescope.core.analysis.expert.sequences import Matcher, Run
from lanescope.core.analysis.kernels.model import Kernels
from lanescope.core.analysis.kernels.recoding import distinct_rows
from lanescope.core.analysis.kernels.source import kernels_of
from lanescope.core.analysis.request import Request
from lanescope.core.tables.arranging import stable_order
from lanescope.core.tables.texts import NO_TEXT, Coded
from lanescope.core.text import Translate


def aicpu(request: Request) -> RuleTable:
    data, kernels, translate = rule("aicpu"), kernels_of(request.subject), request.translate
    is_cpu = kernels.core.texts.equal_to(data["core"], match_case=False)
    rows = np.flatnonzero(is_cpu[kernels.core.codes])
    texts = [each.at(rows) for each in (kernels.type, kernels.input_types, kernels.output_types)]
    of_row, samples = distinct_rows([each.codes for each in texts])
    signatures = zip(*(each.texts.strings(each.codes[samples]) for each in texts), strict=True)
    notes = [_fault_of(translate, *(cell or "" for cell in row)) for row in signatures]
    advice = [Advice(translate("expert.avoid_aicpu", limit=f"{data['slow_ns'] / 1000:g}"))]
    advice += map(Advice, notes)
    is_faulty = np.array(list(map(bool, notes)), np.bool_)[of_row]
    places = np.flatnonzero(is_faulty | (kernels.dur[rows] >= data["slow_ns"]))
    chosen = np.where(is_faulty, of_row + 1, 0)[places]
    table = findings_table(request, Examined.kernels(kernels, rows), places, advice, chosen)
    return _with_notices(table, request, kernels, no_kernel_types=kernels.core)


def aclnn(request: Request) -> RuleTable:
    data, kernels, translate = rule("aclnn"), kernels_of(request.subject), request.translate
    names, least = kernels.name, data["least_runs"]
    is_aclnn = names.texts.starting_with(data["name_prefix"])
    rows = np.flatnonzero(is_aclnn[names.codes] & ~kernels.communicates)
    runs = np.bincount(names.codes[rows])[names.codes[rows]]
    places = np.flatnonzero(runs >= least)
    # One advice for each count, however many names have it.
    counts = np.flatnonzero(np.bincount(np.append(runs[places], least)))
    advice = [Advice(translate("expert.batch_aclnn", count=f"{each:,}")) for each in counts]
    chosen = counts.searchsorted(runs[places])
    table = findings_table(request, Examined.kernels(kernels, rows), places, advice, chosen)
    table = replace(table, caption=translate("expert.aclnn_from", least=least))
    return _with_notices(table, request, kernels)


def fusion(request: Request) -> RuleTable:
    kernels, matcher = kernels_of(request.subject), Matcher(rule("fusion")["replacements"])
    rows = np.flatnonzero(~kernels.communicates)
    rows = rows[stable_order(kernels.stream.codes[rows])]

    def advice(run: Run) -> Advice:
        fused, count = run.replacement["name"], len(run.names)
        cells = {"origin_operators": ", ".join(run.names), "fused_operator": fused}
        return Advice(request.translate("expert.fuse", count=count, fused=fused), cells, count)

    firsts, runs = matcher.find(kernels.type.at(rows), kernels.stream.codes[rows])
    examined = Examined.kernels(kernels, rows)
    table = findings_table(request, examined, firsts, list(map(advice, matcher.runs)), runs)
    return _with_notices(
        table, request, kernels, no_kernel_types=kernels.type, no_streams=kernels.stream
    )


def _fault_of(translate: Translate, kind: str, inputs: str, outputs: str) -> str:
    """Empty if nothing about the types of an AI CPU kernel is known to be wrong."""
    data = rule("aicpu")
    if kind.lower() in data["replaceable_types"]:
        return translate("expert.replace_aicpu", type=kind)
    supported = data["supported"].get(kind.lower(), data["supported"]["*"])
    allowed = supported["inputs"], supported.get("outputs", supported["inputs"])
    unsupported = dict.fromkeys(
        each
        for given, known in zip((inputs, outputs), allowed, strict=True)
        for each in map(str.strip, given.lower().split(";"))
        if each not in known and each not in data["absent_tensors"]
    )
    if not unsupported:
        return ""
    found, inputs, outputs = map(", ".join, (unsupported, *allowed))
    return translate("expert.convert_types", found=found, inputs=inputs, outputs=outputs)


def _with_notices(
    table: RuleTable, request: Request, kernels: Kernels, **needed: Coded
) -> RuleTable:
    """`needed` is what the rule reads, by the notice for a profile that does not record it."""
    computes = ~kernels.communicates
    lacking = (key for key, each in needed.items() if (each.codes[computes] == NO_TEXT).all())
    keys = (*kernels.notices, *(f"expert.{key}" for key in lacking if computes.any()))
    return replace(table, notices=tuple(map(request.translate, keys)))
