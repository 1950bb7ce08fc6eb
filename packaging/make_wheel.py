"""Packs a build and its libraries as one manylinux wheel. Usage: make_wheel.py BUILD FOLDER

auditwheel cannot do this: it leaves the C++ runtime to the system, whose own is often older than
our compiler, and it would add ICU's 33 MB of data and LibTorch.
"""

import json
import os
import re
import shutil
import struct
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from elftools.elf.elffile import ELFFile

SOURCE = Path(__file__).resolve().parent.parent
ENVIRONMENT = Path(os.environ["CONDA_PREFIX"])
TAG = "cp311-abi3-manylinux_2_28_x86_64"

# What that tag lets a wheel expect of the system, with the newest version of its symbols.
SYSTEM = re.compile(r"(lib(c|m|dl|rt|pthread|gcc_s|z)|ld-linux-x86-64)\.so")
NEWEST = {"GLIBC": (2, 28), "GCC": (7, 0, 0), "ZLIB": (1, 2, 9)}
# The extra "train" brings these.
TORCH = re.compile(r"lib(torch|c10)")


def run(*words):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def prefix_of(library):
    """The tools' SQLite is built without ICU's collations, which are 1.5 MB of a wheel."""
    return Path(sys.prefix) if library.startswith("libsqlite") else ENVIRONMENT


def install(build, site):
    """The package holds the whole installation."""
    package = site / "journeyman"
    run("cmake", "--install", build, "--prefix", package)
    (python,) = package.glob("lib/python*")
    shutil.copytree(python / "site-packages/journeyman", package, dirs_exist_ok=True)
    shutil.rmtree(python)
    for module in build.glob("lib/python*/site-packages/journeyman/_native.cpython-311*.so"):
        shutil.copy(module, package)
    (package / "bin/journeyman-mpi").unlink(missing_ok=True)
    launcher = package / "bin/journeyman-python"
    launcher.write_text(re.sub(r"python='.*'", "python=python3", launcher.read_text()))
    return package


def too_new(path):
    """The system's libraries of which the file needs a later version than the tag promises."""
    with open(path, "rb") as file:
        needs = ELFFile(file).get_section_by_name(".gnu.version_r")
        return {
            library.name
            for library, versions in (needs.iter_versions() if needs else ())
            for family, _, number in (version.name.partition("_") for version in versions)
            if SYSTEM.match(library.name) and tuple(map(int, number.split("."))) > NEWEST[family]
        }


def make_symbols_private(path):
    """A symbol that is GNU_UNIQUE binds across the process. Our C++ runtime would then share the
    numbers of its locale's facets with the system's, which NumPy loads, and crash."""
    with open(path, "r+b") as file:
        table = ELFFile(file).get_section_by_name(".dynsym")
        start, symbols = table["sh_offset"], bytearray(table.data())
        for info in range(4, len(symbols), table["sh_entsize"]):
            if symbols[info] >> 4 == 10:  # STB_GNU_UNIQUE becomes STB_WEAK.
                symbols[info] = 2 << 4 | symbols[info] & 15
        file.seek(start)
        file.write(symbols)


def keep_only_normalisation(path):
    """Rebuilds ICU's data library with the only data that we use, for folding letter case."""
    with open(path, "rb") as file:
        elf = ELFFile(file)
        symbols = elf.get_section_by_name(".dynsym").iter_symbols()
        symbol = next(symbol for symbol in symbols if symbol.name.endswith("_dat"))
        file.seek(next(elf.address_offsets(symbol["st_value"])))
        data = file.read()
    # A header, a count, the offsets of each item's name and content, the names and the contents.
    (header_size,) = struct.unpack_from("<H", data)
    header, body = data[:header_size], data[header_size:]
    (count,) = struct.unpack_from("<I", body)
    entries = list(struct.iter_unpack("<II", body[4 : 4 + 8 * count]))
    name, start, end = next(
        (name, start, entries[number + 1][1])
        for number, (place, start) in enumerate(entries)
        if (name := body[place : body.index(0, place)]).endswith(b"/nfkc_cf.nrm")
    )
    small = header + struct.pack("<III52s", 1, 12, 64, name) + body[start:end]
    source = path.with_name("data.c")
    source.write_text(
        f"_Alignas(16) const unsigned char {symbol.name}[] = {{{','.join(map(str, small))}}};"
    )
    run(os.environ["CC"], "-shared", "-fPIC", "-nostdlib", source, "-o", path)
    source.unlink()


def bundle_libraries(package):
    """Each gets a name of its own, so that another copy in the process never stands in for it."""
    libraries = package / "lib/journeyman/libraries"
    libraries.mkdir()
    waiting = [package / "bin/journeyman", *package.rglob("*.so")]
    for path in waiting:  # It grows by what each needs.
        run("x86_64-conda-linux-gnu-strip", "--strip-unneeded", path)
        newer = too_new(path)
        if newer - {"libgcc_s.so.1"}:
            sys.exit(f"{path.name} needs a later {', '.join(newer)} than {TAG} has")
        folders = [libraries]
        for name in run("patchelf", "--print-needed", path).split():
            if TORCH.match(name):
                folders.append(package.parent / "torch/lib")
            elif name in newer or not SYSTEM.match(name):
                copy = libraries / name.replace(".so", "-journeyman.so")
                if not copy.exists():
                    shutil.copy(prefix_of(name) / "lib" / name, copy)
                    if name.startswith("libicudata"):
                        keep_only_normalisation(copy)
                    make_symbols_private(copy)
                    waiting.append(copy)
                run("patchelf", "--replace-needed", name, copy.name, path)
        # Ours adds the conversions of 16-bit floats. The system's goes first, since all code in a
        # process must throw exceptions with one unwinder.
        if newer:
            run("patchelf", "--add-needed", "libgcc_s.so.1", path)
        if path.parent == libraries:
            run("patchelf", "--set-soname", path.name, path)
        search = dict.fromkeys(f"$ORIGIN/{os.path.relpath(f, path.parent)}" for f in folders)
        run("patchelf", "--force-rpath", "--set-rpath", ":".join(search), path)


def describe(site):
    project = tomllib.loads((SOURCE / "pyproject.toml").read_text())["project"]
    version = re.search(r"Journeyman VERSION ([\d.]+)", (SOURCE / "CMakeLists.txt").read_text())[1]
    fields = [
        "Metadata-Version: 2.4",
        f"Name: {project['name']}",
        f"Version: {version}",
        f"Summary: {project['description']}",
        f"License-Expression: {project['license']}",
        f"Requires-Python: {project['requires-python']}",
        "Description-Content-Type: text/markdown",
        *(f"Requires-Dist: {need}" for need in project["dependencies"]),
    ]
    for extra, needs in project["optional-dependencies"].items():
        fields.append(f"Provides-Extra: {extra}")
        fields += (f'Requires-Dist: {need}; extra == "{extra}"' for need in needs)
    scripts = "".join(f"{name} = {function}\n" for name, function in project["scripts"].items())

    folder = site / f"{project['name']}-{version}.dist-info"
    (folder / "licenses").mkdir(parents=True)
    readme = (SOURCE / project["readme"]).read_text()
    (folder / "METADATA").write_text("\n".join(fields) + "\n\n" + readme)
    (folder / "WHEEL").write_text(f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {TAG}\n")
    (folder / "entry_points.txt").write_text("[console_scripts]\n" + scripts)
    shutil.copy(SOURCE / "LICENSE", folder / "licenses")
    (folder / "licenses/BUNDLED").write_text("".join(bundled_packages(site)))


def bundled_packages(site):
    names = [path.name.replace("-journeyman", "") for path in site.rglob("*-journeyman.*")]
    for prefix in sorted(set(map(prefix_of, names))):
        files = {"lib/" + name for name in names if prefix_of(name) == prefix}
        for path in sorted(prefix.glob("conda-meta/*.json")):
            record = json.loads(path.read_text())
            if record["name"] == "plotly" or not files.isdisjoint(record["files"]):
                yield "{name} {version}, from conda-forge: {license}\n".format_map(record)


def main(build, folder):
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        site = Path(scratch)
        bundle_libraries(install(build, site))
        describe(site)
        run(sys.executable, "-m", "wheel", "pack", site, "--dest-dir", folder)
    wheel = max(folder.glob(f"journeyman-*-{TAG}.whl"), key=os.path.getmtime)
    print(f"Made {wheel}, of {wheel.stat().st_size / 1e6:.1f} MB", file=sys.stderr)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
