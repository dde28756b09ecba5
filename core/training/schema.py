"""The messages of summary files, as MindSpore and as TensorBoard write them."""

from lanescope.core.graph.readers import mindspore, tensorflow
from lanescope.core.protobuf import message_classes

_SHARED = {
    "Event": "1 wall_time double; 2 step int64; 3 version bytes; 4 graph bytes; 5 summary Summary",
    "Summary": "1 values Value*",
    "Image": "1 height int32; 2 width int32; 3 channels int32; 4 encoded bytes",
}
MINDSPORE = message_classes(
    _SHARED
    | {
        "Value": """1 tag bytes; 3 scalar float; 4 image Image; 8 tensor Tensor;
            9 histogram Histogram""",
        "Histogram": """1 buckets Bucket*; 2 nan int64; 3 positive_infinite int64;
            4 negative_infinite int64; 5 maximum double; 6 minimum double; 7 sum double;
            8 total int64""",
        "Bucket": "1 left double; 2 width double; 3 count int64",
        "Tensor": mindspore.SCHEMA["Tensor"],
    }
)
TENSORBOARD = message_classes(
    _SHARED
    | {name: tensorflow.SCHEMA[name] for name in ("Tensor", "Shape", "Dim")}
    | {
        "Value": """1 tag bytes; 2 scalar float; 4 image Image; 5 histogram Histogram;
            8 tensor Tensor; 9 metadata Metadata""",
        "Histogram": """1 minimum double; 2 maximum double; 3 total double; 4 sum double;
            6 limits double*; 7 counts double*""",
        "Metadata": "1 plugin Plugin",
        "Plugin": "1 name bytes",
    }
)
