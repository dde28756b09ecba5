"""The messages of a lineage file. Text is bytes, and a map is a list of `key` and `value`."""

from lanescope.core.protobuf import message_classes

MESSAGES = message_classes(
    {
        "LineageEvent": """1 wall_time double; 2 step int64; 3 version bytes; 6 train Train;
            7 evaluation Evaluation; 9 dataset_graph DatasetGraph; 10 user_info UserInfo""",
        "Train": "1 hyper Hyper; 2 dataset Dataset; 3 algorithm Algorithm; 4 model Model",
        "Hyper": """1 optimizer bytes; 2 learning_rate float; 3 loss_function bytes; 4 epoch int32;
            5 parallel_mode bytes; 6 device_num int32; 8 batch_size int32""",
        "Dataset": "1 path bytes; 2 size int32",
        "Algorithm": "1 network bytes; 2 loss float",
        "Model": "3 path bytes; 4 size int64",
        "Evaluation": "2 metric bytes; 3 dataset Dataset",
        "UserInfo": """1 user_info UserInfo*; 2 dicts DictEntry*; 3 ints IntEntry*;
            4 texts TextEntry*; 5 doubles DoubleEntry*""",
        "DatasetGraph": """1 children DatasetGraph*; 2 parameters Params; 3 operations Operation*;
            4 sampler Operation""",
        "Operation": "1 parameters Params; 2 size int32*; 3 weights float*",
        "Params": """1 texts TextEntry*; 2 lists ListEntry*; 3 bools BoolEntry*; 4 ints IntEntry*;
            5 doubles DoubleEntry*""",
        "TextList": "1 texts bytes*",
        "DictEntry": "1 key bytes; 2 value UserInfo",
        "TextEntry": "1 key bytes; 2 value bytes",
        "ListEntry": "1 key bytes; 2 value TextList",
        "BoolEntry": "1 key bytes; 2 value bool",
        "IntEntry": "1 key bytes; 2 value int32",
        "DoubleEntry": "1 key bytes; 2 value double",
    }
)
LineageEvent = MESSAGES["LineageEvent"]
