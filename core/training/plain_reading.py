from collections import defaultdict

import numpy as np

from lanescope.core.protobuf import message_classes
from lanescope.core.training.model import Histogram, Image, Logged, Payloads, Place, Scalars, Tensor
from lanescope.core.training.records import placed_payloads

M = message_classes({
 "Event": "1 wall_time double; 2 step int64; 3 version bytes; 4 graph_def bytes; 5 summary Summary",
 "Summary": "1 value Value*",
 "Value": "1 tag string; 2 simple float; 3 scalar float; 4 image Image; 8 tensor bytes; 9 histogram bytes",
 "Image": "1 height int32; 2 width int32; 4 encoded bytes",
 "Histogram": "1 buckets Bucket*; 2 nan int64; 3 pos int64; 4 neg int64; 5 max double; 6 min double; 7 sum double; 8 count int64",
 "Bucket": "1 left double; 2 width double; 3 count int64",
 "Tensor": "1 dims int64*; 2 dtype int32; 3 data float*",
})


def read_logs(paths):
    found, graph = defaultdict(lambda: defaultdict(dict)), None
    for path in paths:
        is_board = "tfevents" in path.name
        for offset, payload in placed_payloads(path):
            event = M["Event"].FromString(payload)
            if event.HasField("graph_def"):
                graph = Place(path, offset, len(payload))
            for v in event.summary.value:
                if v.HasField("scalar") or v.HasField("simple"):
                    kind, value = "scalars", v.scalar or v.simple
                elif v.HasField("image"):
                    kind, value = "images", Image(v.image.encoded, v.image.width, v.image.height)
                elif v.HasField("histogram") and not is_board:
                    h = M["Histogram"].FromString(v.histogram)
                    parts = [np.array([getattr(b, n) for b in h.buckets]) for n in ("left", "width", "count")]
                    kind, value = "histograms", Histogram(*parts, h.count, h.min, h.max, h.sum, h.nan, h.pos, h.neg)
                elif v.HasField("tensor") and not is_board:
                    t = M["Tensor"].FromString(v.tensor)
                    kind, value = "tensors", Tensor(np.array(t.data).reshape(list(t.dims)), "int32" if t.dtype == 4 else "float32")
                else:
                    continue
                found[kind][v.tag][event.step] = event.wall_time, value

    def series(kind, points):
        steps = sorted(points)
        values = [points[s][1] for s in steps]
        head = np.array(steps, np.int64), np.array([points[s][0] for s in steps])
        return Scalars(*head, np.array(values)) if kind == "scalars" else Payloads(*head, values.__getitem__)

    return Logged(**{k: {t: series(k, tags[t]) for t in sorted(tags)} for k, tags in found.items()}, graph=graph)
