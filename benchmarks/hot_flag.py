"""Misses and false alarms of the "likely to be hot" flag on real hourly reads, against a plain threshold."""

from pathlib import Path

import numpy as np
import polars as pl
from scipy.ndimage import gaussian_filter1d

from benchmarks import DATA
from detection.arrays import HOUR, Flags, Floats
from detection.lifecycle.hot import HOT_SHARE, hot_forecast, likely_hot

CURVES = DATA / "attention-curves.csv"


def read_curves(path: Path) -> Floats:
    """A row for each topic of six hours or more, oldest first, and a column for each hour of the clock."""
    rows = pl.read_csv(path).filter(pl.len().over("topic") >= 6)
    rows = rows.with_columns(pl.col("hour").str.to_datetime("%Y-%m-%dT%H:%M%:z").dt.epoch("s") // HOUR).sort("hour")
    topics = rows["topic"].cast(pl.Enum(rows["topic"].unique(maintain_order=True))).to_physical().to_numpy()
    hours = rows["hour"].to_numpy() - rows["hour"][0]
    reads = np.zeros((topics.max() + 1, hours.max() + 1))
    reads[topics, hours] = rows["reads"].to_numpy()
    return reads


def errors(reads: Floats, flags: Flags, among: Flags) -> tuple[float, float]:
    """The share of hot topics not flagged before their peak hour, and the share of the others ever flagged."""
    peaks = reads.max(axis=1)
    hot = peaks >= np.quantile(peaks, 1 - HOT_SHARE)
    in_time = np.where(flags, np.arange(reads.shape[1]), np.inf).min(axis=1) < reads.argmax(axis=1)
    return float(np.mean(~in_time[among & hot])), float(np.mean(flags[among & ~hot].any(axis=1)))


def fit_threshold(reads: Floats, scores: Floats, thresholds: Floats, among: Flags) -> tuple[float, float]:
    """The least that the worse of the two errors can be, and the threshold, of those 1% apart, that gives it."""
    found = np.array([errors(reads, scores >= threshold, among) for threshold in thresholds])
    # With some 70 hot topics, the errors move in steps whose edges are chance.
    worse = gaussian_filter1d(found, sigma=30, axis=0).max(axis=1)
    return float(worse.min()), float(thresholds[worse.argmin()])


def main() -> None:
    reads = read_curves(CURVES)
    earlier = np.arange(len(reads)) < len(reads) // 2

    # Until the first topics have had a day to peak, there are no peers to say what is hot.
    fitted = earlier & ~reads[:, :24].any(axis=1)
    _, level = fit_threshold(reads, reads, np.geomspace(1e5, 1e8, 700), earlier)
    fits = {
        momentum: fit_threshold(reads, hot_forecast(reads, momentum), np.geomspace(0.1, 10, 460), fitted)
        for momentum in np.arange(11) / 10
    }
    momentum = min(fits, key=fits.__getitem__)
    threshold = round(fits[momentum][1], 2)
    print(f"Fitted on {fitted.sum()} topics of the earlier half: momentum {momentum}, threshold {threshold}")
    for name, flags in (("plain threshold", reads >= level), ("as shipped", likely_hot(reads))):
        for half, among in (("earlier", earlier), ("later", ~earlier)):
            missed, false = errors(reads, flags, among)
            print(f"{name:16} {half:8} missed {missed:.1%}  false alarms {false:.1%}")


if __name__ == "__main__":
    main()
