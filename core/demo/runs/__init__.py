"""The demo's training runs: a small vision transformer that learns to tell shapes apart.

Each `recipe` gives a `network` and a `history`. `files` holds them as MindSpore and
TensorBoard would write them, and `folder` puts the files on disk.
"""
