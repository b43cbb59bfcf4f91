"""Reads the labelled handovers. README.md describes their format."""
import json
import re
import zlib
from dataclasses import dataclass, field, replace
from pathlib import Path

FOLDER = Path(__file__).parent / "handovers"
KINDS = ["none", "action", "suggestion", "info"]
TOPICS = ["safety", "equipment", "quality", "inventory", "logistics", "process", "staffing", "other"]
PRIVATE = ["name", "contact", "health"]

FINDING = re.compile(r"@(\d+) (\w+) (\w+)([^|]*)\| *(.+)")
CUE = re.compile(r"(-|\d+)(\*?) (\w+): *(.+)")
MARK = re.compile(r"\{(name|contact|health):([^}]*)\}")


@dataclass(eq=False)
class Finding:
    kind: str
    topic: str
    fixed: bool
    matter: str | None
    title: str


@dataclass(frozen=True)
class Word:
    text: str
    private: str | None = None


@dataclass
class Cue:
    words: list[Word]
    finding: Finding | None
    key: bool
    speaker: str


@dataclass
class Handover:
    name: str
    site: str
    part: str
    file: str
    cues: list[Cue] = field(default_factory=list)
    private: list[str] = field(default_factory=list)

    @property
    def language(self):
        return self.name[:2]


def words_of(marked):
    pieces = MARK.split(marked)
    text, kinds = pieces[0], [None] * len(pieces[0])
    for kind, detail, after in zip(pieces[1::3], pieces[2::3], pieces[3::3]):
        text += detail + after
        kinds += [kind] * len(detail) + [None] * len(after)
    return [Word(word[0], next(filter(None, kinds[word.start() : word.end()]), None)) for word in re.finditer(r"\S+", text)]


def part_of(path, site):
    """Whole sites are held out, so that no matter is seen on both sides."""
    if "-final-" in path.stem:
        return "final"
    if path.stem.endswith("-unseen"):
        return path.stem
    if "-tuning-" in path.stem:
        return "tuning"
    # Some contrasting pairs are retold in the other language, and no meeting can be spared.
    may_be_held = not re.search("contrasts|meetings", path.stem)
    return "held-out" if may_be_held and zlib.crc32(site.encode()) % 10 == 0 else "training"


def read_file(path):
    handovers, findings = [], {}
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if header := re.match(r"=== (\S+) site=(\S+)", line):
            handovers.append(Handover(header[1], header[2], part_of(path, header[2]), path.stem))
            findings = {"-": None}
        elif (label := FINDING.match(line)) and label[2] in KINDS and label[3] in TOPICS:
            matter = re.search(r"matter=(\S+)", label[4])
            findings[label[1]] = Finding(label[2], label[3], "fixed" in label[4].split(), matter and matter[1], label[5])
        elif (cue := CUE.match(line)) and cue[1] in findings:
            handovers[-1].cues.append(Cue(words_of(cue[4]), findings[cue[1]], bool(cue[2]), cue[3]))
            handovers[-1].private += [detail for _, detail in MARK.findall(cue[4])]
        elif line.strip():
            raise ValueError(f"{path.name}:{number} is no header, finding or cue of a declared finding")
    return handovers


def read_all():
    return [handover for path in sorted(FOLDER.glob("*.txt")) for handover in read_file(path)]


def read_training():
    """Meetings are scarce in the set, so each is there three times."""
    again = [handover for _ in range(2) for path in sorted(FOLDER.glob("*-meetings-*.txt")) for handover in read_file(path)]
    copies = [replace(handover, site=f"{handover.site} {index}") for index, handover in enumerate(again)]
    return [handover for handover in read_all() if handover.part == "training"] + copies


def write_for_scoring(handover, folder):
    """Writes WebVTT with its labels beside it, as test/bench/analyst.ts reads them."""
    blocks, numbers = ["WEBVTT"], {}
    for number, cue in enumerate(handover.cues, 1):
        start, end = (f"{seconds // 60:02}:{seconds % 60:02}.000" for seconds in (number * 4, number * 4 + 4))
        blocks.append(f"{start} --> {end}\n<v Speaker {cue.speaker}>{' '.join(word.text for word in cue.words)}")
        if cue.finding:
            numbers.setdefault(cue.finding, []).append(number)
    findings = [
        {"class": label.kind, "topic": label.topic, "gist": label.title, "matter": label.matter, "fixed": label.fixed, "cues": cues}
        for label, cues in numbers.items()
    ]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{handover.name}.vtt").write_text("\n\n".join(blocks) + "\n", encoding="utf-8")
    labels = {"site": handover.site, "findings": findings, "private": handover.private}
    (folder / f"{handover.name}.json").write_text(json.dumps(labels))
