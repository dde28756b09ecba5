"""From the files of a rank, or from `cluster_analysis_output`, to digests."""
