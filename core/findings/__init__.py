"""Why a job is slow: causes that each claim a part of a device's time, ranked by that time."""
