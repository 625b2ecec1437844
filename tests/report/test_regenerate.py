import json
import subprocess
from pathlib import Path

import pytest
from synthetic import grid, write_folder

PAGE = "# Title\n\n<!-- table: demo/summary {} -->\nold\n<!-- /table -->\n\nAfter.\n"
SUITE = "results/published/demo"


@pytest.fixture
def root(tmp_path):
    write_folder(tmp_path / SUITE, grid(a=[4], b=[1]) + grid("g", a=[1], b=[2]))
    (tmp_path / SUITE / "report.args").write_text("--max-plots 0  # to save time\n--baseline b\n")
    (tmp_path / "docs").mkdir()
    (tmp_path / "README.md").write_text(PAGE.format(""))
    return tmp_path


@pytest.fixture
def regenerate(command, root):
    return lambda *flags: command("regenerate", "--root", root, *flags)


def snapshot(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


def test_everything_is_rebuilt_byte_for_byte(regenerate, root):
    (root / SUITE / "report.args").write_text("--max-plots 1")
    (root / "docs/page.md").write_text(
        f"[report](../{SUITE}/README.md) [table](../{SUITE}/tables/summary.tex)"
    )
    before = snapshot(root)
    assert regenerate("--check").status == 1
    assert snapshot(root) == before
    assert regenerate().status == 0
    made = snapshot(root)
    assert {root / SUITE / name for name in ("README.md", "tables/summary.tex", "plots/cactus.svg")} < set(
        made
    )
    for path in set(made) - set(before):
        path.unlink()
    regenerate()
    assert snapshot(root) == made

    figure = root / SUITE / "plots/cactus.svg"
    figure.write_bytes(made[figure].replace(b"instances", b"boards"))
    assert regenerate("--check").stdout == f"stale: {SUITE}/plots/cactus.svg\n"
    figure.write_bytes(made[figure].replace(b"Matplotlib ", b"Matplotlib 0."))
    done = regenerate("--check")
    assert (done.status, "1 figure not checked" in done.stderr) == (0, True)


def test_only_what_a_page_links_to_is_kept(regenerate, root):
    (root / SUITE / "report.args").write_text("--max-plots 1")
    data = set(snapshot(root / SUITE))
    (root / "README.md").write_text(f"![]({SUITE}/plots/cactus.svg)")
    regenerate()
    assert set(snapshot(root / SUITE)) == {*data, root / SUITE / "plots/cactus.svg"}
    (root / "README.md").write_text("")
    assert regenerate("--check").stdout == f"stale: {SUITE}/plots/cactus.svg\n"
    assert regenerate("--all").status == 0
    assert set(snapshot(root / SUITE)) == data
    for name in ("README.md", "tables/summary.tex", "plots/cactus.svg"):
        assert (root / "results/reports/demo" / name).exists()


@pytest.mark.parametrize("name", ["README.md", f"{SUITE}/tables/summary.csv", f"{SUITE}/tables/leftover.md"])
def test_check_names_what_is_stale(regenerate, root, name):
    (root / "docs/page.md").write_text(f"[table](../{SUITE}/tables/summary.csv)")
    regenerate()
    assert regenerate("--check").status == 0
    (root / name).write_text(PAGE.format(""))
    done = regenerate("--check")
    assert (done.status, done.stdout) == (1, f"stale: {name}\n")
    regenerate()
    assert regenerate("--check").status == 0


def test_new_measurements_make_the_tables_stale(regenerate, root):
    regenerate()
    write_folder(root / SUITE, grid(a=[5], b=[1]))
    assert "stale: README.md" in regenerate("--check").stdout


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_marker_picks_rows_and_columns(regenerate, root, newline):
    options = "family=f strategy='a,b*' columns=strategy,par2_s,speedup notes=no"
    example = "```\n<!-- table: nothing/here -->\n```\n"
    (root / "docs/page.md").write_bytes((example + PAGE.format(options)).replace("\n", newline).encode())
    regenerate()
    table = "\n| Strategy | PAR-2 | Speed-up \\[95%\\] |\n| :-- | --: | --: |\n| a | 4.00 s | 0.250× |\n"
    table += "| b | 1.00 s | baseline |\n"
    expected = example + PAGE.format(options).replace("old", table)
    assert (root / "docs/page.md").read_bytes() == expected.replace("\n", newline).encode()


@pytest.mark.parametrize(
    ("page", "message"),
    [
        (PAGE.replace("demo", "dmeo"), "did you mean 'demo'"),
        (PAGE.replace("summary", "sumary"), "did you mean 'summary'"),
        (PAGE.format("columns=par2"), "did you mean 'par2_s'"),
        (PAGE.format("notes=setup"), "no setup.txt"),
        (PAGE.format("family=zzz"), "no row"),
        (PAGE.format("family='f"), "quotation"),
        (PAGE.replace("<!-- /table -->", ""), "not closed"),
        (PAGE.replace("<!-- /table -->", "") + PAGE, "not closed"),
    ],
)
def test_a_bad_marker_is_named_and_nothing_is_written(regenerate, root, page, message):
    (root / "docs/page.md").write_text(page.replace("{}", ""))
    before = snapshot(root)
    done = regenerate()
    assert (done.status, "docs/page.md:3: " in done.stderr, message in done.stderr) == (2, True, True)
    assert snapshot(root) == before


def write_programs(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(content)
        (root / name).chmod(0o755)


def program_that_exits_with(status):
    return f"""#!/bin/sh
[ "$1" != --version ] || exec echo tilebench 7
echo "$@" >called; mkdir -p "$4"; cp measured/* "$4"; exit {status}
"""


@pytest.mark.parametrize("status", [0, 1])
def test_rerun_publishes_only_a_run_that_succeeded(regenerate, root, status):
    assert "no demo.yaml" in regenerate("--rerun").stderr
    write_folder(root / "measured", grid(a=[7], b=[1]))
    strategies = [{"name": "a"}, {"name": "b", "command": ["./peer", "fast"]}]
    (root / "measured/manifest.json").write_text(json.dumps({"config": {"strategies": strategies}}))
    (root / SUITE / "depths.csv").write_text("instance,strategy,depth,nodes\n")
    files = {"configs/studies/demo.yaml": "", "configs/studies/peer": '#!/bin/sh\necho "Peer $*"'}
    write_programs(root, {**files, "build/tilebench": program_that_exits_with(status)})
    assert regenerate("--rerun").status == status
    assert (root / "called").read_text() == "run configs/studies/demo.yaml -o results/rerun/demo --fresh\n"
    assert ("7.00 s" in (root / "README.md").read_text()) == (status == 0)
    assert (root / SUITE / "depths.csv").exists() == (status != 0)
    assert status or (root / SUITE / "setup.txt").read_text().endswith(
        "; tilebench 7; Peer fast --version.\n"
    )


def test_a_script_measures_figures_that_a_page_shows_with_their_setup(regenerate, root):
    script = 'print("What,Measured\\nA run,5 s")'
    write_programs(root, {"scripts/measure_cost.py": script, "build/tilebench": program_that_exits_with(0)})
    (root / "README.md").write_text("<!-- table: cost/figures notes=setup -->\n<!-- /table -->\n")
    assert regenerate("--rerun", "cost").status == 0
    page = (root / "README.md").read_text()
    assert "| What | Measured |\n| :-- | :-- |\n| A run | 5 s |\n" in page and "; tilebench 7.\n" in page


def test_the_script_works_from_any_folder(root):
    script = Path(__file__).resolve().parents[2] / "scripts" / "regenerate"
    done = subprocess.run(
        [script, "--root", root, "--check"], cwd="/", capture_output=True, text=True, check=False
    )
    assert (done.returncode, "stale: README.md" in done.stdout) == (1, True)
