"""Misses and false alarms of the "likely to be hot" flag on real hourly reads, against a plain threshold."""

from pathlib import Path

import numpy as np
import polars as pl

from detection.arrays import HOUR, Flags, Floats
from detection.lifecycle.hot import HOT_SHARE, hot_forecast, likely_hot

CURVES = Path(__file__).resolve().parents[2] / "shared/data/attention-curves.csv"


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


def main() -> None:
    reads = read_curves(CURVES)
    earlier = np.arange(len(reads)) < len(reads) // 2

    def worst(flags: Flags) -> float:
        return max(errors(reads, flags, earlier))

    level = min(np.geomspace(1e5, 1e8, 400), key=lambda level: worst(reads >= level))
    forecasts = {momentum: hot_forecast(reads, momentum) for momentum in np.arange(11) / 10}
    _, momentum, threshold = min(
        (worst(forecast >= threshold), momentum, threshold)
        for momentum, forecast in forecasts.items()
        for threshold in np.arange(5, 80) / 20
    )
    print(f"Fitted on the earlier {earlier.sum()} topics: momentum {momentum}, threshold {threshold}")
    for name, flags in (("plain threshold", reads >= level), ("as shipped", likely_hot(reads))):
        for half, among in (("earlier", earlier), ("later", ~earlier)):
            missed, false = errors(reads, flags, among)
            print(f"{name:16} {half:8} missed {missed:.1%}  false alarms {false:.1%}")


if __name__ == "__main__":
    main()
