#!/usr/bin/env bash
# Runs a copy of ./dev, with mocks of the installer, of CMake and of curl.
source "$(dirname "$0")/../support/script.sh"
unset JOURNEYMAN_ENV

mkdir checkout tools
cp "$source_folder/dev" checkout
echo 'dependencies: [one]' >checkout/environment.yml
for tool in bash basename cat chmod cmp comm cp dirname find grep mkdir mv nproc realpath rm sha256sum sort touch uname; do
    ln -s "$(command -v $tool)" tools
done
mock() { printf '#!/usr/bin/env bash\n%s\n' "$2" >"$1" && chmod +x "$1"; }
mock tools/cmake true
mock installer 'mkdir -p "$6/conda-meta" && touch "$6/conda-meta/history" && echo "$6" >>"$LOG" && [[ ! -v BROKEN ]]'
cp installer tools/micromamba

dev() { LOG=$scratch/made PATH=$scratch/tools checkout/dev "$@" 2>message; }
refused() { ! dev "${@:2}" && grep -q "$1" message || fail "Not refused for '$1': $(cat message)"; }
made() { [[ $(wc -l <made) == "$1" ]] || fail "Made: $(cat made)"; }

# Its own environment is made once, and anew when the list changes, unless the user added to it.
dev build
dev build
made 1
echo 'dependencies: [two]' >checkout/environment.yml
touch checkout/.env/conda-meta/mine
refused conda-meta/mine build
rm checkout/.env/conda-meta/mine
dev build
made 2

# An unfinished one is not left in the way.
BROKEN=1 JOURNEYMAN_ENV=other refused Making build
JOURNEYMAN_ENV=other dev build
made 4

mkdir -p conda/conda-meta project/conda-meta plain prefix/lib/journeyman
touch conda/conda-meta/history plain/notes project/environment.yml
ln -s conda link
ln -s "$scratch/conda" prefix/lib/journeyman/runtime
mkdir checkout/build
for folder in conda project plain link conda/ .; do
    JOURNEYMAN_ENV=$folder refused 'delete this one yourself' build
done
refused 'delete this one yourself' install prefix
[[ -f conda/conda-meta/history && -f plain/notes && -f project/environment.yml ]] || fail "A file is gone."

# A copy of the list is enough for an environment to be used.
cp checkout/environment.yml project
JOURNEYMAN_ENV=project dev build
made 4

# A download is run only if it has the pinned hash, and is checked again before each use.
rm tools/micromamba
mock tools/curl "while [[ \$1 != -o ]]; do shift; done; cp '$scratch/installer' \"\$2\""
JOURNEYMAN_ENV=new refused SHA-256 build
made 4
sed -i "s/^micromamba_sha256=.*/micromamba_sha256=$(sha256sum <installer | cut -d ' ' -f 1)/" checkout/dev
JOURNEYMAN_ENV=new dev build
made 5
echo '# changed' | tee -a installer checkout/.tools/micromamba-* >/dev/null
JOURNEYMAN_ENV=newer refused SHA-256 build
made 5

# Release 0.1.0 made no list of files. Its environment is replaced only in the checkout's own place.
cp installer tools/micromamba
rm checkout/.env/made-by-dev.txt
echo 'dependencies: [three]' >checkout/environment.yml
mv checkout/.env elsewhere
ln -s "$scratch/elsewhere" checkout/.env
refused 'delete this one yourself' build
JOURNEYMAN_ENV=elsewhere refused 'delete this one yourself' build
rm checkout/.env
mv elsewhere checkout/.env
mv checkout/.env/environment.yml copy
refused 'delete this one yourself' build
mv copy checkout/.env/environment.yml
dev build
made 6
