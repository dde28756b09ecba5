"""The rules on what the host ran."""

from dataclasses import replace

import numpy as np

from lanescope.core.analysis.dispatch.containment import outermost
from lanescope.core.analysis.expert.findings import Advice, Examined, RuleTable, findings_table
from lanescope.core.analysis.expert.rules import rule
from lanescope.core.analysis.expert.sequences import Matcher, Run
from lanescope.core.analysis.request import Request
from lanescope.core.analysis.roles import FRAMEWORK, Role


def affinity_api(request: Request) -> RuleTable:
    data, texts, translate = rule("affinity_api"), request.subject.texts, request.translate
    is_operator = np.any([texts.starting_with(each) for each in data["operator_prefixes"]], axis=0)
    # A range must not change which operators are neighbours.
    operators = outermost(request.trace, request.whole.slices(*FRAMEWORK, names=is_operator))
    examined = Examined.host_slices(request, operators.ids)
    matcher = Matcher(data["replacements"], data["pattern_prefix"])

    def advice(run: Run) -> Advice:
        api, version = run.replacement["name"], run.replacement.get("needs_cann")
        key = "expert.use_api_since" if version else "expert.use_api"
        cells = {"origin_api": ", ".join(run.names), "replacement_api": api}
        return Advice(translate(key, api=api, version=version), cells, len(run.names))

    firsts, runs = matcher.find(examined.name, operators.group)
    return findings_table(request, examined, firsts, list(map(advice, matcher.runs)), runs)


def affinity_optimizer(request: Request) -> RuleTable:
    data, texts = rule("affinity_optimizer"), request.subject.texts
    advice_of_name, advice = np.full(len(texts) + 1, -1, np.int32), []
    for number, optimizer in enumerate(data["optimizers"]):
        name, fused = (data[key].format(optimizer) for key in ("slice", "replacement"))
        advice_of_name[texts.equal_to(name)] = number
        notes = request.translate("expert.use_optimizer", optimizer=optimizer, fused=fused)
        advice.append(Advice(notes, {"origin_optimizer": name, "replacement_optimizer": fused}))
    ids = request.slices(*FRAMEWORK, names=advice_of_name >= 0)
    examined = Examined.host_slices(request, ids)
    chosen = advice_of_name[examined.name.codes]
    return findings_table(request, examined, np.arange(len(ids)), advice, chosen)


def online_compilation(request: Request) -> RuleTable:
    data, subject, translate = rule("dispatch"), request.subject, request.translate
    ids = request.whole.slices(Role.RUNTIME, names=subject.texts.ending_with(data["name_suffix"]))
    places = np.arange(len(ids) if len(ids) >= data["least_calls"] else 0)
    advice = Advice(translate("expert.stop_compiling"))
    table = findings_table(request, Examined.host_slices(request, ids), places, [advice])
    if not subject.has(Role.RUNTIME):
        return replace(table, notices=(translate("dispatch.no_cann"),))
    counts = {"count": f"{len(ids):,}", "least": data["least_calls"]}
    return replace(table, caption=translate("expert.compiles", api=data["name_suffix"], **counts))
