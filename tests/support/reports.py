"""Batch results made up without rendering anything."""

from pathlib import Path

from scrollrender.reports.publishing import write_reports
from scrollrender.reports.report import files_of, new_report


def result(key, status="rendered", **more):
    return {
        "level": f"levels/{key}",
        "name": Path(key).stem,
        "id": key,
        "status": status,
        "outputs": [] if status == "failed" else [str(Path(key).with_suffix(".mp4").as_posix())],
        "frames": 40,
        "seconds": 0.5,
        "message": f"it {status}" if status in ("changed", "failed") else None,
        "notices": [],
    } | more


def difference(stem, *boxes, size=(1920, 256)):
    """With crops of the first two boxes."""

    def pair(part):
        return {side: f"{stem}.diff/{part}.{side}.png" for side in ("before", "after")}

    regions = [
        {"x": x, "y": y, "width": width, "height": height, "pixels": width * height}
        | (pair(n) | {"crop": [x - 32, y - 24, width + 64, height + 48]} if n < 2 else {})
        for n, (x, y, width, height) in enumerate(boxes)
    ]
    return {
        "frame": 3,
        "picture": f"{stem}.diff.png",
        "frames": 7,
        "frames_in_path": 40,
        "overview": pair("whole") | {"x": 0, "y": 0, "width": size[0], "height": size[1]},
        "regions": regions,
        "region_count": len(regions),
    }


def write_batch(out, results, shard=(1, 1), removed=(), **more):
    """Files that are not there yet get their own name as content."""
    Path(out).mkdir(parents=True, exist_ok=True)
    for name in (name for level in results for name in files_of(level)):
        if not (file := Path(out, name)).exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(name)
    report = new_report(results, list(removed), [shard], **more)
    write_reports(report, Path(out), None)
    return report
