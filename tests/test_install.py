"""Lanescope works when installed outside the checkout, from a wheel and from a git URL."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

ROOT = Path(__file__).parents[1]
SOURCE_FOLDERS = ("app", "core", "docs", "resources", "widgets")
HAS_DISPLAY = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
EVENTS = [
    {"ph": "X", "name": "step", "pid": 1, "tid": 1, "ts": 10, "dur": 100},
    {"ph": "X", "name": "MatMul", "pid": 1, "tid": 1, "ts": 20, "dur": 30},
    {"ph": "X", "name": "AllReduce", "pid": 1, "tid": 2, "ts": 60, "dur": 40},
]


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Traceback" not in result.stderr, result.stderr
    return result.stdout


@dataclass
class Installation:
    scripts: Path
    packages: Path

    def run(self, program, *arguments, home, broken=()):
        """Runs as a user whose PYTHONPATH has a `core`, an `app` and so on that are not ours."""
        for name in (*SOURCE_FOLDERS, *broken):
            package = home / "own" / name
            package.mkdir(parents=True, exist_ok=True)
            (package / "__init__.py").write_text(f"raise ImportError('{name} from PYTHONPATH')")
        environment = os.environ | {
            "PYTHONPATH": str(home / "own"),
            "LANESCOPE_CACHE_DIR": str(home / "cache"),
            "LANESCOPE_DATA_DIR": str(home / "data"),
        }
        return run(self.scripts / program, *arguments, cwd=home, env=environment)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy of the working tree, so that uncommitted work counts and old build output does not."""
    copy = tmp_path_factory.mktemp("project")
    litter = shutil.ignore_patterns("__pycache__", ".*")
    for folder in SOURCE_FOLDERS:
        shutil.copytree(ROOT / folder, copy / folder, ignore=litter)
    for pattern in ("pyproject.toml", "README.md", "LICENSE*", "MANIFEST.in", ".gitignore"):
        for file in ROOT.glob(pattern):
            shutil.copy(file, copy)
    return copy


@pytest.fixture(scope="module")
def wheel(project, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--wheel", "--outdir", folder, project, cwd=folder)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def git_url(project):
    # Inside a git hook, these variables would aim the commands at the real repository.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment["GIT_CONFIG_GLOBAL"] = os.devnull
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for command in (("init",), ("add", "."), ("commit", "--message", "Snapshot")):
        run(*git, *command, cwd=project, env=environment)
    return f"git+{project.as_uri()}"


@pytest.fixture(scope="module", params=["wheel", "git_url"])
def installed(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    scripts, packages = Path(paths["scripts"]), Path(paths["purelib"])
    source = request.getfixturevalue(request.param)
    run(sys.executable, "-m", "pip", "--python", folder, "install", "--no-deps", source, cwd=folder)
    # Python does not read the .pth files of a folder added this way, so this lends the
    # dependencies without the editable install.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    # Compiling takes a minute, and a cached kernel is valid wherever its source is the same.
    for kernels in (ROOT / "core").glob("**/__pycache__/*/"):
        shutil.copytree(kernels, packages / "lanescope" / kernels.relative_to(ROOT))
    return Installation(scripts, packages)


@pytest.fixture
def trace(tmp_path):
    path = tmp_path / "trace.json"
    path.write_text(json.dumps({"traceEvents": EVENTS}))
    return path


def shipped_files(project):
    """Every module and resource. The .ts files are only a step on the way to the .qm."""
    return {
        f"lanescope/{file.relative_to(project).as_posix()}"
        for folder in SOURCE_FOLDERS
        for file in (project / folder).rglob("*")
        if file.is_file() and file.suffix != ".ts"
    }


def test_wheel_holds_every_module_and_resource_under_one_name(project, wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert names == shipped_files(project)


def test_every_module_and_resource_is_installed(project, installed):
    assert not [name for name in shipped_files(project) if not (installed.packages / name).exists()]


def test_the_checkout_is_out_of_reach(installed, tmp_path):
    code = "import lanescope; print(*lanescope.__path__, sep='\\n')"
    found = installed.run("python", "-c", code, home=tmp_path)
    assert set(found.splitlines()) == {str(installed.packages / "lanescope")}


@pytest.mark.parametrize("broken", [(), ("PySide6", "shiboken6")], ids=["with_qt", "without_qt"])
def test_info(installed, trace, tmp_path, broken):
    output = installed.run("lanescope", "info", trace, "--json", home=tmp_path, broken=broken)
    info = json.loads(output)
    assert info["kind"] == "trace"
    assert [rank["slices"] for rank in info["ranks"]] == [len(EVENTS)]


def test_sql_without_qt(installed, trace, tmp_path):
    arguments = ("sql", trace, "select count(*) as n from slices", "--format", "json")
    output = installed.run("lanescope", *arguments, home=tmp_path, broken=("PySide6", "shiboken6"))
    assert json.loads(output) == [{"n": len(EVENTS)}]


def test_the_manual_comes_with_it(installed, tmp_path):
    code = "from lanescope.widgets.help.pages import read_pages; print(len(read_pages()))"
    pages = int(installed.run("python", "-c", code, home=tmp_path))
    assert pages == len(list(installed.packages.glob("lanescope/docs/*.md"))) > 0


@pytest.mark.skipif(not HAS_DISPLAY, reason="the window needs a display; scripts/test gives it one")
def test_window_opens_a_trace_in_chinese(installed, trace, tmp_path):
    picture = tmp_path / "window.png"
    installed.run("lanescope", trace, "--lang", "zh_CN", "--screenshot", picture, home=tmp_path)
    image = QImage(str(picture))
    assert not image.isNull()
    columns, rows = range(0, image.width(), 5), range(0, image.height(), 5)
    assert len({image.pixel(x, y) for x in columns for y in rows}) > 10, "the picture is blank"
